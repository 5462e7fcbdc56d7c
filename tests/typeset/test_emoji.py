"""Emoji and game signs, which need no font but the bundled ones."""

import pytest

from generator.typeset.style import Span, Style
from generator.typeset.textbox import set_line
from tests.support import build_kit, page_texts, run_pnp, write_kit
from tests.typeset.setting import BUNDLED

SEQUENCES = ["🧙‍♀️", "👩🏾‍🌾", "✋🏿", "☝🏽", "3️⃣", "#⃣", "🇯🇵", "🏴‍☠️", "❤️‍🔥", "🛡️", "😶‍🌫️"]
SIGNS = "⚂ 🂱 🃟 ♜ 🨀 ⮕ ↻ ⑰ ⓫ Ⓜ 🄰 ⬣ 🀅 🁫 ⛀ ⏱ 🜂"


def glyphs(text):
    block = set_line([Span(text)], Style(), (0, 0), BUNDLED)
    assert not block.problems
    return [(run.font.family, g.id) for run in block.runs for g in run.glyphs if g.advance]


@pytest.mark.parametrize("emoji", SEQUENCES)
def test_a_sequence_is_one_picture(emoji):
    assert [family for family, _ in glyphs(f"a{emoji}b")] == [
        "Source Sans 3",
        "Noto Emoji",
        "Source Sans 3",
    ]


def test_flags_in_a_row_pair_up_and_colours_differ():
    assert glyphs("🇩🇪🇸🇪") == glyphs("🇩🇪") + glyphs("🇸🇪")
    assert len(set(glyphs("🔴🔵🟢🟡⚪⚫"))) == 6


def test_they_can_be_found_in_the_pdf_and_in_the_svg_export(tmp_path):
    text = f"Gain 🌾 {' '.join(SEQUENCES)} {SIGNS}"
    table = write_kit(tmp_path, {"deck.csv": f"name,text\nFarm,{text}\n"}) / "deck.csv"
    build_kit(table, tmp_path / "out", "--strict")
    assert run_pnp("export", "svg", table, "-o", tmp_path / "svg").exit_code == 0

    assert text in page_texts(tmp_path / "out" / "kit.pdf")[0]
    assert any(text in file.read_text("utf-8") for file in (tmp_path / "svg").rglob("*.svg"))
