"""The keys of `kit.toml` in another language: `"title (de)"`, and the kit's words in its keys."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, replace
from typing import Any, TypeVar

from generator.diagnostics import Finding, error
from generator.model.kit import RULE_SECTIONS, Keyword
from generator.model.languages import marked, stand_ins
from generator.model.settings import KeyPath, Origin, Section
from generator.words import is_translated, translated

T = TypeVar("T")

_WORDING = {
    *("title", "subtitle", "credit", "supplied_note", "supplied", "needs", "label", "labels"),
    *("text", "reason", "message", "hint", "article", "note"),
}
"""Keys whose text is only ever printed. So are those that end in `_label` or `_labels`."""
_ALSO_IN_SHORT = ("file", "template", "back", "space_word", "plural", "value", "also")
_NAMED_BY_THE_KIT = ("components", "tables", "variants", "icons", "fonts", "keywords", "facts")
_WITH_REFERENCES = (*RULE_SECTIONS, "setup", "checks", "variants", "facts")
"""Here a text may be the name of something, and has to stay so."""


def is_wording(key: str) -> bool:
    return key in _WORDING or key.endswith(("_label", "_labels"))


class KeyChooser:
    """Gives each key its value for one language, and drops those for the others."""

    def __init__(
        self, language: str, known: tuple[str, ...], origin: Origin, findings: list[Finding]
    ) -> None:
        self._language, self._known = language, known
        self._origin, self._findings = origin, findings
        self.lines = dict(origin.lines)
        """Those of the keys that were taken."""
        self.names: dict[str, str] = {}
        """The translations that they give."""
        self.taken = 0

    def chosen(self, value: Any, path: KeyPath = ()) -> Any:
        if isinstance(value, list):
            return [self.chosen(item, (*path, index)) for index, item in enumerate(value)]
        if not isinstance(value, dict):
            return value
        kept, others = {}, dict[str, dict[str, str]]()
        for key, item in value.items():
            if mark := self._mark(key, path):
                others.setdefault(mark[0], {})[mark[1]] = key
            else:
                kept[key] = self.chosen(item, (*path, key))
        for name, keys in others.items():
            if key := next(filter(None, map(keys.get, stand_ins(self._language, keys))), None):
                self._take(kept, name, key, value[key], path)
        return kept

    def _mark(self, key: str, path: KeyPath) -> tuple[str, str] | None:
        """`[components.rules_de]` is a component like any other."""
        mark = marked(key, self._known)
        is_a_name = len(path) == 1 and path[0] in _NAMED_BY_THE_KIT
        if mark is None or (is_a_name and path[0] != "facts") or path[-1:] == ("columns",):
            return None
        is_plain = is_wording(mark.name) or mark.name in _ALSO_IN_SHORT
        is_short = mark.way == "after" and is_plain and not is_a_name and "values" not in path
        return mark[:2] if mark.way == "brackets" or is_short else None

    def _take(self, kept: dict[str, Any], name: str, key: str, value: Any, path: KeyPath) -> None:
        self.taken += 1
        own = kept.get(name)
        stated = own.get("value") if path == ("facts",) and isinstance(own, dict) else own
        is_a_name = bool(path) and path[0] in _WITH_REFERENCES and not is_wording(name)
        if is_a_name and (texts := list(_texts(stated))):
            if len(texts) == len(said := list(_texts(value))):
                self.names.update(zip(texts, said, strict=True))
            else:
                message = f'"{key}" does not have one text for each of those of "{name}".'
                place = self._origin._replace(path=path).place(key)
                self._findings.append(error("bad-value", message, place, "Write it as that is."))
            return
        if is_wording(name) and name != "article":
            # So they are known to be translated.
            self.names = {text: text for text in _texts(value)} | self.names
        kept[name] = own | {"value": value} if stated is not own and own else value
        start = len(path) + 1
        for typed, line in self._origin.lines.items():
            if typed[:start] == (*path, key):
                self.lines[(*path, name, *typed[start:])] = line


def _texts(value: object) -> Iterator[str]:
    return (text for text in (value if isinstance(value, list) else [value]) if type(text) is str)


def with_words_translated(value: T, key: str = "") -> T:
    """A section, with the kit's translations in place of the texts that are only printed."""
    result: Any = value
    if isinstance(value, Section):
        own = {f.name: getattr(value, f.name) for f in fields(value) if f.compare}
        if isinstance(value, Keyword):
            said = map(translated, (value.key, *value.also))
            own["also"] = (*value.also, *map(str, filter(is_translated, said)))
        result = replace(value, **{k: with_words_translated(v, k) for k, v in own.items()})
    elif isinstance(value, Mapping):
        result = {name: with_words_translated(item, key) for name, item in value.items()}
    elif type(value) is tuple:
        result = tuple(with_words_translated(item, key) for item in result)
    elif is_wording(key) and key != "article":
        result = translated(value)
    return result  # type: ignore[no-any-return]
