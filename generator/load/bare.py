"""Makes a kit of one file that comes with no `kit.toml`."""

from dataclasses import replace
from pathlib import Path

from generator.diagnostics import Finding, Place, warning
from generator.load.files import folder_and_name, kit_path
from generator.load.tables import read_table
from generator.model.board import Board
from generator.model.cards import Cards
from generator.model.headers import is_usual_header
from generator.model.kit import Kit, KitSettings, TableSource
from generator.model.names import sentence, slug
from generator.model.neighbours import is_neighbour_list
from generator.model.settings import Origin
from generator.model.sheets import Sheet
from generator.model.table import Row, Table

MARKDOWN_SUFFIXES = (".md", ".markdown")
_UNNAMED = "column A"


def read_bare_file(
    path: Path, sheet: str | None = None, title_column: str = "", count_column: str = ""
) -> Kit:
    """Markdown becomes a sheet, a neighbour list a board, and any other table a deck.

    Raises `KitError` if the file cannot be read.
    """
    name, key = path.stem, slug(path.stem)
    root, file = folder_and_name(path)
    origin = Origin(file, ("components", key))
    words = " ".join(name.replace("_", " ").replace("-", " ").split())
    title = sentence(words)
    findings: list[Finding] = []
    tables = {}
    component: Cards | Board | Sheet
    if path.suffix.lower() in MARKDOWN_SUFFIXES:
        kit_path(root, file, Place(file))
        component = Sheet(origin=origin, file=file, jinja=False)
    else:
        tables[file] = read_table(root, file, Place(file), findings, sheet)
        if is_neighbour_list(tables[file]):
            component = Board(origin=origin, table=file)
        else:
            if not (title_column or count_column):
                tables[file] = _with_first_entry(tables[file], findings)
            component = Cards(
                origin=origin, table=file, title_column=title_column, count_column=count_column
            )
    settings = KitSettings(
        origin=Origin(file),
        title=title,
        cover=False,
        tables={name: TableSource(file=name, sheet=sheet) for name in tables},
        components={key: component},
    )
    return Kit(name, root, settings, tables, tuple(findings))


def reread_bare_file(kit: Kit, root: Path) -> Kit:
    """The bare file of `kit` as the folder `root` has it, read with the same options."""
    file = kit.settings.origin.file
    source, decks = kit.settings.tables.get(file), kit.components(Cards)
    sheet = source.sheet if source else None
    columns = (decks[0].title_column, decks[0].count_column) if decks else ()
    other = read_bare_file(kit_path(root, file, Place(file)), sheet, *columns)
    tables = dict(zip(kit.tables, other.tables.values(), strict=True))
    return replace(kit, root=root, tables=tables, findings=other.findings)


def _with_first_entry(table: Table, findings: list[Finding]) -> Table:
    """A list of words seldom has a header, and a spare card does less harm than a lost one."""
    first, *others = table.columns
    if others or is_usual_header(first):
        return table
    message = f'The list seems to have no header, so "{first[:60]}" is printed as a card too.'
    hint = 'Put "name" in a row above the first card, in place of any other heading.'
    findings.append(warning("no-header", message, table.place, hint))
    entries = [(table.header_row, first), *((row.number, row.get(first)) for row in table.rows)]
    rows = tuple(Row(table.file, number, {_UNNAMED: cell}) for number, cell in entries)
    return Table(table.file, (_UNNAMED,), rows, table.header_row)
