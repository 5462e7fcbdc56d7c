import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generator.diagnostics import KitError, Place
from generator.load.tables import read_table
from generator.load.tables.grid import Reading
from generator.load.tables.limits import MAX_COLUMNS, MAX_ROWS
from generator.model.kit import TableSource

GRID = [
    ["name", "cost", "text"],
    ["Café", "1,5", "Draw; then discard; then pass."],
    ["007", "3", 'Say "£5", twice.\nThen stop.'],
    ["11A-1", "", "=SUM(A1)"],
]
ROWS = [dict(zip(GRID[0], cells, strict=True)) for cells in GRID[1:]]


def written(grid, separator=",", line_end="\n", quoting=csv.QUOTE_MINIMAL):
    lines = []
    for cells in grid:
        out = io.StringIO()
        csv.writer(out, delimiter=separator, quoting=quoting).writerow(cells)
        lines.append(out.getvalue().removesuffix("\r\n") + line_end)
    return "".join(lines)


def read(folder, content, name="t.csv", sheet=None):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    findings = []
    return read_table(
        folder, Reading(TableSource(file=name, sheet=sheet)), Place(name), findings
    ), findings


def cells(table):
    return [{column: row.get(column) for column in table.columns} for row in table.rows]


def located(findings):
    return [(f.code, f.place.line, f.place.column) for f in findings]


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_every_way_of_saving_reads_alike(tmp_path, separator, line_end, encoding):
    table, findings = read(
        tmp_path, written(GRID, separator).replace("\n", line_end).encode(encoding)
    )
    assert (cells(table), findings) == (ROWS, [])
    assert [row.number for row in table.rows] == [2, 3, 4]


def test_a_guessed_encoding_is_reported(tmp_path):
    table, findings = read(tmp_path, written(GRID).encode("cp1252"))
    assert cells(table) == ROWS
    assert located(findings) == [("guessed-encoding", 2, "")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("name,neighbours\nA,B;C;D\nB,A;C;D\n", [["A", "B;C;D"], ["B", "A;C;D"]]),
        ("was;wert\nA;1,5\nB;2,5\n", [["A", "1,5"], ["B", "2,5"]]),
        ("place,links\nA,B;C;D\nB,A;C;D\n", [["A", "B;C;D"], ["B", "A;C;D"]]),
        ("text\nHello, you\nWell, well\n", [["Hello, you"], ["Well, well"]]),
        ("Prompt\nOne; two\nThree\nFour\n", [["One; two"], ["Three"], ["Four"]]),
        ('name, text\nA, "b, c" \n', [["A", "b, c"]]),
        ("sep=;\na,b;c\n1,2;3\n", [["1,2", "3"]]),
        (" Name , Cost ,,\nA,1,,\n,,,\n", [["A", "1"]]),
        ("name,text,image\nA,one\\ntwo,art\\nun.png\n", [["A", "one\ntwo", "art\\nun.png"]]),
        ('name,text\nRuler,5" long\n', [["Ruler", '5" long']]),
        (
            'name,text\nA,"Draw, then\ndiscard, then pass"\n',
            [["A", "Draw, then\ndiscard, then pass"]],
        ),
        ("name,text\nA,yes\\no or C:\\new\\notes\n", [["A", "yes\\no or C:\\new\\notes"]]),
        (
            "name,text\nA,Draw\\nor pass\nB,Day\\nEvening\n",
            [["A", "Draw\nor pass"], ["B", "Day\nEvening"]],
        ),
        ("name,text\nA,day\\night\n", [["A", "day\\night"]]),
        ("name,text\nCafe\u0301,b\n", [["Café", "b"]]),
        ('name,lore\nA,"Halt, you!" he said\n', [["A", '"Halt, you!" he said']]),
        ("name,text\nName,Text\n", [["Name", "Text"]]),
    ],
)
def test_plain_cases_need_no_finding(tmp_path, text, expected):
    table, findings = read(tmp_path, text)
    assert ([list(row.values()) for row in cells(table)], findings) == (expected, [])


@pytest.mark.parametrize(
    "above", ["My deck\n\n", "My deck,,\n,,\n", "Deck, second try\nVersion,3\n", "a,b,c\n\n"]
)
def test_title_rows_are_left_out_with_a_note_and_rows_keep_their_numbers(tmp_path, above):
    table, findings = read(tmp_path, above + written([*GRID[:3], [], GRID[3]]))
    assert cells(table) == ROWS
    assert (table.header_row, [row.number for row in table.rows]) == (3, [4, 5, 7])
    assert located(findings) == [("title-rows", 1, "")]


def test_repeated_headers_lose_no_column(tmp_path):
    table, findings = read(tmp_path, "name,Hit,hit,hit (2)\nA,1,2,3\n")
    assert cells(table) == [{"name": "A", "Hit": "1", "hit (3)": "2", "hit (2)": "3"}]
    assert located(findings) == [("repeated-header", 1, "hit")]


def test_ragged_rows_lose_no_cell(tmp_path):
    table, findings = read(tmp_path, "name,cost,text\nA,1\nB,2,this,that\nC,3,x\n")
    assert cells(table)[1] == {"name": "B", "cost": "2", "text": "this", "column D": "that"}
    assert located(findings) == [("ragged-row", 3, "")]


def test_a_column_without_a_header_gets_its_letter(tmp_path):
    table, findings = read(tmp_path, "name,,cost\nA,,1\nB,x,2\n")
    assert table.columns == ("name", "column B", "cost")
    assert (table.unnamed, findings) == ({"column B"}, [])


def test_a_second_header_is_not_a_piece(tmp_path):
    table, findings = read(tmp_path, "name,cost\nA,1\nname,cost\nB,2\n")
    assert [row.get("name") for row in table.rows] == ["A", "B"]
    assert located(findings) == [("header-as-row", 3, "")]


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ('name,text\nA,Fine\nB,"Halt!"he said\n', 3),
        ('name,text\nA,"never closed\nC,end\n', 2),
        ('name,text,count\nA,Fine,1\nB,"Stop,2\nC,Go,1\nD,Range 6",3\n', 3),
        ('name;text\nA;"Stop\nB;Range 6"\n', 2),
    ],
)
def test_a_stray_quote_stops_at_its_row(tmp_path, text, row):
    with pytest.raises(KitError) as refusal:
        read(tmp_path, text)
    assert located(refusal.value.findings) == [("stray-quote", row, "")]


@pytest.mark.parametrize(
    ("name", "content", "code"),
    [
        ("t.csv", "", "empty-table"),
        ("t.csv", " \n,,\n", "empty-table"),
        ("t.json", '{"": "", "count": {}}', "empty-table"),
        ("t.csv", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x01\x02", "not-text"),
        ("t.xlsx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "not-a-table"),
        ("t.xlsx", b"PK\x03\x04 cut short", "not-a-table"),
        ("t.csv", "<!DOCTYPE html><p>Sign in</p>", "not-a-table"),
        ("~$t.xlsx", "someone", "not-a-table"),
        pytest.param("t.csv", "name\n" + "a\n" * (MAX_ROWS + 1), "table-too-large", id="rows"),
        pytest.param("t.csv", "a," * MAX_COLUMNS + "a\n", "table-too-large", id="columns"),
        pytest.param("t.csv", "name\n" + "a" * 200_000, "cell-too-long", id="cell"),
    ],
)
def test_what_is_no_table_is_refused_by_name(tmp_path, name, content, code):
    with pytest.raises(KitError) as refusal:
        read(tmp_path, content, name)
    assert [(f.code, f.place.file) for f in refusal.value.findings] == [(code, name)]


def test_text_with_the_name_of_a_workbook_is_read(tmp_path):
    assert cells(read(tmp_path, written(GRID), "t.xlsx")[0]) == ROWS


CELL = st.text(' ,;\t|"\n.01aZéłЖ字&<{*=', max_size=12).map(str.strip)


@settings(max_examples=200)
@given(
    body=st.lists(st.lists(CELL.filter(bool), min_size=2, max_size=2), max_size=6),
    separator=st.sampled_from(",;\t"),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_whatever_is_written_is_read_back(
    tmp_path_factory, body, separator, line_end, encoding, quoting
):
    header, folder = ["name", "cost", "text"], tmp_path_factory.getbasetemp()
    body = [[f"Card {number}", *cells] for number, cells in enumerate(body)]
    content = written([header, *body], separator, line_end, quoting).encode(encoding)
    table, findings = read(folder, content)
    assert table.columns == tuple(header)
    assert [list(row.cells.values()) for row in table.rows] == body
    assert findings == []


@settings(max_examples=200)
@given(st.binary(max_size=40) | st.text('ab,;\t"\n\r ', max_size=60).map(str.encode))
def test_any_bytes_give_a_whole_table_or_a_finding(tmp_path_factory, content):
    try:
        table, _ = read(tmp_path_factory.getbasetemp(), content)
    except KitError as refusal:
        assert refusal.findings[0].hint
    else:
        assert table.columns
        assert all(tuple(row.cells) == table.columns for row in table.rows)
