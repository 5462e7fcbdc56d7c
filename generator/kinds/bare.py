"""Makes a kit of one file, or of a folder of pictures, that comes with no `kit.toml`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from generator.diagnostics import Finding, KitError, Place, error, quoted
from generator.geometry import Size
from generator.kinds.board.keys import Board
from generator.kinds.cards.keys import Cards
from generator.kinds.counters.keys import Counters
from generator.kinds.sheet.keys import Sheet
from generator.load.files import folder_and_name, kit_path
from generator.load.grids import with_grids
from generator.load.tables import left_out_note, read_tables
from generator.load.tables.choosing import FoundTable, purposes
from generator.load.tables.grid import Reading
from generator.load.tables.map_or_deck import has_the_spaces, map_or_deck
from generator.model.edge_headers import edge_columns, end_headers
from generator.model.headers import is_usual_header, says_copies
from generator.model.kit import BareOptions, Kit, KitSettings, TableSource
from generator.model.names import UniqueSlugs, sentence, slug
from generator.model.notation import names_in
from generator.model.paper import parse_piece_size
from generator.model.settings import KeyPath, Origin
from generator.model.table import Table, column_key
from generator.model.views import expression_name

MARKDOWN_SUFFIXES = (".md", ".markdown")
FOLDER = "./"
"""The file name of a folder of pictures, which is its own root."""
_LONGEST_NAME = 40


def read_bare_file(path: Path, options: BareOptions) -> Kit:
    """Markdown becomes a sheet, a map a board, and each other table a deck.

    Raises `KitError` if the file cannot be read.
    """
    root, file = (path.resolve(), FOLDER) if path.is_dir() else folder_and_name(path)
    name = root.name if file == FOLDER else path.stem
    key = slug(name)
    title = sentence(" ".join(name.replace("_", " ").replace("-", " ").split()))
    settings = KitSettings(origin=Origin(file), title=title, cover=False)
    if path.suffix.lower() in MARKDOWN_SUFFIXES:
        kit_path(root, file, Place(file))
        sheet = Sheet(origin=Origin(file, ("components", key)), file=file, jinja=False)
        return Kit(name, root, replace(settings, components={key: sheet}))
    findings: list[Finding] = []
    reading = bare_reading(file, options)
    found = tables_of_pieces(read_tables(root, reading, Place(file), findings), options, findings)
    tables, components, keys = {}, {}, UniqueSlugs()
    maps = _maps(found, options, findings)
    places = {one.table.place: _spaces_of(one, found) for one in maps}
    found = [one for one in found if one not in places.values()]
    for number, one in enumerate(found, start=1):
        heading = "" if len(found) == 1 else _heading(one, found, f"{title} {number}")
        own_key = keys(heading) if heading else key
        table = own_key if heading else file
        tables[table] = one.table
        others = [other.table for other in found if other is not one]
        component: Board | Cards | Counters
        if one not in maps:
            component = _pieces(one.table, others, options, table)
        elif spaces := places[one.table.place]:
            tables[f"{table} (spaces)"] = spaces.table
            hide = (
                *_own(options.hide, one.table, others),
                *_own(options.hide, spaces.table, others),
            )
            component = Board(table=f"{table} (spaces)", links=table, hide=(*dict.fromkeys(hide),))
        else:
            component = Board(table=table, hide=_own(options.hide, one.table, others))
        stated: dict[KeyPath, int] = {("components", own_key, "size"): 0} if options.size else {}
        origin = Origin(file, ("components", own_key), stated)
        components[own_key] = replace(component, origin=origin, title=heading)
    settings = replace(
        settings, tables=dict.fromkeys(tables, reading.source), components=components
    )
    return with_grids(Kit(name, root, settings, tables, tuple(findings), options))


def reread_bare_file(kit: Kit, root: Path) -> Kit:
    """The bare file of `kit` as the folder `root` has it, read with the same options."""
    file = kit.settings.origin.file
    path = root if file == FOLDER else kit_path(root, file, Place(file))
    other = read_bare_file(path, kit.bare_options)
    is_alike = len(other.tables) == len(kit.tables)
    if is_alike and len(other.settings.components) == len(kit.settings.components) == 1:
        # The name that was typed, and that the ids come from, may be that of a link.
        tables = dict(zip(kit.tables, other.tables.values(), strict=True))
        return replace(kit, root=root, tables=tables, findings=other.findings)
    return replace(other, settings=replace(other.settings, title=kit.settings.title))


def bare_reading(file: str, options: BareOptions) -> Reading:
    source = TableSource(
        file=file,
        sheet=options.sheet,
        header_row=options.header_row,
        label_rows=options.label_rows,
        hidden_rows=options.hidden_rows,
    )
    named = (options.title_column, options.count_column, *options.hide, *options.show)
    return Reading(source, known_columns=frozenset(map(column_key, filter(None, named))) - {"none"})


def tables_of_pieces(
    found: Sequence[FoundTable], options: BareOptions, findings: list[Finding]
) -> list[FoundTable]:
    """Naming the sheets, or the kind, settles that the unclear ones hold pieces too."""
    file = str(found[0].table.file)
    uses = purposes(found)
    if options.sheet:
        sheets = [one.table.file for one in found]
        uses = [
            "pieces" if sheets.count(s) == 1 else use for s, use in zip(sheets, uses, strict=True)
        ]
    by_use = {
        use: [one for one, its in zip(found, uses, strict=True) if its == use] for use in uses
    }
    if (unclear := by_use.get("unclear")) and not options.kind:
        names = ", ".join(one.called for one in unclear)
        message = f"This may hold pieces, or only your notes and workings: {names}."
        sheets = list(dict.fromkeys(one.table.place.sheet for one in by_use["pieces"]))
        is_apart = all(one.table.place.sheet not in sheets for one in unclear)
        leave = f'use --sheet "{",".join(sheets)}"' if is_apart else "move it to another file"
        hint = f"To print it too, use --as cards. To leave it out, {leave}."
        findings.append(error("several-tables", message, unclear[0].table.place, hint))
    hint = "To print one, name every sheet that is to print with --sheet."
    findings += left_out_note(file, by_use.get("workings", []), hint)
    taken = [one for one, use in zip(found, uses, strict=True) if use != "workings"]
    findings += dict.fromkeys(finding for one in taken for finding in one.findings)
    return taken


def _heading(one: FoundTable, found: Sequence[FoundTable], numbered: str) -> str:
    """Its title or sheet, or else a first header that is its own, such as "event"."""
    if name := one.name.strip(" #-=*:[]"):
        return name[:_LONGEST_NAME]
    first = one.table.columns[0]
    is_shared = any(other.table.column(first) for other in found if other is not one)
    is_shared |= end_headers(one.table.columns) is not None
    return numbered if is_shared or is_usual_header(first) else sentence(first)[:_LONGEST_NAME]


def _maps(
    found: Sequence[FoundTable], options: BareOptions, findings: list[Finding]
) -> list[FoundTable]:
    """Among several tables, `--as` is only for those that do not show what they are."""
    verdicts = [map_or_deck(one.table, one.name) for one in found]
    is_chosen = options.kind == "board"
    if options.kind and len(found) == 1:
        return list(found) if is_chosen else []
    maps = [one for one, verdict in zip(found, verdicts, strict=True) if verdict == "map"]
    unclear = [one for one, verdict in zip(found, verdicts, strict=True) if verdict == "unclear"]
    if maps:
        return maps  # Beside a map, another table with two ends holds its tickets.
    for one in () if options.kind else unclear:
        headers = quoted(edge_columns(one.table)[:2])
        message = f"The columns {headers} may list the links of a map, or be printed on cards."
        hint = "For a map, use --as board. For a card from each row, use --as cards."
        findings.append(error("map-or-deck", message, one.table.place, hint))
    return (unclear or list(found)) if is_chosen else []


def _spaces_of(links: FoundTable, found: Sequence[FoundTable]) -> FoundTable | None:
    others = (one for one in found if one is not links)
    return next((one for one in others if has_the_spaces(one.table, links.table)), None)


def _own(columns: Sequence[str], table: Table, others: Sequence[Table]) -> tuple[str, ...]:
    """An option that names a column of another table is not for this one."""
    return tuple(c for c in columns if table.column(c) or not any(o.column(c) for o in others))


def _pieces(
    table: Table, others: Sequence[Table], options: BareOptions, name: str
) -> Cards | Counters:
    hide, show = _own(options.hide, table, others), _own(options.show, table, others)
    title, count = (
        "".join(_own([column], table, others))
        for column in (options.title_column, options.count_column)
    )
    # Among several tables, an option that settles a doubt leaves the plain ones as they are.
    if others and count == "none" and any(map(says_copies, table.columns)):
        count = ""
    is_for_another = not _tests(options.where, table) and any(
        _tests(options.where, o) for o in others
    )
    where = "" if is_for_another else options.where
    made = Counters if options.kind == "counters" else Cards
    component = made(
        table=name, title_column=title, count_column=count, where=where, hide=hide, show=show
    )
    if isinstance(component, Cards) and options.look:
        component = replace(component, look=options.look)
    return replace(component, size=_size(options) or component.size, faces=options.faces)


def _size(options: BareOptions) -> Size | None:
    try:
        return parse_piece_size(options.size) if options.size else None
    except ValueError as remedy:
        message = f'"{options.size}" is not a size.'
        raise KitError(error("bad-value", message, Place("--size"), str(remedy))) from None


def _tests(where: str, table: Table) -> bool:
    """Whether the expression names one of its columns."""
    return any(expression_name(column) in names_in(where) for column in table.columns)
