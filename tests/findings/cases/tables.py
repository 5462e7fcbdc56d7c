"""Reading tables."""

import io
from datetime import date

from openpyxl import Workbook
from openpyxl.drawing.image import Image
from openpyxl.styles import Font

from tests.findings.case import error, note, warning
from tests.findings.inputs import OWL, deck, png

BIRDS = [["name", "cost"], ["Owl", 1], ["Jay", 2]]


def bare(content, name="t.csv", command="check"):
    """Steps that write one file and name it in a command."""
    return {name: content}, f"{command} {name}"


def book(rows=BIRDS, *, merge=None, hide=None, strike=(), picture=None, notes=None):
    """The same for the workbook t.xlsx. `notes` are the rows of a second sheet, "Read me"."""

    def content():
        workbook = Workbook()
        cells = workbook.active
        for row in rows:
            cells.append(row)
        for area in merge.split() if merge else ():
            cells.merge_cells(area)
        if hide:
            cells.row_dimensions[hide].hidden = True
        for cell in strike:
            cells[cell].font = Font(strike=True)
        if picture:
            cells.add_image(Image(io.BytesIO(png(20, 20))), picture)
        if notes:
            workbook.create_sheet("Read me").append(notes)
        saved = io.BytesIO()
        workbook.save(saved)
        return saved.getvalue()

    return bare(content, "t.xlsx")


CASES = [
    error("not-text", "t.csv:2", *bare(b"name,cost\nO\x00wl,1\nJay,2")),
    error("not-a-table", "t.xlsx", *bare(b"PK\x03\x04 cut short", "t.xlsx")),
    error("list-syntax", "t.json:2", *bare('[\n{"name": Owl}\n]', "t.json")),
    warning(
        "guessed-encoding",
        "t.csv:2",
        *bare("name,text\nСова,Возьмите две карты из колоды.".encode("cp1251")),
    ),
    error("unclear-encoding", "t.csv:3", *bare("name,cost\nOwl,1\n£3,5\n".encode("cp1252"))),
    error("empty-table", "t.csv", *bare("")),
    error("table-too-large", "t.csv:1", *bare(",".join(f"c{n}" for n in range(501)))),
    error("cell-too-long", "t.csv:2 (text)", *bare("name,text\nOwl," + "x" * 32_768)),
    error("stray-quote", "t.csv:2", *bare('name,text\nOwl,"Draw a card.\nJay,Pass.')),
    error(
        "ragged-row",
        "t.csv:3",
        *bare("name,text,cost\nOwl,Draw.,1\nJay,Draw, then pass.,2\nTit,Pass.,3"),
    ),
    warning(
        "ragged-row",
        "t.csv:3 (text)",
        *bare("name,cost,text\nOwl,1,Draw a card.\nJay,2\nTit,3,Pass."),
    ),
    note("title-rows", "t.csv:1", *bare("Birds of the wood,\n,\nname,cost\nOwl,1\nJay,2")),
    note(
        "beside-table",
        "t.csv:3 (D)",
        *bare("name,cost,,\nOwl,1,,\nJay,2,,too cheap?\nTit,3,,"),
    ),
    error(
        "second-header",
        "t.csv:4",
        *bare("name,text\nOwl,Draw.\nJay,Pass.\nTitle,Effect\nRain,Wait."),
    ),
    error("no-header", "t.csv:1", *bare("Owl,Wood\nJay,Field\nTit,Hedge")),
    warning("no-header", "t.csv:1", *bare("Wren\nOwl\nJay\nTit")),
    warning("header-as-row", "t.csv:3", *bare("name,cost\nOwl,1\nname,cost\nJay,2")),
    warning("repeated-header", "t.csv:1 (attack)", *bare("name,attack,attack\nOwl,1,2")),
    error("unnamed-column", "t.csv:2 (column B)", *bare("name,,cost\nOwl,night,1\nJay,day,2")),
    error("unknown-sheet", "t.xlsx", book()[0], "check t.xlsx --sheet Beasts"),
    error(
        "several-tables",
        "t.json",
        {
            "kit.toml": '[components.deck]\nkind = "cards"\ntable = "t.json"',
            "t.json": '{"birds": [{"name": "Owl"}], "beasts": [{"name": "Fox"}]}',
        },
    ),
    note("sheet-taken", "t.xlsx", *book(notes=["Print the first sheet on card."])),
    note("merged-cells", "t.xlsx:2 (cost)", *book(merge="B2:B3")),
    error(
        "merged-cells",
        "t.xlsx:2 (count)",
        *book(
            [["name", "count", "text"], ["Owl", 2, "Draw."], [None, None, "Pass."]],
            merge="A2:A3 B2:B3",
        ),
    ),
    error("hidden-rows", "t.xlsx:3", *book(hide=3)),
    note("struck-text", "t.xlsx:3", *book(strike=["A3", "B3"])),
    error("struck-name", "t.xlsx:3 (name)", *book(strike=["A3"])),
    error("formula-without-value", "t.xlsx:4 (cost)", *book([*BIRDS, ["Tit", "=B2*3"]])),
    error("error-cell", "t.csv:2 (cost)", *bare("name,cost\nOwl,#DIV/0!")),
    warning("error-cell", "t.csv:2 (cost)", *bare("name,cost\nOwl,#DIV/0!", command="table")),
    error("picture-in-cell", "t.xlsx:2 (cost)", *book(picture="B2")),
    note("date-cell", "t.xlsx:2 (range)", *book([["name", "range"], ["Owl", date(2026, 1, 2)]])),
    error("unclear-count", "t.csv:1 (amount)", *bare("name,amount\nOwl,2\nJay,3")),
    error("unclear-rows", "t.csv:3 (Print?)", *bare("name,Print?\nOwl,yes\nJay,no")),
    error("bad-count", "cards.csv:2 (count)", deck("name,count\nOwl,many")),
    error("too-many-copies", "t.csv:2 (count)", *bare("name,count\nOwl,10001")),
    note("label-row", "t.csv:3", *bare(f"{OWL}--- Day ---,\nJay,2")),
    note("sum-row", "t.csv:4", *bare("name,count\nOwl,1\nJay,2\nTotal,3")),
    error(
        "label-or-piece",
        "t.csv:4",
        *bare("name,cost,text\nOwl,1,Draw.\nJay,2,Pass.\nForest,,\nTit,3,Wait."),
    ),
]
