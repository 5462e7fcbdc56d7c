"""The bundled icons, and `pnp icons`."""

import json
import re
from hashlib import sha256

import pytest

from generator.drawing import paths
from generator.drawing.icons import all_icons, common_icons, outline
from tests.support import REPOSITORY, build_kit, check_json, page_texts, run_pnp, write_kit


def test_all_of_game_icons_are_there():
    """The package's info.json counts 4133."""
    assert len([name for name in all_icons() if not name.startswith("shape-")]) == 4133
    for name in sorted(all_icons())[::40]:
        area = paths.bounds(outline(name))
        assert min(area.x, area.y) > -30 and 200 < max(area.right, area.bottom) < 542, name


def test_the_common_icons_keep_the_outlines_that_manifests_have_hashed():
    """The checksum is of the SVG files that they once were."""
    listed = "".join(f"{name} {outline(name).data}\n" for name in sorted(common_icons()))
    assert sha256(listed.encode()).hexdigest().startswith("94cab67268c763ef39cb76781e3d0f47")


def test_the_manuals_list_names_every_common_icon():
    """docs/make_icon_list.py makes it anew."""
    letters = re.sub(r"\W", "", "".join(page_texts(REPOSITORY / "docs/icons.pdf")))
    assert [name for name in common_icons() if name.replace("-", "") not in letters] == []


@pytest.mark.parametrize(
    ("words", "first", "among"),
    [("wolf", "wolf-head", "werewolf"), ("Wolves", "wolf-head", "wolf-howl"),
     ("axe battle", "battle-axe", "battle-axe"), ("sword", "ancient-sword", "crossed-swords")],
)  # fmt: skip
def test_a_search_puts_whole_words_first(words, first, among):
    found = json.loads(run_pnp("icons", *words.split(), "--format", "json").stdout)
    assert found[0] == first and among in found


def test_a_search_for_a_misspelt_word_suggests_an_icon():
    result = run_pnp("icons", "abacsu")
    assert result.exit_code == 1 and 'Did you mean "abacus"?' in result.output


def test_the_sheet_shows_what_was_found_with_its_credit(tmp_path):
    for word in ("wolf", "owl"):
        result = run_pnp("icons", word, "--sheet", "-o", tmp_path)
    (page,) = page_texts(tmp_path / "icons.pdf")
    assert "barn-owl" in result.stdout and "barn-owl" in page and "CC BY 3.0" in page


def deck(folder, table):
    return write_kit(folder, {"t.csv": table}) / "t.csv"


@pytest.mark.parametrize(
    ("typed", "is_icon"),
    [("castle", True), ("icon:abacus", True), ("acid-blob", True), ("abacus", False),
     ("player", False), ("abacsu", False)],
)  # fmt: skip
def test_a_plain_word_in_braces_stays_a_word(tmp_path, typed, is_icon):
    build_kit(
        deck(tmp_path, f"name,text\nOwl,Take {{{typed}}} now.\n"), tmp_path / "out", "--strict"
    )
    assert (typed not in page_texts(tmp_path / "out/kit.pdf")[0]) == is_icon


@pytest.mark.parametrize(
    ("column", "cells", "faults"),
    [
        ("icon", "abacus;Acid Blob", []),
        ("image", "icon:abacus", []),
        ("image", "abacus", ["bad-cell"]),
        ("icon", "abacus;acid-blop", ["bad-cell"]),
    ],
)
def test_only_the_icon_column_takes_any_name(tmp_path, column, cells, faults):
    rows = "".join(f"Card {cell},{cell}\n" for cell in cells.split(";"))
    findings = check_json(deck(tmp_path, f"name,{column}\n{rows}"))
    assert [f["code"] for f in findings if f["severity"] != "note"] == faults
