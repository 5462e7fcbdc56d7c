"""The default card: one layout for a deck, its figures, its pictures and its three looks."""

import random
from statistics import mode

import numpy as np
import pytest
from PIL import Image, ImageDraw

from generator.pipeline import load_kit
from generator.pipeline.proof import make_proof
from tests.kinds.cards.test_cards import card, deck
from tests.render.deck import BLUE, GREEN, RED, draw, encoded, halves, svg
from tests.support import build_kit, check_json, page_pixels, page_texts, run_pnp, write_kit

LOOKS = ("classic", "full-art", "plain")
DEFAULT = '{% extends "bundled/cards/front.svg" %}'
POKER = '"poker"'
SIZES = (POKER, '"mini-european"', "[70, 70]", "[88.9, 63.5]")
SENTENCE = "Move one soldier into a neighbouring realm. "
UNEVEN = f"""name,type,cost,image,attack,health,text
Ant,Bug,1,a.png,1,2,Bites.
The Emperor of Everything Under the Sun,Hero,10,a.png,12,30,{SENTENCE * 4}
Bee,,,,3,4,Stings twice.
"""
ART = {"a.png": encoded(halves(GREEN, GREEN, (900, 900)))}


def printed(folder, table, keys="", files=ART, size=POKER):
    return draw(folder, DEFAULT, table, files, keys, size)


def run_of(cards, index, words):
    return next(run for run in cards.runs(index) if run.text.strip() == words)


def middle(run):
    return run.x + run.advance * run.points * 25.4 / 72 / 2000, run.y


def where(pixels, colour):
    """Left, top, right and bottom, in millimetres."""
    down, across = np.nonzero((abs(pixels.astype(int) - colour) < 12).all(axis=2))
    return across.min() / 5, down.min() / 5, (across.max() + 1) / 5, (down.max() + 1) / 5


@pytest.mark.parametrize(("look", "size"), list(zip(LOOKS * 2, SIZES * 2, strict=False)))
def test_each_part_is_in_one_place_on_every_card(tmp_path, look, size):
    cards = printed(tmp_path, UNEVEN, f'look = "{look}"', size=size)
    assert cards.findings == []
    assert where(cards.pixels(0), GREEN) == where(cards.pixels(1), GREEN)
    for one, other in (("Bug", "Hero"), ("1", "10"), ("2", "30"), ("attack", "attack")):
        assert middle(run_of(cards, 0, one)) == pytest.approx(
            middle(run_of(cards, 1, other)), abs=0.1
        )
    assert middle(run_of(cards, 2, "4")) == pytest.approx(middle(run_of(cards, 0, "2")), abs=0.1)


def test_figures_are_large_in_the_corners_over_their_headers(tmp_path):
    cards = printed(tmp_path, "name,text,Bite,Hit Points\nAnt,Bites.,7,0\nBee,Stings.,,5\n")
    for value, header, side in (("7", "Bite", 12), ("0", "Hit Points", 52)):
        figure, caption = run_of(cards, 0, value), run_of(cards, 0, header)
        assert figure.points >= 18 and caption.points >= 6
        assert middle(figure) == pytest.approx((side, 81), abs=4)
        assert middle(caption) == pytest.approx((side, figure.y + 3), abs=3)
    assert "Bite" not in " ".join(cards.texts(1))


@pytest.mark.parametrize(
    ("header", "cells", "keys", "is_figure"),
    [
        ("power", ("-1", "X", "2d6", "+3"), "", True),
        ("chance", ("50%", "1/3"), "", True),
        ("No.", ("1", "2"), "", False),
        ("number", ("1", "1", "2"), "", True),
        ("set", ("1", "1"), "", False),
        ("rarity", ("rare", "2"), "", False),
        ("grid", ("A1", "B2"), "", False),
        ("power", ("1", "2"), "figures = []", False),
        ("power", ("1", "2"), 'show = ["power"]', False),
        ("rank", ("A", "K"), 'figures = ["Rank"]', True),
        ("cost", ("1", "2"), 'figures = ["cost"]', True),
    ],
)
def test_which_columns_are_figures(tmp_path, header, cells, keys, is_figure):
    rows = "".join(f"Ant,Bites.,{cell}\n" for cell in cells)
    first = card(deck(tmp_path, f"name,text,{header}\n{rows}", keys)[0][0])
    assert [part[:2] for part in (first.figures if is_figure else first.details)] == [
        (header, cells[0])
    ]


def test_the_key_orders_the_figures_and_a_slip_in_it_stops(tmp_path):
    table = "name,a,b\nAnt,1,2\n"
    cards = printed(tmp_path, table, 'figures = ["b", "a"]')
    assert run_of(cards, 0, "2").x < run_of(cards, 0, "1").x
    deck(tmp_path, "name,attack\nAnt,1\n", 'figures = ["atack"]')
    errors = [(f["code"], f["line"]) for f in check_json(tmp_path) if f["severity"] == "error"]
    assert errors == [("unknown-column", 4)]


def test_a_cell_that_is_too_long_for_a_figure_is_a_labelled_line(tmp_path):
    cards = printed(tmp_path, "name,attack\nAnt,1\nBee,2\nOwl,as many as your cards\n")
    assert run_of(cards, 0, "1").points >= 18
    assert "attack: as many as your cards" in cards.texts(2)


def test_a_template_that_knows_no_figures_finds_them_among_the_details(tmp_path):
    own = svg('<text x="5" y="9">{% for d in card.details %}{{ d.value }}{% endfor %}</text>')
    assert draw(tmp_path, own, "name,attack\nAnt,7\n").texts() == ["7"]


@pytest.mark.parametrize("seed", range(12))
def test_no_cell_is_lost_and_none_is_in_the_way_of_another(tmp_path, seed):
    """The proofreader checks a kit's own template, as this one is."""
    chance = random.Random(seed)
    columns = {
        "type": lambda: chance.choice(["Bug", "Hero"]),
        "cost": lambda: str(chance.randrange(20)),
        "subtitle": lambda: "Of the north",
        "text": lambda: (SENTENCE * chance.randint(1, 2)).strip(),
        "rarity": lambda: chance.choice(["rare", "common"]),
    }
    columns = {name: make for name, make in columns.items() if chance.random() < 0.7}
    for name in ("Wit", "attack", "Hit Points", "Top speed", "VP", "gold")[: seed % 7]:
        columns[name] = lambda: str(chance.randrange(-3, 120))
    rows = [
        {c: make() if chance.random() < 0.8 else "" for c, make in columns.items()}
        | {"name": name, "image": chance.choice(["a.png", ""])}
        for name in ("Ant", "Queen of the Bees", "Owl")
    ]
    table = "\n".join(",".join(row) for row in (rows[0], *(row.values() for row in rows)))
    size = SIZES[seed % 4]
    cards = printed(tmp_path, table, f'look = "{LOOKS[seed % 3]}"', size=size)
    assert cards.findings == []
    for index, row in enumerate(rows):
        words = " ".join(run.text for run in cards.runs(index)).replace(":", "").split()
        cells = (cell for column, cell in row.items() if column != "image")
        headers = (c for c, cell in row.items() if cell.lstrip("-").isdigit())
        assert set(" ".join((*cells, *headers)).split()) <= set(words)


def test_a_picture_fills_its_window_and_keeps_its_head(tmp_path):
    tall = Image.new("RGB", (900, 1300), GREEN)
    ImageDraw.Draw(tall).rectangle((400, 180, 500, 280), RED)
    pixels = printed(tmp_path, UNEVEN, files={"a.png": encoded(tall)}).pixels()
    assert where(pixels, GREEN)[::2] == pytest.approx((3, 60.5), abs=0.5)
    left, top, right, bottom = where(pixels, RED)
    assert bottom - top == pytest.approx(right - left, abs=0.5)


@pytest.mark.parametrize(("look", "kind"), list(zip(LOOKS, ("PNG", "WEBP", "svg"), strict=True)))
def test_a_figure_on_a_clear_ground_is_not_cropped(tmp_path, look, kind):
    figure = Image.new("RGBA", (900, 900))
    ImageDraw.Draw(figure).ellipse((0, 0, 899, 899), BLUE)
    drawing = svg('<circle cx="5" cy="5" r="5" fill="#00f"/>', 'viewBox="0 0 10 10"')
    file = {f"a.{kind.lower()}": drawing if kind == "svg" else encoded(figure, kind, lossless=True)}
    cards = printed(tmp_path, UNEVEN.replace("a.png", *file), f'look = "{look}"', file)
    left, top, right, bottom = where(cards.pixels(), BLUE)
    assert bottom - top == pytest.approx(right - left, abs=0.5)


@pytest.mark.parametrize("shape", [(1400, 900), (900, 1260), (900, 1800)])
@pytest.mark.parametrize("size", [(63.5, 88.9), (88.9, 63.5)])
def test_full_art_covers_the_face_and_its_bleed(tmp_path, shape, size):
    art = {"a.png": encoded(Image.new("RGBA", shape, GREEN))}
    cards = printed(tmp_path, UNEVEN, 'look = "full-art"\nbleed = 3', art, str(list(size)))
    across, down = ((-2.5, 1, side / 2, side - 1, side + 2.5) for side in size)
    edge = ((x, y) for x in across for y in down if (x, y) != (size[0] / 2, size[1] / 2))
    cards.shows(*((x, y, GREEN) for x, y in edge))


@pytest.mark.parametrize("ground", ["black", "white"])
def test_words_stand_out_on_any_illustration_in_any_colour(tmp_path, ground):
    """By the contrast that the Web Content Accessibility Guidelines ask, on the printed pixels."""

    def luminance(rgb):
        c = np.array(rgb) / 255
        linear = np.where(c <= 0.04045, c / 12.92, ((c + 0.055) / 1.055) ** 2.4)
        return linear @ (0.2126, 0.7152, 0.0722) + 0.05

    colours = ("#ffffff", "#ffff00", "#000000", "#2b5784")
    rows = "".join(f"Ant,Of old,1,a.png,Bites.,Ouch.,2,{colour}\n" for colour in colours)
    table = f"name,subtitle,cost,image,text,flavour,attack,colour\n{rows}"
    art = {"a.png": encoded(Image.new("RGB", (900, 1260), ground))}
    cards = printed(tmp_path, table, 'look = "full-art"', art)
    for index in range(len(colours)):
        pixels = cards.pixels(index)
        for run in cards.runs(index):
            x, y = (round(5 * at) for at in middle(run))
            around = pixels[y - 8 : y + 2, x - 20 : x + 20].reshape(-1, 3)
            ink = tuple(bytes.fromhex(run.colour[1:]))
            behind = mode(pixel for pixel in map(tuple, around) if pixel != ink)
            pair = luminance(behind), luminance(ink)
            assert max(pair) / min(pair) >= 4.5, (colours[index], run.text)


def test_a_bare_table_takes_a_look_and_the_plain_one_spares_ink(tmp_path):
    table = write_kit(tmp_path, {"t.csv": UNEVEN.replace("a.png", "")}) / "t.csv"
    ink = {}
    for look in LOOKS:
        build_kit(table, tmp_path / look, "--look", look)
        ink[look] = (255 - page_pixels(tmp_path / look / "kit.pdf", dpi=50)).mean()
    assert 2 * ink["plain"] < ink["classic"] < ink["full-art"]


@pytest.mark.parametrize(("keys", "is_left"), [("", False), ('align = "left"', True)])
def test_a_deck_has_one_alignment(tmp_path, keys, is_left):
    cards = printed(tmp_path, UNEVEN, keys)
    assert (
        (run_of(cards, 0, "Bites.").x < 6) == (run_of(cards, 2, "Stings twice.").x < 6) == is_left
    )


@pytest.mark.parametrize(("keys", "sentences"), [("", 3), ("picture_share = 0.4", 9)])
def test_an_edit_leaves_the_other_cards_as_they_were(tmp_path, keys, sentences):
    def others(text):
        rows = "".join(f"Ant {n},Bug,{n},Bites.,{n}\n" for n in range(8))
        deck(tmp_path, f"name,type,cost,text,attack\nOwl,Bug,{text}\n{rows}", keys)
        (component,) = make_proof(load_kit(tmp_path)).components
        return [artwork.fronts for artwork in component.artworks[1:]]

    assert others("1,Hoots.,1") == others(f"12,{SENTENCE * sentences},12")


def test_captions_are_translated_also_in_the_decks_own_picture(tmp_path):
    words = '[words.de]\nattack = "Angriffsstärke"\ncost = "Kosten"\nrarity = "Seltenheit"\n'
    deck(tmp_path, "name,cost,attack,rarity\nAnt,1,2,rare\n", words)
    assert run_pnp("template", tmp_path).exit_code == 0
    for keys in ("", 'template = "deck-template.svg"\n'):
        deck(tmp_path, "name,cost,attack,rarity\nAnt,1,2,rare\n", keys + words)
        build_kit(tmp_path, tmp_path / "out", "--lang", "de")
        (text,) = page_texts(tmp_path / "out" / "deck.pdf")
        assert all(word in text for word in ("Angriffsstärke", "Kosten", "Seltenheit"))


def test_a_blank_card_keeps_its_room_and_takes_none_from_the_others(tmp_path):
    (ant, blank), _ = deck(tmp_path, "name,type,text,write in\nAnt,Bug,Bites.,\n,,,8\n")
    assert ant.front.values["layout"].art.height > 30
    assert [line.height >= 7 for line in blank.front.values["layout"].write_in] == [True] * 8


@pytest.mark.parametrize("image", ["a.png", ""])
def test_nothing_covers_the_cost_of_a_small_full_art_card(tmp_path, image):
    table = f"name,cost,image,text\nAnt,10,{image},Bites.\n"
    keys = 'look = "full-art"\nimage_fit = "fit"'
    cards = printed(tmp_path, table, keys, size='"mini-american"')
    x, y = middle(run_of(cards, 0, "10"))
    cards.shows((x + 3.3, y, (255, 255, 255)), (x - 3.3, y, (255, 255, 255)))


@pytest.mark.parametrize("sentences", range(2, 6))
def test_a_large_picture_gives_way_before_a_text_gets_small(tmp_path, sentences):
    rows = "".join(f"Ant {n},a.png,Bites.\n" for n in range(8))
    cards = printed(tmp_path, f"name,image,text\nOwl,a.png,{SENTENCE * (sentences + 2)}\n{rows}")
    _, top, _, bottom = where(cards.pixels(0), GREEN)
    assert min(run.points for run in cards.runs(0)) >= 9 or bottom - top < 38


def test_the_plain_back_of_a_small_card_holds_a_long_title(tmp_path):
    toml = (
        'title = "Die Siedler des Entwässerungsgrabens: Jubiläumsausgabe"\n[components.deck]\n'
        'kind = "cards"\ntable = "t.csv"\nsize = "mini-american"\nback = "plain"\n'
    )
    write_kit(tmp_path, {"kit.toml": toml, "t.csv": "name,text\nAnt,Bites.\n"})
    assert check_json(tmp_path) == []
