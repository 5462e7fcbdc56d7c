"""Through the real command: one slip gives one finding, and none about what follows from it."""

import pytest

from tests.support import check_json, edit, write_kit

KIT = """\
title = "Isles"

[facts]
rounds = 3
dice = 2

[tables]
isles = "isles.csv"

[components.board]
kind = "board"
table = "isles"
anchors = "anchors.csv"
number_column = "troops"

[components.boats]
kind = "counters"
table = "boats.csv"

[components.rules]
kind = "sheet"
file = "rules.md"

[combat.raid]
kind = "highest"
attacker_dice = "dice"
defender_dice = "dice"

[play]
map = "isles"
players = ["Red", "Blue"]
rounds = "rounds"
cards.Fog = { player = "Blue", bans = [{ player = "Red", spaces = "Skye" }] }
victory = { capture = { Red = "Skye" }, count = ["troops"] }

[[setup.pieces]]
piece = "Boat"
on = "Skye"

[checks.tables.isles.columns]
owner = { one_of = ["Red", "Blue"] }
troops = { max = 9 }
ground = { one_of = ["rock", "peat"] }

[[checks.rules]]
holds = "total('isles', 'troops', owner='Red') = 6"

[[checks.rules]]
table = "isles"
where = "owner"
holds = "ground = 'rock'"

[[checks.rules]]
table = "isles"
per = "ground"
holds = "count(group) = 2"

[[accept]]
code = "idle-winner"
reason = "Blue has to attack."
"""
FILES = {
    "kit.toml": KIT,
    "isles.csv": """\
name,owner,troops,ground,x,y,neighbours
Mull,Red,6,rock,0,0,Iona; Coll
Iona,,2,peat,100,0,Mull; Skye
Coll,,2,peat,0,100,Mull; Skye
Skye,Blue,5,rock,100,100,Iona; Coll
""",
    "anchors.csv": "name,points\nSkye,110 110\n",
    "boats.csv": "name\nBoat\n",
    "rules.md": "# Rules\n\nSail to [[Skye]].\n\n{{ referee.rules.retreat }}\n",
}
ISLES, TOML = "isles.csv", "kit.toml"


def found_after(folder, *edits):
    write_kit(folder, FILES)
    for file, old, new in edits:
        edit(folder / file, old, new)
    return check_json(folder)


def line_of(text):
    return KIT[: KIT.index(text)].count("\n") + 1


def with_variant(variant):
    return (TOML, "[[accept]]", f"[variants.odd]\n{variant}\n[[accept]]")


def test_the_kit_is_clean(tmp_path):
    assert found_after(tmp_path) == []


@pytest.mark.parametrize(
    ("slip", "code", "place"),
    [
        ((ISLES, "\nSkye,", "\nSky,"), "unknown-space", (ISLES, 5)),
        ((ISLES, "\nSkye,", "\n,"), "blank-name", (ISLES, 5)),
        ((ISLES, "\nSkye,", "\nMull,"), "duplicate-space", (ISLES, 5)),
        ((ISLES, "neighbours", "nearby"), "no-neighbours-column", (ISLES, 1)),
        ((ISLES, "Iona; Coll", "Iona (Sea); Coll"), "link-kinds-differ", (ISLES, 2)),
        ((ISLES, "Mull,Red", "Mull,Rde"), "unknown-choice", (ISLES, 2)),
        ((ISLES, "6,rock", "6,rokc"), "unknown-choice", (ISLES, 2)),
        ((ISLES, "Red,6", "Red,66"), "out-of-range", (ISLES, 2)),
        ((TOML, "dice = 2", "dice = 0"), "bad-amount", (TOML, line_of("dice = 2"))),
        ((TOML, '"isles.csv"', '"gone.csv"'), "missing-file", (TOML, line_of("isles = "))),
    ],
    ids=str,
)
def test_one_slip_gives_one_finding(tmp_path, slip, code, place):
    found = found_after(tmp_path, slip)

    assert [(f["code"], (f["file"], f["line"])) for f in found] == [(code, place)]


def test_a_broken_list_hides_no_other_slip(tmp_path):
    found = found_after(
        tmp_path, (ISLES, "\nSkye,", "\nSky,"), (TOML, 'on = "Skye"', 'on = "Staffa"')
    )

    assert [f["subject"] for f in found] == ["Sky", "Staffa"]


@pytest.mark.parametrize(
    ("slip", "code", "still_found"),
    [
        ((ISLES, "\nSkye,", "\n,"), "blank-name", "unknown-anchor"),
        ((ISLES, "6,rock", "6,rokc"), "unknown-choice", "broken-rule"),
    ],
)
def test_an_accepted_slip_hides_nothing(tmp_path, slip, code, still_found):
    accept = (TOML, "[[accept]]", f'[[accept]]\ncode = "{code}"\nreason = "So be it."\n[[accept]]')

    assert still_found in {f["code"] for f in found_after(tmp_path, slip, accept)}


@pytest.mark.parametrize(
    ("variant", "code"),
    [
        ("facts = { rounds = 1 }", "unreachable-victory"),
        ("facts = { dice = 7 }", "bad-amount"),
        (
            'changes = [{ table = "isles", where = { name = "Skye" }, set = { owner = "Bleu" } }]',
            "unknown-choice",
        ),
    ],
)
def test_a_variant_must_be_playable(tmp_path, variant, code):
    [finding] = found_after(tmp_path, with_variant(variant))

    assert finding["code"] == code
    assert finding["message"].startswith('In variant "odd"')


def test_a_slip_in_the_rules_of_play_is_not_repeated_for_a_variant(tmp_path):
    edits = (TOML, "dice = 2", "dice = 0"), with_variant("facts = { rounds = 4 }")

    assert [f["code"] for f in found_after(tmp_path, *edits)] == ["bad-amount"]
