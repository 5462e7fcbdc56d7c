"""The examples of docs/kit-format.md, docs/tables.md and docs/templates.md."""

import json

import openpyxl
import pytest

from tests.manual.examples import REALMS, SHEET, Print, build, commands, example, run, save
from tests.support import page_texts

DARK_RED = (139, 0, 0)
DECK = '\n[components.deck]\nkind = "cards"\n'


def workbook(file, sheet, *rows):
    book = openpyxl.Workbook()
    book.active.append(["notes"])
    wanted = book.create_sheet(sheet)
    for row in rows:
        wanted.append(row)
    book.save(file)


def test_a_kit_file():
    long_form = 'hand = { value = 5, label = "Cards in hand", supplied = true }'
    settings = example("kit-format.md", "format = 1").replace("[facts]", f"[facts]\n{long_form}")
    save({"kit.toml": settings, "letters.csv": "name,text\nTax bill,Draw up to {hand}.\n"})
    run("pnp build -o built")
    cover, cards = page_texts(Print("built").pdf)
    assert "a pen" in cover
    assert cards.count("Draw up to 5.") == 2
    assert "Goose Post · version 3" in cards


def test_named_tables():
    workbook("game.xlsx", "Deck", ["name"], ["Tern"])
    settings = example("tables.md", "[tables]") + DECK + 'table = "deck"' + SHEET
    built = build(
        settings, {"realms.csv": REALMS, "page.md": "{{ tables.realms | length }} realms"}
    )
    assert "deck/tern" in built.pieces
    assert "18 realms" in built.text


def test_table():
    save({"cards.csv": "name,cost\nGull,1\n"})
    book = openpyxl.Workbook()
    book.active.append(["notes"])
    deck = book.create_sheet("Deck")
    for row in (["name", "cost"], ["Tern", 2]):
        deck.append(row)
    book.save("game.xlsx")
    table, sheet = commands(example("tables.md", "pnp table"))
    assert "Gull" in run(table).stdout
    assert json.loads(run(f"{sheet} --format json").stdout) == [{"name": "Tern", "cost": "2"}]


def test_a_template_of_ones_own():
    files = {
        "spells.csv": example("templates.md", "Fireball"),
        "spell.svg": example("templates.md", "<svg"),
    }
    built = build(example("templates.md", "[components.spells]"), files)
    assert built.text.startswith("Fireball Deal 3 damage.")
    assert built.shows(DARK_RED)


@pytest.mark.parametrize("size", ["poker", "mini-american"])
def test_a_bundled_template_is_extended(size):
    settings = f'version = "Draft B"{DECK}table = "t.csv"\nsize = "{size}"\ntemplate = "own.svg"'
    files = {"t.csv": "name,text\nGull,Fly.\n", "own.svg": example("templates.md", "{% extends")}
    assert build(settings, files).text.startswith("Gull Fly. Draft B ")
