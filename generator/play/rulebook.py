"""Every declared rule by its name, for `rule("retreat")` in a template and `{rule.retreat}`."""

from collections.abc import Callable
from functools import cached_property, partial

from generator.diagnostics import KitError, Place, did_you_mean, error
from generator.model.kit import Kit
from generator.model.table import column_key
from generator.play.card_wording import card_effect, card_text, card_use
from generator.play.declared import declared_game
from generator.play.odds.battle import Rule
from generator.play.odds.declared import combat_rule
from generator.play.odds.example import usual_forces, worked_example
from generator.play.odds.rolls import roll_rule
from generator.play.odds.wording import combat_wording, dice_needed, paragraph, roll_wording
from generator.play.wording import game_wording, idle_result, start_wording

# A kit has these only under some settings. Asking whether it does is no slip.
_OCCASIONAL = (
    *("reinforcements", "groups", "move", "move_garrison", "attack", "cards", "ban_length"),
    *("dice_limits", "unit_values", "units", "bonus", "bonus_timing", "compare", "battle_end"),
    *("hits", "loss_cap", "winner", "capture", "elimination"),
)


class Rulebook:
    def __init__(self, kit: Kit) -> None:
        self._kit = kit

    def text(self, name: str) -> str:
        """Empty for a rule that this kit's settings leave out. Raises `KitError`."""
        if wording := self._by_key.get(column_key(name)):
            return wording if isinstance(wording, str) else wording()
        stem, _, last = name.rpartition(".")
        is_of_a_combat = stem.startswith("combat.") and column_key(stem) in self._by_key
        is_occasional = last in _OCCASIONAL and (is_of_a_combat or not stem)
        if wording == "" or (self._rules and is_occasional):
            return ""
        raise KitError(
            error(
                "unknown-rule",
                f'The kit declares no rule "{name}".',
                Place(),
                self._hint(name),
                name,
            )
        )

    def _hint(self, name: str) -> str:
        if not self._rules:
            return "Declare the rules in kit.toml, under [play], [combat.NAME] or [rolls.NAME]."
        cards = [known for known in self._rules if known.startswith("cards.")]
        if name.startswith("cards."):
            return did_you_mean(name, cards, f"Add [play.{'.'.join(name.split('.')[:2])}].")
        short = [known for known in self._rules if known.count(".") < 2]
        return did_you_mean(name, self._rules, f"The rules are: {', '.join(short)}.")

    @cached_property
    def _by_key(self) -> dict[str, str | Callable[[], str]]:
        return {column_key(name): text for name, text in self._rules.items()}

    @cached_property
    def _rules(self) -> dict[str, str | Callable[[], str]]:
        """What takes some work is worked out only when it is asked for."""
        kit, settings = self._kit, self._kit.settings
        rules = _of_combat(combat_rule(kit), "") if settings.combat else {}
        if settings.play:
            game = declared_game(kit)
            rules |= game_wording(game) | start_wording(game)
            rules["idle_result"] = partial(idle_result, game)
            for card in game.cards:
                rules[f"cards.{card.name}"] = card_text(game, card)
                rules[f"cards.{card.name}.use"] = card_use(game, card)
                rules[f"cards.{card.name}.effect"] = card_effect(game, card)
        for name in settings.combat:
            rule = combat_rule(kit, name)
            rules[f"combat.{name}"] = paragraph(*combat_wording(rule).values())
            rules |= _of_combat(rule, f"combat.{name}.")
        return rules | {f"rolls.{n}": roll_wording(roll_rule(kit, n)) for n in settings.rolls}


def _of_combat(rule: Rule, prefix: str) -> dict[str, str | Callable[[], str]]:
    rules: dict[str, str | Callable[[], str]] = {
        **combat_wording(rule),
        "dice_needed": dice_needed(rule),
        "example": partial(worked_example, rule, *usual_forces(rule)),
    }
    return {prefix + name: text for name, text in rules.items()}
