"""A standee for each row of a table."""

import math

from generator.diagnostics import Finding, warning
from generator.geometry import Size
from generator.kinds import appearance
from generator.kinds.appearance import Cells
from generator.kinds.page_room import page_room
from generator.kinds.picture_faces import is_picture_back
from generator.kinds.standees.assembly import assembly_drawing
from generator.kinds.standees.keys import LEAST_SAFE_TILT, MEASURES, Standees
from generator.kinds.standees.net import standee_net
from generator.kinds.standees.reading import Standee, read_standees
from generator.model.columns import hidden_columns, name_and_count_columns, without_columns
from generator.model.kit import Kit
from generator.model.piece import Drawn, Piece, Templated
from generator.model.views import Cell, RowView

FIGURE = "standees/figure.svg"


def standee_pieces(kit: Kit, spec: Standees, findings: list[Finding]) -> list[Piece]:
    standees = list(read_standees(kit, spec, findings))
    for standee in standees:
        _check_balance(standee, findings)
    return [_piece(kit, spec, standee, findings) for standee in standees]


def standee_legend(kit: Kit, spec: Standees) -> tuple[Drawn, Size] | None:
    """How to assemble each kind of base in the set."""
    builds = {(stance.base, stance.in_halves) for _, stance in read_standees(kit, spec, [])}
    return assembly_drawing(sorted(builds), page_room(kit)) if builds else None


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
    title_column, _ = name_and_count_columns(kit.tables[spec.table], spec, [])
    visible = without_columns(entry.row, hidden_columns(kit.tables[spec.table], spec))
    name = appearance.printed_name(visible, title_column, (*appearance.APPEARANCE, *MEASURES))

    back_picture = Cell(spec.back if is_picture_back(spec.back) else "", spec.place("back"))

    def design(cells: Cells, usual: Templated) -> Templated:
        look = {
            "label": cells.get(appearance.LABEL) or name,
            "image": cells.own(appearance.IMAGE)
            or (cells.back and back_picture)
            or cells.get(appearance.IMAGE),
            "emblem": cells.emblem(),
            "colour": cells.colour(kit.settings.theme.accent, findings),
            "back": cells.back,
        }
        return cells.design(usual)._replace(values={"row": RowView(entry.row), "standee": look})

    usual = Templated(spec.template or FIGURE, place=spec.place("template"))
    front = design(Cells((visible,)), usual)
    usual_back = (
        Templated(spec.back, place=spec.place("back")) if spec.back and not back_picture else front
    )
    return Piece(
        entry.id,
        "standee",
        entry.name,
        stance.face,
        front,
        design(Cells((visible,), back=True), usual_back),
        entry.copies,
        entry.row.place(),
        on_paper=standee_net(stance),
        on_table="figure",
        fields=entry.fields,
    )
