"""NATO's symbols for the type and the size of a unit, as wargames draw them.

The frame is 30 by 20, with its top left at (0, 0). The size stands in the 8 above it.
"""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from generator.diagnostics import Finding, did_you_mean, error
from generator.drawing.icons import all_icons
from generator.kinds import appearance
from generator.kinds.appearance import Cells
from generator.kinds.counters.keys import Counters
from generator.model.columns import hidden_columns, name_and_count_columns
from generator.model.names import fold
from generator.model.notation import names_in
from generator.model.table import Table, column_key
from generator.words import original

TYPE = ("nato", "nato symbol", "unit symbol")
SIZE = ("echelon", "unit size", "nato size")
_MAYBE_TYPE = ("unit type", "type", "branch", "arm", "unit", "class", "symbol", "icon")


def _disc(x: float, y: float, radius: float) -> str:
    half = f"a{radius} {radius} 0 1 0"
    return f"M{x - radius:g} {y}{half} {2 * radius:g} 0{half} {-2 * radius:g} 0Z"


class Marks(NamedTuple):
    lines: str = ""
    areas: str = ""
    letters: str = ""
    of_infantry: bool = False
    """Alone, it stands for infantry of this sort."""


_CROSS, _TRACK = "M0 0L30 20M0 20L30 0", "M10.5 5.5H19.5a4.5 4.5 0 0 1 0 9H10.5a4.5 4.5 0 0 1 0-9Z"
_ANCHOR = "M15 4V16.5M11.5 7H18.5M9.5 12Q11 16.5 15 16.5Q19 16.5 20.5 12"
_WHEEL = f"{_disc(15, 10, 6)}M9 10H21M15 4V16M10.8 5.8L19.2 14.2M10.8 14.2L19.2 5.8"
_WINGS = "M10 18.3Q12.5 14.3 15 18.3Q17.5 14.3 20 18.3"
# The first word of each is the one that the manual lists.
TYPES = {
    "infantry inf foot rifle rifles grenadier infanterie": Marks(_CROSS),
    "armour armor armoured armored arm tank tanks panzer self-propelled sp": Marks(_TRACK),
    "cavalry cav recon reconnaissance recce horse kavallerie": Marks("M0 20L30 0"),
    "artillery art arty artillerie": Marks(areas=_disc(15, 10, 2.8)),
    "mechanised mechanized mech panzergrenadier": Marks(_TRACK, of_infantry=True),
    "motorised motorized mot": Marks("M15 0V20", of_infantry=True),
    "airborne parachute para paratroops paratroopers abn": Marks(_WINGS, of_infantry=True),
    "glider": Marks("M9.5 17H20.5", of_infantry=True),
    "airmobile": Marks("M11.5 1.5L15 5.5L18.5 1.5", of_infantry=True),
    "mountain mtn alpine": Marks(areas="M11 20L15 14L19 20Z", of_infantry=True),
    "marine marines amphibious": Marks("M8 17.5q1.75-3 3.5 0t3.5 0t3.5 0t3.5 0", of_infantry=True),
    "anti-tank antitank at anti-armour anti-armor": Marks("M0 20L15 0L30 20"),
    "anti-aircraft antiaircraft aa flak air-defence air-defense": Marks("M0 20Q15 4 30 20"),
    "engineer engineers eng pioneer pioneers sapper sappers": Marks("M7 14V7H23V14M15 7V13"),
    "bridging bridge": Marks("M6 5L9 8H21L24 5M6 15L9 12H21L24 15"),
    "mortar mortars": Marks(f"M15 13V3.5M12 6.5L15 3.5L18 6.5{_disc(15, 15, 2)}"),
    "rocket rockets": Marks("M11.5 5.5L15 2.5L18.5 5.5M11.5 8L15 5L18.5 8", _disc(15, 12.5, 2.8)),
    "machine-gun mg": Marks(areas="M0 0H4.5V20H0Z", of_infantry=True),
    "helicopter aviation": Marks(areas="M6 5.5L24 14.5V5.5L6 14.5Z"),
    "air aircraft fighter bomber": Marks(areas="M15 10C3 0 3 20 15 10C27 0 27 20 15 10Z"),
    "naval navy fleet": Marks(_ANCHOR),
    "signals signal": Marks("M0 0L15 14V6L30 20"),
    "supply logistics": Marks("M0 15H30"),
    "transport truck": Marks(_WHEEL),
    "medical": Marks("M15 0V20M0 10H30"),
    "maintenance": Marks("M5 6a4 4 0 0 1 0 8M25 6a4 4 0 0 0 0 8M9 10H21"),
    "headquarters hq": Marks(letters="HQ"),
    "garrison": Marks(letters="GAR"),
    "militia": Marks(letters="MIL"),
    "special-forces commando commandos": Marks(letters="SF"),
    "military-police": Marks(letters="MP"),
}  # fmt: skip
SIZES = {
    "team crew fireteam ø": "ø",
    "squad sqd •": "•",
    "section sec ••": "••",
    "platoon plt pl •••": "•••",
    "company coy co battery squadron i |": "i",
    "battalion bn btn ii ||": "ii",
    "regiment rgt regt iii |||": "iii",
    "brigade bde x": "x",
    "division div xx": "xx",
    "corps xxx": "xxx",
    "army xxxx": "xxxx",
    "army-group front xxxxx": "xxxxx",
}
_TYPES = {word: marks for words, marks in TYPES.items() for word in words.split()}
_SIZES = {word: signs for words, signs in SIZES.items() for word in words.split()}
_TYPE_WORD = re.compile(
    "|".join(rf"{word.replace('-', '[ -]')}\b" for word in _TYPES if "-" in word) + r"|[^\s,+/.-]+"
)


class UnitSymbol(NamedTuple):
    """Path data for a template."""

    lines: str
    areas: str
    letters: str


def _type(text: str) -> list[Marks] | None:
    """Words add up, as in "armoured cavalry". A few capitals that are no type print as they are."""
    found = [_TYPES.get(word.replace(" ", "-")) for word in _TYPE_WORD.findall(fold(text))]
    marks = [each for each in found if each]
    if len(marks) < len(found):
        return [Marks(letters=text)] if len(text) <= 3 and text.isupper() else None
    return [*marks, Marks(_CROSS)] if marks and all(m.of_infantry for m in marks) else marks


def _is_type(text: str) -> bool:
    return bool(marks := _type(text)) and marks != [Marks(letters=text)]


def _size(text: str) -> str | None:
    return _SIZES.get(fold(text).replace(" ", "-").rstrip("."))


def _size_marks(signs: str) -> Marks:
    step = 3.6 if "i" in signs else 5.6
    xs = [round(15 + step * (n - (len(signs) - 1) / 2), 2) for n in range(len(signs))]
    if "•" in signs:
        return Marks(areas="".join(_disc(x, -4, 1.8) for x in xs))
    if "ø" in signs:
        return Marks(f"{_disc(15, -4.4, 2.3)}M12 -1.6L18 -7.2")
    stroke = " -7V-1.6" if "i" in signs else " -4.3m-2-2.6l4 5.2m0-5.2l-4 5.2"
    return Marks("".join(f"M{x:g}{stroke}" for x in xs))


class UnitColumns(NamedTuple):
    type: str = ""
    size: str = ""

    def symbol(self, cells: Cells, findings: list[Finding]) -> UnitSymbol | None:
        if not self.type:
            return None
        kind, size = cells.get([self.type]), cells.get([self.size] * bool(self.size))
        marks, signs = _type(kind), _size(size)
        for cell, found, what, known in (
            (kind, marks, "type", TYPES),
            (size, signs, "size", SIZES),
        ):
            if found is None and cell.strip("-–—"):
                names = [words.split()[0] for words in known]
                hint = did_you_mean(cell, names, f"Use one of: {', '.join(names)}.")
                hint += " Leave it blank for none." + " Up to 3 capitals print as typed." * (
                    cell is kind
                )
                message = f'"{cell}" is not the {what} of a unit.'
                findings.append(error("unknown-unit-symbol", message, cell.place, hint, str(cell)))
        if not (marks or signs):
            return None
        parts = dict.fromkeys([*(marks or ()), _size_marks(signs or "")])
        lines = dict.fromkeys(part.lines for part in parts)
        letters = " ".join(part.letters for part in parts if part.letters)
        return UnitSymbol("".join(lines), "".join(p.areas for p in parts), letters)


def unit_columns(spec: Counters, table: Table) -> UnitColumns:
    """A header such as "type" may mean anything, so its cells decide."""
    naming = filter(None, name_and_count_columns(table, spec, []))
    others = {*hidden_columns(table, spec), *map(table.column, spec.named_columns)}

    def free(headers: Sequence[str]) -> list[str]:
        return [column for column in map(table.column, headers) if column and column not in others]

    def filled(column: str) -> list[str]:
        return [cell for row in table.rows if (cell := original(row.cells[column]).strip())]

    def mostly(test: Callable[[str], object], column: str) -> bool:
        return 2 * sum(map(bool, map(test, filled(column)))) > len(filled(column))

    sizes = [*free(SIZE), *(column for column in free(["size"]) if mostly(_size, column))]
    size = sizes[0] if sizes else ""
    if stated := free(TYPE):
        return UnitColumns(stated[0], size)
    if not size:  # Then a column that already has a use keeps just that.
        others |= {*naming, *map(table.column, names_in(spec.where))}
    pictures = [c for c in free((*appearance.ICON, *appearance.IMAGE)) if filled(c)]
    for column in free(_MAYBE_TYPE):
        if column in pictures:
            is_free = any(
                fold(cell) not in all_icons() and _is_type(cell) for cell in filled(column)
            )
            is_free = is_free and (bool(size) or column_key(column) == "symbol")
        else:
            is_free = bool(size) or not pictures
        if is_free and mostly(_is_type, column):
            return UnitColumns(column, size)
    return UnitColumns()
