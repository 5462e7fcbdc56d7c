"""Which declared rules differ from an earlier edition's, and today's kit with each put back."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from generator.changes.edition import Edition
from generator.changes.edits import RuleChange
from generator.changes.old_rules import (
    UNKNOWN,
    OldRules,
    choices,
    dotted,
    entry_hint,
    hints_of,
    is_known,
    is_section,
    set_words,
)
from generator.diagnostics import KitError, Place
from generator.export.inputs import flat_settings
from generator.model.kit import RULE_SECTIONS, Fact, FactValue, Kit, KitSettings
from generator.model.notation import in_jinja, names_in
from generator.model.settings import KeyPath, Section
from generator.play.declared import declared_game
from generator.play.odds.declared import combat_rule
from generator.play.odds.rolls import roll_rule
from generator.play.odds.wording import combat_wording, roll_wording
from generator.play.rulings import kit_wording
from generator.templating.sandbox import evaluate
from generator.typeset.markup import fact_text
from generator.words import say

_ABSENT: Any = object()
_MOST_SENTENCES = 4
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=\w)")


class EditedRule(NamedTuple):
    change: RuleChange
    undone: Kit | None
    """Today's kit with the old value. None if that is not known, or no longer fits the rest."""
    new_names: list[str]
    """What it names now, and did not before."""


class _Difference(NamedTuple):
    path: KeyPath
    hint: Any
    before: Any
    after: Any


class _Meaning(NamedTuple):
    sentences: list[str]
    resolved: list[object]
    """With every number worked out and every default filled in."""


def edited_rules(old: Edition, kit: Kit, may_quote: Callable[[str], bool]) -> Iterator[EditedRule]:
    """A rule that is only written in another way is left out."""
    earlier, today = OldRules(old, kit), _meaning(kit)
    old_facts = {name: value for name, value in earlier.facts.items() if value is not UNKNOWN}
    gone = {name: Fact(value=value) for name, value in old_facts.items() if name not in kit.facts}
    base = replace(kit.settings, facts={**kit.settings.facts, **gone})
    for path, hint, before, after in _all_differences(earlier, kit):
        is_fact = path[0] == "facts"
        if not is_fact:
            before, after = (
                _worked_out(before, hint, old_facts),
                _worked_out(after, hint, kit.facts),
            )
        undone = then = stand_in = None
        if is_known(before):
            undone = replace(
                kit, settings=_with(base, (*path, "value") if is_fact else path, before)
            )
            then = _meaning(undone)
        elif type(after) is int and not is_fact:  # Any other number shows who follows it.
            others = (replace(kit, settings=_with(base, path, after + step)) for step in (1, -1))
            stand_in = next(filter(_meaning, others), None)
        if before == after or (then and then == today):
            continue
        was, now = (_only_in(then, today), _only_in(today, then)) if then and today else ("", "")
        difference = _Difference(path, hint, before, after)
        stored = (old.facts if is_fact else old.settings).get(dotted(path[is_fact:]))
        known = [*set_words(hint), *[stored] * isinstance(stored, str)]
        on_cover = _described(difference, lambda text: text in known or may_quote(text))  # noqa: B023
        text = _described(difference, lambda _: True)
        change = RuleChange(dotted(path), text, _shown(before), _shown(after), was, now, on_cover)
        new_names = [name for name in _names(after) if name not in _names(before)]
        yield EditedRule(change, undone if then else stand_in, new_names)


def _all_differences(earlier: OldRules, kit: Kit) -> Iterator[_Difference]:
    rules = {key: getattr(kit.settings, key) for key in RULE_SECTIONS}
    used = {word for text in _names(rules) for word in names_in(text)}
    for name, value in kit.facts.items():
        if name in used and earlier.facts.get(name, value) != value:
            yield _Difference(("facts", name), FactValue, earlier.facts[name], value)
    for key, section in rules.items():
        yield from _differences((key,), hints_of(KitSettings)[key], earlier.sections[key], section)


def _differences(path: KeyPath, hint: Any, before: Any, after: Any) -> Iterator[_Difference]:
    """As deep as both sides have the same shape."""
    if isinstance(after, Section) and type(before) is type(after):
        for key, inner in hints_of(type(after)).items():
            if key != "title":  # A heading is no rule.
                yield from _differences(
                    (*path, key), inner, getattr(before, key), getattr(after, key)
                )
    elif isinstance(before, Mapping) and isinstance(after, Mapping):
        for key in {**after, **before}:
            sides = before.get(key, _ABSENT), after.get(key, _ABSENT)
            yield from _differences((*path, key), entry_hint(hint), *sides)
    elif _is_list_of_sections(before) and _is_list_of_sections(after) and len(before) == len(after):
        for index, sides in enumerate(zip(before, after, strict=True)):
            yield from _differences((*path, index), entry_hint(hint), *sides)
    elif before != after:
        yield _Difference(path, hint, before, after)


def _is_list_of_sections(value: object) -> bool:
    return isinstance(value, tuple) and any(isinstance(part, Section) for part in value)


def _with(whole: Any, path: KeyPath, value: object) -> Any:
    if not path:
        return value
    key: Any = path[0]
    if isinstance(whole, Section):
        return replace(whole, **{key: _with(getattr(whole, key), path[1:], value)})
    if isinstance(whole, tuple):
        return (*whole[:key], _with(whole[key], path[1:], value), *whole[key + 1 :])
    changed = {**whole, key: _with(whole.get(key), path[1:], value)}
    return {name: entry for name, entry in changed.items() if entry is not _ABSENT}


def _names(value: object) -> list[str]:
    values = (part if isinstance(part, tuple) else (part,) for _, part in flat_settings(value))
    return [name for parts in values for name in parts if isinstance(name, str)]


def _worked_out(value: Any, hint: Any, facts: Mapping[str, FactValue]) -> Any:
    """With the facts filled in."""
    if isinstance(value, tuple):
        return tuple(_worked_out(part, str, facts) for part in value)
    if not isinstance(value, str):
        return value
    if {int, float} & set(choices(hint)):
        with suppress(KitError):
            if type(number := evaluate(in_jinja(value), facts, Place())) in (int, float):
                return number
    return re.sub(r"\{(\w+)\}", lambda fact: str(facts.get(fact[1], fact[0])), value)


def _meaning(kit: Kit) -> _Meaning | None:
    """None if the rules make no sense."""
    try:
        combats = [combat_rule(kit, name) for name in kit.settings.combat]
        rolls = [roll_rule(kit, name) for name in kit.settings.rolls]
        game = vars(declared_game(kit)) | {"play": None} if kit.settings.play else {}
        texts = [*kit_wording(kit).values(), *map(roll_wording, rolls)]
        texts += (text for combat in combats for text in combat_wording(combat).values())
    except KitError:
        return None
    sentences = (sentence for text in texts for sentence in _SENTENCE_END.split(text))
    return _Meaning(list(dict.fromkeys(sentences)), [*combats, *rolls, game])


def _only_in(one: _Meaning, other: _Meaning) -> str:
    sentences = [sentence for sentence in one.sentences if sentence not in other.sentences]
    return " ".join([*sentences[:_MOST_SENTENCES], *["…"] * (len(sentences) > _MOST_SENTENCES)])


def _shown(value: object) -> str | None:
    is_whole = isinstance(value, Section | Mapping) or _is_list_of_sections(value)
    if is_whole or value is _ABSENT or not is_known(value):
        return None
    return say("edit.default") if value is None else fact_text(value) or say("changed_rule.none")


def _described(difference: _Difference, may_quote: Callable[[str], bool]) -> str:
    path, hint, *sides = difference
    if is_section(hint):
        what = say("changed_rule.section", section=dotted(path))
    else:
        what = say("changed_rule.key", key=dotted(path[-1:]).rstrip("_"), section=dotted(path[:-1]))
    before, after = (text if text and may_quote(text) else None for text in map(_shown, sides))
    holds_sections = is_section(hint) or is_section(entry_hint(hint))
    is_new, is_gone = (side is _ABSENT or (holds_sections and not side) for side in sides)
    if is_new or is_gone:
        return say("edit.was_added" if is_new else "edit.was_removed", what=what)
    if after is None:
        return say("edit.was_changed", what=what)
    entry = "changed_rule.values" if before else "changed_rule.new_value"
    return say(entry, what=what, before=before, after=after)
