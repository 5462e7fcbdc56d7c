"""Takes blank cells out of a sheet's XML before it is parsed, which is many times as fast.

Whatever these patterns miss, such as a row that is cut in two, is parsed and found blank then.
"""

import re
from collections.abc import Callable

from generator.load.tables.number_formats import format_number
from generator.load.tables.xlsx_book import Book

_MOST_ALTERNATIVES = 50
_ODS_CELL = (
    rb"<table:table-cell(?![^>]*(?:value=\"[^\"]|IMAGE\())"
    rb"(?:(?![^>]*formula)[^>]*+(?<=/)>"
    rb"|[^>]*+(?<!/)>(?:<text:p ?/>|<text:p></text:p>)</table:table-cell>)"
)
_ODS_ROWS = re.compile(
    rb"(?:<table:table-row\b[^>]*+(?<!/)>(?:%b)*+</table:table-row>)++" % _ODS_CELL
)
_ODS_REPEAT = re.compile(rb'table:number-rows-repeated="(\d{1,9})"')


def thinned_ods(xml: bytes) -> bytes:
    """Blank rows become one row that is repeated."""

    def repeated(rows: re.Match[bytes]) -> bytes:
        count = rows[0].count(b"</table:table-row>")
        count += sum(int(times) - 1 for times in _ODS_REPEAT.findall(rows[0]))
        return b'<table:table-row table:number-rows-repeated="%d"/>' % count

    return _ODS_ROWS.sub(repeated, xml)


def xlsx_thinner(book: Book) -> Callable[[bytes], bytes]:
    empty = [str(at) for at, text in enumerate(book.strings) if not any(t.strip() for t, _ in text)]
    no_zero = [
        s for s, style in book.styles.items() if not format_number(0, style.number_format).text
    ]
    # A formula that is shared, or makes a picture, is needed for its cell or for the next ones.
    own_formula = r"<f>(?![^<]*(?i:IMAGE\())[^<]*+</f>"
    formula = rf"(?:{own_formula}|<f [^>]*+(?<=/)>)"
    no_value = r"(?:<v ?/>|<v> *</v>)"
    no_text = r"<is ?/>|<is>(?:<t[^>]*+>(?:(?<=/>)| *</t>))?</is>"

    def cell(formula: str, *more: str) -> str:
        kinds = (
            rf"[^>]*+>(?:(?<=/>)|(?:{no_value}|{no_text})?</c>)",
            rf'[^>]*t="str"[^>]*+>{formula}{no_value}</c>',
            rf'[^>]*t="s"[^>]*+><v>{_one_of(empty)}</v></c>',
        )
        return rf"<c\b(?:{'|'.join((*kinds, *more))})"

    hidden_zero = rf'(?![^>]*t="[^n])[^>]* s="{_one_of(no_zero)}"[^>]*+>{formula}?<v>0</v></c>'
    row = rf"<row\b[^>]*+>(?:(?<=/>)|(?:{cell(formula, hidden_zero)})*+</row>)"
    # Rows and cells without a reference are counted, so only those before one with it can go.
    steps = (
        (re.compile(rf"(?:{row}(?=<row r=))++".encode()), b""),
        (re.compile(row.encode()), b"<row/>"),
        (re.compile(rf"(?:{cell(own_formula)}(?=<c r=|</row>))++".encode()), b""),
    )

    def thinned(xml: bytes) -> bytes:
        for pattern, replacement in steps:
            xml = pattern.sub(replacement, xml)
        return xml

    return thinned


def _one_of(numbers: list[str]) -> str:
    return f"(?:{'|'.join(numbers[:_MOST_ALTERNATIVES]) or '(?!)'})"
