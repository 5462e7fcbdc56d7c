"""What reaches the console: no control character, and commands that can be copied."""

import pytest

from tests.support import build_kit, edit, run_pnp, write_kit

TYPED, IN_TOML, SHOWN = "A\x7f\x9bB", r"A\u007f\u009bB", r"A\x7f\x9bB"
KIT = f"""\
cover = false
tables.notes = "notes.csv"
components.deck = {{ kind = "cards", table = "deck.csv" }}
combat.raid = {{ kind = "highest", title = "{IN_TOML}", attacker_dice = 1, defender_dice = 1 }}
"""


@pytest.fixture
def kit(tmp_path):
    files = {"kit.toml": KIT, "deck.csv": "name,count\nGull,1\n", "notes.csv": "name,v\nTide,1\n"}
    return write_kit(tmp_path / "kit", files)


def test_every_command_spells_out_control_characters(kit, tmp_path):
    build_kit(kit, tmp_path / "old")
    edit(kit / "notes.csv", "1", TYPED)
    edit(kit / "deck.csv", "Gull", TYPED)
    outputs = [
        run_pnp("diff", tmp_path / "old", kit).output,
        run_pnp("table", kit / "notes.csv").output,
        run_pnp("odds", kit, "--attack", 1, "--defend", 1).output,
    ]
    edit(kit / "deck.csv", "1", TYPED)
    outputs.append(run_pnp("check", kit).output)

    assert [(SHOWN in text, "\x7f" in text, "\x9b" in text) for text in outputs] == [
        (True, False, False)
    ] * 4


@pytest.mark.parametrize("name", ["my game", "Ann's", "R&D"])
def test_a_path_in_a_command_to_copy_is_quoted(kit, tmp_path, name):
    build_kit(kit, tmp_path / "old")
    edit(kit / "deck.csv", "Gull", "Tern")
    output, started = tmp_path / name, tmp_path / "new" / name

    reprinted = run_pnp("build", kit, "--since", tmp_path / "old", "-o", output)
    assert f'use --since "{output}" for' in reprinted.stdout
    assert f'pnp build "{started}"' in run_pnp("new", started).stdout
