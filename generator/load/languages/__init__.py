"""A kit in one of its languages, with nothing of the others left in it.

Logic goes by the original words, and only print differs:

- A cell of a deck's table is its translation, and `original(cell)` gives the other. `fold` takes
  that, so names compare alike.
- A cell of a map's table, or any cell in a check or template, is its original, and
  `translated(cell)` gives the other.
- Any other name is as typed, and `translated` looks it up among all that the kit translates.

`say` and templates translate a value that is passed whole. Code that cuts, joins or measures a
kit's text calls `translated` first. `pipeline/map_language.py` lays a map out in the kit's own
language and holds it. `tests/words/test_mock_translation.py` finds words that were missed.
"""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from generator.diagnostics import Finding, KitError, Place, did_you_mean, error
from generator.load.files import file_in_language, on_trial, read_text
from generator.load.languages.columns import has_words, is_wording
from generator.load.languages.keys import KeyChooser, with_words_translated
from generator.load.languages.own_words import OwnWords
from generator.load.languages.tables import tables_in_language
from generator.load.toml import parse_toml
from generator.model.components import Component, TableComponent
from generator.model.kit import Kit
from generator.model.languages import (
    NAMES,
    is_common,
    language_code,
    language_name,
    marked,
    stand_ins,
)
from generator.model.neighbours import NEIGHBOUR_COLUMNS
from generator.model.settings import Origin
from generator.model.table import TITLE_COLUMNS, column_key
from generator.model.translation import Translation, original_table
from generator.words import (
    ENGLISH,
    Catalogue,
    Entry,
    bundled_catalogue,
    has_locale,
    name_key,
    speaking,
    spoken,
)

OPTION = "--lang"
_HOW_TO_NAME = (
    'Give its code, such as "de", "fr" or "pt-BR", or start a new one under [words.CODE].'
)
_CODE = re.compile(r"""\{\{[^{}]*|\{%[^{}]*|\b(?:text|image|if|repeat|fill|stroke):[^"<>]*""")
"""Where a template can name a column."""


class Translator:
    """`asked` is the option `--lang`. Raises `KitError` if that names no language."""

    def __init__(self, asked: str | None, findings: list[Finding]) -> None:
        self._findings = findings
        self._own, self._language = "", _code(asked, Place(OPTION)) if asked else ""
        self._named_at = Place(OPTION)
        self._stated: dict[str, tuple[Mapping[str, Any], Origin]] = {}
        self._keys = KeyChooser("", (), Origin(), findings)

    @property
    def _known(self) -> tuple[str, ...]:
        """The language of the print comes first."""
        return tuple(
            dict.fromkeys((*stand_ins(self._language), *stand_ins(self._own), *self._stated))
        )

    def keys(self, values: dict[str, Any], origin: Origin) -> tuple[dict[str, Any], Origin]:
        """`kit.toml`, as if it had only the keys for this language."""
        values = dict(values)
        if typed := values.pop("language", ""):
            self._own = _code(str(typed), origin.place("language"))
        if not self._language:
            self._language, self._named_at = self._own, origin.place("language")
        self._note_words(values.pop("words", {}), origin.child("words"))
        self._keys = KeyChooser(self._language, self._known, origin, self._findings)
        return self._keys.chosen(values), origin._replace(lines=self._keys.lines)

    def kit(self, kit: Kit) -> Kit:
        """With the tables, files and words of this language, and without those of any other."""
        language, findings = self._language, list[Finding]()
        kit = tables_in_language(kit, language, self._own, self._known, _asker(kit), findings)
        words = self._own_words(kit.root, findings)
        if not (language or words.places):
            return replace(kit, findings=(*kit.findings, *findings))
        codes = stand_ins(language)
        components = {k: self._with_files(kit, c) for k, c in kit.settings.components.items()}
        cells = list(_translations(kit))
        names = _by_key(self._keys.names.items(), ((c.replaces, str(c)) for c in cells))
        names |= _by_key((word, _whole(word, entry, names)) for word, entry in words.names.items())
        # What is a translation already is not translated again, nor missed.
        said = (text for text in words.names.values() if isinstance(text, str))
        names = _by_key(_plurals(words.names), ((text, text) for text in said)) | names
        files = (file for each in components.values() for file in each.templates)
        # In the kit's own language, its words only have their genders and plurals stated.
        is_second = language not in ("", self._own or ENGLISH)
        found = len(cells) + self._keys.taken + len(words.names) * is_second
        found += sum(bool(file_in_language(kit.root, file, codes)) for file in files)
        found += components != kit.settings.components
        is_declared = found or words.entries or language in self._stated
        if not (is_declared or is_common(language or ENGLISH) or has_locale(language)):
            raise KitError(_unknown(language, self._named_at))
        entries = {**_bundled(language or ENGLISH), **words.entries}
        if ENGLISH not in stand_ins(language or ENGLISH):
            names = _by_key(_usual_headers(kit, entries)) | names
        catalogue = Catalogue(language or ENGLISH, entries, names, codes)
        settings = replace(kit.settings, components=components)
        with speaking(catalogue):
            settings = with_words_translated(settings)
        maps = {kit.tables[name].place for name in _map_tables(kit) if name in kit.tables}
        # So a map is read, laid out and played as in the kit's own language.
        tables = {n: original_table(t) if t.place in maps else t for n, t in kit.tables.items()}
        of_maps = {c.replaces: str(c) for c in cells if c.typed_at.file in {p.file for p in maps}}
        settings = replace(
            settings,
            language=language,
            words=of_maps | words.names | words.entries,
        )
        return replace(
            kit,
            settings=settings,
            tables=tables,
            findings=(*kit.findings, *findings),
            catalogue=catalogue,
            own_language=self._own,
            translations=found,
            word_places={word: words.places[word] for word in words.names},
        )

    def _note_words(self, stated: object, origin: Origin) -> None:
        sections = stated if isinstance(stated, dict) else {"": None}
        for typed, values in sections.items():
            if isinstance(values, dict) and (code := language_code(typed, None)):
                self._stated[code] = values, origin.child(typed)
            else:
                message = "Words need the code of their language."
                hint = f"Write them under [words.{self._language or ENGLISH}]."
                self._findings.append(error("bad-words", message, origin.place(typed), hint))
                return

    def _own_words(self, root: Path, findings: list[Finding]) -> OwnWords:
        words = OwnWords(findings)
        for code in reversed(stand_ins(self._language or ENGLISH, self._stated)):
            if file := file_in_language(root, "words.toml", (code,)):
                try:
                    values, origin = parse_toml(read_text(root, file, Place(file), findings), file)
                except KitError as problem:
                    findings += problem.findings
                    continue
                if isinstance(whole := values.get("words"), dict) and code in whole:
                    values, origin = whole[code], origin.child("words").child(code)
                words.read(values if isinstance(values, dict) else {}, origin)
            if code in self._stated:
                words.read(*self._stated[code])
        return words

    def _with_files(self, kit: Kit, component: Component) -> Component:
        """A kit may have `rules.en.md` and `rules.de.md`, and no `rules.md`."""
        file = component.markdown.file if component.markdown else ""
        stem, ending = posixpath.splitext(file)
        mark = marked(stem, self._known)
        if mark and mark.way != "before" and mark.language in stand_ins(self._own or ENGLISH):
            other = file_in_language(kit.root, mark.name + ending, stand_ins(self._language))
            return replace(component, file=other or file)  # type: ignore[call-arg]
        return component


def own_catalogue(asked: str | None) -> Catalogue:
    """For a print that is of no kit. Raises `KitError` unless pnp-kit comes with that language."""
    if not asked:
        return spoken()
    language = _code(asked, Place(OPTION))
    if not (entries := _bundled(language)):
        message = f"pnp-kit has no words in {language_name(language)}."
        raise KitError(error("unknown-language", message, Place(OPTION), "Use en or de."))
    return Catalogue(language, entries)


def _code(typed: str, place: Place) -> str:
    if code := language_code(typed.partition(".")[0], None):  # As in "de_DE.UTF-8".
        return code
    raise KitError(_unknown(typed, place))


def _unknown(typed: str, place: Place) -> Finding:
    hint = did_you_mean(typed, (*NAMES, *NAMES.values()), _HOW_TO_NAME)
    return error("unknown-language", f'There is no language "{typed}".', place, hint)


def _bundled(language: str) -> dict[str, Entry]:
    codes = reversed(stand_ins(language))
    return {key: entry for code in codes for key, entry in bundled_catalogue(code).entries.items()}


def _map_tables(kit: Kit) -> set[str]:
    links = (each.links_table for each in kit.settings.components.values())
    lists = (name for name, table in kit.tables.items() if table.column(*NEIGHBOUR_COLUMNS))
    return {*kit.map_tables, *links, *lists, kit.settings.play.map if kit.settings.play else ""}


def _translations(kit: Kit) -> Iterator[Translation]:
    """Where two differ for one text, the first counts: a space's name, then any other name."""
    maps = _map_tables(kit)
    tables = sorted(kit.tables.items(), key=lambda named: named[0] not in maps)
    for takes_names in (True, False):
        for _, table in tables:
            title = table.column(*TITLE_COLUMNS, *table.columns[:1])
            for column in (c for c in table.columns if (c == title) == takes_names):
                cells = (row.cells[column] for row in table.rows)
                yield from (cell for cell in cells if isinstance(cell, Translation))


def _whole(word: str, entry: Entry, names: Mapping[str, Entry]) -> Entry:
    """An entry may give only the gender or the cases of a word, which a table translates."""
    if isinstance(entry, str) or "one" in entry:
        return entry
    return {**entry, "one": str(names.get(name_key(word), word))}


def _usual_headers(kit: Kit, entries: Mapping[str, Entry]) -> Iterator[tuple[str, Entry]]:
    """Such as "cost". Not one that is also a cell, since cells are for the kit to translate."""
    tables = kit.tables.values()
    keys = {column: f"header.{column_key(column)}" for table in tables for column in table.columns}
    cells = {column_key(c) for t in tables for r in t.rows for c in r.cells.values() if len(c) < 20}
    for column, key in keys.items():
        if key in entries and column_key(column) not in cells:
            yield column, entries[key]


def _plurals(names: Mapping[str, Entry]) -> Iterator[tuple[str, str]]:
    """The entry for "knight" serves for "knights" too."""
    for word, entry in names.items():
        if not isinstance(entry, str) and "other" in entry:
            yield f"{word}s", entry["other"]


def _by_key(*sources: Iterable[tuple[str, Entry]]) -> dict[str, Entry]:
    names: dict[str, Entry] = {}
    for text, entry in (pair for source in sources for pair in source):
        if entry and has_words(text) and is_wording("", text):
            names.setdefault(name_key(text), entry)
            names.setdefault(text.strip(), entry)
    return names


def _asker(kit: Kit) -> Callable[[str], bool]:
    """Tells whether a key or a template names a column, as one does for a card in two languages."""

    @cache
    def texts() -> str:
        components = kit.settings.components.values()
        found = [c for each in kit.components(TableComponent) for c in each.named_columns]
        found += [c for each in kit.components(TableComponent) for c in each.hide]
        found += [getattr(each, "where", "") for each in components]
        found += [c for rules in kit.settings.checks.tables.values() for c in rules.columns]
        found += kit.bare_options.show
        for file in (file for each in components for file in each.templates):
            with suppress(KitError), on_trial():
                found += _CODE.findall(read_text(kit.root, file, Place(), []))
        return column_key("\0".join(found))

    return lambda header: bool(re.search(rf"(?<!\w){re.escape(column_key(header))}(?!\w)", texts()))
