"""Icons and picture files, read once each and fitted into boxes."""

import binascii
import re
from base64 import b64decode
from collections.abc import Callable, Hashable, Iterable
from functools import partial
from urllib.parse import unquote_to_bytes

from generator.diagnostics import Finding, KitError, Place, error, suggesting, warning
from generator.drawing import icons, paths
from generator.drawing.backdrops import backdrop
from generator.drawing.fault_marks import empty_frame
from generator.drawing.icons import ICON as ICON
from generator.drawing.icons import ICON_SIZE
from generator.drawing.piece_fit import Measure
from generator.drawing.rasters import Raster, read_raster
from generator.drawing.svg import values
from generator.drawing.svg.document import Document, too_complex
from generator.drawing.svg_parts import part_of
from generator.drawing.visible import WHOLE, solid_part, visible_area
from generator.geometry import (
    MM_PER_INCH,
    Box,
    Matrix,
    Size,
    around,
    corners,
    fitting,
    inverse,
    shared,
)
from generator.load.files import is_markup, read_bytes, read_text
from generator.load.picture_files import (
    GZIP,
    PictureFiles,
    is_address,
    is_picture_name,
    split_part,
    unpacked,
)
from generator.model.face import Art, Clip, Layer, Picture, Shape, transformed
from generator.model.kit import Kit
from generator.model.names import fold
from generator.model.reads import Reads, note_read, remembered

LOW_DPI = 150
MAX_NESTING = 8

_ICON_ADVICE = (
    '"pnp icons WORD" searches the icons. '
    "For one of your own, name its picture file under [icons] in kit.toml."
)
_FRAME_SIZE = Size(30, 20)
_TRIAL = Box(0, 0, 3000, 3000)
"""Where a drawing is drawn to find its bounds: so large that no text in it is tiny."""
_UNSEEN_SHIFT = 0.4
"""Millimetres. No standee is worth printing again for less."""
_LOST_ABOVE = 0.2
_PRINTED_LENGTH = re.compile(r"\d\s*(mm|cm|in|pt|pc)\s*$", re.IGNORECASE)
_PLAIN_SWATCH = 4
"""A picture of so few pixels is a patch of colour, at any size."""

DrawDocument = Callable[[Document, Matrix, Size, str], list[Layer]]


class IconNames:
    """The names that are icons when they stand in braces."""

    def __init__(self, own: Iterable[str]) -> None:
        self._own = frozenset(own)

    def __contains__(self, name: object) -> bool:
        return name in self._own or icons.is_icon_in_braces(str(name))


class Pictures:
    """Each method raises `KitError` if the picture cannot be had."""

    def __init__(
        self, kit: Kit, report: Callable[[Finding, Hashable], None], draw: DrawDocument
    ) -> None:
        self._kit = kit
        self.files = PictureFiles(kit.root)
        self._report = report
        self._draw = draw
        self._own_icons = {fold(name): name for name in kit.settings.icons}
        self.icon_names = IconNames((*kit.settings.icons, *self._own_icons))
        self._read: dict[str, tuple[Raster | Document | KitError, Reads]] = {}
        self._drawn: dict[tuple[str, Matrix, str], tuple[list[Layer], Reads]] = {}
        self._bounds: dict[str, tuple[Box | None, Reads]] = {}
        self._blurry: set[str] = set()
        self._open: list[str] = []
        self._on_trial = False

    def icon(self, name: str, box: Box, colour: str, place: Place, aspect: str = "") -> list[Layer]:
        name = name.removeprefix(ICON).strip()
        key = self._own_icons.get(fold(name), name)
        note_read("settings", f"icons.{key}")
        own = self._kit.settings.icons.get(key)
        if own is not None:
            place = self._kit.settings.origin.child("icons").place(name)
        target = (name if own is None else own).removeprefix(ICON)
        if (bundled := icons.icon_name(target)) in icons.all_icons():
            matrix = fitting(Box(0, 0, *ICON_SIZE), box, aspect)
            return [Art((Shape(icons.outline(bundled), colour),), ICON_SIZE, matrix)]
        if is_picture_name(target) or (own is not None and "." in target):
            return self.picture(target, box, aspect, place, colour)
        near = icons.resembling(target, self._kit.settings.icons.keys() - {key})
        hint = f"{suggesting(near)} {_ICON_ADVICE}" if near else _ICON_ADVICE
        raise KitError(error("unknown-icon", f'There is no icon "{target}".', place, hint, target))

    def picture(
        self, file: str, box: Box, aspect: str, place: Place, colour: str = ""
    ) -> list[Layer]:
        """`aspect` is as in `preserveAspectRatio`, or `figure` to fit only what shows."""
        if is_address(file) and place.column:
            self._report(_address_in_cell(place), (place.file, place.sheet, place.column))
            return [empty_frame(box)]
        content = self._content(file, place)
        if min(box.size) < 1e-6:
            return []
        if "figure" in aspect and (figure := self._figure(file, content, box)):
            layers = self.picture(file, figure, "", place, colour)
            return layers if box.holds(figure, 1e-6) else _clipped(layers, box)
        if aspect == "backdrop":
            shape = _view(content).size if isinstance(content, Document) else self.size(file, place)
            part, mirror = backdrop(shape, box)
            layers = self.picture(file, part, "slice portrait", place, colour)
            mirrored = [transformed(layer, mirror) for layer in layers] if mirror else []
            return [*_clipped(mirrored, box), *layers]
        if isinstance(content, Document):
            return self._drawing(file, content, box, aspect, colour)
        pixels = Box(0, 0, content.width, content.height)
        matrix = _fitting(pixels, box, aspect)
        dpi = MM_PER_INCH / max(matrix.a, matrix.d)
        is_blurry = round(dpi) < LOW_DPI and max(pixels) > _PLAIN_SWATCH and not self._on_trial
        if is_blurry and file not in self._blurry:
            self._blurry.add(file)
            wanted = " × ".join(f"{side * 300 / dpi:.0f}" for side in pixels.size)
            message = (
                f'"{_short(file)}" prints at {dpi:.0f} pixels to the inch and will look blurred.'
            )
            hint = f"Use a larger picture: {wanted} pixels would be sharp."
            self._report(warning("low-resolution", message, place, hint, _short(file)), None)
        as_stored = inverse(content.turn)
        whole = around(corners(pixels, as_stored @ matrix))
        shown = around(corners(box, as_stored)) if "slice" in aspect else None
        return [Picture(content.pixels, whole, shown, content.turn)]

    def size(self, file: str, place: Place) -> Size:
        """As the file states it; 96 pixels to the inch where it does not."""
        if is_address(file):
            return _FRAME_SIZE
        content = self._content(file, place)
        if isinstance(content, Document):
            view = _view(content)
            return content.stated_size() or Size(*(s * values.MM_PER_PX for s in view.size))
        return Size(*(side * MM_PER_INCH / content.dpi for side in (content.width, content.height)))

    def drawing_measure(self, file: str) -> Measure | None:
        """Without a `viewBox`, its view is in the unit of its width."""
        document = self._content(file, Place())
        if not isinstance(document, Document):
            return None
        view, unit = _view(document), _PRINTED_LENGTH.search(document.root.get("width", ""))
        if unit and "viewBox" not in document.root.attrib:
            view = Box(*(side / values.length(f"1{unit[1].lower()}") for side in view))
        return Measure(view, document.stated_size() if unit else None)

    def _figure(self, file: str, content: Raster | Document, box: Box) -> Box | None:
        """Where the whole picture lies if what it shows stands in `box`. None to fit it whole."""
        if isinstance(content, Document):
            whole = _view(content)
            shown = remembered(self._bounds, file, lambda: self._bounds_of(file, content))
            shown = shown and shared(shown, whole)
        else:
            whole = Box(0, 0, content.width, content.height)
            part = solid_part(content.pixels, whole.size)
            if part is WHOLE:
                return None
            upright = fitting(around(corners(WHOLE, content.turn)), whole, "none") @ content.turn
            shown = part and around(corners(part, upright))
        if not shown or min(shown.size) < 1e-6:
            return None
        usual, figure = (
            around(corners(whole, fitting(area, box, aspect)))
            for area, aspect in ((whole, ""), (shown, "xMidYMax"))
        )
        is_same = usual.holds(figure, _UNSEEN_SHIFT) and figure.holds(usual, _UNSEEN_SHIFT)
        return None if is_same else figure

    def _bounds_of(self, file: str, document: Document) -> Box | None:
        """Of what a drawing shows, in its own units."""
        view, was_on_trial, self._on_trial = _view(document), self._on_trial, True
        matrix = fitting(view, _TRIAL, "xMinYMin")
        try:
            layers = self._draw_once(file, document, matrix, "")
        finally:
            self._on_trial = was_on_trial
        area = visible_area(layers)
        return area and around(corners(area, inverse(matrix)))

    def _draw_once(self, file: str, document: Document, matrix: Matrix, ink: str) -> list[Layer]:
        if file in self._open or len(self._open) >= MAX_NESTING:
            raise too_complex(document.file, "shows itself, or nests pictures too deep")
        self._open.append(file)
        try:
            size = Size(_view(document).width * matrix.a, _view(document).height * matrix.d)
            return self._draw(document, matrix, size, ink)
        except KitError as problem:
            if file in self._read:
                self._read[file] = problem, self._read[file][1]
            raise
        finally:
            self._open.pop()

    def _drawing(
        self, file: str, document: Document, box: Box, aspect: str, ink: str
    ) -> list[Layer]:
        view = _view(document)
        matrix = _fitting(view, box, aspect)
        # Drawn at its printed size, so that text and patterns in it can be judged.
        across, down = (float(f"{side:.6g}") for side in (matrix.a, matrix.d))
        printed = Matrix(across, 0, 0, down, -view.x * across, -view.y * down)
        draw = partial(self._draw_once, file, document, printed, ink)
        drawn = remembered(self._drawn, (file, printed, ink), draw)
        shown = around(corners(view, matrix))
        into_box = Matrix(e=shown.x, f=shown.y)
        layers = [transformed(layer, into_box) for layer in drawn]
        if split_part(file)[1] and "overflow" in document.root.attrib and "slice" not in aspect:
            return layers
        return _clipped(layers, shared(shown, box))

    def _content(self, file: str, place: Place) -> Raster | Document:
        def load() -> Raster | Document | KitError:
            try:
                return self._load(file)
            except KitError as problem:
                return problem

        content = remembered(self._read, file, load)
        if isinstance(content, KitError):
            raise KitError(
                *(f if f.place.file else f._replace(place=place) for f in content.findings)
            )
        return content

    def _load(self, file: str) -> Raster | Document:
        if is_address(file):
            message = f'"{file}" is an address on the network, and nothing is fetched from there.'
            hint = "Save the picture in the kit's folder, and name the file."
            raise KitError(error("outside-kit", message, Place(), hint))
        is_embedded = file.startswith("data:")
        file = file if is_embedded else self.files.file(file, Place())
        sheet, part = ("", "") if is_embedded else split_part(file)
        if part:
            return self._part(file, self._content(sheet, Place()))
        read: Callable[[], bytes] = partial(read_bytes, self._kit.root, file, Place())
        read = partial(_embedded, file) if is_embedded else read
        is_packed = (data := read()).startswith(GZIP)
        if is_markup(content := unpacked(data, _short(file)) if is_packed else data):
            notes: list[Finding] = []
            svg = content.decode("utf-8-sig", "replace")
            svg = (
                svg if is_embedded or is_packed else read_text(self._kit.root, file, Place(), notes)
            )
            for finding in notes:
                self._report(finding, None)
            return Document(svg, "" if is_embedded else file)
        return read_raster(data, read, _short(file), Place())

    def _part(self, file: str, sheet: Raster | Document) -> Document:
        name, part = split_part(file)
        try:
            if isinstance(sheet, Document):
                return part_of(sheet, part, partial(self._bounds_of, file))
            message = f'"{name}" is a picture of pixels, which has no parts.'
        except values.BadValueError:
            message = f'The viewBox or size of "{file}" cannot be read.'
        raise KitError(error("bad-svg", message, Place(), "Save it again as SVG."))


def _fitting(view: Box, box: Box, aspect: str) -> Matrix:
    """A `portrait` loses less of its top than of its foot, since that is where heads are."""
    matrix = fitting(view, box, aspect)
    lost = view.height * matrix.d - box.height if "portrait" in aspect else 0
    return matrix._replace(f=matrix.f + (0.5 - _LOST_ABOVE) * lost)


def _clipped(layers: list[Layer], box: Box) -> list[Layer]:
    clip = Clip(paths.rectangle(box))
    return [layer._replace(clips=(*layer.clips, clip)) for layer in layers]


def _address_in_cell(place: Place) -> Finding:
    message = (
        f'The column "{place.column}" has addresses on the network, and nothing is fetched. '
        "An empty frame is printed in place of each."
    )
    hint = "Save the pictures in the kit's folder, and name the files."
    return warning("picture-address", message, place, hint, place.column)


def _short(file: str) -> str:
    return "embedded picture" if file.startswith("data:") else file


def _embedded(uri: str) -> bytes:
    kind, _, payload = uri.partition(",")
    data = unquote_to_bytes(payload)
    try:
        return b64decode(data + b"==") if kind.endswith("base64") else data
    except binascii.Error:
        return b""


def _view(document: Document) -> Box:
    try:
        view = document.view()
    except values.BadValueError:
        view = None
    if view is None:
        hint = 'Give its <svg> a viewBox, such as viewBox="0 0 100 100".'
        raise KitError(error("bad-svg", "The picture states no size.", Place(document.file), hint))
    return view
