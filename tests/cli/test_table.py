import json

from tests.support import run_pnp, write_kit


def test_json_maps_each_trimmed_header_to_the_cell(tmp_path):
    write_kit(tmp_path, {"t.csv": ' Name ;Zip\r\n"a\r\nb";007\r\nŁódź\r\n'})
    result = run_pnp("table", tmp_path / "t.csv", "--format", "json")
    assert result.exit_code == 0
    assert json.loads(result.stdout) == [
        {"Name": "a\r\nb", "Zip": "007"},
        {"Name": "Łódź", "Zip": ""},
    ]
    assert "t.csv:3 (Zip)  warning  ragged-row" in result.stderr


def test_a_narrow_table_is_a_grid_with_the_row_numbers(tmp_path):
    write_kit(tmp_path, {"t.csv": "name,cost\n\nArcher,2\n"})
    lines = run_pnp("table", tmp_path / "t.csv").stdout.splitlines()
    assert lines[:3] == ["row  name    cost", "---  ------  ----", "3    Archer  2"]


def test_a_wide_table_is_shown_whole(tmp_path):
    write_kit(tmp_path, {"t.csv": f"name,text\nArcher,{'word ' * 40}end\n"})
    lines = run_pnp("table", tmp_path / "t.csv").stdout.splitlines()
    assert lines[:3] == ["row 2", "  name  Archer", f"  text  {'word ' * 40}end"]


def test_a_missing_file_is_an_error(tmp_path):
    write_kit(tmp_path, {"cards.csv": "name\nA\n"})
    result = run_pnp("table", tmp_path / "card.csv")
    assert (result.exit_code, result.stdout) == (1, "")
    assert 'Did you mean "cards.csv"?' in result.stderr


def test_two_readings_fail_and_a_cell_with_an_error_is_only_pointed_out(tmp_path):
    write_kit(tmp_path, {"a.csv": "name,cost\nHut,#REF!\n", "b.csv": "name,cost\nHut,1,000\n"})
    shown, doubted = (run_pnp("table", tmp_path / name) for name in ("a.csv", "b.csv"))
    assert (shown.exit_code, doubted.exit_code) == (0, 1)
    assert "warning  error-cell" in shown.stderr and "error  ragged-row" in doubted.stderr
