"""Which edits have changed a piece's look.

Whether a piece changed is settled by its drawing. The record of what it read picks the words.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from generator.changes.edition import Edition
from generator.changes.edits import Edit, LocatedEdit
from generator.load.files import as_noted
from generator.model.face import Text
from generator.model.kit import Kit
from generator.model.neighbours import link_column
from generator.model.piece import Artwork
from generator.model.reads import Reads, together
from generator.model.table import Row
from generator.typeset.keywords import pattern_of
from generator.words import entry_for, say

_OF_EVERY_PIECE = {"theme", "fonts"}
_KEYWORDS = "keywords."


class Causes:
    def __init__(
        self,
        kit: Kit,
        old: Edition,
        new: Edition,
        edits: Sequence[LocatedEdit],
        redrawn: Mapping[str, str],
    ) -> None:
        """`redrawn` has the kind of piece for each component in which any is new or changed."""
        self._kit, self._edits, self._redrawn = kit, edits, redrawn
        self._files = dict.fromkeys(new.sources.keys() - old.sources.keys(), "added")
        self._files |= dict.fromkeys(old.sources.keys() - new.sources.keys(), "removed")

    def of(self, artwork: Artwork, listed: Reads) -> list[Edit]:
        """The edits to what it read, other than to its own row. `listed` is of its component."""
        drawn = artwork.reads
        drawn.files |= _font_files(artwork, self._kit.root)
        own = {row.place() for row in artwork.piece.rows}
        by_row = self._row_tables(_component(artwork))
        followed = self._row_tables(*(listed.components - {_component(artwork)}))
        listed = replace(listed, files=set())  # Those that show were also read for drawing.
        return [
            edit
            for edit, row in self._edits
            if edit.table not in followed and not (row and row.place() in own)
            if self._reaches(edit, row, drawn)
            # Listing goes through every row, which makes none of them a part of this piece.
            or (edit.table not in by_row and self._reaches(edit, row, listed))
        ]

    def indirect(self, artwork: Artwork, listed: Reads) -> Iterator[str]:
        """For a piece that shows no edit itself: what else it depends on, likeliest first."""
        reads = together(replace(listed, cells=set()), artwork.reads)
        for key in sorted(reads.components & self._redrawn.keys() - {_component(artwork)}):
            kind = self._redrawn[key]
            yield say("reason.pieces_changed", pieces=say(entry_for("kinds", kind), kind=kind))
        for file in sorted(self._files):
            if as_noted(file) in reads.files:
                yield say(f"edit.was_{self._files[file]}", what=file)
        for edit, _ in self._edits:
            if edit.table in reads.tables:
                is_own = edit.table in self._row_tables(_component(artwork))
                file = self._kit.tables[edit.table].file
                yield say("reason.other_rows" if is_own else "edit.was_changed", what=file)

    def _row_tables(self, *components: str) -> set[str]:
        specs = filter(None, map(self._kit.settings.components.get, components))
        return {name for spec in specs for name in spec.row_tables}

    def _reaches(self, edit: Edit, row: Row | None, reads: Reads) -> bool:
        if edit.kind == "fact":
            return edit.subject in reads.facts
        if edit.kind == "file":
            return as_noted(edit.subject) in reads.files
        if edit.kind == "setting":
            if edit.subject.startswith(_KEYWORDS) and _had_keyword(edit, reads):
                return True
            keys = reads.settings | _OF_EVERY_PIECE
            return any(f"{edit.subject}.".startswith(f"{key}.") for key in keys)
        table = self._kit.tables[edit.table]
        if row is None and edit.table in reads.tables and edit.kind == "row":
            return True
        column = link_column(table) if edit.kind == "link" else edit.column
        return any(
            (table.file, each.number, header) in reads.cells
            for each in ([row] if row else table.rows)
            for header in ([column] if column else table.columns)
        )


def _had_keyword(edit: Edit, reads: Reads) -> bool:
    """Words that are no keyword any more have left no trace of that in the record."""
    name, _, key = edit.subject.removeprefix(_KEYWORDS).rpartition(".")
    if edit.after and key not in ("also", "match_case"):
        return False
    forms = (edit.before or "").split(", ") if key == "also" else [name]
    pattern = re.compile("|".join(pattern_of(form, False) for form in forms if form) or "(?!)")
    return any(isinstance(text, str) and pattern.search(text) for text in reads.values)


def _component(artwork: Artwork) -> str:
    return artwork.piece.id.rpartition("/")[0]


def _font_files(artwork: Artwork, root: Path) -> set[str]:
    """A font is read once for all pieces. Each run of text tells its own."""
    faces = filter(None, (*artwork.fronts, artwork.back))
    texts = (layer for face in faces for layer in face.layers if isinstance(layer, Text))
    paths = map(Path, {run.font.path for text in texts for run in text.runs})
    return {as_noted(p.relative_to(root).as_posix()) for p in paths if p.is_relative_to(root)}
