import pytest

from tests.findings.inputs import svg
from tests.manual.examples import Print, build, example, run, save


def test_a_box():
    deck = {"deck.csv": example("boxes.md", "Fair wind")}
    printed = build(example("boxes.md", "[components.box]"), deck)
    assert printed.pieces["box/box"]["inside"][:2] == [65, 90.4]
    assert "Race to the harbour. 2 to 4 players" in printed.text


@pytest.mark.parametrize(("count", "parts"), [(134, 1), (135, 2), (276, 2), (277, 0)])
def test_how_many_cards_a_box_holds_on_a4(count, parts):
    settings, deck = example("boxes.md", "[components.box]"), f"name,count\nWind,{count}"
    save({"kit.toml": settings, "deck.csv": deck})
    if parts:
        run("pnp build --only box -o built")
        assert len(Print("built").pieces["box/box"]["placements"]) == parts
    else:
        run("pnp check", ["box-too-deep"])


def test_player_mats():
    table = {"crews.csv": example("mats.md", "Salt Guild")}
    printed = build(example("mats.md", "[components.crews]"), table)
    assert printed.manifest["pages"] == 1 and "Your ships carry one more crate." in printed.text


def test_a_large_mat():
    drawing = svg('<text x="20" y="40">Market</text>', "0 0 {{ width }} {{ height }}")
    settings = '[components.market]\nkind = "mat"\ntemplate = "market.svg"\nsize = "24 x 14 in"'
    printed = build(settings, {"market.svg": drawing})
    assert printed.pieces["market/mat"]["size"] == [609.6, 355.6]
