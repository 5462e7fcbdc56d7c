"""The styles of an ODS file, as far as they change what a sheet shows."""

import re

from lxml import etree

OFFICE, TABLE, TEXT, STYLE, DRAW = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "table", "text", "style", "drawing")
)
_LONGEST_INHERITANCE = 20
_MILLIMETRES = {"mm": 1, "cm": 10, "in": 25.4, "pt": 25.4 / 72, "pc": 25.4 / 6, "px": 25.4 / 96}


class Styles:
    def __init__(self, *documents: etree._Element) -> None:
        self._styles = {
            (style.get(f"{STYLE}family", "data"), style.get(f"{STYLE}name", "")): style
            for document in documents
            for group in ("styles", "automatic-styles")
            for style in document.iterfind(f"{OFFICE}{group}/*")
        }

    def get(self, family: str, name: str | None, attribute: str) -> str:
        """A style's own or inherited property. Empty if it has none."""
        for _ in range(_LONGEST_INHERITANCE):
            if (style := self._styles.get((family, name or ""))) is None:
                break
            for holder in (style, *style):
                if value := holder.get(attribute):
                    return value
            name = style.get(f"{STYLE}parent-style-name", "")
        return ""

    def is_struck(self, family: str, name: str | None, otherwise: bool) -> bool:
        # LibreOffice may write either property without the other.
        line = {self.get(family, name, f"{STYLE}text-line-through-{p}") for p in ("style", "type")}
        return "none" not in line if any(line) else otherwise

    def rise(self, text_style: str | None, otherwise: int) -> int:
        """1 for raised text, -1 for lowered text. The style says `super 58%` or `-33% 58%`."""
        position = self.get("text", text_style, f"{STYLE}text-position").partition(" ")[0]
        if not position:
            return otherwise
        return -1 if position.startswith(("sub", "-")) else int(position != "0%")

    def has_only_colour_for_minus(self, cell_style: str | None) -> bool:
        """Whether its number format shows a negative number as a positive one in another colour."""
        own = self._styles.get(
            ("data", self.get("table-cell", cell_style, f"{STYLE}data-style-name"))
        )
        if own is None:
            return False
        names = (other.get(f"{STYLE}apply-style-name", "") for other in own.iterfind(f"{STYLE}map"))
        sections = [*(self._styles.get(("data", name), own) for name in names), own]
        if len(sections) < 2 or sections[1].find(f"{STYLE}text-properties") is None:
            return False
        positive, negative = ("".join(map(str, s.itertext())).split() for s in sections[:2])
        return positive == negative


def millimetres(length: str, otherwise: float) -> float:
    match = re.fullmatch(r"(-?\d*\.?\d+)([a-z]{2})", length)
    return float(match[1]) * _MILLIMETRES.get(match[2], 1) if match else otherwise
