"""One symbol, group or object of an SVG file as a drawing of its own: `sheet.svg#coin`."""

import re
from collections.abc import Callable, Iterator
from copy import deepcopy
from xml.etree.ElementTree import Element, SubElement, tostring

from generator.diagnostics import KitError, Place, did_you_mean, error, quoted
from generator.drawing.svg import values
from generator.drawing.svg.document import SVG, Document, href_of, name_of
from generator.geometry import Box, written
from generator.model.names import fold

_LABELS = ("{http://www.inkscape.org/namespaces/inkscape}label", "data-name")
_FRAMED = ("symbol", "svg", "view")
_DRAWN = (
    *(*_FRAMED, "g", "a", "switch", "use", "image", "text", "path"),
    *("rect", "circle", "ellipse", "line", "polyline", "polygon"),
)
_FRAME_KEYS = ("viewBox", "x", "y", "width", "height", "preserveAspectRatio", "overflow")
_SHOWN = ";display:inline!important;visibility:visible!important"
_LINK = re.compile(r"""url\(\s*["']?(#[^"')\s]+)""")
_LENGTH = re.compile(r"\s*(\d*\.?\d+)\s*([a-zA-Z]*)\s*")
_OWN_UNITS = Box(0, 0, 1000, 1000)


def part_of(sheet: Document, name: str, bounds: Callable[[Document], Box | None]) -> Document:
    """Its page is the part's own `viewBox`, or else the `bounds` of what it shows.

    Raises `KitError`.
    """
    part = _named(sheet, name)
    page = sheet.view() or _OWN_UNITS
    # In the sheet's own unit, which tells whether its size is meant for print.
    stated = _LENGTH.fullmatch(sheet.root.get("width", "")) if sheet.stated_size() else None
    is_framed = name_of(part) in _FRAMED and "viewBox" in part.attrib
    root = _alone(sheet, sheet.root if name_of(part) == "view" else part, is_framed)
    # A finding about it should name a line near the part.
    lines = "\n" * sheet.text.count("\n", 0, max(sheet.text.find(f'"{name}"'), 0))

    def showing(view: Box) -> Document:
        root.set("viewBox", " ".join(written(side, 6) for side in view))
        for key, side in zip(("width", "height"), view.size, strict=True):
            if stated and not is_framed:
                root.set(key, written(side * float(stated[1]) / page.width, 6) + stated[2])
        return Document(lines + tostring(root, "unicode"), sheet.file)

    if is_framed:
        return showing(values.box(part.attrib["viewBox"]))
    root.set("overflow", "visible")  # The tip of a sharp corner lies outside the bounds.
    # Much is kept beside the page, and a blur or pattern is drawn only where it can be seen.
    searched = (bounds(showing(page.grown(pages * max(page.size)))) for pages in (1, 10))
    found = next(filter(None, searched), None)
    if found is None:
        hint = "Name an object that has a fill or a stroke."
        raise KitError(
            error("unknown-part", f'"{sheet.file}#{name}" shows nothing.', Place(), hint)
        )
    return showing(found)


def _named(sheet: Document, name: str) -> Element:
    """By its id, or else by the name that an editor shows for it."""
    drawn = [element for element in sheet.root.iter() if name_of(element) in _DRAWN]
    names = [(e.attrib[key], e) for key in ("id", *_LABELS) for e in drawn if key in e.attrib]
    for spelt in (str, fold):
        for known, element in names:
            if spelt(known) == spelt(name):
                return element
    # Editors number what the designer did not name.
    given = [known for known, _ in names if not re.fullmatch(r"[a-z]+[\d-]+", known)]
    hint = f"It has {quoted(dict.fromkeys(given))}." if given else "Give the object that id."
    message = f'"{sheet.file}" has no symbol, group or object "{name}".'
    hint = did_you_mean(name, [known for known, _ in names], hint)
    raise KitError(error("unknown-part", message, Place(), hint, name))


def _alone(sheet: Document, part: Element, is_framed: bool) -> Element:
    """Inside its ancestors, whose looks it inherits, even if they are hidden."""
    line = [part]
    while line[0] in sheet.parents:
        line.insert(0, sheet.parents[line[0]])
    root = inner = Element("svg", xmlns=SVG[1:-1])
    for element in line:
        inner = SubElement(inner, element.tag, element.attrib)
        inner.set("style", element.get("style", "") + _SHOWN)
        is_viewport = name_of(element) == "svg" and not is_framed and element is not sheet.root
        if not is_viewport and (element is not part or name_of(part) in _FRAMED):
            inner.tag = "g"
            for key in (*_FRAME_KEYS, *["transform"] * is_framed):
                inner.attrib.pop(key, None)
    inner.text = part.text
    inner.extend(map(deepcopy, part))
    SubElement(root, "defs").extend(map(deepcopy, _used_by(root, sheet)))
    for element in root.iter():
        element.tag = name_of(element)
        # The style sheet has been applied, and would match other elements now.
        element[:] = [child for child in element if name_of(child) != "style"]
    return root


def _used_by(start: Element, sheet: Document) -> Iterator[Element]:
    """The gradients, clips and symbols that it needs from elsewhere in the file."""
    present, waiting = {element.get("id") for element in start.iter()}, [start]
    while waiting:
        for element in waiting.pop().iter():
            for link in (href_of(element), *_LINK.findall(" ".join(element.attrib.values()))):
                if link[1:] not in present and (used := sheet.find(link)) is not None:
                    present |= {inner.get("id") for inner in used.iter()}
                    waiting.append(used)
                    yield used
