"""What one row puts on its card. A cell that cannot serve its purpose prints as a labelled line."""

import re
from collections import defaultdict
from typing import NamedTuple

from generator.components.cards.columns import CardColumns, colour_in
from generator.components.cards.types import Look, type_look
from generator.diagnostics import Finding, KitError, Place, did_you_mean, error, warning
from generator.load.files import PICTURE_SUFFIXES, find_file, kit_path, read_text
from generator.model.cards import MAX_WRITE_IN_LINES, Cards
from generator.model.kit import Kit
from generator.model.names import fold
from generator.model.table import Row, parse_number
from generator.model.views import Cell
from generator.resources import ICONS

_LETTERS_PER_MM = {"cost": 0.112, "type": 0.55}
"""Of the card's shorter side: how much a badge and a ribbon can hold."""
_ROWS_NAMED = 8
ART_FOLDERS = ("", "art/", "images/", "img/")
_FILE_NAME = re.compile(
    r"[^\n]*\S\.(png|jpe?g|svg|gif|webp|bmp|tiff?|avif|heic|pdf|psd|xcf|eps|ai)", re.IGNORECASE
)
_DEFAULT_PARTS = re.compile(r"\bcard\.|extends")
_MARKUP = re.compile(r"\{[^{}\s]+\}")
_REMEDIES = {
    "image": "Name a PNG, JPEG or SVG file in the table's folder or below it. Nothing is fetched.",
    "icon": "Name an icon from docs/icons.pdf or from [icons] in kit.toml, or a picture file.",
    "colour": 'Give a colour such as "#8a1c1c" or "dark red".',
    "template": "Name an SVG file in the table's folder or below it.",
    "back": "Name a PNG, JPEG or SVG file in the table's folder or below it, or give words.",
    "write_in": f"Give a number of lines from 0 to {MAX_WRITE_IN_LINES}.",
}


class Detail(NamedTuple):
    label: str
    value: Cell


class Card(NamedTuple):
    """`card` in a template. A part that the row lacks is empty."""

    title: str
    subtitle: str
    type: str
    cost: str
    text: str
    flavour: str
    details: tuple[Detail, ...]
    colour: str
    emblem: str
    """For an `href`: the row's icon, or else its type's or the deck's."""
    type_emblem: str
    """For the ribbon. The row's icon stands here when an image has taken its place."""
    has_own_emblem: bool
    image: str
    image_fit: str
    write_in: int
    write_in_label: str
    template: str
    back: str


def as_printed(text: str) -> str:
    """For measuring: without markup, and with two letters for an icon or a fact in braces."""
    return _MARKUP.sub("nn", text).replace("**", "")


def is_file_name(text: str) -> bool:
    return _FILE_NAME.fullmatch(text) is not None


def _unusable(role: str, cell: Cell) -> str:
    return f'"{cell}" cannot be found or used as the {role.replace("_", "-")} of a card'


class CardReader:
    """Reads the rows of one deck."""

    def __init__(self, kit: Kit, spec: Cards, columns: CardColumns) -> None:
        self._kit, self._spec, self._columns = kit, spec, columns
        self._unusable: dict[str, list[Cell]] = defaultdict(list)
        self._pictures: dict[str, str | None] = {}
        self._ignoring: dict[str, bool] = {}
        self._icons = {path.stem: path.stem for path in sorted(ICONS.glob("*.svg"))}
        self._icons |= {fold(name): name for name in kit.settings.icons}
        theme = kit.settings.theme
        self.deck_look = Look(spec.colour or theme.accent, spec.icon or theme.emblem or "compass")

    def card(self, row: Row) -> Card:
        roles, spec = self._columns.roles, self._spec
        cells = {role: Cell(row.get(column), row.place(column)) for role, column in roles.items()}
        parts = {role: self._usable(role, cell) for role, cell in cells.items() if cell}
        template = parts.get("template") or spec.template
        for role in filter(_REMEDIES.__contains__, parts):
            # A kit's own template may make another use of these columns, or none.
            is_for_the_face = role not in ("template", "back")
            if parts[role] is None and not (is_for_the_face and self._ignores_card(template)):
                self._unusable[role].append(cells[role])
        labelled = {roles[role] for role, part in parts.items() if part is None}
        if parts.get("colour") and cells["colour"].replace(" ", "").isalpha():
            labelled.add(roles["colour"])  # "Red" may be a rule, and must survive greyscale.
        labelled -= self._columns.hidden
        details = tuple(
            Detail(c, Cell(row.get(c), row.place(c)))
            for c in row.cells
            if (c in labelled or c in self._columns.others) and row.get(c)
        )
        if parts.get("image") and not parts.get("type") and parts.get("icon"):
            parts["type"] = " "  # The icon needs the ribbon to stand on.
        part = defaultdict(str, {role: value for role, value in parts.items() if value})
        look = type_look(spec, cells["type"]) if cells.get("type") else self.deck_look
        image = part["image"]
        own_emblem, image = (image, "") if image.startswith("icon:") else (part["icon"], image)
        return Card(
            title=part["title"],
            subtitle=part["subtitle"],
            type=part["type"],
            cost=part["cost"],
            text=part["text"],
            flavour=part["flavour"],
            details=details,
            colour=part["colour"] or look.colour,
            emblem=own_emblem or self.href(look.icon),
            type_emblem=(part["image"] and part["icon"]) or self.href(look.icon),
            has_own_emblem=bool(own_emblem or (spec.icon and not part["type"])),
            image=image,
            image_fit=spec.image_fit,
            write_in=int(part["write_in"] or spec.write_in),
            write_in_label=spec.write_in_label,
            template=part["template"],
            back=part["back"],
        )

    def _ignores_card(self, template: str | None) -> bool:
        """Whether it is a kit's own template that neither reads `card` nor extends another."""
        if not template:
            return False
        if template not in self._ignoring:
            try:
                source = read_text(self._kit.root, template, Place(), [])
            except KitError:  # It is a bundled one, or drawing will report it.
                source = "card."
            self._ignoring[template] = not _DEFAULT_PARTS.search(source)
        return self._ignoring[template]

    def href(self, icon: str) -> str:
        return icon if is_file_name(icon) else f"icon:{icon}"

    def findings(self) -> list[Finding]:
        """About the cells read so far. A guess that fails is one warning for its whole column."""
        found = []
        for role, cells in self._unusable.items():
            is_named = bool(getattr(self._spec, f"{role}_column"))
            printed = []
            for cell in cells:
                if is_named or (not self._spec.is_bare and is_file_name(cell)):
                    found.append(self._fault(role, cell))
                else:
                    printed.append(cell)
            if printed:
                found.append(self._printed_instead(role, printed))
        return found

    def _fault(self, role: str, cell: Cell) -> Finding:
        hint = _REMEDIES[role]
        if is_file_name(cell):
            try:
                kit_path(self._kit.root, cell, cell.place)
            except KitError as problem:
                return problem.findings[0]
        elif role == "icon":
            hint = f"{hint} {did_you_mean(cell, self._icons.values())}".strip()
        return error("bad-cell", f"{_unusable(role, cell)}.", cell.place, hint)

    def _printed_instead(self, role: str, cells: list[Cell]) -> Finding:
        first, *others = cells
        message = f"{_unusable(role, first)}, so it is printed."
        if others:
            rows = ", ".join(str(cell.place.line) for cell in others[:_ROWS_NAMED])
            more = f" and {len(others) - _ROWS_NAMED} more" if len(others) > _ROWS_NAMED else ""
            message += f" The same goes for row{'s' * (len(others) > 1)} {rows}{more}."
        return warning("cell-as-text", message, first.place, self._fault(role, first).hint)

    def _usable(self, role: str, cell: Cell) -> str | None:
        """The cell as the template needs it; None if it must print as a labelled line instead."""
        if role in _LETTERS_PER_MM:
            longest = _LETTERS_PER_MM[role] * min(self._spec.size)
            return cell if len(as_printed(cell)) <= longest and "\n" not in cell else None
        if role not in _REMEDIES:
            return cell
        if role == "colour":
            return colour_in(cell)
        if role == "write_in":
            lines = parse_number(cell)
            return str(lines) if lines in range(MAX_WRITE_IN_LINES + 1) else None
        if role == "template":
            return cell if cell.lower().endswith(".svg") else None
        if role == "back":
            return self._picture(cell) if is_file_name(cell) else cell
        icon = self._icons.get(fold(cell.removeprefix("icon:").strip("{}")))
        if role == "icon" and icon:
            return f"icon:{icon}"
        return self._picture(cell) or (icon and f"icon:{icon}")

    def _picture(self, cell: Cell) -> str | None:
        if cell not in self._pictures:
            suffixes = ("",) if cell.lower().endswith(PICTURE_SUFFIXES) else PICTURE_SUFFIXES
            names = (f"{folder}{cell}{suffix}" for folder in ART_FOLDERS for suffix in suffixes)
            self._pictures[cell] = next((n for n in names if find_file(self._kit.root, n)), None)
        name = self._pictures[cell]
        return name and Cell(name, cell.place)
