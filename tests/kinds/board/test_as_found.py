"""Maps in other layouts than the manual's: coordinates in two columns, and other separators."""

import json
from itertools import combinations, product

import pytest

from tests.support import run_pnp, write_kit

AXIAL = [(q, r) for q, r in product(range(-2, 3), repeat=2) if abs(q + r) < 3]
BLOCK = list(product((1, 2, 3), (1, 2)))


def board_of(path):
    result = run_pnp("build", path, "-o", path.parent / "out")
    assert result.exit_code == 0, result.output
    (board,) = json.loads((path.parent / "out" / "manifest.json").read_text())["boards"]
    return board


def saved(folder, name, text):
    return write_kit(folder, {name: text}) / name


@pytest.mark.parametrize(
    ("file", "header", "letters", "style", "name"),
    [
        ("map.csv", "Hex Column,Row", "123", "hex", "0302"),
        ("map.csv", "square x,square y", "123", "square", "3,2"),
        ("hexmap.csv", "x,y", "123", "hex", "0302"),
        ("squares.csv", "col,row", "ABC", "square", "C2"),
    ],
)
def test_two_columns_number_a_cell(tmp_path, file, header, letters, style, name):
    rows = [f"{letters[x - 1]},{y},{'sea' if (x, y) == (3, 2) else 'hill'}\n" for x, y in BLOCK]
    board = board_of(saved(tmp_path, file, f"{header},terrain\n{''.join(rows)}"))
    assert (board["style"], len(board["spaces"])) == (style, 6)
    assert [space["name"] for space in board["spaces"] if space["terrain"] == "sea"] == [name]


def test_a_grid_of_unknown_shape_stops_and_may_still_be_cards(tmp_path):
    rows = "".join(f"{x},{y},hill\n" for x, y in BLOCK)
    path = saved(tmp_path, "map.csv", f"column,row,terrain\n{rows}")
    result = run_pnp("build", path, "-o", tmp_path / "out")
    assert result.exit_code == 1
    assert '"hex column" or "square column"' in result.output
    assert "6 pieces" in run_pnp("build", path, "--as", "cards", "-o", tmp_path / "out").output


def test_a_slip_in_a_coordinate_is_told_at_its_row(tmp_path):
    path = saved(tmp_path, "map.csv", "hex column,row,terrain\n1,1,hill\n1,2,sea\n2,,hill\n")
    output = run_pnp("build", path, "-o", tmp_path / "out").output
    assert "map.csv:4" in output
    assert '"2 and nothing" is not the number of a hex' in output


@pytest.mark.parametrize(("tops", "stagger"), list(product(("flat", "pointy"), ("even", "odd"))))
def test_axial_hexes_keep_their_neighbours(tmp_path, tops, stagger):
    rows = [f"{q},{r},zone {n},{'1:-1' * (q == r == 0)}\n" for n, (q, r) in enumerate(AXIAL)]
    keys = f'kind = "board"\ntable = "m.csv"\ntops = "{tops}"\nstagger = "{stagger}"\n'
    files = {"kit.toml": f'title = "T"\n[components.map]\n{keys}'}
    board = board_of(
        write_kit(tmp_path / "kit", files | {"m.csv": "q,r,terrain,road\n" + "".join(rows)})
    )
    at = {space["name"]: AXIAL[int(space["terrain"].split()[1])] for space in board["spaces"]}
    links = {frozenset((at[k["a"]], at[k["b"]])): k["kind"] for k in board["links"]}
    steps = {(1, 0), (0, 1), (1, -1)}
    pairs = combinations(AXIAL, 2)
    assert set(links) == {
        frozenset((a, b)) for a, b in pairs if (b[0] - a[0], b[1] - a[1]) in steps
    }
    assert [pair for pair in links if links[pair] == "road"] == [{(0, 0), (1, -1)}]


@pytest.mark.parametrize("form", ["{}|{}", "{} / {}", "{} and {}", "{} {}", "\"['{}', '{}']\""])
def test_neighbours_may_be_parted_in_other_ways(tmp_path, form):
    names = ("Ash", "Birch", "Cedar")
    rows = [f"{name},{form.format(*(n for n in names if n != name))}\n" for name in names]
    board = board_of(saved(tmp_path, "towns.csv", "Town,Adjacent\n" + "".join(rows)))
    assert sorted((k["a"], k["b"]) for k in board["links"]) == list(combinations(names, 2))


def test_links_without_a_header_are_told_which_to_add(tmp_path):
    path = saved(tmp_path, "map.csv", "Ash,Birch\nBirch,Cedar\nCedar,Ash\nCedar,Elm\n")
    assert "from, to" in run_pnp("build", path, "-o", tmp_path / "out").output
