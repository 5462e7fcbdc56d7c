"""After any save the preview holds just what a build from nothing would, but with less work."""

import json
import os

import pytest

from generator.pipeline import load_kit
from generator.pipeline.printing import kit_pdf
from generator.pipeline.proof import make_proof
from generator.preview.live import LivePreview
from generator.resources import FONTS
from tests.preview.kits import CARDS, SETTINGS, TOO_LONG, news_in, pieces_in, png, tides
from tests.support import edit, write_kit

BOARD = (
    '[components.sea]\nkind = "board"\ntable = "isles.csv"\nsize = [180, 180]\nstyle = "points"\n'
)
CREW = '[components.crew]\nkind = "standees"\ntable = "crew.csv"\n'
ISLES = "name,neighbours\nSkye,Mull\nMull,Skye; Iona\nIona,Mull\n"
OWN_FRONT = SETTINGS.replace("safe = 4", 'template = "front.svg"')
OWN_FONT = SETTINGS + '[theme]\ntext_font = "Own"\n[fonts.Own]\nregular = "own.ttf"\n'
PICTURED = "name,image\nGale,sea.png\nReef,sea.png\n"


def svg(content):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63.5 88.9">{content}</svg>'


def showing(words):
    return svg(f'<text x="8" y="20" font-size="4">{words}</text>')


def started(kit):
    preview = LivePreview(lambda: load_kit(kit))
    preview.refresh()
    return preview


def state_of(preview):
    return json.loads(preview.state("", 0))


def fronts(preview):
    drawn = preview.shown.proof.components
    return {art.piece.name: art.fronts[0] for component in drawn for art in component.artworks}


SAVES = {
    "a cell": ({}, {"cards.csv": CARDS.replace("mast", "sail")}),
    "a fact": ({}, {"kit.toml": SETTINGS.replace("reach = 3", "reach = 4")}),
    "a sheet": ({}, {"rules.md": "# Rules\n\nRow.\n"}),
    "a picture": ({"cards.csv": PICTURED, "sea.png": png("blue")}, {"sea.png": png("red")}),
    "a picture that was missing": ({"cards.csv": PICTURED}, {"sea.png": png("red")}),
    "a picture that was missing, by a full path": (
        {"cards.csv": PICTURED.replace("sea", "C:/Me/sea"), "maps/old.png": png("blue")},
        {"maps/sea.png": png("red")},
    ),
    "a picture that was missing, as Obsidian names it": (
        {"rules.md": "![[sea.png]]", "maps/old.png": png("blue")},
        {"maps/sea.png": png("red")},
    ),
    "a font": (
        {"kit.toml": OWN_FONT, "own.ttf": (FONTS / "DejaVuSans-Regular.ttf").read_bytes()},
        {"own.ttf": (FONTS / "DejaVuSans-Bold.ttf").read_bytes()},
    ),
    "a template": ({"kit.toml": OWN_FRONT, "front.svg": showing("A")}, {"front.svg": showing("B")}),
    "a new file in place of a bundled one": ({}, {"cards/front.svg": showing("{{ name }}")}),
    "Markdown in a template": (
        {"kit.toml": OWN_FRONT, "front.svg": showing('{% include "motto.md" %}'), "motto.md": "A"},
        {"motto.md": "B"},
    ),
    "another row, which the template shows": (
        {"kit.toml": OWN_FRONT, "front.svg": showing("One of {{ tables.cards|length }}")},
        {"cards.csv": CARDS + "Fog,Drift.,1\n"},
    ),
    "another row, which an imported template counts": (
        {
            "kit.toml": OWN_FRONT,
            "front.svg": '{% from "sum.svg" import all %}' + showing("{{ name }} of {{ all }}"),
            "sum.svg": "{% set all = tables.cards|length %}",
        },
        {"cards.csv": CARDS + "Fog,Drift.,1\n"},
    ),
    "a picture in a picture": (
        {
            "cards.csv": PICTURED.replace("png", "svg"),
            "sea.svg": svg('<image href="sea.png" width="60" height="60"/>'),
            "sea.png": png("blue"),
        },
        {"sea.png": png("red")},
    ),
    "a picture on the back": (
        {"kit.toml": SETTINGS.replace("plain", "sea.png"), "sea.png": png("blue")},
        {"sea.png": png("red")},
    ),
    "a standee that needs a wider spot": (
        {
            "kit.toml": SETTINGS + BOARD + CREW,
            "isles.csv": ISLES,
            "crew.csv": "name,height\nCook,30",
        },
        {"crew.csv": "name,height\nCook,70"},
    ),
    "the order of columns": (
        {
            "kit.toml": OWN_FRONT,
            "front.svg": showing("{{ row|join }}"),
            "cards.csv": "name,a,b\nGale,,\n",
        },
        {"cards.csv": "name,b,a\nGale,,\n"},
    ),
    "the first of two cards with a blurred picture": (
        {"cards.csv": PICTURED, "sea.png": png("blue", 20)},
        {"cards.csv": PICTURED.replace("Gale,sea.png", "Gale,")},
    ),
    "a card beside a faulty one": (
        {"cards.csv": CARDS.replace("Wait.", TOO_LONG)},
        {"cards.csv": CARDS.replace("Wait.", TOO_LONG).replace("mast", "sail")},
    ),
    "a link": (
        {"kit.toml": SETTINGS + BOARD, "isles.csv": ISLES},
        {
            "isles.csv": ISLES.replace("Skye,Mull", "Skye,Mull; Iona").replace(
                "a,Mull", "a,Mull; Skye"
            )
        },
    ),
    "the title on a board": (
        {"kit.toml": SETTINGS + BOARD, "isles.csv": ISLES},
        {"kit.toml": SETTINGS.replace("Tides", "Ebb") + BOARD},
    ),
}


@pytest.mark.parametrize("save", SAVES)
def test_nothing_is_stale_after_changing(save, tmp_path):
    before, after = SAVES[save]
    kit = tides(tmp_path, **before)
    preview = started(kit)
    earlier, layouts = preview.shown.pdf(), preview.shown.proof.layouts
    write_kit(kit, after)
    assert preview.inputs.changes()
    outcome = preview.refresh()
    afresh = make_proof(load_kit(kit), layouts=layouts)  # Only maps hold still.
    assert earlier != preview.shown.pdf() == kit_pdf(afresh)
    assert list(outcome.findings) == afresh.findings()
    assert outcome.news


def test_only_the_edited_card_is_drawn_again(tmp_path):
    kit = tides(tmp_path, **{"kit.toml": SETTINGS + BOARD, "isles.csv": ISLES})
    preview = started(kit)
    before, old, old_map = fronts(preview), state_of(preview), preview.shown.proof.listings[-1]
    edit(kit / "cards.csv", "mast", "sail")
    preview.refresh()
    after, new = fronts(preview), state_of(preview)
    assert [name for name in after if after[name] is not before[name]] == ["Reef", "Rules"]
    assert preview.shown.proof.listings[-1].pieces is old_map.pieces
    assert [name for name, p in pieces_in(new).items() if p != pieces_in(old)[name]] == ["Reef"]
    assert news_in(new) == ["Reef: text changed"]


def test_a_save_is_seen_even_with_the_same_size_and_time(tmp_path):
    kit = tides(tmp_path)
    preview, status = started(kit), (kit / "cards.csv").stat()
    edit(kit / "cards.csv", "mast", "sail")
    os.utime(kit / "cards.csv", ns=(status.st_atime_ns, status.st_mtime_ns))
    assert [file.name for file in preview.inputs.changes()] == ["cards.csv"]


def test_lock_files_output_and_a_save_without_change_do_not_count(tmp_path):
    kit = tides(tmp_path)
    preview = started(kit)
    litter = ("~$cards.csv", ".~lock.cards.csv#", ".rules.md.swp", "4913", "output/tides/kit.pdf")
    write_kit(kit, dict.fromkeys(litter, "x") | {"cards.csv": CARDS})
    assert not preview.inputs.changes()


@pytest.mark.parametrize(
    "file, content, code",
    [
        ("kit.toml", "title = ", "toml-syntax"),
        ("kit.toml", SETTINGS.replace("cards.csv", "gone.csv"), "missing-file"),
        ("rules.md", "{% if %}", "template-syntax"),
        ("cards/front.svg", "<svg><g></svg>", "bad-svg"),
    ],
)
def test_a_change_during_a_breakage_shows_afterwards(file, content, code, tmp_path):
    kit = tides(tmp_path, **{"cards/front.svg": showing("{{ text }}")})
    preview, intact = started(kit), (kit / file).read_bytes()
    good = state_of(preview)
    write_kit(kit, {file: content, "cards.csv": CARDS.replace("mast", "sail")})
    preview.refresh()
    broken = state_of(preview)
    assert [finding["code"] for finding in broken["broken"]] == [code]
    assert broken["isOld"] and broken["kit"] == good["kit"]
    write_kit(kit, {file: intact})
    preview.refresh()
    assert not state_of(preview)["broken"]
    assert news_in(state_of(preview)) == ["Reef: text changed"]


def test_findings_go_to_their_piece_and_the_rest_to_the_list(tmp_path):
    files = {
        "cards.csv": CARDS.replace("Wait.", TOO_LONG),
        "rules.md": "# Rules\n\nSee [the end](#end).\n",
        "kit.toml": SETTINGS + '[components.cards.types.Storm]\ncolour = "red"\n',
    }
    state = state_of(started(tides(tmp_path, **files)))
    assert [(f["place"], f["piece"]) for f in state["findings"]] == [
        ("cards.csv:4 (text)", "cards/calm"),
        ("kit.toml:16", None),
        ("rules.md:3", pieces_in(state)["Rules"]["id"]),
    ]
    assert not state["broken"]


def test_a_component_that_is_lost_breaks_the_kit_but_one_of_no_copies_does_not(tmp_path):
    files = {"isles.csv": ISLES, "cards.csv": CARDS.replace("Wait.", TOO_LONG)}
    kit = tides(tmp_path, **files, **{"kit.toml": f"{SETTINGS}{BOARD}copies = 0\n"})
    preview = started(kit)
    assert not state_of(preview)["broken"]
    edit(kit / "isles.csv", "neighbours", "friends")
    preview.refresh()
    assert "isles.csv" in [finding["file"] for finding in state_of(preview)["broken"]]


def test_a_failure_of_our_own_does_not_end_the_preview(tmp_path):
    kits = [load_kit(tides(tmp_path)), None]
    preview = LivePreview(kits.pop)
    assert [finding.code for finding in preview.refresh().findings] == ["preview-failed"]
    assert not preview.refresh().is_broken
