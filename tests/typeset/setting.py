"""What the tests of text share."""

from pathlib import Path

from generator.model.kit import Kit, KitSettings
from generator.pipeline import load_kit
from generator.typeset.fonts import FontBook
from tests.support import write_kit

TEST_FONTS = Path(__file__).parent / "fonts"
BUNDLED = FontBook(Kit("plain", Path(), KitSettings()), [])
MM_PER_POINT = 25.4 / 72


def book(folder, toml, **files):
    """The fonts and findings of a kit that holds the test fonts."""
    fonts = {path.name: path.read_bytes() for path in TEST_FONTS.glob("*.?tf")}
    write_kit(folder, {"kit.toml": toml, **fonts, **files})
    findings = []
    return FontBook(load_kit(folder), findings), findings


def bars(folder, file="bars.ttf"):
    """A kit's own family "Bars", in which each character is exactly one type size wide."""
    fonts, findings = book(folder, f'[fonts.Bars]\nregular = "{file}"')
    assert not findings
    return fonts


def lines(block):
    """The text of each line, with its runs from left to right."""
    baselines = sorted({round(run.y, 6) for run in block.runs})
    return ["".join(run.text for run in block.runs if round(run.y, 6) == y) for y in baselines]


def right_edge(run):
    return run.x + sum(glyph.advance for glyph in run.glyphs) / 1000 * run.points * MM_PER_POINT
