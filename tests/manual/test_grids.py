"""The examples of hex maps and of unit symbols."""

from tests.manual.examples import Print, build, example, run, save


def test_a_hex_map_alone_and_in_a_kit():
    save({"map.csv": example("grids.md", "hex,terrain")})
    run("pnp build map.csv -o bare")
    [board] = Print("bare").manifest["boards"]
    kinds = [link["kind"] for link in board["links"]]
    assert (len(board["spaces"]), kinds.count("road"), kinds.count("river")) == (6, 2, 4)
    assert "Forest 2 moves" in build(example("grids.md", "[components.map]"), {}).text


def test_a_blank_grid():
    [board] = build(example("grids.md", "[components.sea]"), {}).manifest["boards"]
    assert (len(board["spaces"]), board["spaces"][-1]["name"]) == (300, "2015")


def test_unit_symbols():
    save({"units.csv": example("counters.md", "name,type,size")})
    run("pnp build units.csv --as counters -o built")
    assert "9-6-8" in Print("built").text
