"""A Markdown sheet's pieces: one, or one for each row of a table."""

from generator.diagnostics import Finding, KitError, Place
from generator.geometry import Size
from generator.kinds.amounts import component_copies
from generator.kinds.rows import entries
from generator.kinds.sheet.booklet import page_size
from generator.kinds.sheet.keys import Sheet
from generator.model.columns import NO_COLUMN
from generator.model.components import RowComponent
from generator.model.kit import Kit
from generator.model.names import slug
from generator.model.piece import Flowed, Piece, Templated, document
from generator.model.settings import Origin
from generator.model.views import RowView


def sheet_pieces(kit: Kit, sheet: Sheet, area: Size, findings: list[Finding]) -> list[Piece]:
    if sheet.fold == "none":
        return _documents(kit, sheet, area.turned() if sheet.landscape else area, findings)
    pieces = _documents(kit, sheet, page_size(sheet, kit.settings.print), findings)
    return [piece._replace(on_paper=Flowed(is_booklet=True)) for piece in pieces]


def _documents(kit: Kit, sheet: Sheet, area: Size, findings: list[Finding]) -> list[Piece]:
    def design(**more: object) -> Templated:
        return Templated(sheet.file, {**sheet.values, **more, "sheet": sheet}, sheet.place("file"))

    if sheet.table:
        return [
            document(
                entry.id,
                entry.name,
                area,
                design(row=RowView(entry.row)),
                copies=entry.copies,
                place=entry.row.place(),
                fields=entry.fields,
            )
            for entry in entries(kit, _as_rows(sheet), findings)
        ]
    try:
        copies = component_copies(kit, sheet)
    except KitError as problem:
        findings += problem.findings
        return []
    own_id, place = f"{sheet.key}/{slug(sheet.key)}", Place(sheet.file)
    piece = document(own_id, sheet.heading, area, design(), copies=copies, place=place)
    return [piece] if copies else []


def generated_sheet(kit: Kit, name: str, title: str) -> Sheet:
    """The component of a sheet that pnp-kit adds by itself, under a name that is free."""
    while name in kit.settings.components:
        name += "-2"
    return Sheet(origin=Origin(path=("components", name)), title=title, file="")


def _as_rows(sheet: Sheet) -> RowComponent:
    """A scenario's "amount" is no number of copies, so only a named column counts."""
    return RowComponent(
        origin=sheet.origin,
        kind=sheet.kind,
        title=sheet.title,
        copies=sheet.copies,
        table=sheet.table,
        where=sheet.where,
        title_column=sheet.title_column,
        count_column=sheet.count_column or NO_COLUMN,
    )
