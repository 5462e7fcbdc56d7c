"""References in rule text: `[[Flood]]` to a piece or row, `[Combat](#combat)` to a section."""

import fnmatch
import posixpath
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple
from urllib.parse import unquote

from generator.checks.inspection import Inspection, name_column
from generator.diagnostics import KitError, Place, error, warning
from generator.load.files import read_text
from generator.model.grid import GridTable, cell_name
from generator.model.names import fold, slug
from generator.model.neighbours import kit_maps
from generator.model.notation import REFERENCE, reference_target
from generator.model.piece import Piece
from generator.model.table import Table
from generator.words import translated

_COMPUTED = "\0"
"""Stands for what Jinja will put there."""
_CODE = r"<!--.*?(?:-->|\Z)|^ {0,3}(```|~~~).*?(?:^ {0,3}\1|\Z)|`[^`\n]{1,500}`|\\\["
_JINJA = r"\{\{.*?(?:\}\}|\Z)|\{%.*?(?:%\}|\Z)|\{#(?![\w-]+\}).*?(?:#\}|\Z)"
_INCLUDED = re.compile(r"""\{%[-+]?\s*(?:include|import|from|extends)\s+["']([^"'\n]+\.md)["']""")
_HEADING = re.compile(r"^[ >]{0,6}#{1,6}[ \t]*(.+)|^(\S.*)\n {0,3}(?:=+|-+)[ \t]*$", re.MULTILINE)
_ANCHOR = re.compile(r"""\{#([\w-]+)\}|\s(?:id|name)=["']([\w-]+)""")
_NO_NAME = re.compile(r"\[\[(?:#|_?TOC_?\]|[^|\]]*\.(?:png|jpe?g|svg|gif|webp)\b)", re.IGNORECASE)
"""Obsidian writes sections and pictures in the same brackets."""
_LINK = re.compile(
    r"\]\(<?(?P<file>[^()#:<>\n]{1,200}\.md)?(?:#(?P<section>[^()<>\n\"]{1,200}))?>?\)"
)


def check_references(inspection: Inspection, pieces: Sequence[Piece] | None) -> None:
    sheets = {(sheet.file, sheet.is_template) for sheet in inspection.kit.markdown}
    names = _Names(inspection, pieces)
    headings = cache(partial(_headings, inspection))
    for sheet, is_template in sorted(sheets):
        texts = _texts(inspection, sheet, is_template)
        for file, text in texts.items():
            # A bare Markdown file has nothing that a name could refer to.
            for place, reference in _found(REFERENCE, file, text) if inspection.kit.tables else ():
                if _NO_NAME.search(reference[0]):
                    continue
                with inspection.reporting():
                    names.check(*reference_target(reference), place)
            for place, link in _found(_LINK, file, text):
                with inspection.reporting():
                    _check_link(inspection, link, place, sheet, headings)


def _texts(inspection: Inspection, file: str, is_template: bool) -> dict[str, str]:
    """A sheet's file and the files that it includes, less code, comments and Jinja."""
    not_text = re.compile(f"{_CODE}|{_JINJA}" if is_template else _CODE, re.DOTALL | re.MULTILINE)
    texts, waiting = {}, [file]
    while waiting:
        if (name := waiting.pop()) not in texts:
            try:
                text = read_text(inspection.kit.root, name, Place(), [])
            except KitError:
                continue  # It is bundled, or will be reported when the sheet is drawn.
            texts[name] = not_text.sub(_blanked, text)
            waiting += _INCLUDED.findall(text) if is_template else []
    return texts


def _blanked(match: re.Match[str]) -> str:
    kept = {"{{": _COMPUTED, "\\[": " "}.get(match[0][:2], "")
    if match[0][0] == "`" and not match[1]:
        kept = re.sub(r"[\[\]]", " ", match[0])  # Code in a heading is part of its name.
    return kept + "\n" * match[0].count("\n")


def _found(pattern: re.Pattern[str], file: str, text: str) -> Iterator[tuple[Place, re.Match[str]]]:
    for number, line in enumerate(text.split("\n"), start=1):
        yield from (
            (Place(file, number), m) for m in pattern.finditer(line) if _COMPUTED not in m[0]
        )


class _Names:
    """A name refers to a printed piece, or to a row of a table that prints no pieces."""

    def __init__(self, inspection: Inspection, pieces: Sequence[Piece] | None) -> None:
        self._inspection, self._pieces = inspection, pieces
        self._by_table: dict[str, dict[str, str]] = {}

    def check(self, table: str, name: str, place: Place) -> None:
        if table not in self._by_table:
            names = self._names_in(table, place)
            names += [str(translated(n)) for n in names]  # A translated text may use either.
            self._by_table[table] = {self._inspection.identity(n): n for n in names}
        known = self._by_table[table]
        if self._inspection.identity(name) not in known:
            message = f'The text refers to "{name}", which is not in {table or "the kit"}.'
            # A removed "Dragon Egg" is no misspelling of "Dragon".
            alike = [other for other in known.values() if abs(len(other) - len(name)) <= 3]
            nearest = self._inspection.suggest(name, alike, "")
            hint = f"If it was removed, put it back or change the text. {nearest}".strip()
            raise KitError(error("unknown-name", message, place, hint, name))

    def _names_in(self, source: str, place: Place) -> list[str]:
        kit, pieces = self._inspection.kit, self._pieces
        printed = {
            name: component.table
            for name, component in kit.settings.components.items()
            if pieces is not None
            and hasattr(component, "count_column")
            and hasattr(component, "table")
        }
        if source in printed:
            return [piece.name for piece in pieces or () if piece.id.startswith(f"{source}/")]
        if source:
            table, column = self._inspection.column_named(source, place)
            return [row.get(column) for row in table.rows]
        if self._inspection.lacks_a_table:
            raise KitError
        others = [table for name, table in kit.tables.items() if name not in printed.values()]
        names = [
            piece.name
            for piece in pieces or ()
            if piece.on_table != "document" and piece.kind != "board"
        ]
        names += kit.settings.play.players if kit.settings.play else ()
        names += (space.name for listed in kit_maps(kit).values() for space in listed.spaces)
        return names + [name for table in others for name in _row_names(table)]


def _row_names(table: Table) -> list[str]:
    """A table without a column of names may only mention things, as a list of rulings does."""
    if isinstance(table, GridTable):
        return [name for row in table.rows for name in (row.get(table.cell_column), cell_name(row))]
    named = table.column("name", "title", "id")
    return [row.get(name_column(table)) for row in table.rows] if named else []


class _Headings(NamedTuple):
    addresses: Mapping[str, str]
    """By their `_letters`."""
    computed: Sequence[str]
    """Patterns for the headings that Jinja fills in."""


def _headings(inspection: Inspection, file: str) -> _Headings | None:
    sheets = inspection.kit.markdown
    texts = _texts(inspection, file, all(s.is_template for s in sheets if s.file == file))
    found = [m[1] or m[2] for text in texts.values() for m in _HEADING.finditer(text)]
    found += [m[1] or m[2] for text in texts.values() for m in _ANCHOR.finditer(text)]
    addresses = {_letters(heading): f"#{slug(heading)}" for heading in found}
    return _Headings(addresses, [key for key in addresses if "*" in key]) if texts else None


def _check_link(
    inspection: Inspection,
    link: re.Match[str],
    place: Place,
    sheet: str,
    headings_of: Callable[[str], _Headings | None],
) -> None:
    folder = posixpath.dirname(place.file.replace("\\", "/"))
    file = posixpath.normpath(posixpath.join(folder, unquote(link["file"] or "")))
    headings = headings_of(file if link["file"] else sheet)
    if headings is None:
        message = f'The text refers to "{file}", which is not in the kit.'
        raise KitError(warning("unknown-section", message, place, "Correct the link.", file))
    section = unquote(link["section"] or "")
    key = _letters(section)
    if not key or key in headings.addresses:
        return
    if not any(fnmatch.fnmatchcase(key, pattern) for pattern in headings.computed):
        remedy = "Add the heading, or correct the link."
        hint = inspection.suggest(f"#{section}", headings.addresses.values(), remedy)
        message = f'The text refers to a section "#{section}", but no heading has that name.'
        raise KitError(warning("unknown-section", message, place, hint, section))


def _letters(heading: str) -> str:
    """Editors turn a heading's spaces and signs into an address in different ways."""
    return re.sub(rf"[^\w{_COMPUTED}]|_", "", fold(heading)).replace(_COMPUTED, "*")
