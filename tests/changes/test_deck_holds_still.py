"""An edit to one card does not send the rest of its deck back to the printer."""

import json

import pytest

from generator.pipeline import build, diff
from tests.support import build_kit, edit, page_texts, write_kit

TOML = 'title = "Test"\ncover = false\n[components.deck]\nkind = "cards"\ntable = "deck.csv"\n'
SENTENCE = "Move one soldier into a neighbouring realm. "
OWL = f"Owl,1,7,common,{SENTENCE * 6}\n"
TABLE = f"name,cost,attack,rarity,text\n{OWL}Ant,1,2,rare,Bites.\nBee,2,3,rare,Stings.\n"


@pytest.fixture
def kit(tmp_path):
    folder = write_kit(tmp_path / "kit", {"kit.toml": TOML, "deck.csv": TABLE})
    build(folder, tmp_path / "old")
    return folder


def changed(changes):
    return {piece.id.removeprefix("deck/") for piece in changes.pieces}


def digests(folder):
    pieces = json.loads((folder / "manifest.json").read_bytes())["pieces"]
    return {piece["id"]: piece["digest"] for piece in pieces}


@pytest.mark.parametrize(
    "row",
    [
        "",
        "Owl,1,7,common,Hoots.\n",
        f"Owl,1,7,common,{SENTENCE * 8}\n",
        OWL.replace(",7,", ",100,"),
        OWL.replace(",1,", ",2+X,"),
    ],
)
def test_only_the_edited_card_is_printed_again(tmp_path, kit, row):
    edit(kit / "deck.csv", OWL, row)
    build(kit, tmp_path / "afresh")
    assert digests(tmp_path / "afresh")["deck/ant"] != digests(tmp_path / "old")["deck/ant"]
    assert changed(diff(tmp_path / "old", kit)) == {"owl"}


def test_the_next_reprint_keeps_to_the_same_layout(tmp_path, kit):
    edit(kit / "deck.csv", OWL, "Owl,1,7,rare,Hoots.\n")
    build(kit, tmp_path / "second", since=tmp_path / "old")
    edit(kit / "deck.csv", "Stings.", "Hums.")
    assert changed(diff(tmp_path / "second", kit)) == {"bee"}


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("deck.csv", SENTENCE * 6, SENTENCE * 15),
        ("kit.toml", 'deck.csv"\n', 'deck.csv"\nsize = "mini-european"\n'),
    ],
)
def test_a_layout_that_no_longer_serves_is_that_of_a_full_build(tmp_path, kit, file, old, new):
    edit(kit / file, old, new)
    build(kit, tmp_path / "afresh")
    reprint = build(kit, tmp_path / "second", since=tmp_path / "old")
    assert digests(reprint.folder) == digests(tmp_path / "afresh")


@pytest.mark.parametrize("slip", ["wide", None, -1, 1e300, [1]])
def test_a_damaged_layout_is_passed_over(tmp_path, kit, slip):
    file = tmp_path / "old" / "manifest.json"
    manifest = json.loads(file.read_bytes())
    manifest["layouts"]["deck"] |= {"points": slip, "title": slip}
    file.write_text(json.dumps(manifest))
    assert changed(diff(file, kit)) == set()


def test_a_german_reprint_names_the_edited_column_as_the_card_does(tmp_path, kit):
    build_kit(kit, tmp_path / "de", "--lang", "de")
    edit(kit / "deck.csv", "Ant,1,2", "Ant,1,5")
    build_kit(kit, tmp_path / "second", "--lang", "de", "--since", tmp_path / "de")
    assert "Angriff 2 → 5" in page_texts(tmp_path / "second" / "kit.pdf")[0]
