"""References in rule text: `[[Antipope]]` to a piece or row, `[Combat](#combat)` to a section."""

import fnmatch
import posixpath
import re
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from generator.diagnostics import KitError, Place, error, warning
from generator.load.files import read_text
from generator.model.names import fold
from generator.model.piece import Piece
from generator.model.references import REFERENCE, reference_target
from generator.model.sheets import Sheet
from generator.model.table import Table
from generator.rules.inspection import Inspection, name_column

_COMPUTED = "\0"
"""Stands for what Jinja will put there."""
_NOT_TEXT = re.compile(
    r"\{\{.{0,2000}?\}\}|\{%.{0,2000}?%\}|\{#.{0,2000}?#\}|<!--.{0,2000}?-->"
    r"|^ {0,3}(```|~~~).*?(?:^ {0,3}\1|\Z)|`[^`\n]{1,500}`|\\\[",
    re.DOTALL | re.MULTILINE,
)
_INCLUDED = re.compile(r"""\{%[-+]?\s*(?:include|import|from|extends)\s+["']([^"'\n]+\.md)["']""")
_HEADING = re.compile(r"^[ >]{0,6}#{1,6}[ \t]+(.+)|^(\S.*)\n {0,3}(?:=+|-+)[ \t]*$", re.MULTILINE)
_LINK = re.compile(
    r"\]\(<?(?P<file>[^()#:<>\n]{1,200}\.md)?(?:#(?P<section>[^()<>\n\"]{1,200}))?>?\)"
)


def check_references(inspection: Inspection, pieces: Sequence[Piece] | None) -> None:
    sheets = {s.file: _texts(inspection, s.file) for s in inspection.kit.components(Sheet)}
    names = _Names(inspection, pieces)
    for texts in sheets.values():
        for file, text in texts.items():
            # A bare Markdown file has nothing that a name could refer to.
            for place, reference in _found(REFERENCE, file, text) if inspection.kit.tables else ():
                with inspection.reporting():
                    names.check(*reference_target(reference), place)
            for place, link in _found(_LINK, file, text):
                with inspection.reporting():
                    _check_link(inspection, link, place, texts)


def _texts(inspection: Inspection, file: str) -> dict[str, str]:
    """A sheet's file and the files that it includes, less code, comments and Jinja."""
    texts, waiting = {}, [file]
    while waiting:
        if (name := waiting.pop()) not in texts:
            try:
                text = read_text(inspection.kit.root, name, Place(), [])
            except KitError:
                continue  # It is bundled, or will be reported when the sheet is drawn.
            texts[name] = _NOT_TEXT.sub(_blanked, text)
            waiting += _INCLUDED.findall(text)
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
            self._by_table[table] = {self._inspection.identity(n): n for n in names}
        known = self._by_table[table]
        if self._inspection.identity(name) not in known:
            message = f'The text refers to "{name}", which is not in {table or "the kit"}.'
            remedy = "Put it back, or take it out of the text."
            hint = self._inspection.suggest(name, known.values(), remedy)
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
        names = [piece.name for piece in pieces or () if piece.kind not in ("sheet", "board")]
        return names + [name for table in others for name in _row_names(table)]


def _row_names(table: Table) -> list[str]:
    """A table without a column of names may only mention things, as a list of rulings does."""
    named = table.column("name", "title", "id", "neighbours", "neighbors")
    return [row.get(name_column(table)) for row in table.rows] if named else []


def _check_link(
    inspection: Inspection, link: re.Match[str], place: Place, texts: dict[str, str]
) -> None:
    if link["file"]:
        file = posixpath.normpath(
            posixpath.join(posixpath.dirname(place.file), unquote(link["file"]))
        )
        texts = _texts(inspection, file)
        if not texts:
            message = f'The text refers to "{file}", which is not in the kit.'
            raise KitError(warning("unknown-section", message, place, "Correct the link.", file))
    if not link["section"]:
        return
    section = unquote(link["section"])
    headings = [m[1] or m[2] for text in texts.values() for m in _HEADING.finditer(text)]
    if not any(fnmatch.fnmatchcase(_letters(section), _letters(h)) for h in headings):
        anchors = ["#" + "-".join(re.findall(r"[^\W_]+", fold(heading))) for heading in headings]
        hint = inspection.suggest(f"#{section}", anchors, "Add the heading, or correct the link.")
        message = f'The text refers to a section "#{section}", but no heading has that name.'
        raise KitError(warning("unknown-section", message, place, hint, section))


def _letters(heading: str) -> str:
    """Editors turn a heading's spaces and signs into an address in different ways."""
    return re.sub(rf"[^\w{_COMPUTED}]|_", "", fold(heading)).replace(_COMPUTED, "*")
