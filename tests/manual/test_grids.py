"""docs/grids.md."""

from tests.manual.examples import Print, build, example, run, save

BOARD = '[components.map]\nkind = "board"\n'


def test_a_hex_map_alone_and_in_a_kit():
    save({"valley.csv": example("grids.md", "hex,terrain")})
    run("pnp build valley.csv")
    [board] = Print("output/valley").manifest["boards"]
    kinds = [link["kind"] for link in board["links"]]
    assert len(board["spaces"]) == 12
    assert [kinds.count(kind) for kind in ("road", "river", "road, river")] == [2, 4, 1]
    keys = 'table = "valley.csv"\nterrains = { forest = "2 moves" }'
    assert "Forest 2 moves" in build(BOARD + keys, {}).text


def test_a_blank_grid():
    [board] = build(BOARD + 'grid = [20, 15]\ntops = "pointy"', {}).manifest["boards"]
    assert (len(board["spaces"]), board["spaces"][-1]["name"]) == (300, "2015")
