"""Two editions → what changed, in a designer's words."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from textwrap import shorten
from typing import Literal

from generator.changes.causes import Causes
from generator.changes.edition import Edition, StoredPiece
from generator.changes.edits import (
    Edit,
    RuleChange,
    cell_edit,
    differences,
    edits_between,
    without_values,
)
from generator.changes.matching import Match, matches
from generator.diagnostics import Finding
from generator.export.unprinted import Unprinted, checksum_of
from generator.model.kit import Kit
from generator.model.piece import Artwork
from generator.model.reads import Reads
from generator.words import decimal, in_millimetres, say

ChangeKind = Literal["added", "removed", "changed", "count"]
_MOST_REASONS_IN_WORDS = 4
_LONGEST_DISTINCTION = 32


@dataclass(frozen=True, kw_only=True)
class PieceChange:
    change: ChangeKind
    """`count` if only the number of copies changed."""
    id: str
    old_id: str | None
    kind: str
    name: str
    label: str
    """The name, and what tells the piece from others of that name."""
    copies_before: int
    copies: int
    to_print: int
    to_discard: int
    tiles: tuple[str, ...] = ()
    """Of a changed board, the tiles to replace. Empty if it is replaced as a whole."""
    reasons: tuple[str, ...] = ()

    @property
    def component(self) -> str:
        return self.id.rpartition("/")[0]

    @property
    def why(self) -> str:
        shown, more = self.reasons[:_MOST_REASONS_IN_WORDS], self.reasons[_MOST_REASONS_IN_WORDS:]
        return "; ".join(
            [*shown, say("reason.more", count=len(more))] if len(more) > 1 else self.reasons
        )

    @property
    def text(self) -> str:
        """Such as `Flood: text changed`."""
        entry = "reason.of_tiles" if self.tiles else "reason.of_piece"
        tiles = " ".join(self.tiles)
        return say(entry, piece=self.label, count=len(self.tiles), tiles=tiles, why=self.why)


@dataclass(frozen=True)
class Changes:
    """False if nothing changed."""

    pieces: tuple[PieceChange, ...] = ()
    edits: tuple[Edit, ...] = ()
    """To facts, links and rows, whether or not anything prints them."""
    findings: tuple[Finding, ...] = ()
    rules: tuple[RuleChange, ...] = ()
    """The declared rules that changed, and that no players' sheet or card follows."""

    def __bool__(self) -> bool:
        return bool(self.pieces or self.edits or self.rules)

    def lines(self) -> list[str]:
        return [
            change.text for changes in (self.edits, self.pieces, self.rules) for change in changes
        ]

    def as_json(self) -> dict[str, object]:
        return {
            "pieces": [vars(piece) | {"text": piece.text} for piece in self.pieces],
            "edits": [edit._asdict() for edit in self.edits],
            "rules": [rule._asdict() for rule in self.rules],
            "findings": [finding.as_json() for finding in self.findings],
        }


def compare(
    old: Edition,
    new: Edition,
    kit: Kit,
    artworks: Iterable[Artwork],
    listed: Mapping[str, Reads],
    ruled_out: Mapping[str, Sequence[str]] = {},
    rules: Sequence[RuleChange] = (),
) -> Changes:
    """A piece left out of either edition is not compared.

    The rest is of the new one. `listed` is what was read to list each component.
    `ruled_out` has, by piece, the keys of `kit.toml` that are known not to have changed it.
    `rules` are the declared rules that were edited.
    """
    unknown = old.left_out | new.left_out
    sides = [[entry for entry in side.pieces if entry.id not in unknown] for side in (old, new)]
    edits = list(edits_between(old, new, kit.tables, rules))
    labels = _namesakes(old.pieces), _namesakes(new.pieces)
    found, pieces = matches(*sides), []
    redrawn = {m.new.component: m.new.kind for m in found if m.new and not m.kept}
    causes, drawn = Causes(kit, old, new, edits, redrawn), {art.piece.id: art for art in artworks}
    for match in found:
        reasons = []
        if match.old and match.new and not match.kept:
            read = drawn[match.new.id], listed[match.new.component]
            if old.generator != new.generator:
                other = say("reason.other_version", program=old.generator)
            else:
                other = next(causes.indirect(*read), say("reason.unknown"))
            keys = tuple(f"{key}." for key in ruled_out.get(match.new.id, ()))
            likely = (edit for edit in causes.of(*read) if not f"{edit.subject}.".startswith(keys))
            edited = dict.fromkeys(_as_reason(edit, new) for edit in likely)
            reasons = _own_reasons(match.old, match.new, edited, other)
        pieces.append(_change(match, reasons, *labels))
    # Rows that make pieces are told as those pieces.
    told = (
        e
        for e, _ in edits
        if e.kind == "fact" or (e.table and new.tables[e.table].rows is not None)
    )
    return Changes(tuple(pieces), tuple(told))


def stale_tiles(old: StoredPiece, new: StoredPiece) -> tuple[str, ...]:
    """The tiles that look different or have other seams. Empty if no old tile can stay."""
    stale = tuple(name for name, digest in new.tiles.items() if old.tiles.get(name) != digest)
    return stale if old.tiles.keys() <= new.tiles.keys() and len(stale) < len(new.tiles) else ()


def _change(
    match: Match,
    reasons: list[str],
    old_namesakes: Mapping[str, Sequence[StoredPiece]],
    namesakes: Mapping[str, Sequence[StoredPiece]],
) -> PieceChange:
    old, new, kept = match
    piece = new or old
    assert piece
    before, after = old.copies if old else 0, new.copies if new else 0
    change: ChangeKind = "count" if kept else "changed"
    if old is None or new is None:
        change = "added" if new else "removed"
        reasons = [say(f"reason.piece_{change}", count=piece.copies)]
    elif before != after:
        reasons = [*reasons, say("reason.copies", before=before, count=after)]
    return PieceChange(
        change=change,
        id=piece.id,
        old_id=old and old.id,
        kind=piece.kind,
        name=piece.name,
        label=_label(piece, (namesakes if new else old_namesakes)[piece.id]),
        copies_before=before,
        copies=after,
        to_print=after - kept,
        to_discard=before - kept,
        tiles=stale_tiles(old, new) if old and new and not kept else (),
        reasons=tuple(reasons),
    )


def _as_reason(edit: Edit, new: Edition) -> str:
    """After a piece's name, `rounds: 8 → 9` reads better as `rounds 8 → 9`.

    Reasons go into a reprint's cover and manifest, so they quote nothing that is unprinted.
    """
    if edit.unprinted:
        edited = new.tables[edit.table].file if edit.table else edit.subject
        return say("edit.was_changed", what=edited.removeprefix("components."))
    return edit.text.replace(": ", " ", 1) if edit.kind in ("fact", "setting") else edit.text


def _own_reasons(
    old: StoredPiece, new: StoredPiece, causes: Iterable[str], otherwise: str
) -> list[str]:
    # A name and a count are told in words of their own.
    told = [(old.name, new.name), (str(old.copies), str(new.copies))]
    reasons = [say("reason.renamed", name=old.name)] if old.name != new.name else []
    unprinted: list[str] = []
    for column, before, after in differences(old.fields, new.fields):
        pair = [checksum_of(column, value or "1") for value in (before, after)]
        if same := [both for both in told if pair == [checksum_of(column, text) for text in both]]:
            told.remove(same[0])
        elif isinstance(before, Unprinted) or isinstance(after, Unprinted):
            was_shown = any(value and isinstance(value, str) for value in (before, after))
            (reasons if was_shown else unprinted).append(without_values(column, before, after))
        else:
            reasons.append(cell_edit(column, before, after))
    # A template may have tested a cell that it does not print.
    reasons = [*reasons, *causes] or unprinted
    inside = [piece.stored.get("inside") for piece in (old, new)]
    if inside[0] != inside[1] and all(isinstance(sides, list) for sides in inside):
        before, after = (
            " × ".join(map(str, sides or ())).replace(".0 ", " ").removesuffix(".0")
            for sides in inside
        )
        reasons.insert(0, say("reason.inside", before=decimal(before), after=decimal(after)))
    if not reasons and old.size != new.size:
        reasons.append(f"{in_millimetres(*old.size)} → {in_millimetres(*new.size)}")
    if not reasons and list(old.fields) != list(new.fields) and old.fields == new.fields:
        reasons.append(say("reason.columns_moved"))
    if old.sides[0] == new.sides[0] and old.sides != new.sides:
        back = (
            "changed"
            if len(old.sides) == len(new.sides)
            else "added"
            if new.sides[1:]
            else "removed"
        )
        reasons.insert(0, say(f"reason.back_{back}"))
    return reasons or [otherwise]


def _namesakes(entries: Iterable[StoredPiece]) -> dict[str, list[StoredPiece]]:
    """By id: the pieces of the same name in the same component, the piece itself included."""
    groups = defaultdict(list)
    for entry in entries:
        groups[entry.component, entry.name].append(entry)
    return {entry.id: group for group in groups.values() for entry in group}


def _label(entry: StoredPiece, namesakes: Sequence[StoredPiece]) -> str:
    name, told = entry.name or entry.id, []
    alike = [other.fields for other in namesakes if other.digest != entry.digest]
    for column, text in entry.fields.items():
        if isinstance(text, Unprinted):
            continue
        if len(rest := [cells for cells in alike if cells.get(column) == text]) < len(alike):
            brief = shorten(text, _LONGEST_DISTINCTION, placeholder="…")
            told.append(brief if " " in brief else f"{column} {brief}")
            alike = rest
    return f"{name} ({', '.join(told)})" if told else name
