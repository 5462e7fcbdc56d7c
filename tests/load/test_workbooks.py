import datetime
import zipfile

import openpyxl
import pytest

from generator.diagnostics import KitError, Place
from generator.load.tables import read_table
from generator.load.tables.grid import Reading
from generator.model.kit import TableSource

NAMESPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text", "style")
)


def read(path, sheet=None):
    findings = []
    reading = Reading(TableSource(file=path.name, sheet=sheet))
    table = read_table(path.parent, reading, Place(path.name), findings)
    findings += table.faults
    rows = {row.number: list(row.cells.values()) for row in table.rows}
    return rows, sorted((f.code, f.place.line, f.place.column) for f in findings)


def refused(path, sheet=None):
    with pytest.raises(KitError) as raised:
        read(path, sheet)
    return raised.value.findings[0]


def xlsx(folder, rows, change=lambda sheet: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(folder / "t.xlsx")
    return folder / "t.xlsx"


def ods(folder, *rows, before=""):
    """Rows are written as `<c …>` for a cell and `<p>` for a paragraph."""
    body = "".join(row if row.startswith("<r") else f"<r>{row}</r>" for row in rows)
    for short, tag in {"r": "table:table-row", "c": "table:table-cell", "p": "text:p"}.items():
        for form in ("<{}>", "<{} ", "</{}>", "<{}/>"):
            body = body.replace(form.format(short), form.format(tag))
    content = (
        f"{before}<office:document-content {NAMESPACES}><office:body><office:spreadsheet>"
        f'<table:table table:name="Deck">{body}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    with zipfile.ZipFile(folder / "t.ods", "w") as archive:
        archive.writestr("content.xml", content)
    return folder / "t.ods"


HEADER = "<c><p>name</p></c><c><p>value</p></c>"


def test_xlsx_values_read_as_the_sheet_shows_them(tmp_path):
    def format_cells(sheet):
        sheet["B7"].number_format, sheet["B8"].number_format = "0%", "000"

    values = [3.0, "007", 0.1 + 0.2, 0.25, 7, True, datetime.date(2024, 1, 2), "one\ntwo"]
    rows = [["My deck"], [], ["name", "value"], *(["A", value] for value in values)]
    read_rows, findings = read(xlsx(tmp_path, rows, format_cells))
    shown = ["3", "007", "0.3", "25%", "007", "TRUE", "2024-01-02", "one\ntwo"]
    assert read_rows == {number: ["A", text] for number, text in enumerate(shown, start=4)}
    assert findings == [("date-cell", 10, "value"), ("title-rows", 1, "")]


def test_xlsx_errors_and_formulas_without_a_value_are_reported(tmp_path):
    def newer_error(sheet):
        sheet["B4"].data_type = "e"

    rows = [["name", "cost"], ["A", "=1+1"], ["B", "#DIV/0!"], ["C", "#SPILL!"]]
    assert read(xlsx(tmp_path, rows, newer_error)) == (
        {2: ["A", ""], 3: ["B", "#DIV/0!"], 4: ["C", "#SPILL!"]},
        [
            ("error-cell", 3, "cost"),
            ("error-cell", 4, "cost"),
            ("formula-without-value", 2, "cost"),
        ],
    )


def test_merged_cells_and_hidden_rows(tmp_path):
    def change(sheet):
        sheet.merge_cells("B2:B3")
        sheet.row_dimensions[4].hidden = True

    assert read(xlsx(tmp_path, [["name", "type"], ["A", "Unit"], ["B"], ["C"]], change)) == (
        {2: ["A", "Unit"], 3: ["B", "Unit"], 4: ["C", ""]},
        [("hidden-rows", 4, ""), ("merged-cells", 2, "type")],
    )


def test_of_several_sheets_with_tables_one_must_be_named(tmp_path):
    def add_sheets(first):
        first.parent.create_sheet("Read me")["A1"] = "Made on a rainy day."
        for name in ("Deck", "Tokens"):
            sheet = first.parent.create_sheet(name)
            sheet["A1"], sheet["A2"] = "name", name
        first.sheet_state = "hidden"

    path = xlsx(tmp_path, [["name"], ["Hidden"]], add_sheets)
    assert read(path)[1] == [("several-tables", None, ""), ("sheet-taken", None, "")]
    assert read(path, "tokens") == ({2: ["Tokens"]}, [])
    assert read(path, "Sheet") == ({2: ["Hidden"]}, [])
    slip = refused(path, "Tokns")
    assert (slip.code, slip.hint) == ("unknown-sheet", 'Did you mean "Tokens"?')


def test_a_cell_in_the_far_corner_is_refused(tmp_path):
    path = xlsx(tmp_path, [["name"]], lambda sheet: sheet.cell(1_048_576, 16_384, "x"))
    assert refused(path).code == "table-too-large"


def test_ods_cells_read_as_the_sheet_shows_them(tmp_path):
    path = ods(
        tmp_path,
        HEADER + '<c table:number-columns-repeated="16000"/>',
        '<c><p>a<text:s text:c="2"/><text:span>b</text:span></p><p>c</p></c>'
        '<c office:value-type="percentage" office:value="0.25"><p>25%</p></c>',
        '<r table:number-rows-repeated="2"><c/></r>',
        '<c table:number-columns-repeated="2" office:value-type="float" office:value="3.0"/>',
        "<c><office:annotation><p>remark</p></office:annotation><p>B</p></c>"
        '<c office:value-type="float" office:value="1200"><p>1.200</p></c>',
        '<c><p>C</p></c><c table:formula="of:=1+1"/>',
        '<c table:number-rows-spanned="2"><p>D</p></c>'
        '<c table:formula="of:=1/0"><p>#DIV/0!</p></c>',
        '<table:covered-table-cell/><c office:value-type="boolean" office:boolean-value="true"/>',
        '<r table:number-rows-repeated="1048000"><c table:number-columns-repeated="1024"/></r>',
    )
    rows, findings = read(path)
    assert rows == {
        2: ["a  b\nc", "25%"],
        5: ["3", "3"],
        6: ["B", "1.200"],
        7: ["C", ""],
        8: ["D", "#DIV/0!"],
        9: ["D", "TRUE"],
    }
    assert findings == [
        ("error-cell", 8, "value"),
        ("formula-without-value", 7, "value"),
        ("merged-cells", 8, "name"),
    ]


def test_ods_repeats_are_limited(tmp_path):
    path = ods(tmp_path, HEADER, '<r table:number-rows-repeated="999999999"><c><p>x</p></c></r>')
    assert refused(path).code == "table-too-large"


def test_xml_entities_are_refused(tmp_path):
    path = ods(tmp_path, HEADER, "<c><p>&a;</p></c>", before='<!DOCTYPE d [<!ENTITY a "b">]>')
    assert refused(path).code == "not-a-table"


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (datetime.time(3, 1), "h:mm", "3:01"),
        (datetime.time(3, 1), "hh:mm:ss", "03:01:00"),
        (datetime.time(0, 1, 30), "mm:ss", "01:30"),
        (datetime.time(2, 1, 30), "mm:ss", "01:30"),
        (datetime.time(0, 5), "h:mm AM/PM", "12:05 AM"),
        (datetime.time(13, 5), "[$-409]h:mm\\ AM/PM;@", "1:05 PM"),
        (datetime.timedelta(hours=25, minutes=1), "[h]:mm", "25:01"),
    ],
)
def test_an_xlsx_time_reads_as_shown_and_is_pointed_out(tmp_path, value, number_format, shown):
    def format_cell(sheet):
        sheet["B2"].number_format = number_format

    path = xlsx(tmp_path, [["name", "value"], ["A", value]], format_cell)
    assert read(path) == ({2: ["A", shown]}, [("date-cell", 2, "value")])


def test_ods_times_and_exponents_read_as_shown(tmp_path):
    path = ods(
        tmp_path,
        HEADER,
        '<c><p>A</p></c><c office:value-type="time" office:time-value="PT03H01M"><p>3:01</p></c>',
        '<c><p>2E+00</p></c><c office:value-type="float" office:value="2"><p>2,00E+00</p></c>',
    )
    assert read(path) == ({2: ["A", "3:01"], 3: ["2E+00", "2,00E+00"]}, [("date-cell", 2, "value")])
