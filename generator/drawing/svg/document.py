"""Reads an SVG document without trusting it: no entities, and nothing fetched."""

import re
from functools import cached_property
from xml.etree.ElementTree import Element, ParseError, fromstring

from generator.diagnostics import KitError, Place, error
from generator.drawing.svg import values
from generator.drawing.svg.css import apply_style_sheet
from generator.geometry import Box, Size, around, corners, fitting, inverse

MAX_ELEMENTS = 100_000
MAX_DEPTH = 100
MAX_STYLE_MATCHES = 20_000_000

SVG = "{http://www.w3.org/2000/svg}"
_XLINK = "http://www.w3.org/1999/xlink"
_HREF = f"{{{_XLINK}}}href"
_DOCTYPE = re.compile(r"<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>", re.DOTALL)
# Illustrator declares short names for its namespaces and styles. They hold only plain text.
_ILLUSTRATOR_NAME = re.compile(r'<!ENTITY\s+(ns_\w+|st\d+)\s+"([^"&<%]{0,400})"\s*>')
_NO_CHOICES = ("foreignObject", "title", "desc", "metadata", "defs", "style")
_ENTITY = re.compile(r"&(\w+);")


def name_of(element: Element) -> str:
    """`rect`; an editor's own elements keep their `{namespace}`."""
    return element.tag.removeprefix(SVG)


def href_of(element: Element) -> str:
    return (element.get("href") or element.get(_HREF) or "").strip()


def is_wanted(element: Element) -> bool:
    """By the conditions with which a drawing offers a part for other programs or languages."""
    languages = element.get("systemLanguage", "en").split(",")
    is_english = any(code.strip().partition("-")[0] == "en" for code in languages)
    return is_english and "requiredExtensions" not in element.attrib


class Document:
    def __init__(self, svg: str, file: str) -> None:
        """Raises `KitError`."""
        self.file, self.text = file, svg
        if svg.count("<") > 2 * MAX_ELEMENTS:
            raise too_complex(file, f"has more than {MAX_ELEMENTS:,} elements")
        self.root = _parse(_without_doctype(svg, file) if "<!DOCTYPE" in svg else svg, file)
        if "style>" in svg:
            elements = list(self.root.iter())
            sheets = (element for element in elements if name_of(element) == "style")
            css = "\n".join(
                "".join(e.itertext()) for e in sheets if e.get("type", "") in ("", "text/css")
            )
            if len(elements) * (css.count("{") + css.count(",")) > MAX_STYLE_MATCHES:
                raise too_complex(file, "has too many style rules for so many elements")
            apply_style_sheet(self.root, css)

    @cached_property
    def _by_id(self) -> dict[str, Element]:
        return {e.attrib["id"]: e for e in reversed(list(self.root.iter())) if "id" in e.attrib}

    @cached_property
    def parents(self) -> dict[Element, Element]:
        return {child: parent for parent in self.root.iter() for child in parent}

    def find(self, target: str) -> Element | None:
        return self._by_id.get(target[1:]) if target.startswith("#") else None

    def chosen(self, switch: Element) -> list[Element]:
        """The one child of a `<switch>` that is drawn, if any."""
        choices = (child for child in switch if name_of(child) not in _NO_CHOICES)
        return [child for child in choices if is_wanted(child) and name_of(child)[0] != "{"][:1]

    def stated_size(self) -> Size | None:
        """In millimetres, if the document has a width and a height."""
        sides = [self.root.get(side, "auto") for side in ("width", "height")]
        if any(side.strip() in ("", "auto") or "%" in side for side in sides):
            return None
        size = Size(*(values.length(side) * values.MM_PER_PX for side in sides))
        return size if min(size) > 1e-6 else None

    def view(self) -> Box | None:
        """What the document shows, in its own units."""
        if "viewBox" in self.root.attrib:
            view = values.box(self.root.attrib["viewBox"])
            if min(view.size) < 1e-6:
                raise values.BadValueError(self.root.attrib["viewBox"], "viewBox with an area")
            aspect, size = self.root.get("preserveAspectRatio", ""), self.stated_size()
            if size and ("slice" in aspect or "Min" in aspect or "Max" in aspect):
                page = Box(0, 0, *size)
                seen = around(corners(page, inverse(fitting(view, page, aspect))))
                return view if view.holds(seen, 1e-3) and seen.holds(view, 1e-3) else seen
            return view
        size = self.stated_size()
        return Box(0, 0, *(side / values.MM_PER_PX for side in size)) if size else None


def too_complex(file: str, what: str) -> KitError:
    hint = "Simplify the drawing, or export it as a PNG."
    return KitError(error("svg-limit", f"The drawing {what}.", Place(file), hint))


def _without_doctype(svg: str, file: str) -> str:
    doctype = _DOCTYPE.match(svg, svg.index("<!DOCTYPE"))
    names = dict(_ILLUSTRATOR_NAME.findall(doctype[0])) if doctype else {}
    if not doctype or svg.count("<!ENTITY") > len(names) or svg.count("<!DOCTYPE") > 1:
        place = Place(file, svg.count("\n", 0, svg.index("<!DOCTYPE")) + 1)
        hint = "Remove the <!DOCTYPE …>, or save the file again as plain SVG."
        raise KitError(error("xml-entity", "XML entities are not allowed.", place, hint))
    if svg.count("&") > MAX_ELEMENTS:
        raise too_complex(file, f"has more than {MAX_ELEMENTS:,} elements")
    body = _ENTITY.sub(lambda found: names.get(found[1], found[0]), svg[doctype.end() :])
    return svg[: doctype.start()] + "\n" * doctype[0].count("\n") + body


def _parse(svg: str, file: str) -> Element:
    text = svg.lstrip()
    if "xlink:" in text and "xmlns:xlink" not in text:
        text = text.replace("<svg", f'<svg xmlns:xlink="{_XLINK}"', 1)
    try:
        root = fromstring(text.replace("&nbsp;", "\u00a0"))
    except (ParseError, ValueError) as problem:
        line, column = getattr(problem, "position", (1, 0))
        near = text.split("\n")[line - 1 : line] or [""]
        excerpt = near[0][max(column - 30, 0) : column + 20].strip()
        message = f'The SVG cannot be read: {str(problem).partition(":")[0]} near "{excerpt}".'
        hint = "Close every tag and quote. In text, write & as &amp; and < as &lt;."
        line += svg.count("\n", 0, len(svg) - len(svg.lstrip()))
        raise KitError(error("bad-svg", message, Place(file, line), hint)) from None
    if name_of(root) != "svg":
        hint = "Put the drawing between <svg> and </svg>."
        raise KitError(error("bad-svg", "This is no SVG drawing.", Place(file), hint))
    return root
