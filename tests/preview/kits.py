"""A small kit with every sort of file that a piece can depend on."""

import io

from PIL import Image

from tests.support import write_kit

SETTINGS = """title = "Tides"
cover = false
[facts]
reach = 3
[tables]
cards = "cards.csv"
[components.cards]
kind = "cards"
table = "cards"
back = "plain"
bleed = 2
safe = 4
[components.rules]
kind = "sheet"
file = "rules.md"
"""
CARDS = "name,text,count\nGale,Sail {reach} leagues.,2\nReef,Lose a mast.,1\nCalm,Wait.,1\n"
BOARD = (
    '[components.sea]\nkind = "board"\ntable = "isles.csv"\nsize = [750, 558]\nstyle = "points"\n'
)
ISLES = "name,neighbours\nSkye,Mull\nMull,Skye; Holy Isle\nHoly Isle,Mull\n"
MARKUP = "<img src=x onerror=alert(1)><b>Kraken</b>"
DECK = "name,text,colour\n" + "".join(f"Card {n},Sail {n} leagues.,blue\n" for n in range(40))
WITH_A_BOARD = {"kit.toml": SETTINGS + BOARD, "isles.csv": ISLES}
TOO_LONG = "and on " * 700


def tides(folder, **more):
    files = {"kit.toml": SETTINGS, "cards.csv": CARDS, "rules.md": "# Rules\n\nHoist the sail.\n"}
    return write_kit(folder / "tides", files | more)


def save(file, old, new):
    """All at once, so that the preview never reads half a file."""
    text = file.read_text(encoding="utf-8")
    assert old in text
    draft = file.with_name("draft")
    draft.write_text(text.replace(old, new), encoding="utf-8")
    draft.replace(file)


def png(colour, side=900):
    file = io.BytesIO()
    Image.new("RGB", (side, side), colour).save(file, "PNG")
    return file.getvalue()


def pieces_in(state):
    return {p["name"]: p for component in state["kit"]["components"] for p in component["pieces"]}


def news_in(state):
    return [f"{item['name']}: {item['why']}" for item in state["news"]]
