"""Standees: a figure for each row of a table, on a net that folds and stands."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple, cast, get_args

from generator.components import looks
from generator.components.looks import Cells
from generator.components.rows import Entry, entries
from generator.components.standees.assembly import assembly_drawing
from generator.components.standees.net import standee_net
from generator.diagnostics import Finding, did_you_mean, error, warning
from generator.geometry import Size
from generator.model.kit import Kit
from generator.model.names import fold
from generator.model.paper import USUAL_MARGINS
from generator.model.piece import Drawn, Piece, Templated
from generator.model.settings import millimetres
from generator.model.standees import (
    HEIGHT_PRESETS,
    LEAST_SAFE_TILT,
    LONGEST_SIDE,
    SHORTEST_SIDE,
    Base,
    Stance,
    Standees,
    usual_depth,
    usual_width,
)
from generator.model.views import Cell, RowView

FIGURE = "bundled/standees/figure.svg"
FOOTER_ROOM = 10
MEASURES = ("base", "height", "width", "depth")


class Standee(NamedTuple):
    entry: Entry
    stance: Stance


def standee_pieces(kit: Kit, spec: Standees, findings: list[Finding]) -> list[Piece]:
    standees = list(_standees(kit, spec, findings))
    for standee in standees:
        _check_balance(standee, findings)
    if not spec.template:
        rows = [entry.row for entry, _ in standees if not entry.row.get("template")]
        shown = looks.on_both_sides(looks.APPEARANCE)
        hint = "A standee shows its name or label, and its image or icon. A template can show more."
        table = kit.tables[spec.table]
        shown += (*MEASURES, *looks.choosing_columns(table, spec))
        looks.report_unshown(table, rows, shown, hint, findings)
    return [_piece(kit, spec, standee, findings) for standee in standees]


def standee_legend(kit: Kit, spec: Standees) -> tuple[Drawn, Size] | None:
    """How to assemble each kind of base in the set."""
    builds = {(stance.base, stance.in_halves) for _, stance in _standees(kit, spec, [])}
    return assembly_drawing(sorted(builds), _room(kit)) if builds else None


def stances(kit: Kit) -> dict[str, Stance]:
    """How every standee of the kit stands, by its piece's id."""
    sets = kit.components(Standees)
    return {entry.id: stance for spec in sets for entry, stance in _standees(kit, spec, [])}


def widest_base(kit: Kit) -> float | None:
    """The diameter of the spot that the largest footprint needs, in whole millimetres."""
    return max((math.ceil(round(s.spot, 6)) for s in stances(kit).values()), default=None)


def _standees(kit: Kit, spec: Standees, findings: list[Finding]) -> Iterator[Standee]:
    for entry in entries(kit, spec, findings):
        problems: list[Finding] = []
        stance = _stance(kit, spec, entry, problems)
        findings += problems
        if not problems:
            yield Standee(entry, stance)


def _stance(kit: Kit, spec: Standees, entry: Entry, problems: list[Finding]) -> Stance:
    def stated(key: str) -> Cell:
        return Cells((entry.row,)).own([key]) or Cell(str(getattr(spec, key)), spec.place(key))

    base = _base(stated("base"), problems)
    height = _length(kit, stated("height"), HEIGHT_PRESETS, problems) or HEIGHT_PRESETS["medium"]
    face = Size(_length(kit, stated("width"), {}, problems) or usual_width(height), height)
    depth = _length(kit, stated("depth"), {}, problems)
    if depth and base == "tent" and depth > height:
        message = f"A floor of {depth:g} mm would spread a tent of {height:g} mm too flat to read."
        hint = "Make the depth less than the height, or leave it blank."
        problems.append(error("bad-standee-size", message, stated("depth").place, hint))
    settings, depth = kit.settings.print, depth or usual_depth(base, face)
    stance = Stance(base, face, depth, settings.card_thickness, spec.stand_weight)
    return stance._replace(in_halves=standee_net(stance).size.height > _room(kit).height)


def _room(kit: Kit) -> Size:
    """What an upright page has for standees."""
    settings = kit.settings.print
    top, right, bottom, left = settings.margins or USUAL_MARGINS
    width, height = settings.paper
    return Size(width - left - right, height - top - bottom - FOOTER_ROOM)


def _base(typed: Cell, problems: list[Finding]) -> Base:
    known = get_args(Base)
    if typed.casefold() in known:
        return cast(Base, typed.casefold())
    hint = did_you_mean(typed, known, f"Use one of: {', '.join(known)}.")
    problems.append(error("bad-standee-base", f'There is no base "{typed}".', typed.place, hint))
    return "tent"


def _length(
    kit: Kit, typed: Cell, presets: dict[str, float], problems: list[Finding]
) -> float | None:
    """None if nothing is stated, or nothing usable."""
    if not typed:
        return None
    fact = re.fullmatch(r"\{\s*(.+?)\s*\}", typed)
    facts = {fold(name): value for name, value in kit.facts.items()}
    if fact and fold(fact[1]) not in facts:
        hint = did_you_mean(fact[1], kit.facts, "Declare it under [facts] in kit.toml.")
        problems.append(error("unknown-fact", f'There is no fact "{fact[1]}".', typed.place, hint))
        return None
    text = str(facts[fold(fact[1])] if fact else typed)
    try:
        length = presets.get(text.casefold()) or round(millimetres(text), 4)
    except ValueError:
        length = 0
    if SHORTEST_SIDE <= length <= LONGEST_SIDE:
        return length
    choices = ", ".join([f"{SHORTEST_SIDE} to {LONGEST_SIDE} mm", '"3 in"', *presets])
    hint = did_you_mean(text, presets, f"Write {choices}, or a fact in braces.")
    message = f'"{text}" is not a size for a standee.'
    problems.append(error("bad-standee-size", message, typed.place, hint))
    return None


def _check_balance(standee: Standee, findings: list[Finding]) -> None:
    entry, stance = standee
    if stance.tipping_tilt >= LEAST_SAFE_TILT:
        return
    message = (
        f"{entry.name or 'This standee'} tips over at a tilt of {math.floor(stance.tipping_tilt)}°."
        f" A steady standee takes {LEAST_SAFE_TILT}°."
    )
    if stance.base == "tab":
        hint = 'Use a wider or heavier stand (depth, stand_weight), or base = "tent".'
    else:
        narrow = "width" if stance.face.width < stance.depth else "depth"
        hint = f"Give it more {narrow} or less height."
    findings.append(warning("unstable-standee", message, entry.row.place(), hint, entry.id))


def _piece(kit: Kit, spec: Standees, standee: Standee, findings: list[Finding]) -> Piece:
    entry, stance = standee
    title_column, _ = looks.name_and_count_columns(kit.tables[spec.table], spec)
    name = looks.printed_name(entry.row, title_column, (*looks.APPEARANCE, *MEASURES))

    def design(cells: Cells, usual: Templated) -> Templated:
        look = {
            "label": cells.get(looks.LABEL) or name,
            "image": cells.get(looks.IMAGE),
            "emblem": cells.emblem(),
            "colour": cells.colour(kit.settings.theme.accent, findings),
            "back": cells.back,
        }
        return cells.design(usual)._replace(values={"row": RowView(entry.row), "standee": look})

    usual = Templated(spec.template or FIGURE, place=spec.place("template"))
    front = design(Cells((entry.row,)), usual)
    usual_back = Templated(spec.back, place=spec.place("back")) if spec.back else front
    return Piece(
        entry.id,
        "standee",
        entry.name,
        stance.face,
        front,
        design(Cells((entry.row,), back=True), usual_back),
        entry.copies,
        entry.row.place(),
        net=standee_net(stance),
        fields=entry.fields,
    )
