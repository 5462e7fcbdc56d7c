"""A round trip through Inkscape: a card prints as Inkscape shows it after objects were moved.

`inkscape/` keeps what Inkscape 1.2 saved and exported, for computers that lack it.
`python -m tests.templating.test_inkscape` saves those files anew.
"""

import os
import re
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pytest
from PIL import Image

from tests.manual.beasts import art, beasts, faces
from tests.render.deck import unlike
from tests.support import REPOSITORY, check_json, run_pnp, write_kit

SAVED = Path(__file__).parent / "inkscape"
DPI = 75
DECK = '[components.deck]\nkind = "cards"\ntable = "cards.csv"\n'
RULES = "Look at the top three cards of the deck, and put them back in any order that you like."
needs_inkscape = pytest.mark.skipif(not shutil.which("inkscape"), reason="Inkscape is missing")


def default_card(folder):
    """Its first row is the sample."""
    table = "name,type,cost,image,text,attack\n"
    table += f'Night Owl,Beast,7,owl.png,"{RULES}",12\nStag,Beast,7,stag.png,Run.,4\n'
    files = {"kit.toml": DECK, "cards.csv": table, "owl.png": art("owl"), "stag.png": art("stag")}
    write_kit(folder, files)
    assert run_pnp("template", folder, "-o", folder / "card.svg").exit_code == 0
    write_kit(folder, {"kit.toml": DECK + 'template = "card.svg"'})
    ids = re.findall(r' id="((?:text|image):[^"]*)"', (folder / "card.svg").read_text("utf-8"))
    name, text, image = (next(i for i in ids if word in i) for word in ("name", "_text", "image_"))
    return {name: "translate:15,0", text: "scale:0.8", image: "scale:0.7", f"{image} ": "rotate:10"}


def drawn_card(folder):
    """The manual's, with a first row that is its sample."""
    table = "name,cost,rarity,colour,art,text\n"
    table += 'Beast,2,rare,#555555,grey.png,"What the beast does is written here, in a frame."\n'
    table += "Stag,4,common,green,stag.png,Run.\n"
    files = {"kit.toml": DECK + 'template = "card.svg"', "cards.csv": table}
    write_kit(folder, files | {"card.svg": beasts()["beast.svg"], "stag.png": art("stag")})
    Image.new("RGB", (900, 900), "#cccccc").save(folder / "grey.png")
    moves = {"title": "translate:40,4", "star": "translate:-10,200", "art": "scale:0.6"}
    return moves | {"pip2": "translate:10,-30", "rules": "scale:0.8", "rules ": "rotate:-8"}


CARDS = {"default": default_card, "drawn": drawn_card}


def through_inkscape(folder, moves):
    """Writes saved.svg, plain.svg and shown.png."""
    fonts = f"<dir>{REPOSITORY / 'fonts'}</dir><cachedir>{folder / 'cache'}</cachedir>"
    write_kit(folder, {"fonts.conf": f"<fontconfig>{fonts}</fontconfig>"})
    actions = [
        f"select-clear;select-by-id:{i.strip()};transform-{move}" for i, move in moves.items()
    ]
    actions += ["export-filename:saved.svg;export-do"]
    actions += [f"export-dpi:{DPI};export-background:white;export-filename:shown.png;export-do"]
    actions += ["export-plain-svg;export-filename:plain.svg;export-do"]
    settings = {"FONTCONFIG_FILE": folder / "fonts.conf", "INKSCAPE_PROFILE_DIR": folder / "own"}
    command = ["inkscape", "card.svg", f"--actions={';'.join(actions)}"]
    subprocess.run(command, cwd=folder, env=os.environ | settings, check=True, capture_output=True)


def assert_prints_as_shown(folder, saved, shown):
    before, _ = faces(folder, DPI)
    shutil.copy(saved, folder / "card.svg")
    sample, other = faces(folder, DPI)
    model = np.array(Image.open(shown).convert("RGB").resize(sample.size))
    wrong = [unlike(np.array(card), model) for card in (sample, before, other)]
    assert wrong[0] < 40 and min(wrong[1:]) > 3000


@pytest.mark.parametrize("card", CARDS)
def test_a_file_that_inkscape_saved_prints_as_it_showed_it(tmp_path, card):
    CARDS[card](tmp_path)
    assert_prints_as_shown(tmp_path, SAVED / f"{card}.svg", SAVED / f"{card}.png")


@needs_inkscape
@pytest.mark.parametrize(
    ("card", "file"), [("default", "saved.svg"), ("default", "plain.svg"), ("drawn", "saved.svg")]
)
def test_the_round_trip(tmp_path, card, file):
    through_inkscape(tmp_path, CARDS[card](tmp_path))
    assert_prints_as_shown(tmp_path, tmp_path / file, tmp_path / "shown.png")


@needs_inkscape
def test_plain_svg_loses_labels_and_that_is_told(tmp_path):
    through_inkscape(tmp_path, drawn_card(tmp_path))
    shutil.copy(tmp_path / "plain.svg", tmp_path / "card.svg")
    assert {f["code"] for f in check_json(tmp_path)} == {"nothing-bound", "bad-binding"}


def test_the_default_card_also_prints_without_its_frames_and_labels(tmp_path):
    """Figma keeps only ids, and where each line starts."""
    default_card(tmp_path)
    saved = (SAVED / "default.svg").read_text("utf-8")
    lost = r'(inkscape:label|data-name)="[^"]*"|(shape-inside|text-align|text-anchor):[^;"]*'
    write_kit(tmp_path, {"bare.svg": re.sub(lost, "", saved).replace("sodipodi", "other")})
    assert_prints_as_shown(tmp_path, tmp_path / "bare.svg", SAVED / "default.png")


BOXED = """<svg xmlns="http://www.w3.org/2000/svg" {} viewBox="0 0 63.5 88.9">
<text {} data-box="5 5 50 20" font-size="6">{{{{ name }}}}</text></svg>"""
OF_INKSCAPE = 'xmlns:svg="http://www.w3.org/2000/svg"'


@pytest.mark.parametrize(
    ("root", "place", "found"),
    [
        ("", 'x="0" y="0"', []),
        (OF_INKSCAPE, "", []),
        (OF_INKSCAPE, 'x="5" y="10"', []),
        (OF_INKSCAPE, 'x="5" y="10" transform="translate(0 40)"', []),
        (OF_INKSCAPE, 'x="30" y="16" text-anchor="middle" data-valign="middle"', []),
        (OF_INKSCAPE, 'x="5" y="60.4"', ["error"]),
        (OF_INKSCAPE, 'y="40"', ["error"]),
        (OF_INKSCAPE, 'x="20" y="10"', ["warning"]),
    ],
)
def test_text_that_left_its_box_is_told(tmp_path, root, place, found):
    files = {"cards.csv": "name\nOak\nElm\n", "card.svg": BOXED.format(root, place)}
    findings = check_json(
        write_kit(tmp_path, {"kit.toml": DECK + 'template = "card.svg"', **files})
    )
    assert [(f["severity"], f["code"], f["line"]) for f in findings] == [
        (severity, "moved-text", 2) for severity in found
    ]
    if "60.4" in place:
        assert 'data-box="5 55 50 20"' in findings[0]["hint"]


if __name__ == "__main__":
    SAVED.mkdir(exist_ok=True)
    for name, make in CARDS.items():
        with TemporaryDirectory() as temporary:
            through_inkscape(Path(temporary), make(Path(temporary)))
            shutil.copy(Path(temporary, "saved.svg"), SAVED / f"{name}.svg")
            shutil.copy(Path(temporary, "shown.png"), SAVED / f"{name}.png")
