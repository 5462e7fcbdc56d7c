"""Shapes as PDF drawing steps."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from generator.drawing.layers import plain_colour
from generator.export.pdf.file import Content, PdfFile
from generator.geometry import IDENTITY, Matrix, written, written_matrix
from generator.model.colour import channels
from generator.model.face import Gradient, Path, Shape, Stroke

_LONG_OUTLINE = 400
"""From this many characters on, an outline is stored once and painted in any colour."""
_OPERATORS = {"M": "%.4f %.4f m", "L": "%.4f %.4f l", "C": "%.4f " * 6 + "c", "Z": "h"}
_CAPS = {"round": " 1 J", "square": " 2 J"}
_JOINS = {"round": " 1 j", "bevel": " 2 j"}


class ArtPainter:
    def __init__(self, file: PdfFile) -> None:
        self._file = file
        self._outlines: dict[tuple[Path, str, str], str] = {}
        self._forms: dict[tuple[tuple[Shape, ...], bool], str] = {}

    def paint(self, shapes: Iterable[Shape], content: Content) -> None:
        content.steps.append("4 M")  # SVG's mitre limit.
        for shape in shapes:
            content.steps.append(f"q{moving(shape.transform)}{self._steps(shape, content)} Q")

    def form(self, shapes: tuple[Shape, ...], is_group: bool) -> str:
        """The reference to the shapes, which are stored once."""
        if (shapes, is_group) not in self._forms:
            self.paint(shapes, content := Content())
            self._forms[shapes, is_group] = self._file.add_form(content, is_group)
        return self._forms[shapes, is_group]

    def _steps(self, shape: Shape, content: Content) -> str:
        fill, stroke, rule = shape.fill, shape.stroke, "*" if shape.even_odd else ""
        faded = fading(shape.fill_opacity, stroke.opacity if stroke else 1, content)
        path = path_steps(shape.path)
        if isinstance(fill, Gradient):
            shading = content.name("Shading", _shading(fill))
            return f"{faded} {path} W{rule} n{moving(fill.transform)} {shading} sh"
        start = f"{faded} {_rgb(plain_colour(fill))} rg" if fill else faded
        is_stored = not faded and len(shape.path.data) > _LONG_OUTLINE
        if stroke and is_stored and not fill:
            # PDFium hands no line width on to a form.
            return self._outline(shape.path, f"4 M {_pen(stroke)}", "S", content)
        if stroke:
            # Painted in one go, a see-through stroke would blot out the fill beneath it.
            both = f"f{rule} {path} S" if faded else f"B{rule}"
            return f"{start} {_pen(stroke)} {path} {both if fill else 'S'}"
        if is_stored:
            return start + self._outline(shape.path, "", f"f{rule}", content)
        return f"{start} {path} f{rule}"

    def _outline(self, path: Path, pen: str, painting: str, content: Content) -> str:
        if (key := (path, pen, painting)) not in self._outlines:
            steps = f"{pen} {path_steps(path)} {painting}".lstrip()
            self._outlines[key] = self._file.add_form(Content(steps))
        return f" {content.name('XObject', self._outlines[key])} Do"


@lru_cache(maxsize=4096)
def path_steps(path: Path) -> str:
    text = " ".join([_OPERATORS[command] for command, _ in path.segments])
    text %= tuple([value for _, values in path.segments for value in values])
    # Each number has four decimals, so these drop only zeros after the point.
    return text.replace(".0000 ", ". ").replace("000 ", " ").replace("00 ", " ").replace(". ", " ")


def moving(matrix: Matrix) -> str:
    return "" if matrix == IDENTITY else f" {written_matrix(matrix)} cm"


def fading(fill: float, stroke: float, content: Content, places: int = 4) -> str:
    if fill == stroke == 1:
        return ""
    state = f"<</ca {written(fill, places)}/CA {written(stroke, places)}>>"
    return f" {content.name('ExtGState', state)} gs"


@lru_cache(maxsize=4096)
def _rgb(colour: str) -> str:
    return " ".join([written(channel) for channel in channels(colour)])


def _pen(stroke: Stroke) -> str:
    steps = f"{_rgb(plain_colour(stroke.paint))} RG {written(stroke.width, 6)} w"
    steps += _CAPS.get(stroke.cap, "") + _JOINS.get(stroke.join, "")
    if stroke.mitre_limit:
        steps += f" {written(stroke.mitre_limit)} M"
    if stroke.dashes:
        steps += f" [{' '.join(map(written, stroke.dashes))}] {written(stroke.dash_offset)} d"
    return steps


def _shading(gradient: Gradient) -> str:
    kind, coordinates = 2, [written(value, 6) for value in gradient.coordinates]
    if gradient.kind == "radial":
        kind, coordinates = 3, [*coordinates[3:], "0", *coordinates[:3]]
    stops = [(round(stop.offset, 4), _rgb(stop.colour)) for stop in gradient.stops]
    stops = [(0, stops[0][1]), *stops, (1, stops[-1][1])]
    # Thin ramps keep the bounds apart, as PDF demands, where two stops share an offset.
    bounds = [
        (offset + index * 1e-5) / (1 + len(stops) * 1e-5) for index, (offset, _) in enumerate(stops)
    ]
    ramps = "".join(
        f"<</FunctionType 2/Domain[0 1]/N 1/C0[{start}]/C1[{end}]>>"
        for (_, start), (_, end) in pairwise(stops)
    )
    return (
        f"<</ShadingType {kind}/ColorSpace/DeviceRGB/Coords[{' '.join(coordinates)}]"
        f"/Extend[true true]/Function<</FunctionType 3/Domain[0 1]/Functions[{ramps}]"
        f"/Bounds[{' '.join(written(bound, 6) for bound in bounds[1:-1])}]"
        f"/Encode[{'0 1 ' * (len(stops) - 1)}]>>>>"
    )
