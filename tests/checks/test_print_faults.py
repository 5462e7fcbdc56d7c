"""Each fault of the print, planted alone in a clean kit, is found by `pnp check` at its row."""

import pytest

from tests.support import check_json, edit, write_kit

CLEAN = {
    "kit.toml": """title = "Fen"
[components.map]
kind = "board"
table = "places.csv"
size = [200, 150]
spot = 30
[components.figures]
kind = "standees"
table = "figures.csv"
[components.events]
kind = "cards"
table = "events.csv"
template = "event.svg"
""",
    "places.csv": "name,neighbours\nKeep,Mill\nMill,Keep\n",
    "figures.csv": "name,height,depth\nHeron,45,\nOtter,45,\n",
    "events.csv": "name,text,size,picture\nFlood,Wet.,9,dot.svg\nFair,All trade.,9,dot.svg\n",
    "dot.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle r="1"/></svg>',
    "event.svg": """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63.5 88.9">
<image href="{{ picture }}" x="20" y="15" width="20" height="20"/>
<text x="6" y="10" font-size="{{ pt(size | float) }}">{{ name }}</text>
<text data-box="6 40 51 40" data-min-size="7" font-size="{{ pt(9) }}">{{ text }}</text>
</svg>""",
}


def faults_of(kit):
    return [(f["code"], f["file"], f["line"]) for f in check_json(kit) if f["severity"] != "note"]


def test_the_kit_is_clean(tmp_path):
    assert faults_of(write_kit(tmp_path, CLEAN)) == []


@pytest.mark.parametrize(
    ("code", "file", "old", "new"),
    [
        ("text-overflow", "events.csv", "All trade.", "All trade. " * 200),
        ("tiny-text", "events.csv", "All trade.,9", "All trade.,4"),
        ("missing-glyph", "events.csv", "All trade.", "市"),
        ("missing-file", "events.csv", "trade.,9,dot.svg", "trade.,9,fair.svg"),
        ("unstable-standee", "figures.csv", "Otter,45,", "Otter,60,8"),
    ],
    ids=lambda value: value[:16],
)
def test_a_planted_fault_is_the_only_finding_and_stands_at_its_row(tmp_path, code, file, old, new):
    edit(write_kit(tmp_path, CLEAN) / file, old, new)
    assert faults_of(tmp_path) == [(code, file, 3)]


def test_a_standee_too_large_for_its_space_is_found_at_its_row(tmp_path):
    edit(write_kit(tmp_path, CLEAN) / "figures.csv", "Otter,45,", "Otter,200,")
    edit(tmp_path / "kit.toml", "[200, 150]", "[120, 90]")
    assert ("oversized-standee", "figures.csv", 3) in faults_of(tmp_path)
