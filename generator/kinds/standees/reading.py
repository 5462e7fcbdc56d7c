"""Reads how each standee is built: its base and its measures."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple, cast, get_args

from generator.diagnostics import Finding, KitError, did_you_mean, error, stops_build
from generator.geometry import Size
from generator.kinds.amounts import named_fact
from generator.kinds.appearance import COLOUR, ICON, LABEL, Cells
from generator.kinds.page_room import page_room
from generator.kinds.rows import PieceRow, entries
from generator.kinds.standees.keys import (
    HEIGHT_PRESETS,
    LONGEST_SIDE,
    SHORTEST_SIDE,
    Base,
    Stance,
    Standees,
    usual_depth,
    usual_width,
)
from generator.kinds.standees.net import standee_net
from generator.model.kit import Kit
from generator.model.names import fold
from generator.model.reads import note_read
from generator.model.settings import millimetres
from generator.model.table import parse_number
from generator.model.views import Cell

_LEAST_PLAIN_HEIGHT = 15
"""Of the smallest usual miniatures. A lower number is more likely centimetres."""


class Standee(NamedTuple):
    entry: PieceRow
    stance: Stance


def stances(kit: Kit) -> dict[str, Stance]:
    """How every standee of the kit stands, by its piece's id."""
    sets = kit.components(Standees)
    note_read("components", *(spec.key for spec in sets))
    return {entry.id: stance for spec in sets for entry, stance in read_standees(kit, spec, [])}


def widest_base(kit: Kit) -> float | None:
    """The diameter of the spot that the largest footprint needs, in whole millimetres."""
    return max((math.ceil(round(s.spot, 6)) for s in stances(kit).values()), default=None)


def read_standees(kit: Kit, spec: Standees, findings: list[Finding]) -> Iterator[Standee]:
    for entry in entries(kit, spec, findings, (*COLOUR, *ICON, *LABEL)):
        problems: list[Finding] = []
        stance = _stance(kit, spec, entry, problems)
        findings += problems
        # A kit may accept the doubt, and then the standee is printed.
        if not stops_build(f for f in problems if f.code != "tiny-standee"):
            yield Standee(entry, stance)


def _stance(kit: Kit, spec: Standees, entry: PieceRow, problems: list[Finding]) -> Stance:
    def stated(key: str) -> Cell:
        return Cells((entry.row,)).own([key]) or Cell(str(getattr(spec, key)), spec.place(key))

    base = _base(stated("base"), problems)
    height = _length(kit, stated("height"), HEIGHT_PRESETS, problems) or HEIGHT_PRESETS["medium"]
    if height < _LEAST_PLAIN_HEIGHT:
        problems += _doubted_unit(kit, stated("height"), spec, entry)
    face = Size(_length(kit, stated("width"), {}, problems) or usual_width(height), height)
    depth = _length(kit, stated("depth"), {}, problems)
    if depth and base == "tent" and depth > height:
        message = f"A floor of {depth:g} mm would spread a tent of {height:g} mm too flat to read."
        hint = "Make the depth less than the height, or leave it blank."
        problems.append(error("bad-standee-size", message, stated("depth").place, hint))
    note_read("settings", "print.card_thickness")
    settings, depth = kit.settings.print, depth or usual_depth(base, face)
    stance = Stance(base, face, depth, settings.card_thickness, spec.stand_weight)
    return stance._replace(in_halves=standee_net(stance).size.height > page_room(kit).height)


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
    try:
        text = _filled_in(kit, typed)
    except KitError as problem:
        problems += problem.findings
        return None
    try:
        length = presets.get(text.casefold()) or round(millimetres(text), 4)
    except ValueError:
        length = 0
    if SHORTEST_SIDE <= length <= LONGEST_SIDE:
        return length
    choices = ", ".join([f"{SHORTEST_SIDE} to {LONGEST_SIDE} mm", '"3 in"', *presets])
    hint = did_you_mean(text, presets, f"Write {choices}, or a fact in braces.")
    if parse_number(text) is not None and 0 < length < SHORTEST_SIDE:
        hint = f"{_unit_question(text)} The least is {SHORTEST_SIDE} mm."
    message = f'"{text}" is not a size for a standee.'
    problems.append(error("bad-standee-size", message, typed.place, hint))
    return None


def _filled_in(kit: Kit, typed: Cell) -> str:
    fact = re.fullmatch(r"\{\s*(.+?)\s*\}", typed)
    note_read("facts", *(name for name in kit.facts if fact and fold(name) == fold(fact[1])))
    return str(named_fact(kit, fact[1], typed.place) if fact else typed)


def _doubted_unit(kit: Kit, height: Cell, spec: Standees, entry: PieceRow) -> list[Finding]:
    text = _filled_in(kit, height)
    if parse_number(text) is None:
        return []
    message = f"A height of {text} makes a standee smaller than a fingernail."
    hint = f'{_unit_question(text)} If it is to be so small, write "{text} mm".'
    subject = entry.id if height.place.column else spec.key
    return [error("tiny-standee", message, height.place, hint, subject)]


def _unit_question(number: str) -> str:
    return f'A plain number is millimetres. Did you mean "{number} cm" or "{number} in"?'
