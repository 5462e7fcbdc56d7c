import random

import pytest

from generator.kinds.rows import entries
from generator.pipeline import load_kit
from tests.support import write_kit


def read(folder, table, keys=""):
    toml = f'[facts]\nplayers = 3\n[components.c]\nkind = "cards"\ntable = "t.csv"\n{keys}'
    kit, findings = load_kit(write_kit(folder, {"kit.toml": toml, "t.csv": table})), []
    return list(entries(kit, kit.settings.components["c"], findings)), findings


def counts(found):
    return {entry.name: entry.copies for entry in found}


@pytest.mark.parametrize(
    "header", ["count", "QTY", "Quantity", "copies", "item-count", "@count", "Anzahl"]
)
def test_counts_are_found_by_their_usual_names(tmp_path, header):
    found, findings = read(tmp_path, f"{header},name\n2,A\n,B\n0,C\n{{Players}},D\n4.0,E\n")
    assert (counts(found), findings) == ({"A": 2, "B": 1, "D": 3, "E": 4}, [])


@pytest.mark.parametrize("header", ["id", "number", "no", "#"])
def test_an_id_is_never_a_count(tmp_path, header):
    assert counts(read(tmp_path, f"{header},name\n1162167,A\n")[0]) == {"A": 1}


def test_each_bad_count_is_an_error_at_its_row(tmp_path):
    table = "name,Qty\nA,1162167\nB,-1\nC,1.5\nD,many\nE,1.000\nF,{playrs}\nG,2\n"
    found, findings = read(tmp_path, table)
    assert counts(found) == {"G": 2}
    assert [(f.code, str(f.place)) for f in findings] == [
        ("too-many-copies", "t.csv:2 (Qty)"),
        *(("bad-count", f"t.csv:{row} (Qty)") for row in (3, 4, 5, 6)),
        ("unknown-fact", "t.csv:7 (Qty)"),
    ]
    assert findings[-1].hint == 'Did you mean "players"?'


def test_a_component_has_a_limit_of_its_own(tmp_path):
    _, findings = read(tmp_path, "name,count\nA,1\nB,9000\n", 'copies = "players"')
    assert [(f.code, f.place.line) for f in findings] == [("too-many-copies", 3)]


def test_where_picks_rows_and_copies_multiplies(tmp_path):
    found, _ = read(tmp_path, "name,cost\nA,1\nB,5\n", 'where = "cost > players"\ncopies = 2')
    assert counts(found) == {"B": 2}


def test_where_and_copies_take_the_same_signs_as_checks(tmp_path):
    keys = 'where = "name = \'A=\' or cost ≥ 9"\ncopies = "players × 2"'
    found, findings = read(tmp_path, "name,cost\nA=,1\nB,5\nC,9\n", keys)
    assert (counts(found), findings) == ({"A=": 6, "C": 6}, [])


def test_a_named_column_must_exist(tmp_path):
    _, (finding,) = read(tmp_path, "name,Stock\nA,2\n", 'count_column = "stok"')
    assert (finding.code, finding.place.line) == ("unknown-column", 6)
    assert finding.hint == 'Did you mean "Stock"?'


def test_none_turns_the_count_off(tmp_path):
    found, findings = read(tmp_path, "name,amount\nLoan,500\n", 'count_column = "none"')
    assert (counts(found), findings) == ({"Loan": 1}, [])


def test_ids_do_not_depend_on_the_order_of_rows(tmp_path):
    rows = ["Army,red,1,1", "Army,blue,1,1", "Army red,x,1,1", "Gold,a,1,1", "gold,a,1,2"]
    rows += ["Ship,red,1,1", "Ship,red,2,1", "Ship,blue,1,1", "King,red,1,1"]
    seen = []
    for seed in range(8):
        random.Random(seed).shuffle(rows)
        found, _ = read(tmp_path, "\n".join(["name,side,size,count", *rows]))
        seen.append({entry.id: entry.fields for entry in found})
    assert all(ids == seen[0] for ids in seen)
    assert len(seen[0]) == len(rows)
    assert "c/king" in seen[0]
