"""What one row puts on its card. Words in a column of pictures or colours print as a line."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from generator.diagnostics import Finding, KitError, error, for_all, suggesting, warning
from generator.drawing.icons import ICON, all_icons, common_icons, icon_name, resembling
from generator.kinds.cards.columns import CardColumns
from generator.kinds.cards.figures import Figure, icon_for, is_short
from generator.kinds.cards.keys import MAX_WRITE_IN_LINES, Cards
from generator.kinds.cards.types import TypeLook, type_looks
from generator.load.files import exists
from generator.load.picture_files import PICTURE_FORMATS, PictureFiles, is_address, is_picture_name
from generator.model.colour import colour_in
from generator.model.kit import Kit
from generator.model.names import fold
from generator.model.near_misses import near_miss
from generator.model.table import Row, parse_number
from generator.model.views import Cell
from generator.render.measuring import Measures
from generator.templating.outline import outline, template_words
from generator.typeset.estimate import as_printed

FRONT_TEMPLATE = "cards/front.svg"
_LETTERS_PER_MM = {"cost": 0.112, "type": 0.55}
"""Of the card's shorter side: how much a badge and a ribbon can hold."""
_PICTURED = ("image", "icon", "back")
_NOTHING = re.compile(r"[-–—]+|none|n/a", re.IGNORECASE)
_STATE_OF_WORK = re.compile(r"y|n|x|yes|no|true|false|tb[acd]|to ?do|wip|done|\?+", re.IGNORECASE)
_NOT_WORDS = {
    "image": re.compile(r"\S*[_/\\]\S*|\S*[^\W\d]\.[a-z]\w{2,3}|(?:[A-Za-z]:\\|[/~]|icon:).*"),
    "icon": re.compile(r"icon:.*|\S*[^\W\d][_\\]\S*|\S*[^\W\d]\.[a-z]\w{2,3}"),
    "colour": re.compile(r"#.*|(?:rgb|hs[lv]|cmyk)a?\(.*|\d+(?:[ ,;]+\d+){2,3}", re.IGNORECASE),
}
"""What is surely an attempt at a file, an icon or a colour."""
_REMEDIES = {
    "image": f"Name a {PICTURE_FORMATS} file in the table's folder or below it.",
    "icon": "Name a picture file, or an icon: one under [icons], or one that pnp icons finds.",
    "colour": 'Give a colour such as "#8a1c1c" or "dark red".',
    "template": "Name an SVG file in the table's folder or below it.",
    "back": f"Name a {PICTURE_FORMATS} file in the table's folder or below it, or give words.",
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
    """For `data-fit`."""
    write_in: int
    write_in_label: str
    template: str
    back: str
    cost_label: str
    figures: tuple[Figure, ...]


def _unusable(role: str, cell: Cell) -> str:
    return f'"{cell}" cannot be found or used as the {role.replace("_", "-")} of a card'


class CardReader:
    """Reads the rows of one deck."""

    def __init__(self, kit: Kit, spec: Cards, columns: CardColumns) -> None:
        self._kit, self._spec, self._columns = kit, spec, columns
        self._unusable: dict[str, list[Cell]] = defaultdict(list)
        self._pictures = PictureFiles(kit.root)
        self._with_pictures: set[str] = set()
        """The roles for which some cell has named a picture that is there."""
        self._with_short_names: set[str] = set()
        """Those of them where the ending was left out."""
        self._has_rare_icons = False
        self._ignoring: dict[str, bool] = {}
        self._with_figures: dict[str, bool] = {}
        self._figure_icons = {column: icon_for(column, kit) for column in columns.figures}
        self._measures = Measures(kit)
        self._icons = {name: name for name in sorted(common_icons())}
        self._icons |= {fold(name): name for name in kit.settings.icons}
        theme = kit.settings.theme
        self.deck_look = TypeLook(
            spec.colour or theme.accent, spec.icon or theme.emblem or "compass"
        )
        rows, column = kit.tables[spec.table].rows, columns.roles.get("type")
        self._type_looks = type_looks(spec, (row.get(column) for row in rows))

    def card(self, row: Row) -> Card:
        roles, spec = self._columns.roles, self._spec
        cells = {role: Cell(row.get(column), row.place(column)) for role, column in roles.items()}
        parts = {role: self._usable(role, cell) for role, cell in cells.items() if cell}
        template = parts.get("template") or spec.template
        for role in filter(_REMEDIES.__contains__, parts):
            # A kit's own template may make another use of these columns, or none.
            is_for_the_face = role not in ("template", "back")
            if parts[role] is None and not (is_for_the_face and self.ignores_card(template)):
                self._unusable[role].append(cells[role])
        unused = (role for role, part in parts.items() if part is None)
        labelled = {roles[role] for role in unused if not is_picture_name(cells[role])}
        if parts.get("colour") and cells["colour"].replace(" ", "").isalpha():
            labelled.add(roles["colour"])  # "Red" may be a rule, and must survive greyscale.
        labelled -= self._columns.hidden
        details = tuple(
            Detail(c, Cell(row.get(c), row.place(c)))
            for c in row.cells
            if (c in labelled or c in self._columns.others) and row.get(c)
        )
        figures = self._figures(details) if self._prints_figures(template) else ()
        details = tuple(d for d in details if all(d.label != f.label for f in figures))
        if parts.get("image") and not parts.get("type") and parts.get("icon"):
            parts["type"] = " "  # The icon needs the ribbon to stand on.
        part = defaultdict(str, {role: value for role, value in parts.items() if value})
        look = self._type_looks.get(fold(cells.get("type", "")), self.deck_look)
        image, type_emblem = part["image"], self.href(look.icon)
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
            emblem=own_emblem or type_emblem,
            type_emblem=(part["image"] and part["icon"]) or type_emblem,
            has_own_emblem=bool(own_emblem or (spec.icon and not part["type"])),
            image=image,
            image_fit=self._fit(image, template),
            write_in=int(part["write_in"] or spec.write_in),
            write_in_label=spec.write_in_label,
            template=part["template"],
            back=part["back"],
            cost_label=roles.get("cost", ""),
            figures=figures,
        )

    def _figures(self, details: Sequence[Detail]) -> tuple[Figure, ...]:
        """A cell that is too long for a plate stays a labelled line."""
        cells = dict(details)
        return tuple(
            Figure(column, cells[column], icon)
            for column, icon in self._figure_icons.items()
            if column in cells and is_short(cells[column], self._kit)
        )

    def _prints_figures(self, template: str | None) -> bool:
        """A template that knows nothing of them finds them among the details."""
        template = template or FRONT_TEMPLATE
        if template not in self._with_figures:
            root = self._kit.root
            words = {template, *template_words(root, [template])}
            is_default = FRONT_TEMPLATE in words and not exists(root, FRONT_TEMPLATE)
            knows = not words.isdisjoint(("figures", f"bundled/{FRONT_TEMPLATE}"))
            self._with_figures[template] = is_default or knows
        return self._with_figures[template]

    def _fit(self, image: str, template: str | None) -> str:
        if self._spec.image_fit != "auto":
            return self._spec.image_fit
        is_whole = image and not self.ignores_card(template) and self._measures.is_cut_out(image)
        return "fit" if is_whole or is_address(image) else "portrait"

    def ignores_card(self, template: str | None) -> bool:
        """Whether it is a kit's own template that neither reads `card` nor extends another."""
        if not template:
            return False
        if template not in self._ignoring:
            own = outline(self._kit.root, template)
            self._ignoring[template] = own is not None and not {"card", "extends"} & own.variables
        return self._ignoring[template]

    def href(self, icon: str) -> str:
        return icon if is_picture_name(icon) else f"icon:{icon}"

    def back_file(self, back: str) -> str:
        """Its name in the kit. One that is not found stays as typed, and drawing reports it."""
        found = self._pictures.candidates(back) if is_picture_name(back) else []
        return found[0] if len(found) == 1 else back

    def findings(self) -> list[Finding]:
        """About the cells read so far: one for each column and kind of fault."""
        alike: dict[tuple[str, str], list[Finding]] = defaultdict(list)
        for role, cells in self._unusable.items():
            are_names = self._are_names(role, cells)
            for cell in cells:
                finding = self._fault(role, cell)
                if self._is_text(role, cell, are_names):
                    message = f"{_unusable(role, cell)}, so it is printed."
                    finding = warning("cell-as-text", message, cell.place, _REMEDIES[role])
                alike[role, finding.code].append(finding)
        return list(map(for_all, alike.values()))

    def _is_text(self, role: str, cell: Cell, is_among_names: bool) -> bool:
        """Whether it is meant to be read, as "a grey wolf" under `art` or "Wild" under `colour`."""
        if role not in _NOT_WORDS or getattr(self._spec, f"{role}_column"):
            return False
        if _NOT_WORDS[role].fullmatch(cell):
            return False
        if role == "colour" or _STATE_OF_WORK.fullmatch(cell):
            return True
        if " " in cell and role not in self._with_short_names:
            is_among_names = False  # Beside "owl.png", it describes a picture that is yet to come.
        return not (is_among_names or is_picture_name(cell) or self._pictures.candidates(cell))

    def _are_names(self, role: str, unusable: list[Cell]) -> bool:
        """Whether the column as a whole shows that it names pictures or icons."""
        if role in self._with_pictures:
            return True
        if role == "icon":
            return all(map(self._is_misspelt_icon, unusable))
        return not any(" " in cell for cell in unusable)

    def _is_misspelt_icon(self, cell: Cell) -> bool:
        """Some icon is a slip away from most words, so it takes more to suspect a rare one."""
        rare = all_icons() if self._has_rare_icons or "-" in cell else ()
        return bool(near_miss(cell, [*self._icons.values(), *rare], loosely="-" in cell))

    def _fault(self, role: str, cell: Cell) -> Finding:
        hint = _REMEDIES[role]
        if role in _PICTURED and (is_picture_name(cell) or self._pictures.candidates(cell)):
            try:
                self._pictures.file(cell, cell.place)
            except KitError as problem:
                return problem.findings[0]
        elif role == "icon" and (near := resembling(cell, self._kit.settings.icons)):
            hint = f"{hint} {suggesting(near)}"
        elif role == "image":
            hint += " If the column holds words to print, give it another header."
        return error("bad-cell", f"{_unusable(role, cell)}.", cell.place, hint)

    def _usable(self, role: str, cell: Cell) -> str | None:
        """The cell as the template needs it; None if it cannot serve as that part of the card."""
        if role in _LETTERS_PER_MM:
            longest = _LETTERS_PER_MM[role] * min(self._spec.size)
            return cell if len(as_printed(cell)) <= longest and "\n" not in cell else None
        if role not in _REMEDIES:
            return cell
        if role == "back":
            return self._picture(role, cell) if is_picture_name(cell) else cell
        if role in ("image", "template", "write_in") and _NOTHING.fullmatch(cell):
            return ""
        if role == "colour":
            return colour_in(cell)
        if role == "write_in":
            lines = parse_number(cell)
            return str(lines) if lines in range(MAX_WRITE_IN_LINES + 1) else None
        if role == "template":
            return cell if cell.lower().endswith(".svg") else None
        name = cell.removeprefix(ICON).strip("{}")
        icon = self._icons.get(fold(name))
        if icon and (role == "icon" or not self._pictures.candidates(cell)):
            return ICON + icon
        # Under `image`, a bare word among thousands is more likely a picture that is missing.
        may_be_any = (role == "icon" or name != cell) and not self._pictures.candidates(cell)
        if may_be_any and icon_name(name) in all_icons():
            self._has_rare_icons = True
            return ICON + icon_name(name)
        return self._picture(role, cell)

    def _picture(self, role: str, cell: Cell) -> str | None:
        if is_address(cell) or cell.startswith("data:image/"):
            return cell
        if not self._pictures.candidates(cell):
            return None
        self._with_pictures.add(role)
        if not is_picture_name(cell):
            self._with_short_names.add(role)
        try:
            return Cell(self._pictures.file(cell, cell.place), cell.place)
        except KitError:
            return None
