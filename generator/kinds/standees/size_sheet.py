"""The size sheet: do the standees tip over, or crowd their spaces? Known before any is cut."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from textwrap import shorten
from typing import NamedTuple

from generator.diagnostics import Finding, note, warning
from generator.drawing import paths
from generator.drawing.sketch import Sketch, micrometres
from generator.geometry import Box, Point, Size, rotation, scaling, translation
from generator.kinds.rulers import GREY, figure, heading, millimetre_ruler, paragraph
from generator.kinds.standees.keys import CARD_DENSITY, LEAST_SAFE_TILT, Stance
from generator.kinds.standees.reading import stances
from generator.model.colour import INK, WHITE, mix
from generator.model.face import Label, Stroke
from generator.model.kit import Kit
from generator.model.piece import Drawn, Inset, Piece, document
from generator.words import decimal, in_millimetres, say

Spot = tuple[str, float]

NAME = "standee-sizes"
TITLE_HEIGHT = 17
RULER_WIDTH = 10.5
FIGURE_GAP = 1
VERDICT = Size(78, 44)
TIPPING_WIDTH = 36


class Band(NamedTuple):
    """A band across the page, drawn from its own top left corner."""

    height: float
    draw: Callable[[Sketch], None]
    insets: tuple[Inset, ...] = ()


def size_sheet_pieces(
    kit: Kit,
    standees: Sequence[Piece],
    smallest_spot: Spot | None,
    area: Size,
    findings: list[Finding],
    key: str = NAME,
) -> list[Piece]:
    """A piece for each page. `smallest_spot` is a space's name and its spot's diameter."""
    stance_of = stances(kit)
    alike: dict[Stance, list[Piece]] = {}
    for piece in standees:
        alike.setdefault(stance_of[piece.id], []).append(piece)
    if smallest_spot:
        _check_room(alike, smallest_spot, findings)
    room = Size(area.width, area.height - TITLE_HEIGHT)
    accent = kit.settings.theme.accent
    blocks = [
        *(_line_up(row, room.width) for row in _rows(standees, room, findings)),
        *(_verdict(s, pieces, smallest_spot, room, accent) for s, pieces in alike.items()),
        _assumptions(list(alike), room.width),
    ]
    return [
        document(
            f"{key}/page-{number}",
            say("size_sheet.title" if number == 1 else "size_sheet.later_page", number=number),
            area,
            _page(page, area, accent),
            place=standees[0].place,
        )
        for number, page in enumerate(_pages(blocks, room.height), 1)
    ]


def _crowds(stance: Stance, spot: Spot) -> bool:
    return round(stance.spot, 1) > round(spot[1], 1)


def _check_room(
    alike: Mapping[Stance, Sequence[Piece]], spot: Spot, findings: list[Finding]
) -> None:
    """One finding, at the widest standee: one small spot is one fault."""
    crowding = [
        (s.spot, piece) for s, pieces in alike.items() if _crowds(s, spot) for piece in pieces
    ]
    if not crowding:
        return
    (needed, piece), *others = sorted(crowding, key=lambda pair: -pair[0])
    message = (
        f"{piece.name} needs a spot of {round(needed, 1):g} mm, "
        f"but {spot[0]} has only {round(spot[1], 1):g} mm."
    )
    if others:
        more = f" and {len(others) - 1} more" if others[1:] else ""
        message += f" It is too small for {others[0][1].name}{more} as well."
    hint = "Give the standee less width or depth, or make the board larger."
    findings.append(warning("oversized-standee", message, piece.place, hint, piece.id))


def _rows(standees: Sequence[Piece], room: Size, findings: list[Finding]) -> list[list[Piece]]:
    rows: list[list[Piece]] = []
    free = 0.0
    for piece in standees:
        if not piece.size.fits_in(Size(room.width - RULER_WIDTH, room.height - 15)):
            message = f"{piece.name} is too large to be pictured on the size sheet."
            findings.append(note("standee-not-pictured", message, piece.place, "", piece.id))
            continue
        if piece.size.width > free:
            rows.append([])
            free = room.width - RULER_WIDTH
        rows[-1].append(piece)
        free -= piece.size.width + FIGURE_GAP
    return rows


def _line_up(row: Sequence[Piece], width: float) -> Band:
    top = 5 * math.ceil(max(piece.size.height for piece in row) / 5)
    ground = top + 2
    spare = width - RULER_WIDTH - sum(piece.size.width for piece in row)
    gap, x, insets = min(8, spare / max(1, len(row) - 1)), RULER_WIDTH, []
    for piece in row:
        insets.append(Inset(piece, (x, ground - piece.size.height)))
        x += piece.size.width + gap

    def draw(sketch: Sketch) -> None:
        zero = (RULER_WIDTH - 1.5, ground)
        for level in range(0, top + 1, 10):
            y = ground - level
            sketch.lines([((zero[0], y), (width, y))], Stroke("#b9b4ab", 0.1))
        millimetre_ruler(sketch, zero, top, (0, -1), (-1, 0))
        for piece, (left, _) in insets:
            figure(sketch, _mm(piece.size.height), (left + piece.size.width / 2, ground + 4), 8)

    return Band(ground + 7, draw, tuple(insets))


def _verdict(
    stance: Stance, pieces: Sequence[Piece], spot: Spot | None, room: Size, accent: str
) -> Band:
    """The footprint, the side view and the words. On narrow paper the words go below."""
    across = max(stance.spot, spot[1] if spot else 0, VERDICT.height)
    beside = across + TIPPING_WIDTH + VERDICT.width <= room.width
    if not beside and across > min(room.width - TIPPING_WIDTH, room.height - VERDICT.height - 5):
        across, beside = 0, True
    x, y = (across + TIPPING_WIDTH + 4, 2.0) if beside else (0, across + 4)
    if x + VERDICT.width / 2 > room.width:
        x, y = 0, VERDICT.height + 2
    others = f" {say('size_sheet.and_others')}"
    names = shorten(", ".join(piece.name for piece in pieces), 110, placeholder=others)

    def draw(sketch: Sketch) -> None:
        sketch.lines([((0, 0), (room.width, 0))], Stroke(accent, 0.2))
        if across:
            centre = (across / 2, across / 2 + 2)
            _draw_footprint(sketch, stance, centre, spot[1] if spot else None, accent)
        _draw_tipping(sketch, stance, Box(across + 3, 3, TIPPING_WIDTH - 4, 42), accent)
        box = Box(x, y, room.width - x, 9)
        sketch.text(Label(names, box, 12, accent, "heading", True, valign="middle", min_points=6))
        for index, (verdict, reason) in enumerate(_verdict_words(stance, spot)):
            line = Box(x, y + 10 + 11 * index, box.width, 11)
            paragraph(sketch, verdict, line._replace(width=17), bold=True)
            paragraph(sketch, reason, line._replace(x=x + 17, width=line.width - 17))

    return Band(max(across + 4, y + VERDICT.height + 2), draw)


def _draw_footprint(
    sketch: Sketch, stance: Stance, centre: Point, spot: float | None, accent: str
) -> None:
    """At true size, on the board's spot; without one, in the dashed circle that it needs."""
    if spot is None:
        sketch.circle(centre, stance.spot / 2, stroke=Stroke(GREY, 0.2, dashes=(1, 1)))
    else:
        sketch.circle(centre, spot / 2, "#f3f0e9", Stroke(GREY, 0.2))
    (x, y), half_width, half_depth = centre, stance.face.width / 2, stance.depth / 2
    tint, edge = mix(accent, WHITE, 0.2), Stroke(accent, 0.25)
    if stance.support:
        sketch.polygon([(x + dx, y + dy) for dx, dy in stance.support], tint, edge)
    else:
        sketch.circle(centre, half_depth, tint, edge)
    sketch.lines([((x - half_width, y), (x + half_width, y))], Stroke(accent, 0.5))
    if stance.base == "cross":
        sketch.lines([((x, y - half_depth), (x, y + half_depth))], Stroke(accent, 0.5))
    if stance.base == "tent" and min(half_width, half_depth) >= 7:
        figure(sketch, say("size_sheet.from_above"), (x, y + half_depth / 2 + 1))


def _draw_tipping(sketch: Sketch, stance: Stance, room: Box, accent: str) -> None:
    """Scaled to fit, at the tilt that puts its centre of mass right above the edge."""
    reach, top = stance.tipping_reach, stance.standing_height
    if stance.base != "tent":
        outline = [(-reach, 0.0), (reach, 0), (0, 0), (0, top)]
    elif stance.depth <= stance.face.width:
        outline = [(-reach, 0), (reach, 0), (0, top), (-reach, 0)]
    else:
        outline = [(-reach, 0), (reach, 0), (reach, top), (-reach, top), (-reach, 0)]
    tilted = rotation(stance.tipping_tilt) @ translation(-reach, 0) @ scaling(1, -1)
    xs, ys = zip(*(tilted.apply(*point) for point in outline), strict=True)
    ground = room.bottom - 4
    scale = min(1, room.width / (max(xs) - min(xs)), (ground - room.y) / -min(ys))
    pivot = (room.centre[0] - scale * (max(xs) + min(xs)) / 2, ground)
    placed = translation(*pivot) @ scaling(scale) @ tilted
    path = paths.polylines([[placed.apply(*point) for point in outline]], rounding=micrometres)
    tint = mix(accent, WHITE, 0.2) if stance.base == "tent" else None
    sketch.path(path, tint, Stroke(accent, 0.35, join="round"))
    weight = placed.apply(0, stance.balance_height)
    sketch.lines([((room.x, ground), (room.right, ground))], Stroke(INK, 0.2))
    sketch.lines([(weight, pivot)], Stroke(INK, 0.15, dashes=(0.7, 0.5)))
    sketch.circle(weight, 0.8, fill=INK)
    words = say("size_sheet.tipping", tilt=decimal(f"{stance.tipping_tilt:.1f}"))
    figure(sketch, words, (room.centre[0], ground + 3.4))


def _verdict_words(stance: Stance, spot: Spot | None) -> Iterator[tuple[str, str]]:
    measures = {
        "face": in_millimetres(*stance.face),
        "depth": _mm(stance.depth),
        "height": _mm(stance.standing_height),
    }
    yield say("size_sheet.size"), say(f"size_sheet.size_of_{stance.base}", **measures)
    is_steady, tilt = stance.tipping_tilt >= LEAST_SAFE_TILT, decimal(f"{stance.tipping_tilt:.1f}")
    yield (
        say("size_sheet.steady" if is_steady else "size_sheet.unsteady"),
        say(
            "size_sheet.balance",
            height=_mm(stance.balance_height),
            tilt=tilt,
            least=LEAST_SAFE_TILT,
        ),
    )
    needed = _mm(stance.spot)
    if spot is None:
        yield say("size_sheet.room"), say("size_sheet.needed_spot", needed=needed)
    else:
        yield (
            say("size_sheet.too_large" if _crowds(stance, spot) else "size_sheet.fits"),
            say("size_sheet.smallest_spot", needed=needed, space=spot[0], spot=_mm(spot[1])),
        )


def _assumptions(built: Sequence[Stance], width: float) -> Band:
    thickness = built[0].thickness
    weights = sorted({stance.stand_weight for stance in built if stance.base == "tab"})
    words = say(
        "size_sheet.assumed_with_stands" if weights else "size_sheet.assumed",
        thickness=decimal(f"{thickness:g}") + "\N{NO-BREAK SPACE}" + say("measure.mm"),
        weight=f"{thickness * CARD_DENSITY * 1e6:.0f} {say('measure.grams_per_square_metre')}",
        stands=[decimal(f"{weight:g} ") + say("measure.grams") for weight in weights],
    )
    height = 4 + 3.4 * math.ceil(len(words) * 1.35 / width)
    room = Box(0, 2, width, height - 2)
    return Band(height, partial(paragraph, text=words, room=room, points=8, colour=GREY))


def _pages(blocks: Sequence[Band], height: float) -> list[list[Band]]:
    """The last block, the assumptions, takes the one before it along to a new page."""
    pages: list[list[Band]] = [[]]
    for index, block in enumerate(blocks):
        together = blocks[index:] if index == len(blocks) - 2 else [block]
        if pages[-1] and sum(b.height for b in (*pages[-1], *together)) > height:
            pages.append([])
        pages[-1].append(block)
    return pages


def _page(blocks: Sequence[Band], area: Size, accent: str) -> Drawn:
    sketch, insets, y = Sketch(area), [], float(TITLE_HEIGHT)
    heading(sketch, say("size_sheet.title"), (0, 7), 20, accent)
    paragraph(sketch, say("size_sheet.purpose"), Box(0, 9.5, area.width, 7))
    for block in blocks:
        with sketch.moved(0, float(f"{y:g}")):
            block.draw(sketch)
        insets += [Inset(piece, (left, top + y)) for piece, (left, top) in block.insets]
        y += block.height
    return Drawn(sketch.finished(), tuple(insets))


def _mm(length: float) -> str:
    return in_millimetres(length).replace(" ", "\N{NO-BREAK SPACE}")
