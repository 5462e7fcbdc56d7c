"""Where a kit's keywords take their style, and a colour that can be read on its ground."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from generator.diagnostics import Finding, KitError
from generator.drawing import paths
from generator.drawing.layers import Drawable, extent, plain_colour
from generator.drawing.pictures import Pictures
from generator.drawing.svg.text_shapes import area_inside
from generator.geometry import IDENTITY, Box, Matrix, around, corners
from generator.model.colour import INK, WHITE, contrast
from generator.model.face import Art, Layer, Picture, Run, Shape, Text
from generator.model.kit import Keyword, Kit
from generator.model.names import fold
from generator.model.table import TITLE_COLUMNS, Row
from generator.templating.cells import Source
from generator.typeset.estimate import text_extent
from generator.typeset.keywords import Keywords, readable

_NO_ROOM = Box(0, 0, 0, 0)
"""In it an icon is found and read, but not drawn."""


def keywords_of(kit: Kit, pictures: Pictures, report: Callable[[Finding], None]) -> Keywords:
    """Without the icons that do not exist, so that each is reported once, in `kit.toml`."""

    def checked(keyword: Keyword) -> Keyword:
        try:
            if keyword.icon:
                pictures.icon(keyword.icon, _NO_ROOM, INK, keyword.place("icon"))
        except KitError as problem:
            for finding in problem.findings:
                report(finding)
            return replace(keyword, icon="")
        return keyword

    return Keywords({name: checked(each) for name, each in kit.settings.keywords.items()})


def name_in(row: Row | None, kit: Kit) -> str:
    """That of the piece which the row makes, if it makes one."""
    components = kit.settings.components.values()
    tables = (kit.tables.get(name) for each in components for name in each.row_tables)
    table = next(
        (t for t in tables if t and row and t.place.file == row.file and row in t.rows), None
    )
    return row.cells.get(table.column(*TITLE_COLUMNS) or "", "") if row and table else ""


def has_cell(text: str, source: Source, titles: Sequence[str]) -> bool:
    """The template's own words, the game's title and a column's header are no cells."""
    if any(cell.strip() == text.strip() for cell in source.printed):
        return True
    if source.is_literal(text) or (source.row is None and not source.printed):
        return False
    return fold(text).strip(": ") not in map(fold, (*titles, *(source.row or ())))


def made_readable(items: Sequence[Drawable], inks: dict[Run | Layer, str]) -> list[Drawable]:
    """`inks` has the keywords' runs and icons, each with the colour of the words around it."""
    found: list[Drawable] = []

    def colour(own: str, area: Box, ink: str) -> str:
        # Under dark words a picture is taken to be light, and dark under light ones.
        unknown = max(WHITE, INK, key=lambda ground: contrast(ink, ground))
        return readable(own, next(_grounds(found, area), WHITE) or unknown, ink)

    def recoloured(run: Run, matrix: Matrix) -> Run:
        area = around(corners(text_extent(Text((run,))), matrix))
        return run._replace(colour=colour(run.colour, area, inks[run]))

    for item in items:
        if isinstance(item, Text):
            runs = (recoloured(r, item.transform) if r in inks else r for r in item.runs)
            item = item._replace(runs=tuple(runs))
        elif isinstance(item, Art) and (bare := item._replace(clips=(), opacity=1)) in inks:
            (shape,) = item.shapes
            fill = colour(str(shape.fill), extent(item), inks[bare])
            item = item._replace(shapes=(shape._replace(fill=fill),))
        found.append(item)
    return found


def _grounds(items: Sequence[Drawable], area: Box) -> Iterator[str]:
    """The colours under the middle of `area`, from the top; an empty one for a picture."""
    middle = Box(*area.centre, 0, 0)
    for item in reversed(items):
        if isinstance(item, Picture) and extent(item).holds(middle):
            yield ""
        elif isinstance(item, Shape | Art) and extent(item).holds(middle):
            matrix = item.transform if isinstance(item, Art) else IDENTITY
            for shape in reversed(item.shapes if isinstance(item, Art) else (item,)):
                if shape.fill and shape.fill_opacity > 0.5 and _lies_under(shape, matrix, area):
                    yield plain_colour(shape.fill)


def _lies_under(shape: Shape, outer: Matrix, area: Box) -> bool:
    """One letter's shadow is too small to count."""
    matrix, middle = outer @ shape.transform, area.centre
    is_large = paths.bounds(shape.path, matrix).width > area.width
    return is_large and area_inside(shape.path, matrix).holds(middle)
