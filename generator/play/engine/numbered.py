"""A game with its spaces, players and units numbered, so that states are small."""

from collections.abc import Hashable
from functools import lru_cache
from operator import mul

from generator.play.engine.state import NONE, Army, Attack, Move, State, Task
from generator.play.game import NOBODY, Game, Holding, Position
from generator.play.odds.battle import Battle, most_steps
from generator.play.odds.combat_kinds import DiceShift, Exchange, HighestRule, Pair
from generator.play.odds.forces import Force


class Numbered:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.players, self.spaces = game.players, tuple(game.start)
        self.seats = {player: seat for seat, player in enumerate(game.players)} | {NOBODY: NONE}
        self.numbers = {space: number for number, space in enumerate(self.spaces)}
        ranked = Force.of(dict.fromkeys(game.combat.units, 1))
        self.units = tuple(unit for unit, _ in ranked.groups)
        self.unit_steps = tuple(unit.steps for unit in self.units)
        self.surely_few_enough = most_steps(game.combat) // max(self.unit_steps)
        self.no_troops: Army = (0,) * len(self.units)
        self.exits = [
            tuple(dict.fromkeys(self.numbers[n] for n in game.exits[s])) for s in self.spaces
        ]
        self.routes = [
            [(target, Move(origin, target), Attack(origin, target)) for target in exits]
            for origin, exits in enumerate(self.exits)
        ]
        self.capitals = [self.numbers[space] for space in game.capitals]
        self.targets = [[self.numbers[s] for s in game.targets.get(p, ())] for p in self.players]
        # Each roll asks for these. Without them, a random game takes seven times as long.
        self.battle = lru_cache(maxsize=4096)(self._battle)
        self.standing = lru_cache(maxsize=4096)(self._standing)
        self._rolls: dict[Hashable, Exchange] = {}

    def _battle(self, attackers: Army, defenders: Army, shift: DiceShift) -> Battle:
        return Battle(self.game.combat, self.force(attackers), self.force(defenders), shift)

    def roll(self, task: Task, left: Pair) -> Exchange:
        """Battles of different forces come down to the same rolls."""
        battle, (a, d) = self.battle(task.attackers, task.defenders, task.shift), left
        if not isinstance(battle.rule, HighestRule):
            return battle.exchange(a, d)
        key = left, battle.attacker[a], battle.defender[d], battle.fixed_bonus, task.shift
        return self._rolls.get(key) or self._rolls.setdefault(key, battle.exchange(a, d))

    def seat(self, state: State) -> int:
        """Whose turn it is."""
        return state.turn % len(self.players)

    def round(self, turn: int) -> int:
        return turn // len(self.players) + 1

    def numbers_in(self, name: str) -> list[int]:
        return [self.numbers[space] for space in self.game.spaces_in(name)]

    def army(self, force: Force) -> Army:
        counts = dict(force.groups)
        return tuple(counts.get(unit, 0) for unit in self.units)

    def force(self, army: Army) -> Force:
        return Force(tuple(group for group in zip(self.units, army, strict=True) if group[1]))

    def steps(self, army: Army) -> int:
        return sum(map(mul, army, self.unit_steps))

    def _standing(self, army: Army, steps: int) -> Army:
        """The units that are there while `army` has so many steps left."""
        kept = []
        for count, each in zip(army, self.unit_steps, strict=True):
            kept.append(max(0, min(count, -(-steps // each))))
            steps -= count * each
        return tuple(kept)

    def name(self, seat: int) -> str:
        return NOBODY if seat == NONE else self.players[seat]

    def position(self, state: State) -> Position:
        holdings = map(Holding, map(self.name, state.owners), map(self.force, state.armies))
        return dict(zip(self.spaces, holdings, strict=True))
