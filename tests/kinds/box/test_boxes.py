"""A box follows its deck, takes the designer's art, and goes through every command."""

import json

import numpy as np
import pytest
from PIL import Image

from generator.pipeline import load_kit
from generator.preview.live import LivePreview
from tests.changes.harbour import fronts, told
from tests.findings.inputs import svg
from tests.manual.examples import picture
from tests.preview.kits import news_in, pieces_in
from tests.support import build_kit, check_json, edit, page_pixels, page_texts, run_pnp, write_kit

DECK = '[components.deck]\nkind = "cards"\ntable = "deck.csv"\n'
BOX = '[components.box]\nkind = "box"\n'
RED, GREEN, BLUE = (200, 0, 0), (0, 160, 0), (0, 0, 200)


def boxed(folder, box="", deck="", holds='"deck"', **files):
    """Forty poker cards. The keys of `box` start at line 5."""
    settings = f'title = "Quay"\n{BOX}for = {holds}\n{box}\n{DECK}{deck}'
    content = {"kit.toml": settings, "deck.csv": "name,count\nGale,30\nReef,10\n"}
    return write_kit(folder / "quay", content | {k.replace("_", "."): v for k, v in files.items()})


def box_of(kit, *flags):
    (box,) = build_kit(kit, kit.parent / "out", "--only", "box", *flags)["pieces"]
    return box


def area_of(colour, kit):
    """In square millimetres."""
    pixels = page_pixels(kit.parent / "out" / "kit.pdf", dpi=50.8).astype(int)
    return (np.abs(pixels - colour).max(axis=2) < 12).sum() / 4


TAROT = '[components.more]\nkind = "cards"\ntable = "deck.csv"\nsize = "tarot"\nlandscape = true'


@pytest.mark.parametrize(
    ("keys", "card", "stack"),
    [
        ({}, (63.5, 88.9), 12),
        ({"deck": "copies = 2"}, (63.5, 88.9), 24),
        ({"deck": "where = \"name = 'Gale'\""}, (63.5, 88.9), 9),
        ({"deck": 'back = "plain"\nbacks = "fold"'}, (63.5, 88.9), 24),
        ({"box": "sleeves = true"}, (67, 92.4), 24),
        ({"box": 'sleeves = "91 x 66"\nthickness = 0.5'}, (66, 91), 20),
        ({"box": "spare = 20"}, (63.5, 88.9), 18),
        ({"holds": '["Deck", "more", "deck"]', "deck": TAROT}, (69.9, 120.7), 24),
    ],
)
def test_it_is_as_large_as_its_cards_need(tmp_path, keys, card, stack):
    room = np.array(box_of(boxed(tmp_path, **keys))["inside"]) - (*card, stack)
    assert np.all(room >= 1) and np.all(room <= 3.5)


def test_a_deck_too_thick_for_one_box_is_told_how_many_it_needs(tmp_path):
    kit = boxed(tmp_path, deck="copies = 15")
    (finding,) = check_json(kit)
    assert finding["code"] == "box-too-deep" and "split = 3" in finding["hint"]
    edit(kit / "kit.toml", 'for = "deck"', 'for = "deck"\nsplit = 3')
    box = box_of(kit)
    walls = [text.count("Quay") - 1 for text in page_texts(tmp_path / "out" / "kit.pdf")]
    assert sorted(walls) == [2, 2, 2, 4, 4, 4], "Each page holds its own part alone"
    assert box["copies"] == 3 and 60 < box["inside"][2] < 65


@pytest.mark.parametrize(
    ("keys", "code", "words"),
    [
        ({"holds": '"dekc"'}, "unknown-deck", 'Did you mean "deck"?'),
        ({"holds": '"box"'}, "unknown-deck", "The decks are: deck."),
        ({"holds": "[]"}, "unknown-deck", "The decks are: deck."),
        ({"box": 'sleeves = "57 x 89"'}, "bad-value", "measured outside"),
        ({"box": 'sleeves = "yes"'}, "bad-value", "Write true"),
        ({"box": 'image = "gone.png"'}, "missing-file", ""),
        ({"box": 'icon = "sailbaot"'}, "unknown-icon", "sailboat"),
        ({"box": 'sides = "gone.svg"'}, "missing-template", ""),
        ({"box": f'title = "{"Very long " * 40}"'}, "text-overflow", "Shorten"),
        ({"deck": 'size = "190 x 270"'}, "piece-too-large", "--paper"),
        ({"deck_csv": "name,count\nGale,many"}, "bad-count", ""),
    ],
)
def test_a_fault_is_told_once(tmp_path, keys, code, words):
    (finding,) = check_json(boxed(tmp_path, **keys))
    assert finding["code"] == code and words in finding["hint"] and finding["line"]


def test_it_is_reprinted_only_when_the_deck_needs_another_size(tmp_path):
    kit = boxed(tmp_path)
    build_kit(kit, tmp_path / "old")
    edit(kit / "deck.csv", "Reef,10", "Shoal,10")
    assert not any("Box" in line for line in told(tmp_path / "old", kit))
    edit(kit / "deck.csv", "Shoal,10", "Reef,30")
    assert "Box: inside 65 × 90.4 × 14 → 65 × 90.4 × 21 mm" in told(tmp_path / "old", kit)[0]
    reprint = build_kit(kit, tmp_path / "new", "--since", tmp_path / "old")
    assert fronts(reprint) == {"box/box": 1, "deck/reef": 20}


def test_several_are_counted_as_boxes(tmp_path):
    kit = boxed(tmp_path, "copies = 2")
    build_kit(kit, tmp_path / "old", "--only", "box")
    edit(kit / "kit.toml", "Quay", "Dock")
    assert "swap 2 boxes" in run_pnp("diff", tmp_path / "old", kit).stdout


def test_the_first_page_and_the_legend_tell_how_it_is_made(tmp_path):
    build_kit(boxed(tmp_path), tmp_path / "out", "--strict")
    first, box, *_ = page_texts(tmp_path / "out" / "kit.pdf")
    assert "1 box" in first and "glue the bottom onto it" in first
    assert "For 40 cards of 63.5 × 88.9 mm" in box and "cut fold glue" in box


def test_pictures_fill_their_walls(tmp_path):
    keys = 'front = "f.png"\nback = "b.png"\nsides = "s.png"'
    art = {"f_png": picture(750, 1050, RED), "b_png": picture(825, 1125, GREEN)}
    kit = boxed(tmp_path, keys, s_png=picture(1100, 1100, BLUE), **art)
    width, height, depth = box_of(kit, "--strict")["inside"]
    assert area_of(RED, kit) == pytest.approx(width * height, rel=0.04)
    assert area_of(RED, kit) - area_of(GREEN, kit) == pytest.approx(np.pi * 8**2 / 2, rel=0.5)
    assert area_of(BLUE, kit) == pytest.approx(2 * depth * height, rel=0.08)


def test_a_front_from_an_editor_stays_on_its_wall(tmp_path):
    drawing = svg(
        '<rect x="-30" y="-30" width="200" height="200" fill="#c80000"/>'
        '<text id="text: box.title" x="10" y="40" font-size="9" fill="#fff">Sample</text>'
    )
    kit = boxed(tmp_path, 'front = "front.svg"', front_svg=drawing)
    width, height, _ = box_of(kit, "--strict")["inside"]
    assert area_of(RED, kit) == pytest.approx(width * height, rel=0.04)
    assert page_texts(tmp_path / "out" / "kit.pdf")[0].count("Quay") == 7


def test_words_in_the_notch_are_an_error(tmp_path):
    drawing = svg('<text x="20" y="7" font-size="5">A game of tides</text>')
    (finding,) = check_json(boxed(tmp_path, 'template = "wall.svg"', wall_svg=drawing))
    assert (finding["code"], finding["line"]) == ("text-outside-trim", 5)


def test_low_ink_spares_the_walls_and_keeps_the_lines(tmp_path):
    kit, inks = boxed(tmp_path), []
    for flags in ([], ["--low-ink"]):
        x, y, width, _ = box_of(kit, *flags)["placements"][0]["box"]
        darkness = 255 - page_pixels(tmp_path / "out" / "kit.pdf", dpi=254).mean(axis=2)
        inks.append(darkness.sum())
    assert inks[1] < inks[0] / 3
    tip_of_the_lid = darkness[round(y * 10) :][:10, round((x + width / 4) * 10)]
    assert tip_of_the_lid.max() > 90


def test_it_is_previewed_and_follows_a_save(tmp_path):
    kit = boxed(tmp_path)
    preview = LivePreview(lambda: load_kit(kit))
    preview.refresh()
    before = pieces_in(json.loads(preview.state("", 0)))["Box"]["fronts"][0]["size"]
    edit(kit / "deck.csv", "Reef,10", "Reef,30")
    preview.refresh()
    state = json.loads(preview.state("", 0))
    assert pieces_in(state)["Box"]["fronts"][0]["size"][0] == pytest.approx(before[0] + 14)
    assert any(line.startswith("Box: ") for line in news_in(state))


def test_it_is_exported(tmp_path):
    kit = boxed(tmp_path)
    size = box_of(kit)["size"]
    for form, *flags in (["png", "--dpi", "127"], ["svg"], ["tts"]):
        result = run_pnp("export", form, kit, "-o", tmp_path / form, "--only", "box", *flags)
        assert result.exit_code == 0, result.output
    with Image.open(tmp_path / "png" / "box_box_front.png") as net:
        assert net.size == pytest.approx(np.multiply(size, 5), abs=1)
    assert "stroke-dasharray" in (tmp_path / "svg" / "box_box_front.svg").read_text("utf-8")
    for side in ("front", "back"):
        with Image.open(next((tmp_path / "tts").glob(f"box_box_{side}_*.png"))) as wall:
            assert wall.width / wall.height == pytest.approx(65 / 90.4, abs=0.01)


@pytest.mark.parametrize("deck", ["", "copies = 5"])
def test_it_is_printed_in_another_language(tmp_path, deck):
    kit = boxed(tmp_path, 'text = "Sail on"\n"text (de)" = "Leinen los"', deck)
    edit(kit / "kit.toml", 'title = "Quay"', 'title = "Quay"\n"title (de)" = "Hafen"')
    box_of(kit, "--lang", "de")
    printed = " ".join(page_texts(tmp_path / "out" / "kit.pdf"))
    assert "Leinen los" in printed and "63,5" in printed and printed.count("Hafen") >= 7
    assert "Quay" not in printed and "glue" not in printed
