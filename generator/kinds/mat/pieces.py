"""Mats: cut from a sheet if they fit one, and else tiled."""

from collections.abc import Iterator
from typing import NamedTuple

from generator.diagnostics import Finding, KitError, error, note
from generator.geometry import Size
from generator.kinds import appearance
from generator.kinds.amounts import component_copies
from generator.kinds.appearance import Cells
from generator.kinds.mat.keys import SMALLEST_SIDE, Mat, RowMats
from generator.kinds.page_room import fits_a_sheet, page_room
from generator.kinds.rows import entries
from generator.kinds.whole_pictures import template_or_picture
from generator.load.files import find_file
from generator.model.columns import hidden_columns, name_and_count_columns, without_columns
from generator.model.kit import Kit
from generator.model.paper import LONGEST_SIDE, paper_name
from generator.model.piece import Flat, Piece, Templated, Tiled
from generator.model.views import Cell, RowView
from generator.render.measuring import Measures

PLAIN_MAT = "mats/mat.svg"
TEXT = ("text",)
BACK = ("back",)


class _Content(NamedTuple):
    mat: Piece
    front: Cell
    back: Cell
    values: dict[str, object]


def mat_pieces(spec: Mat, kit: Kit, findings: list[Finding]) -> list[Piece]:
    """Raises `KitError`."""
    size, theme = _size(spec, kit), kit.settings.theme
    is_tiled = not fits_a_sheet(size, kit)
    mat = Piece(
        f"{spec.key}/mat",
        "mat",
        spec.heading,
        size,
        Templated(PLAIN_MAT),
        copies=component_copies(kit, spec),
        place=spec.place(),
        on_paper=Tiled() if is_tiled else Flat(),
        on_table="board",
    )
    look = {
        "title": Cell(spec.heading, spec.place("title")),
        "colour": theme.accent,
        "emblem": theme.emblem and appearance.icon_href(theme.emblem),
        "image": "",
        "text": "",
    }
    front = Cell(spec.template or PLAIN_MAT, spec.place("template"))
    usual = _Content(mat, front, Cell(spec.back, spec.place("back")), {"mat": look})

    def design(file: Cell, content: _Content) -> Templated:
        return template_or_picture(file, size, content.values, kit, findings)

    pieces = [
        each.mat._replace(
            front=design(each.front, each), back=design(each.back, each) if each.back else None
        )
        for each in (_of_rows(spec, kit, usual, findings) if isinstance(spec, RowMats) else [usual])
        if each.mat.copies
    ]
    if is_tiled and pieces:
        findings += _of_tiles(spec, kit, pieces)
    return pieces


def _size(spec: Mat, kit: Kit) -> Size:
    size = spec.size
    if size is None and spec.states("size"):
        raise KitError  # Reading the key has told why it cannot be used.
    if size is None and spec.template:
        if measure := Measures(kit).of(spec.template):
            size = measure.stated
        elif not find_file(kit.root, spec.template):
            return Size(100, 100)  # Any size will do: drawing reports the file.
    if size is None or min(size) < SMALLEST_SIDE or max(size) > LONGEST_SIDE:
        message = f'[components.{spec.key}] needs "size".'
        if spec.template:
            message += f' None can be read from "{spec.template}".'
        hint = 'Add a line such as size = "280 x 190" there.'
        raise KitError(error("missing-key", message, spec.place(), hint))
    size = Size(*(round(side, 4) for side in size))
    return Size(*sorted(size, reverse=True)) if spec.landscape else size


def _of_rows(
    spec: RowMats, kit: Kit, usual: _Content, findings: list[Finding]
) -> Iterator[_Content]:
    table = kit.tables[spec.table]
    title_column, _ = name_and_count_columns(table, spec, [])
    for entry in entries(kit, spec, findings):
        visible = without_columns(entry.row, hidden_columns(table, spec))
        cells = Cells((visible,))
        name = appearance.printed_name(visible, title_column, (*appearance.APPEARANCE, *TEXT))
        look = {
            "title": cells.get(appearance.LABEL) or name,
            "colour": cells.colour(kit.settings.theme.accent, findings),
            "emblem": cells.emblem(),
            "image": cells.get(appearance.IMAGE),
            "text": cells.get(TEXT),
        }
        finished = cells.get(appearance.IMAGE) if table.is_folder and not spec.template else None
        mat = usual.mat._replace(
            id=entry.id,
            name=entry.name,
            copies=entry.copies,
            place=entry.row.place(),
            fields=entry.fields,
        )
        front = cells.get(appearance.TEMPLATE) or finished or usual.front
        values = {"row": RowView(entry.row), "mat": look}
        yield _Content(mat, front, cells.get(BACK) or usual.back, values)


def _of_tiles(spec: Mat, kit: Kit, mats: list[Piece]) -> Iterator[Finding]:
    settings, size = kit.settings.print, mats[0].size
    paper, room = paper_name(settings.paper), Size(*map(int, sorted(page_room(kit))))
    backs = (mat.back for mat in mats if isinstance(mat.back, Templated))
    if settings.backs != "none" and (back := next(backs, None)):
        message = f"A mat of {size} comes in tiles on {paper} paper, and tiles have no backs."
        hint = f"Make the back a mat of its own, use larger paper, or keep within {room}."
        yield error("tiled-back", message, back.place, hint)
    elif Size(*sorted(size)).fits_in(settings.paper):
        message = f"A mat of {size} comes in tiles, as printers cannot reach the edge of the paper."
        hint = f"One of up to {room} fits on one sheet of {paper}."
        yield note("mat-in-tiles", message, spec.place("size"), hint)
