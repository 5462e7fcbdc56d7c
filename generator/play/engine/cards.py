"""Playing a card, and what its effects do while they last."""

from collections.abc import Iterator

from generator.play.engine.armies import plus, strongest, with_holdings
from generator.play.engine.endings import is_out
from generator.play.engine.numbered import Numbered
from generator.play.engine.state import NONE, Effect, PlayCard, Refusal, State
from generator.play.game import WHOLE_GAME, AllyRule, Area, BanRule, DiceRule, Role, TargetRule
from generator.play.odds.combat_kinds import DiceShift


def _covers(effect: Effect, state: State, space: int) -> bool:
    return not effect.rule.spaces or space in effect.spaces or state.owners[space] in effect.holders


def ban_on(state: State, seat: int, deed: str, space: int = NONE) -> Effect | None:
    """The latest that applies."""
    for effect in reversed(state.effects):
        banned = effect.rule.action if isinstance(effect.rule, BanRule) else ""
        if effect.player == seat and banned == deed and _covers(effect, state, space):
            return effect
    return None


def dice_for(state: State, attacker: int, space: int) -> tuple[DiceShift, tuple[Effect, ...]]:
    """How the cards change a battle for `space`, and the effects that outlast it."""
    sides = {attacker: "attacker", state.owners[space]: "defender"}
    add, extra, lasting = [0, 0], [0, 0], []
    for effect in state.effects:
        rule, side = effect.rule, sides.get(effect.player)
        is_in_it = side is not None and _covers(effect, state, space)
        if is_in_it and isinstance(rule, DiceRule) and rule.side in (side, "both"):
            add[side == "defender"] += rule.add
            extra[side == "defender"] += rule.extra
            if effect.battles != 1:
                lasting.append(effect._replace(battles=max(0, effect.battles - 1)))
        else:
            lasting.append(effect)
    return DiceShift((add[0], add[1]), (extra[0], extra[1])), tuple(lasting)


def without_lost_allies(state: State) -> State:
    """Who takes such a space back has conquered it."""
    lost = [e for e in state.effects if any(state.owners[s] != e.player for s in _allied(e))]
    return (
        state._replace(effects=tuple(e for e in state.effects if e not in lost)) if lost else state
    )


def without_lapsed(state: State) -> State:
    """At the start of a turn."""
    lapsed = [effect for effect in state.effects if effect.last_turn < state.turn]
    if not lapsed:
        return state
    freed = [(space, NONE, state.armies[space]) for effect in lapsed for space in _allied(effect)]
    lasting = tuple(effect for effect in state.effects if effect.last_turn >= state.turn)
    return with_holdings(state, *freed)._replace(effects=lasting)


def _allied(effect: Effect) -> frozenset[int]:
    return effect.spaces if isinstance(effect.rule, AllyRule) else frozenset()


def holding_refusal(rules: Numbered, state: State, card: int) -> Refusal | None:
    rule, seat = rules.game.cards[card], rules.seat(state)
    if rules.players[seat] not in rule.players:
        return Refusal("cards", "not your card")
    return Refusal("cards", "spent") if state.played.count((card, seat)) >= rule.uses else None


def playable(rules: Numbered, state: State) -> Iterator[PlayCard]:
    for card, rule in enumerate(rules.game.cards):
        if not holding_refusal(rules, state, card):
            for target in targets(rules, state, rule.target) if rule.target else [NONE]:
                yield PlayCard(card, target)


def targets(rules: Numbered, state: State, rule: TargetRule) -> list[int]:
    seat, owners = rules.seat(state), state.owners
    spaces = list(range(len(owners)))
    if rule.adjacent:
        spaces = sorted(
            {n for space in spaces if owners[space] == seat for n in rules.exits[space]}
        )
    if rule.kind == "player":
        near = {owners[space] for space in spaces}
        seats = [rules.seats[player] for player in rule.among or rules.players]
        rivals = [other for other in seats if other != seat and not is_out(rules, state, other)]
        return [other for other in rivals if other in near or not rule.adjacent]
    if rule.among:
        named = {space for name in rule.among for space in rules.numbers_in(name)}
        spaces = [space for space in spaces if space in named]
    return [s for s in spaces if rule.kind in ("any space", _kind_of(state, seat, s))]


def _kind_of(state: State, seat: int, space: int) -> str:
    if state.owners[space] != NONE:
        return "own space" if state.owners[space] == seat else "rival space"
    return "neutral space" if any(state.armies[space]) else "empty space"


def played(rules: Numbered, state: State, action: PlayCard) -> State:
    card, seat = rules.game.cards[action.card], rules.seat(state)
    aim, effects = _Aim(rules, state, action), list(state.effects)
    for ally in card.allies:
        for space in aim.spaces(state, ally.spaces):
            if _kind_of(state, seat, space) == "neutral space":
                state = with_holdings(state, (space, seat, state.armies[space]))
                if ally.lasts != WHOLE_GAME:
                    effects.append(aim.effect(ally, seat)._replace(spaces=frozenset([space])))
    for addition in card.adds:
        for space in aim.spaces(state, addition.spaces):
            owner = seat if _kind_of(state, seat, space) == "empty space" else state.owners[space]
            army = plus(state.armies[space], rules.army(addition.force))
            state = with_holdings(state, (space, owner, army))
    for removal in card.removes:
        for space in aim.spaces(state, removal.spaces):
            if (size := sum(state.armies[space])) > removal.leaves:
                army = strongest(state.armies[space], max(removal.leaves, size - removal.troops))
                state = with_holdings(state, (space, state.owners[space], army))
    lasting: tuple[BanRule | DiceRule, ...] = (*card.bans, *card.dice)
    effects += (aim.effect(rule, player) for rule in lasting for player in aim.players(rule.player))
    uses = tuple(sorted((*state.played, (action.card, seat))))
    return state._replace(played=uses, effects=tuple(effects))


class _Aim:
    """What the roles in a card's effects stand for, at the moment when it is played."""

    def __init__(self, rules: Numbered, state: State, action: PlayCard) -> None:
        self.rules, self.card, self.turn = rules, action.card, state.turn
        self.seat, target = rules.seat(state), rules.game.cards[action.card].target
        is_space = target and target.kind != "player"
        self.space = action.target if is_space else NONE
        self.player = state.owners[action.target] if is_space else action.target

    def players(self, whom: str) -> list[int]:
        if whom is Role.TARGET:
            return [] if self.player == NONE else [self.player]
        if whom is Role.OTHERS or whom is Role.EVERYONE:
            seats = range(len(self.rules.players))
            return [seat for seat in seats if seat != self.seat or whom is Role.EVERYONE]
        return [self.seat if whom is Role.SELF else self.rules.seats[whom]]

    def _split(self, area: Area) -> tuple[frozenset[int], frozenset[int]]:
        """Into spaces, and players whose spaces are meant."""
        spaces, holders = [], []
        for name in area:
            if name is Role.TARGET and self.space != NONE:
                spaces.append(self.space)
            elif isinstance(name, Role):
                holders += self.players(name)
            else:
                spaces += self.rules.numbers_in(name)
        return frozenset(spaces), frozenset(holders)

    def spaces(self, state: State, area: Area) -> list[int]:
        spaces, holders = self._split(area)
        return [s for s, owner in enumerate(state.owners) if s in spaces or owner in holders]

    def effect(self, rule: BanRule | DiceRule | AllyRule, player: int) -> Effect:
        per_round = len(self.rules.players)
        round_start = self.turn - self.seat
        battles = rule.lasts if rule.counted_in == "battles" else 0
        if battles or rule.lasts == WHOLE_GAME:
            last_turn = self.rules.game.rounds * per_round - 1
        elif rule.counted_in == "rounds":
            last_turn = round_start + rule.lasts * per_round - 1
        else:
            rounds_ahead = rule.lasts - (player > self.seat)
            last_turn = round_start + rounds_ahead * per_round + player
        return Effect(self.card, rule, player, *self._split(rule.spaces), last_turn, battles)
