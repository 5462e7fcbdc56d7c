"""What the sheets of an XLSX file share: strings, styles and the links between parts."""

import posixpath
import re
from functools import cached_property
from typing import NamedTuple

from lxml import etree

from generator.load.tables.archive import Parts
from generator.load.tables.cell_text import Run, shifted

# Excel shows 5 to 8, 14 and 22 by the computer's country, which the file does not name.
_BUILT_IN_FORMATS = {
    **{1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00"},
    **dict.fromkeys((5, 6), "$#,##0;($#,##0)"),
    **dict.fromkeys((7, 8), "$#,##0.00;($#,##0.00)"),
    **{12: "# ?/?", 13: "# ??/??", 14: "m/d/yyyy", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy"},
    **{18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss", 22: "m/d/yyyy h:mm"},
    **dict.fromkeys((37, 38), "#,##0;(#,##0)"),
    **dict.fromkeys((39, 40), "#,##0.00;(#,##0.00)"),
    **{41: "#,##0;(#,##0);-", 42: "$#,##0;$(#,##0);$-", 43: "#,##0.00;(#,##0.00);-"},
    **{44: "$#,##0.00;$(#,##0.00);$-", 45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0"},
    **{48: "##0.0E+0", 49: "@"},
    # East Asian dates and times, whose words differ by country.
    **dict.fromkeys((*range(27, 32), *range(34, 37), *range(50, 59)), "yyyy/m/d"),
    **{32: "h:mm", 33: "h:mm:ss"},
}
_RISES = {"superscript": 1, "subscript": -1}
_ESCAPE = re.compile(r"_x(00[0-9A-Fa-f]{2})_")

RichText = list[tuple[str, bool | None]]
"""Stretches of text, and whether each is struck. None leaves that to the cell's style."""


class Style(NamedTuple):
    number_format: str = ""
    is_struck: bool = False


class Link(NamedTuple):
    kind: str
    part: str


class Book:
    def __init__(self, parts: Parts) -> None:
        self.parts = parts
        main = (link.part for link in self.links("").values() if link.kind == "officeDocument")
        part = next(main, "xl/workbook.xml")
        self.root = etree.fromstring(parts.read(part))
        self.own_links = self.links(part)
        self.from_1904 = is_on(self.root.find("{*}workbookPr"), "date1904")
        self.awaits_calculation = is_on(self.root.find("{*}calcPr"), "fullCalcOnLoad")

    def links(self, part: str) -> dict[str, Link]:
        folder, name = posixpath.split(part)
        return {
            link.get("Id", ""): Link(
                posixpath.basename(link.get("Type", "")),
                posixpath.normpath(posixpath.join("/", folder, link.get("Target", ""))).lstrip("/"),
            )
            for link in self.parts.tree(posixpath.join(folder, "_rels", f"{name}.rels"))
        }

    @cached_property
    def strings(self) -> list[RichText]:
        return [rich_text(item) for item in self._shared("sharedStrings").iterfind("{*}si")]

    @cached_property
    def styles(self) -> dict[str, Style]:
        """By a cell's `s`."""
        styles = self._shared("styles")
        codes = {str(number): code for number, code in _BUILT_IN_FORMATS.items()}
        for own in styles.iterfind("{*}numFmts/{*}numFmt"):
            codes[own.get("numFmtId", "")] = own.get("formatCode", "")
        fonts = enumerate(styles.iterfind("{*}fonts/{*}font"))
        struck = {str(index) for index, font in fonts if _is_struck(font)}
        return {
            str(index): Style(codes.get(xf.get("numFmtId", ""), ""), xf.get("fontId") in struck)
            for index, xf in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        }

    def _shared(self, kind: str) -> etree._Element:
        linked = (link.part for link in self.own_links.values() if link.kind == kind)
        return self.parts.tree(next(linked, f"xl/{kind}.xml"))


def rich_text(item: etree._Element) -> RichText:
    """Without the reading aids (`rPh`) of Japanese text."""
    stretches: RichText = [(unescaped(item.findtext("{*}t") or ""), None)]
    for run in item.iterfind("{*}r"):
        font = run.find("{*}rPr")
        position = run.find("{*}rPr/{*}vertAlign")
        rise = 0 if position is None else _RISES.get(position.get("val", ""), 0)
        text = shifted(unescaped(run.findtext("{*}t") or ""), rise)
        stretches.append((text, None if font is None else _is_struck(font)))
    return stretches


def runs_of(text: RichText, style: Style) -> list[Run]:
    return [Run(words, style.is_struck if struck is None else struck) for words, struck in text]


def unescaped(text: str) -> str:
    """Excel writes a carriage return as `_x000D_`."""
    return _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text)


def is_on(element: etree._Element | None, attribute: str, default: str = "") -> bool:
    return element is not None and element.get(attribute, default) in ("1", "true")


def _is_struck(font: etree._Element) -> bool:
    return is_on(font.find("{*}strike"), "val", "1")
