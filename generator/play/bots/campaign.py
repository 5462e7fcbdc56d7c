"""What a player's strongest armies could go on to take, if each always took the best in reach."""

from typing import NamedTuple

from generator.play.bots.battle_odds import BattleOdds, Forecast
from generator.play.bots.stakes import WORTH_KEEPING, Stakes
from generator.play.engine.state import NONE, Army, State

Stack = tuple[float, int, Army]
"""Its power, its space and its troops."""

_CONQUESTS = 6
_IF_NEXT, _IF_LATER = 0.6, 0.5
"""What a gain counts for, by who is next."""
_IF_GUARDED = 0.6
"""And what is left of that if its owner can act before."""


class _March(NamedTuple):
    """An army's next conquest."""

    score: float
    share: float
    """What is left of it by the delay, and by the risks of earlier battles."""
    origin: int
    army: Army
    chance: float
    target: int
    steps: int
    gain: float
    harm: float
    battle: Forecast


class Campaign:
    def __init__(
        self,
        stakes: Stakes,
        odds: BattleOdds,
        state: State,
        turn: int,
        seat: int,
        rivals: int,
        guards: dict[int, int],
    ) -> None:
        self.stakes, self.odds, self.state, self.guards = stakes, odds, state, guards
        self.turn, self.seat, self.rivalry = turn, seat, 1 / max(1, rivals)
        self.moment = stakes.moment(turn)
        self.actions = self.all_actions = self.moment.turns_left[seat] * stakes.pace
        self.taken: set[int] = set()

    def add_to(self, standing: list[float], stacks: list[Stack], is_next: bool) -> None:
        weight = _IF_NEXT if is_next else _IF_LATER
        marches = [m for _, space, army in stacks if (m := self._march(space, army, 1.0))]
        for number in range(_CONQUESTS):
            if not marches:
                break
            marches.sort()
            march = marches.pop()
            share, owner = weight * march.share, self.state.owners[march.target]
            if owner != NONE:
                share *= 1 if is_next and number < self.stakes.pace else _IF_GUARDED
                standing[owner] -= share * march.harm
            standing[self.seat] += share * march.gain
            self.taken.add(march.target)
            self.actions -= march.steps
            if not self.actions:
                break
            weight *= self.stakes.patience**march.steps
            onward = self._march(
                march.target, march.battle.survivors, march.chance * march.battle.wins
            )
            marches = [m for m in (onward, *map(self._renewed, marches)) if m]

    def _renewed(self, march: _March) -> _March | None:
        if march.target in self.taken or march.steps > self.actions:
            return self._march(march.origin, march.army, march.chance)
        return march

    def _march(self, origin: int, army: Army, chance: float) -> _March | None:
        state, seat, taken, stakes = self.state, self.seat, self.taken, self.stakes
        owners, armies, worth, troop = (
            state.owners,
            state.armies,
            self.moment.spaces,
            self.moment.troop,
        )
        is_kept = worth[seat][origin] > WORTH_KEEPING
        spare = self.odds.less(army, max(stakes.garrison, is_kept, self.guards.get(origin, 0)))
        best, most, reach = None, 0.0, self.actions
        for target, steps, through in stakes.ways(origin) if any(spare) else ():
            if steps > reach:
                break
            owner = owners[target]
            if owner == seat or target in taken or (through and self._is_blocked(through)):
                continue
            delay = steps - 1
            if state.effects:
                barred = stakes.barred_turns(state, self.turn, seat, target) * stakes.pace
                if barred >= self.all_actions:
                    continue
                delay = max(delay, barred - (self.all_actions - self.actions))
                battle = self.odds.forecast_in(state, seat, spare, target)
            else:
                battle = self.odds.forecast(spare, armies[target])
            gain, harm = battle.wins * worth[seat][target] - troop * battle.attacker_loses, 0.0
            if owner != NONE:
                harm = battle.wins * worth[owner][target] + troop * battle.defender_loses
            share = stakes.patience**delay
            if (score := (gain + self.rivalry * harm) * share) > most:
                best, most = (
                    (share * chance, origin, army, chance, target, steps, gain, harm, battle),
                    score,
                )
                reach = steps if score > WORTH_KEEPING else reach
        return _March(most * chance, *best) if best else None

    def _is_blocked(self, through: tuple[int, ...]) -> bool:
        owners, armies = self.state[:2]
        for space in through:
            if owners[space] != self.seat and space not in self.taken and any(armies[space]):
                return True
        return False
