"""docs/counters.md and docs/standees.md."""

from tests.manual.examples import Print, build, example, picture, run, save
from tests.support import REPOSITORY, page_texts

GREEN = (0, 128, 0)


def counters(table, more_keys="", files=()):
    settings = example("counters.md", "[components.units]") + more_keys
    return build(settings, {"units.csv": table, **dict(files)})


def standees(table, more_keys="", files=()):
    settings = example("standees.md", "[components.figures]") + more_keys
    return build(settings, {"figures.csv": table, **dict(files)})


def test_counters():
    built = counters(example("counters.md", "Pikes,"))
    assert built.text.startswith("Pikes 2-4 Pikes 2-4 Horse 5-2 Bows 3-1 Bows 3-1 Guns 6-1")
    assert built.pieces["units/pikes"]["size"] == [25, 25]


def test_a_back_copies_the_rest_from_the_front():
    built = counters("name,attack,defence,back attack,count\nFoot,4,3,2,6\n")
    fronts, backs = page_texts(built.pdf)
    assert fronts.count("Foot 4-3") == backs.count("Foot 2-3") == 6


def test_counters_for_each_side():
    files = {
        "sides.csv": "name,colour,emblem\nVenice,dark red,anchor\nGenoa,navy,castle\n",
        "galley.png": picture(200, 200, GREEN),
    }
    table = "name,image,value,count\nGalley,galley.png,3,2\n"
    built = counters(table, 'repeat_for = "sides.csv"', files)
    assert list(built.pieces) == ["units/venice-galley", "units/genoa-galley"]
    assert built.pieces["units/venice-galley"]["name"] == "Venice Galley"
    assert built.text.count("Galley") == 4
    assert "Venice" not in built.text
    assert built.shows(GREEN)


def test_unit_symbols():
    save({"units.csv": (REPOSITORY / "docs/pictures/kits/units.csv").read_bytes()})
    run("pnp build units.csv --as counters -o built")
    assert "9-6-8" in Print("built").text


def test_standees():
    built = standees(example("standees.md", "Queen,"))
    assert built.pieces["figures/queen"]["size"] == [36, 85]
    assert built.pieces["figures/guard"]["size"] == [30, 65]
    assert "stands 84.1 mm tall" in built.text


def test_a_standee_with_a_drawing_on_thicker_card():
    table = "name,height,image\nQueen,{hero},queen.png\n"
    more = "[facts]\nhero = 85\n[print]\ncard_thickness = 0.4"
    built = standees(table, more, {"queen.png": picture(300, 600, GREEN)})
    queen = built.pieces["figures/queen"]
    assert queen["size"] == [36, 85]
    assert built.shows(GREEN, queen["placements"][0]["page"])
    assert "0.4 mm, 320 g/m²" in built.text
