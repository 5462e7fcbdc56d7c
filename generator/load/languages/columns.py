"""Columns such as `text (de)`: which they are, and the table that one language sees."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace

from generator.diagnostics import Finding, error, warning
from generator.load.picture_files import is_picture_name
from generator.model.headers import header_role
from generator.model.languages import Marked, marked, stand_ins
from generator.model.table import Row, Table, column_key, parse_number, parse_truth
from generator.model.translation import Translation
from generator.words import ENGLISH

_ALSO_WORDS = {"id", "no", "is", "he", "hi", "nb", "ms", "et", "ca", "fa", "ga", "th"}
"""`card_id` and `card no` are in no language."""
_ALSO_UNITS = {"pt", "hr", "lv", "sv", "sl", "ar", "el", "cs", "eu", "ko", "gl", "lt", "tr", "da"}
"""Nor are `cost (pt)` and `attack_lv`, if they hold numbers."""
_NOT_WORDING = ("image", "icon", "colour", "template", "count", "write_in")
_WORD = re.compile(r"[^\W\d_]{2}|[\u2e80-\ud7ff]")

Languages = dict[str, dict[str, str]]
"""By the header of a column, then by language: the header of the column that translates it."""


def has_words(text: str) -> bool:
    """Unlike `3`, `X` and `2d6`."""
    return _WORD.search(text) is not None


def is_wording(column: str, text: str) -> bool:
    """Whether the cell is there to be read, and does not name a file, a colour or a number."""
    is_file = is_picture_name(text)
    return header_role(column) not in _NOT_WORDING and not is_file and parse_number(text) is None


def translated_columns(table: Table, known: tuple[str, ...], findings: list[Finding]) -> Languages:
    """`known` are the languages that the kit or the command names."""
    marks = {header: mark for header in table.columns if (mark := marked(header, known))}
    stems = [column_key(mark.name) for mark in marks.values()]

    def has_sibling(mark: Marked) -> bool:
        # `word (en)` and `word (de)` may be the two sides of a vocabulary card.
        is_one_of_two = stems.count(column_key(mark.name)) > 1 and (header_role(mark.name) or known)
        return bool(table.column(mark.name) or is_one_of_two)

    sure = {
        mark.language
        for header, mark in marks.items()
        if has_sibling(mark) and (mark.language in known or _is_beyond_doubt(table, header, mark))
    }
    found: Languages = {}
    spelt: dict[str, str] = {}
    for header, mark in marks.items():
        is_known = mark.language in sure or (mark.language in known and mark.way == "brackets")
        if is_known and (has_sibling(mark) or mark.way == "brackets"):
            own = spelt.setdefault(column_key(mark.name), table.column(mark.name) or mark.name)
            first = found.setdefault(own, {}).setdefault(mark.language, header)
            if first != header and mark.language in known[:1]:
                message = f'"{first}" and "{header}" both translate "{own}".'
                place = table.place._replace(column=header)
                findings.append(error("bad-translation", message, place, "Keep one of them."))
    return found


def _is_beyond_doubt(table: Table, header: str, mark: Marked) -> bool:
    cells = [cell for row in table.rows if (cell := row.cells[header].strip())]
    if any(has_words(cell) and parse_truth(cell) is None for cell in cells):
        is_norwegian_text = mark[1:] == ("no", "after") and header_role(mark.name) == "text"
        return mark.way == "brackets" or mark.language not in _ALSO_WORDS or is_norwegian_text
    return mark.language not in _ALSO_WORDS | _ALSO_UNITS


def in_language(
    table: Table,
    languages: Languages,
    language: str,
    own_language: str,
    is_asked_for: Callable[[str], bool],
) -> Table:
    """Without the columns of any language, but for those that the kit names. These are hidden."""
    sources = {column: column for column in table.columns}
    for column, headers in languages.items():
        # With no plain column, the kit's own language takes its place.
        in_order = (
            *stand_ins(own_language or ENGLISH, headers),
            *list(headers)[: len(headers) - 1],
        )
        first = next(filter(None, map(headers.get, in_order)), "")
        if column not in sources and (first or _wanted(headers, language)):
            sources[column] = first
    gone = {h for headers in languages.values() for h in headers.values() if not is_asked_for(h)}
    ranks = {h: rank for rank, h in enumerate(table.columns)}
    ranks |= {
        c: min(map(ranks.__getitem__, hs.values())) for c, hs in languages.items() if c not in ranks
    }
    columns = sorted(sources.keys() - gone, key=lambda column: (ranks[column], column))
    wanted = {
        column: [h for h in _wanted(headers, language) if h != sources.get(column)]
        for column, headers in languages.items()
    }

    def cell(row: Row, column: str) -> str:
        own = row.cells.get(sources[column], "")
        header = next((h for h in wanted.get(column, ()) if row.get(h)), None)
        if header is None:
            return own
        text = row.get(header)
        return Translation(
            text, row.get(sources[column]), row.place(header), is_wording(column, text)
        )

    rows = tuple(row._replace(cells={c: cell(row, c) for c in columns}) for row in table.rows)
    read = {
        source: column
        for column, source in sources.items()
        if source not in gone or source != column
    }
    read |= {header: column for column, headers in wanted.items() for header in headers}
    faults = (
        fault._replace(place=fault.place._replace(column=read[fault.place.column]))
        for fault in table.faults
        if fault.place.column in read
    )
    return replace(
        table,
        columns=tuple(columns),
        rows=rows,
        hidden=(table.hidden | {h for hs in languages.values() for h in hs.values()}) - gone,
        faults=tuple(faults),
    )


def _wanted(headers: Mapping[str, str], language: str) -> list[str]:
    return [headers[code] for code in stand_ins(language, headers) if code in headers]


def with_twin(table: Table, twin: Table, findings: list[Finding]) -> Table:
    """With the cells of `twin`, a translated copy such as `cards.de.csv`."""
    shared = {c: h for c in table.columns if (h := twin.column(c))}
    if not shared:
        message = f"This has none of the columns of {table.file}."
        hint = "Translate the cells, and leave the headers as they are."
        findings.append(error("bad-translation", message, twin.place, hint))
        return table
    if unknown := [h for h in twin.columns if h not in {*shared.values(), *twin.unnamed}]:
        message = f'{table.file} has no column "{unknown[0]}", so this one is not printed.'
        hint = "Translate the cells, and leave the headers as they are."
        findings.append(warning("bad-translation", message, twin.place, hint))
    rows = []
    for row, other in zip(table.rows, _partners(table, twin, shared, findings), strict=True):
        cells = dict(row.cells)
        for column, header in shared.items() if other else ():
            if other and (text := other.get(header)) and parse_number(text) is None:
                is_read = is_wording(column, text)
                cells[column] = Translation(text, row.get(column), other.place(header), is_read)
        rows.append(row._replace(cells=cells))
    return replace(table, rows=tuple(rows))


def _partners(
    table: Table, twin: Table, shared: Collection[str], findings: list[Finding]
) -> list[Row | None]:
    """By their `id`, or else by their order, which the numbers in the rows must bear out."""
    ids = {row.get("id"): row for row in twin.rows}
    if table.column("id") and "" not in ids and len(ids) == len(twin.rows):
        return [ids.get(row.get("id")) for row in table.rows]
    hint = 'Keep the rows of both files in step, or give both a column "id".'
    if len(twin.rows) != len(table.rows):
        message = f"This has {len(twin.rows)} rows, but {table.file} has {len(table.rows)}."
        findings.append(error("bad-translation", message, twin.place, hint))
        return [None] * len(table.rows)
    for row, other in zip(table.rows, twin.rows, strict=True):
        for column in shared:
            numbers = parse_number(row.get(column)), parse_number(other.get(column))
            if None not in numbers and numbers[0] != numbers[1]:
                message = f"This is {numbers[1]}, but {row.place(column)} is {numbers[0]}."
                findings.append(error("bad-translation", message, other.place(column), hint))
                return [None] * len(table.rows)
    return list(twin.rows)
