"""Turns a `[play.cards.NAME]` section into a `CardRule`."""

from generator.diagnostics import Place
from generator.model.names import fold
from generator.model.play import Addition, Alliance, Ban, DiceChange, PlayCard, Removal
from generator.play.declared_names import PlayNames
from generator.play.game import (
    MAX_ROUNDS,
    MAX_TROOPS,
    WHOLE_GAME,
    AddRule,
    AllyRule,
    Area,
    BanRule,
    CardRule,
    DiceRule,
    RemoveRule,
    Role,
    TargetRule,
)
from generator.play.odds.battle import MAX_COMPARED_DICE, Rule
from generator.play.odds.combat_kinds import HighestRule
from generator.play.odds.declared import MAX_COMPARED_SIDES
from generator.play.odds.forces import Force

_EACH_PLAYER = {"any", "all", "each", "everyone"}


def card_rule(names: PlayNames, card: PlayCard, combat: Rule | None) -> CardRule:
    """What is wrong goes to `names.problems`."""
    return _CardReader(names, card, combat).rule()


class _CardReader:
    def __init__(self, names: PlayNames, card: PlayCard, combat: Rule | None) -> None:
        self.names, self.card, self.combat = names, card, combat
        self.uses_target = False

    def rule(self) -> CardRule:
        names, card = self.names, self.card
        known_before = len(names.problems)
        bans = tuple(map(self._ban, card.bans))
        rule = CardRule(
            card.key,
            self._holders(),
            names.whole(card, "uses", 1, MAX_ROUNDS),
            self._target(),
            tuple(map(self._ally, card.allies)),
            tuple(map(self._addition, card.adds)),
            tuple(map(self._removal, card.removes)),
            bans,
            tuple(map(self._dice, card.dice)),
        )
        if rule.target and not self.uses_target and len(names.problems) == known_before:
            hint = 'Write "target" as the player or the spaces of an effect, or remove this line.'
            names.fault(f"No effect of {card.key} uses its target.", card.place("target"), hint)
        return rule

    def _holders(self) -> tuple[str, ...]:
        names, place = self.names, self.card.place("player")
        words = _EACH_PLAYER - set(map(fold, names.players))
        if any(fold(names.filled(typed)) in words for typed in self.card.player):
            return tuple(names.players)
        if not self.card.player:
            names.fault(f"Nobody holds {self.card.key}.", place, 'Name a player, or write "any".')
        return tuple(dict.fromkeys(names.player(typed, place) for typed in self.card.player))

    def _target(self) -> TargetRule | None:
        names, card, place = self.names, self.card, self.card.place("among")
        if card.target == "none":
            for key in ("among", "adjacent"):
                if getattr(card, key):
                    self._require_target(card.place(key), f'"{key}" narrows the choice of a target')
            return None
        if card.target == "player":
            among = tuple(dict.fromkeys(names.player(typed, place) for typed in card.among))
        else:
            among = names.area(card.among, place)
        return TargetRule(card.target, among, card.adjacent)

    def _require_target(self, place: Place, why: str = "This effect is on the target") -> None:
        self.uses_target = True
        if self.card.target == "none":
            hint = (
                'Let the player choose one, with a line such as target = "player" or '
                'target = "own space". Or give the effect a fixed "player" or "spaces".'
            )
            self.names.fault(f"{why}, but {self.card.key} has none.", place, hint)

    def _whom(self, effect: Ban | DiceChange) -> str:
        place = effect.place("player")
        player = self.names.player(effect.player, place, roles=True)
        if player is Role.TARGET:
            self._require_target(place)
            if self.card.target == "neutral space":
                message = f"The target of {self.card.key} is neutral, so it has no player."
                self.names.fault(message, place, 'Write "self", "others" or the name of a player.')
        return player

    def _area(self, effect: Ban | DiceChange | Addition | Removal | Alliance) -> Area:
        place = effect.place("spaces")
        area = self.names.area(effect.spaces, place, roles=True)
        if Role.TARGET in area:
            self._require_target(place)
        if not effect.spaces and not isinstance(effect, Ban | DiceChange):
            self.names.fault("This effect happens nowhere.", place, 'Name spaces, or "target".')
        return area

    def _lasts(self, effect: Ban | DiceChange | Alliance) -> int:
        return self.names.count_or("game", effect, "lasts", MAX_ROUNDS) or WHOLE_GAME

    def _ban(self, ban: Ban) -> BanRule:
        if ban.action == "card" and ban.spaces:
            hint = 'Remove "spaces". A ban on cards holds everywhere.'
            self.names.fault("Cards cannot be banned in some spaces.", ban.place("spaces"), hint)
        if ban.action == "reinforce" and not self.names.play.reinforcements:
            hint = "Add a section [play.reinforcements], or ban another action."
            self.names.fault("There are no reinforcements to ban.", ban.place("action"), hint)
        player = self._whom(ban)
        return BanRule(player, ban.action, self._area(ban), self._lasts(ban), ban.counted_in)

    def _addition(self, addition: Addition) -> AddRule:
        troops = self.names.whole(addition, "troops", 1, MAX_TROOPS)
        unit = self.names.unit(addition.unit, addition.place("unit"), self.combat)
        return AddRule(Force.of({unit: troops}), self._area(addition))

    def _removal(self, removal: Removal) -> RemoveRule:
        troops = self.names.whole(removal, "troops", 1, MAX_TROOPS)
        leaves = self.names.whole(removal, "leaves", 0, MAX_TROOPS)
        return RemoveRule(troops, leaves, self._area(removal))

    def _dice(self, change: DiceChange) -> DiceRule:
        names = self.names
        add = names.whole(change, "add", -MAX_COMPARED_SIDES, MAX_COMPARED_SIDES)
        extra = names.whole(change, "extra", 1 - MAX_COMPARED_DICE, MAX_COMPARED_DICE - 1)
        if not (change.add or change.extra):
            hint = "Write add = 1 for +1 on each die, or extra = 1 for one more die."
            names.fault("This effect changes no dice.", change.place(), hint)
        if extra and self.combat and not isinstance(self.combat, HighestRule):
            message = f'In the combat "{self.combat.name}", the units say how many dice are rolled.'
            hint = '"extra" is for a combat of kind "highest". Use "add" here.'
            names.fault(message, change.place("extra"), hint)
        player, area, lasts = self._whom(change), self._area(change), self._lasts(change)
        return DiceRule(player, change.side, add, extra, area, lasts, change.counted_in)

    def _ally(self, ally: Alliance) -> AllyRule:
        area, card = self._area(ally), self.card
        is_chosen = Role.TARGET in area and card.target not in ("none", "neutral space")
        if is_chosen or not {Role.SELF, Role.OTHERS, Role.EVERYONE}.isdisjoint(area):
            hint = 'Name neutral spaces, or let the player choose: target = "neutral space".'
            self.names.fault("Only a neutral can become an ally.", ally.place("spaces"), hint)
        return AllyRule(area, self._lasts(ally), ally.counted_in)
