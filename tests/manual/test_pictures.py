"""The manual's examples of icons, finished faces and parts of drawings."""

from tests.manual.examples import Print, build, example, picture, run, save
from tests.support import page_texts

DARK_RED = (139, 0, 0)
GREEN = (0, 128, 0)
FACES = {f"faces/{name}.png": picture(750, 1050, GREEN) for name in ("owl", "fox")}
DECK = '\n[components.deck]\nkind = "cards"\ntable = "cards.csv"\n'


def test_a_search_for_icons():
    assert "wolf-howl" in run(example("pictures.md", "pnp icons")).stdout
    assert "wolf-howl" in page_texts("output/icons.pdf")[0]


def test_a_folder_of_faces():
    save(FACES)
    run(example("pictures.md", "pnp build faces"), ["finished-faces"])
    assert list(Print("output/faces").pieces) == ["faces/fox", "faces/owl"]


def test_a_table_of_faces():
    files = {**FACES, "cards.csv": "name,image,count\nOwl,faces/owl.png,3\nFox,faces/fox.png,1\n"}
    built = build(DECK, files, ["finished-faces"])
    assert built.pieces["deck/owl"]["copies"] == 3
    assert built.shows(GREEN) and "Owl" not in built.text


def test_a_part_of_a_drawing():
    sheet = '<svg xmlns="http://www.w3.org/2000/svg"><circle id="coin" r="4" fill="green"/></svg>'
    files = {"art/sheet.svg": sheet, "cards.csv": "name,text\nOwl,Take a {coin}.\n"}
    assert build('[icons]\ncoin = "art/sheet.svg#coin"' + DECK, files).shows(GREEN)


def svg(content):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63.5 88.9">{content}</svg>'


def test_pictures_and_icons_in_a_template():
    drawing = example("pictures.md", 'href="{{ image }}"')
    files = {
        "cards.csv": "name,image\nMeadow,meadow.png\n",
        "meadow.png": picture(400, 400, GREEN),
        "own.svg": svg(drawing),
    }
    built = build(DECK + 'template = "own.svg"', files)
    assert built.shows(GREEN)
    assert built.shows(DARK_RED)


def test_declared_icons_print_in_a_cell():
    files = {
        "cards.csv": "name,text\nWell,Pay {gold} for {mana} now.\n",
        "art/mana.svg": svg('<rect width="60" height="80" fill="green"/>'),
    }
    built = build(example("pictures.md", "two-coins") + DECK, files)
    assert "Pay for now." in built.text
    assert built.shows(GREEN)
