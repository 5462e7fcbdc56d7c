"""Cells as a sheet shows them. The expected texts are those of LibreOffice's CSV export."""

import io
import zipfile

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.drawing.image import Image as SheetImage
from openpyxl.styles import Font
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from PIL import Image

from generator.diagnostics import KitError
from generator.load.tables import archive
from generator.load.tables.archive import ArchiveParts
from generator.load.tables.ods import ods_sheets
from generator.load.tables.xlsx import xlsx_sheets
from generator.model.table import parse_number

ODF = {name: name for name in ("office", "table", "text", "style")}
ODF |= {"draw": "drawing", "svg": "svg-compatible", "number": "datastyle"}
MONEY = '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)'


def xlsx(rows, change=lambda sheet: None, more="", strings=""):
    """`more` is XML for further rows."""
    book, saved, packed = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    book.calculation.fullCalcOnLoad = False
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(saved)
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(packed, "w") as target:
        parts = {name: source.read(name) for name in source.namelist()}
        if strings:
            parts["xl/sharedStrings.xml"] = f"<sst>{strings}</sst>".encode()
        for name, part in parts.items():
            target.writestr(name, part.replace(b"</sheetData>", more.encode() + b"</sheetData>"))
    return xlsx_sheets(ArchiveParts(packed.getvalue(), "t.xlsx"), "t.xlsx")[0].read()


def ods(body, styles=""):
    """`<r>` is a row, `<c>` a cell and `<p>` a paragraph."""
    for short, tag in {"r": "table:table-row", "c": "table:table-cell", "p": "text:p"}.items():
        for form in ("<{}>", "<{} ", "</{}>", "<{}/>"):
            body = body.replace(form.format(short), form.format(tag))
    names = (f'xmlns:{k}="urn:oasis:names:tc:opendocument:xmlns:{v}:1.0"' for k, v in ODF.items())
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as target:
        target.writestr(
            "content.xml",
            f"<office:document-content {' '.join(names)}>"
            f"<office:automatic-styles>{styles}</office:automatic-styles>"
            f"<office:body><office:spreadsheet><table:table>{body}</table:table>"
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return ods_sheets(ArchiveParts(packed.getvalue(), "t.ods"), "t.ods")[0].read()


def shown(value, code):
    cells = xlsx([["A", value, "C"]], lambda sheet: setattr(sheet["B1"], "number_format", code))
    return cells.texts.get((1, 1), "")


def struck(text):
    return TextBlock(InlineFont(strike=True), text)


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        (123456789012, "General", "123456789012"),
        (0.00001, "General", "0.00001"),
        (5, 'General" VP"', "5 VP"),
        (-3, "+General;-General;General", "-3"),
        (2.5, "0", "3"),
        (0.995, "0.00", "1.00"),
        (0.5, "#.00", ".50"),
        (5, "0.##", "5"),
        (-0.004, "0.00", "0.00"),
        (5, "00-000", "00-005"),
        (5, "0\\x", "5x"),
        (5, '"a;b"0', "a;b5"),
        (5, "[$-409]0", "5"),
        (0.5, "0%", "50%"),
        (5, '0 "%"', "5 %"),
        (1200, "#,##0", "1,200"),
        (1234567.891, '#,##0,"k"', "1,235k"),
        (1234567.891, '0.0,,"M"', "1.2M"),
        (-3, "[$£-809]#,##0.00", "-£3.00"),
        (-3, MONEY, "$(3.00)"),
        (0, MONEY, "$-"),
        (5, "+0;-0;0", "+5"),
        (0, '0;-0;"free"', "free"),
        (0, "0;-0;;@", ""),
        (0, "#", ""),
        (5, ";;;", ""),
        (1, '[=1]0" coin";0" coins"', "1 coin"),
        (5, '[=1]0" coin";0" coins"', "5 coins"),
        (-3, '[=0]"free";[<0]"gain "0;0', "gain 3"),
        (5, '[<=3]"low"', "5"),
        (2.5, "# ?/?", "2 1/2"),
        (5, "# ?/?", "5"),
        (2.5, "?/?", "5/2"),
        (0.5, "# ?/8", "4/8"),
        (1200, "0.00E+00", "1.20E+03"),
        (0.5, "##0.0E+0", "500.0E-3"),
        (5, '@" pts"', "5"),
    ],
)
def test_a_number_is_shown_by_its_format_and_stays_its_number(value, code, text):
    cell = shown(value, code)
    assert (cell, parse_number(cell)) == (text, value)


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        ("II", '"Age "@', "Age II"),
        ("II", '0;0;0;"t:"@', "t:II"),
        ("II", ";;;", ""),
        ("II", "0.00", "II"),
        (46024, "d-mmm", "2-Jan"),
        (46024, "mm-dd-yy", "1/2/2026"),
        (46024, "dd.mm.yyyy", "02.01.2026"),
        (46024, "dddd, mmmm d, yyyy", "Friday, January 2, 2026"),
        (46100.54321, "[$-407]d. mmmm yyyy", "19. März 2026"),
        (46024, "[$-419]d mmmm yyyy", "2 января 2026"),
        (46100.54321, "m/d/yyyy h:mm", "3/19/2026 13:02"),
        (46100.54321, "h:mm AM/PM", "1:02 PM"),
        (46100.54321, "mm:ss.0", "02:13.3"),
        (1.04236111, "[h]:mm:ss", "25:01:00"),
    ],
)
def test_texts_dates_and_times_are_shown_by_their_format(value, code, text):
    assert shown(value, code) == text


def test_a_minus_that_only_a_colour_shows_is_written():
    assert shown(-2, "0;[Red]0") == "-2"
    styles = (
        '<number:number-style style:name="P"><number:number/></number:number-style>'
        '<number:number-style style:name="N"><style:text-properties/><number:number/>'
        '<style:map style:apply-style-name="P"/></number:number-style>'
        '<style:style style:name="red" style:family="table-cell" style:data-style-name="N"/>'
    )
    cells = ods('<r><c table:style-name="red" office:value="-2"><p>2</p></c></r>', styles)
    assert cells.texts == {(1, 0): "-2"}


def test_days_may_count_from_1904():
    def change(sheet):
        sheet.parent.epoch, sheet["A1"].number_format = CALENDAR_MAC_1904, "yyyy-mm-dd"

    assert xlsx([[366]], change).texts == {(1, 0): "1905-01-01"}


def test_ods_numbers_keep_their_values():
    cells = ods(
        '<r><c office:value="1200"><p>1,200</p></c><c office:value="0"><p>free</p></c>'
        '<c office:value-type="float" office:value="0"><p/></c><c><p>x</p></c></r>'
    )
    numbers = [(text, parse_number(text)) for _, text in sorted(cells.texts.items())]
    assert numbers == [("1,200", 1200), ("free", 0), ("", 0), ("x", None)]


@pytest.mark.parametrize(
    ("runs", "left"),
    [
        (("Deal ", struck("3"), "2 damage."), "Deal 2 damage."),
        (("Deal ", struck("3"), " 2 damage."), "Deal 2 damage."),
        (("Draw ", struck("twice"), ", then pass."), "Draw, then pass."),
        ((struck("Old"), " New ", struck("end")), "New"),
        (("One.\n", struck("Two."), "\nThree."), "One.\nThree."),
    ],
)
def test_struck_words_are_left_out(runs, left):
    cells = xlsx([[CellRichText(*runs)]])
    assert (cells.texts, cells.struck) == ({(1, 0): left}, {(1, 0): "".join(map(str, runs))})


def test_a_cell_that_is_struck_by_its_style_is_left_out():
    def change(sheet):
        sheet["B1"].font = sheet["C1"].font = Font(strike=True)

    cells = xlsx([["A", "gone", 5]], change)
    assert (cells.texts, cells.struck) == ({(1, 0): "A"}, {(1, 1): "gone", (1, 2): "5"})


def test_struck_text_in_ods():
    styles = (
        '<style:style style:name="T" style:family="text">'
        '<style:text-properties style:text-line-through-type="single"/></style:style>'
        '<style:style style:name="Old" style:family="table-cell">'
        '<style:text-properties style:text-line-through-style="solid"/></style:style>'
        '<style:style style:name="C" style:family="table-cell" style:parent-style-name="Old"/>'
    )
    cells = ods(
        '<table:table-column/><table:table-column table:default-cell-style-name="C"/>'
        '<r><c><p>Deal <text:span text:style-name="T">3</text:span> 2.</p></c><c><p>x</p></c></r>',
        styles,
    )
    assert cells.texts == {(1, 0): "Deal 2."}
    assert cells.struck == {(1, 0): "Deal 3 2.", (1, 1): "x"}


@pytest.mark.parametrize(
    "cell",
    [
        '<c r="A{0}" s="1"/>',
        '<c s="1"/>',
        '<c r="A{0}" t="s"><v>0</v></c>',
        '<c r="A{0}" t="inlineStr"><is><t xml:space="preserve"> </t></is></c>',
        '<c r="A{0}" t="str"><f>IF(Z{0}="","",1)</f><v></v></c>',
        '<c r="A{0}" t="str"><f t="shared" si="0"/><v/></c>',
        '<c r="A{0}" s="1"><f>Z{0}*2</f><v>0</v></c>',
        '<c r="XFD{0}" s="1"/>',
    ],
)
def test_blank_cells_count_towards_no_limit(cell, monkeypatch):
    monkeypatch.setattr(archive, "MAX_CONTENT_BYTES", 50_000)
    rows = (f'<row r="{n}">{cell.format(n)}</row>' for n in range(1_040_000, 1_048_577))
    hide_zero = lambda sheet: setattr(sheet["A1"], "number_format", "#")  # noqa: E731
    cells = xlsx([[7]], hide_zero, "".join(rows), strings="<si><t/></si>")
    assert (cells.texts, cells.width, cells.uncalculated) == ({(1, 0): "7"}, 1, {})


@pytest.mark.parametrize("chunk", [7, 61, 4_000_000])
def test_blank_cells_keep_the_places_of_the_others(chunk, monkeypatch):
    monkeypatch.setattr(archive, "_CHUNK_BYTES", chunk)
    more = '<row><c s="0"/></row><row/><row><c/><c></c><c><v>3</v></c><c/></row>'
    assert xlsx([[1]], more=more).texts == {(1, 0): "1", (4, 2): "3"}
    blank = '<r><c table:formula="of:=A1"><p/></c></r><r table:number-rows-repeated="5"><c/></r>'
    assert ods(f"{blank * 3}<r><c/><c><p>x</p></c></r>{blank}").texts == {(19, 1): "x"}


def test_too_much_content_is_refused(monkeypatch):
    monkeypatch.setattr(archive, "MAX_CONTENT_BYTES", 20_000)
    with pytest.raises(KitError, match="Unpacked"):
        xlsx([["word"] * 20] * 100)


def test_hidden_columns_and_merged_cells():
    def change(sheet):
        sheet.column_dimensions["B"].hidden = True
        sheet.column_dimensions.group("D", "XFD", hidden=True)
        sheet.merge_cells("A2:C3")

    cells = xlsx([[*"abcde"], ["Label"]], change, '<row r="3"><c r="B3"><v>9</v></c></row>')
    assert cells.hidden_columns == {1, 3, 4}
    assert (cells.merged_across, cells.merged_down) == ([((2, 0), 2)], [((2, 0), 3)])
    assert (3, 1) not in cells.texts
    cells = ods(
        '<table:table-column/><table:table-column table:visibility="collapse"/>'
        '<table:table-column-group table:display="false"><table:table-column/>'
        '</table:table-column-group><table:table-column table:style-name="thin"/>'
        '<r><c table:number-columns-repeated="5"><p>a</p></c></r>'
        '<r><c table:number-columns-spanned="3"><p>Label</p></c></r>',
        '<style:style style:name="thin" style:family="table-column">'
        '<style:table-column-properties style:column-width="0cm"/></style:style>',
    )
    assert (cells.hidden_columns, cells.merged_across) == ({1, 2, 3}, [((2, 0), 2)])


def test_pictures_in_and_over_cells_are_found():
    png = io.BytesIO()
    Image.new("RGB", (4, 4)).save(png, "PNG")
    more = (
        '<row r="3"><c r="B3" t="e" vm="1"><v>#VALUE!</v></c></row>'
        '<row r="4"><c r="B4" t="str"><f>IMAGE("a.png")</f><v></v></c></row>'
        '<row r="5"><c r="B5" t="e"><f>_xlfn.IMAGE(A5)</f><v>#NAME?</v></c></row>'
    )
    cells = xlsx([["name", "art"]], lambda sheet: sheet.add_image(SheetImage(png), "B2"), more)
    assert (cells.pictures, cells.errors) == ([(2, 1), (3, 1), (4, 1), (5, 1)], [])
    frame = '<draw:frame svg:x="5cm" svg:y="1cm"><draw:image/></draw:frame>'
    cells = ods(f"<table:shapes>{frame}</table:shapes><r><c><p>A</p></c><c>{frame}</c></r>")
    assert cells.pictures == [(1, 1), (3, 2)]


def test_errors_as_text_and_shared_formulas_without_values():
    more = (
        '<row r="2"><c r="A2" t="str"><v>#REF!</v></c><c r="B2" t="str"><v>#1!</v></c>'
        '<c r="C2"><f t="shared" si="0" ref="C2:D2">1+1</f></c>'
        '<c r="D2"><f t="shared" si="0"/></c></row>'
    )
    cells = xlsx([["name"]], more=more)
    assert (cells.errors, cells.uncalculated) == ([(2, 0)], {(2, 2): "=1+1", (2, 3): "=1+1"})


def test_a_zero_that_only_stands_in_for_a_result_is_no_value():
    more = '<row r="2"><c r="A2"><f>2+2</f><v>0</v></c></row>'
    uncalculated = lambda sheet: setattr(sheet.parent.calculation, "fullCalcOnLoad", True)  # noqa: E731
    assert xlsx([["count"]], uncalculated, more).uncalculated == {(2, 0): "=2+2"}
    assert xlsx([["count"]], more=more).texts[2, 0] == "0"


def test_raised_and_lowered_figures_do_not_join_the_number_beside_them():
    def at(position, text):
        return TextBlock(InlineFont(vertAlign=position), text)

    rich = CellRichText("10", at("superscript", "2"), " H", at("subscript", "2"), "O 1")
    rich.append(at("superscript", "st"))
    styles = "".join(
        f'<style:style style:name="{name}" style:family="text">'
        f'<style:text-properties style:text-position="{position}"/></style:style>'
        for name, position in {"up": "super 58%", "down": "-33% 58%", "on": "0% 100%"}.items()
    )
    span = '<text:span text:style-name="{}">{}</text:span>'.format
    words = f"10{span('up', 2)} H{span('down', 2)}O {span('on', 1)}{span('up', 'st')}"
    assert xlsx([[rich]]).texts == {(1, 0): "10² H₂O 1st"}
    assert ods(f"<r><c><p>{words}</p></c></r>", styles).texts == {(1, 0): "10² H₂O 1st"}
