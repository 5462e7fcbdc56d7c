"""What bindings make of a cell while a template is filled in."""

import operator
import re
from collections.abc import Callable, Sequence
from typing import Any

from generator.diagnostics import KitError, Place, error, suggesting
from generator.drawing import icons
from generator.load.picture_files import PICTURE_FORMATS, PictureFiles, is_address, is_picture_name
from generator.model.colour import colour_in
from generator.model.headers import header_role
from generator.model.kit import Kit
from generator.model.names import fold
from generator.model.table import certain_number, column_key, parse_number, parse_truth
from generator.model.views import Cell
from generator.templating.colour_filters import COLOUR_FILTERS, as_colour

MOST_COPIES = 500
ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_NOTHING = re.compile(r"[-–—]*|none|n/a", re.IGNORECASE)


def binding_filters(kit: Kit) -> dict[str, Callable[..., Any]]:
    files, own_icons = PictureFiles(kit.root), set(map(fold, kit.settings.icons))

    def picture(value: object) -> str:
        """For an `href`. A file of the kit comes before an icon of the same name."""
        cell = _cell(value)
        if _NOTHING.fullmatch(cell):
            return ""
        if is_picture_name(cell) or is_address(cell) or _is_icon(cell) or files.candidates(cell):
            return cell
        name = cell.strip("{}").removeprefix(icons.ICON)
        # In a column of pictures, "owl" is more likely a missing file than one icon of thousands.
        may_be_any = name != cell or "-" in name or header_role(cell.place.column) != "image"
        known = icons.all_icons() if may_be_any else icons.common_icons()
        if fold(name) in own_icons or icons.icon_name(name) in known:
            return Cell(icons.ICON + name, cell.place)
        hint = f"Name a {PICTURE_FORMATS} file in the kit's folder, or an icon."
        hint += (
            f" {suggesting(icons.ICON + near)}"
            if (near := icons.resembling(name, own_icons))
            else ""
        )
        raise KitError(error("bad-cell", f'"{cell}" is no picture and no icon.', cell.place, hint))

    return {"_picture": picture, "_declared": _declared, "_count": _count, "_is": _is}


def _is_icon(href: str) -> bool:
    return href.startswith(icons.ICON)


BINDING_TESTS = {"_icon": _is_icon}


def _cell(value: object) -> Cell:
    """A part of a piece, such as `card.colour`, or a fact may be no cell."""
    return Cell(value if isinstance(value, str) else str(value), getattr(value, "place", Place()))


def _declared(value: object, key: str, *steps: Sequence[Any]) -> str:
    cell = _cell(value)
    if _NOTHING.fullmatch(cell):
        return f"{key}:none" if cell.lower() == "none" and key != "color" and not steps else ""
    colour = colour_in(cell) or as_colour(cell)
    for name, *share in steps:
        colour = COLOUR_FILTERS[name](colour, *share)
    return f"{key}:{colour}"


def _count(value: object) -> int:
    cell = _cell(value)
    number = 0 if _NOTHING.fullmatch(cell) else certain_number(cell, cell.place)
    number = parse_truth(cell) if number is None else number
    if number is None or number not in range(MOST_COPIES + 1):
        message = f'An object of the template cannot be repeated "{cell}" times.'
        hint = f"Give a whole number from 0 to {MOST_COPIES}, or leave the cell blank."
        raise KitError(error("bad-number", message, cell.place, hint))
    return int(number)


def _is(value: object, sign: str, *choices: str) -> bool:
    """`=` asks whether it is one of the choices. A blank is neither more nor less than a number."""
    cell = _cell(value)
    if sign not in ORDERS:
        return (meaning_of(cell) in map(meaning_of, choices)) == (sign == "=")
    number = certain_number(cell, cell.place)
    if number is None and not _NOTHING.fullmatch(cell):
        message = f'The template asks whether "{cell}" {sign} {choices[0]}, but it is no number.'
        raise KitError(error("bad-number", message, cell.place, "Type a number, or nothing."))
    return number is not None and bool(ORDERS[sign](number, parse_number(choices[0]) or 0))


def meaning_of(text: str) -> object:
    """The same for 2 and 2.0, for TRUE and yes, and for a word in any letter case."""
    meanings = (parse_number(text), parse_truth(text), column_key(text) or text)
    return next(meaning for meaning in meanings if meaning is not None)
