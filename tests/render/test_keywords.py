"""Keywords, through the real command, read back from the PDF."""

import json
from itertools import groupby

import pdfplumber
import pytest

from generator.model.colour import contrast
from generator.model.face import Art
from generator.pipeline import load_kit
from generator.preview.live import LivePreview
from tests.render.deck import draw, svg
from tests.support import build_kit, check_json, edit, page_texts, run_pnp, write_kit

KEYWORDS = """
[keywords]
Flying = "bold"
"First strike" = "italic"
First = { colour = "blue" }
"Shield #" = "bold italic"
Will = { style = "bold", match_case = true }
Poison = { colour = "#006400", also = ["poisoned"] }
Burn = { icon = "flame", colour = "#8b0000" }
Haste = "small caps"
"飛行" = "bold"
"""
RULES = '<text data-box="2 2 56 70">{{ text }}</text>'
CARDS = '[components.deck]\nkind = "cards"\ntable = "cards.csv"\n'


def marked(tmp_path, text, body=RULES, name="Owl"):
    """What is printed, with brackets around each run that is not in plain black."""
    deck = draw(tmp_path, svg(body), f'name,text\n{name},"{text}"\n', keys=KEYWORDS)
    assert deck.findings == []

    def look(run):
        colour = "" if run.colour == "#000000" else run.colour
        return "b" * run.font.bold + "i" * run.font.italic + colour

    texts = ((key, "".join(run.text for run in same)) for key, same in groupby(deck.runs(), look))
    return "".join(f"[{key} {words}]" if key else words for key, words in texts)


@pytest.mark.parametrize(
    ("cell", "printed"),
    [
        ("Flying", "[b Flying]"),
        ("Gains flying, FLYING.", "Gains [b flying], [b FLYING]."),
        ("Outflying Flyings", "Outflying Flyings"),
        ("First strike, first", "[i First strike], [#0000ff first]"),
        ("Shield 12, Shield X, a shield", "[bi Shield 12], [bi Shield X], a shield"),
        ("You will lose Will", "You will lose [b Will]"),
        ("Poisoned by Poison's", "[#006400 Poisoned] by [#006400 Poison]'s"),
        ("*It is Flying*", "[i It is ][bi Flying]"),
        ("**First** strike", "[bi First][i  strike]"),
        (r"A \flying start", "A flying start"),
    ],
)
def test_keywords_in_a_cell(tmp_path, cell, printed):
    assert marked(tmp_path, cell) == printed


@pytest.mark.parametrize(
    ("name", "body", "printed"),
    [
        ("Flying Fox", "<text {}>{{{{ name }}}}</text>", "Flying Fox"),
        ("Flying", "<text {}>{{{{ name|upper }}}}</text>", "FLYING"),
        ("Flying", "<text {}>{{{{ text }}}}</text>", "[b Flying] Fox has [b Flying]"),
        ("Flying Fox", "<text {}>{{{{ text }}}}</text>", "Flying Fox has [b Flying]"),
        ("Flying Fox", '<text {} data-keywords="yes">{{{{ name }}}}</text>', "[b Flying] Fox"),
        ("Owl", '<text {} data-keywords="no">{{{{ text }}}}</text>', "Flying Fox has Flying"),
        ("Owl", "<text {}>Flying</text>", "Flying"),
        ("Owl", "<text {}>{{{{ text.split()[0]|lower }}}}</text>", "[b flying]"),
    ],
)
def test_a_cards_name_and_a_templates_words_stay_plain(tmp_path, name, body, printed):
    assert marked(tmp_path, "Flying Fox has Flying", body.format('x="5" y="9"'), name) == printed


def test_a_word_goes_on_after_a_keyword(tmp_path):
    body = '<text x="5" y="9" style="text-transform:capitalize">{{ text }}</text>'
    assert marked(tmp_path, "a flying-fox **den**s", body) == "A [b Flying]-fox [b Den]s"


def test_the_same_words_are_a_name_on_one_card_and_a_rule_on_the_next(tmp_path):
    deck = draw(tmp_path, svg(RULES), "name,text\nFlying,Flying\nOwl,Flying\n", keys=KEYWORDS)
    assert [deck.runs(card)[0].font.bold for card in (0, 1)] == [False, True]


@pytest.mark.parametrize("cell", ["Burn it", "{flame} Burn it"])
def test_its_icon_stands_before_it_once(tmp_path, cell):
    deck = draw(tmp_path, svg(RULES), f"name,text\nOwl,{cell}\n", keys=KEYWORDS)
    [icon] = [layer for layer in deck.faces[0].layers if isinstance(layer, Art)]
    assert icon.transform.e < next(run.x for run in deck.runs() if "Burn" in run.text)


def test_its_number_stays_on_its_line(tmp_path):
    body = '<text data-box="2 2 25 70" font-family="monospace">{{ text }}</text>'
    deck = draw(tmp_path, svg(body), "name,text\nOwl,Gains Shield 22\n", keys=KEYWORDS)
    assert deck.texts() == ["Gains", "Shield 22"]


def test_small_capitals_keep_the_texts_letter_spacing(tmp_path):
    body = '<text x="5" y="9" letter-spacing="1" {}>{{{{ text }}}}</text>'
    table = "name,text\nOwl,Haste\n"
    keyword = draw(tmp_path, svg(body.format("")), table, keys=KEYWORDS)
    assert (
        keyword.runs()
        == draw(tmp_path, svg(body.format('font-variant="small-caps"')), table).runs()
    )


@pytest.mark.parametrize(
    ("ground", "ink", "is_kept"),
    [("#ffffff", "#000000", True), ("#8b0000", "#ffffff", False), ("#f07060", "#000000", True),
     ("#d04030", "#000000", False)],
)  # fmt: skip
def test_its_colour_can_be_read_on_its_ground(tmp_path, ground, ink, is_kept):
    body = f'<rect x="1" y="1" width="58" height="20" fill="{ground}"/><g fill="{ink}">{RULES}</g>'
    deck = draw(tmp_path, svg(body), "name,text\nOwl,Burn\n", keys=KEYWORDS)
    [run], icon = deck.runs(), deck.faces[0].layers[-1].shapes[0]
    assert (run.colour == "#8b0000", icon.fill, deck.findings) == (is_kept, run.colour, [])
    assert contrast(run.colour, ground) >= 3


def test_an_icon_goes_by_its_own_ground(tmp_path):
    body = '<rect width="60" height="20" fill="#8b0000"/>'
    body += '<text x="5" y="9" fill="#fff">{{ text }}</text><text x="5" y="39">{{ text }}</text>'
    deck = draw(tmp_path, svg(body), "name,text\nOwl,Burn\n", keys=KEYWORDS)
    icons = [layer.shapes[0].fill for layer in deck.faces[0].layers[1:] if isinstance(layer, Art)]
    assert icons == [run.colour for run in deck.runs()]
    assert icons[0] != icons[1] == "#8b0000"


def test_its_colour_can_be_read_in_a_shaded_cell(tmp_path):
    sheet = '[components.aid]\nkind = "sheet"\nfile = "aid.md"\n[tables]\nt = "t.csv"'
    files = {
        "kit.toml": KEYWORDS + sheet,
        "t.csv": "term,rule\nPoison,Lose a life.\n",
        "aid.md": '| a |\n|-|\n| {{ shade("#006400") }}{{ tables.t[0].term }} |',
    }
    build_kit(write_kit(tmp_path / "kit", files), tmp_path / "out")
    assert "Poison" in page_texts(tmp_path / "out" / "aid.pdf")[0]
    assert green_words(tmp_path / "out" / "aid.pdf") == ""


def green_words(pdf):
    with pdfplumber.open(pdf) as document:
        chars = [char for page in document.pages for char in page.chars]
    green = pytest.approx((0, 100 / 255, 0), abs=0.01)
    return "".join(char["text"] for char in chars if char["non_stroking_color"] == green)


def test_default_cards_counters_and_sheets(tmp_path):
    settings = f"""title = "Poison Ivy"\n{KEYWORDS}{CARDS}backs = "duplex"
        [components.marks]\nkind = "counters"\ntable = "marks.csv"\nsize = 25\nground = "pale"
        [components.aid]\nkind = "sheet"\nfile = "aid.md"
        [tables]\nterms = "terms.csv"\ncards = "cards.csv"\n"""
    files = {
        "kit.toml": settings,
        "cards.csv": "name,text,Poison\nPoison Dart,Deal poison.,2\n",
        "marks.csv": "name\nPoisoned\n",
        "terms.csv": "term,rule\nPOISON,Lose a life.\n",
        "aid.md": "Poison in prose.\n\n{{ table(tables.terms) }}{{ table(tables.cards) }}",
    }
    build_kit(write_kit(tmp_path / "kit", files), tmp_path / "out")
    found = [green_words(tmp_path / "out" / f"{name}.pdf") for name in ("deck", "marks", "aid")]
    assert found == ["poison", "Poisoned", "POISONpoison"]


@pytest.mark.parametrize(
    ("old", "new", "changed", "reason"),
    [
        ('Flying = "bold"', 'Flying = "italic"', "owl", "keywords.Flying.style"),
        ('Flying = "bold"', "", "owl", "keywords.Flying.style"),
        ('Flying = "bold"', 'Flying = "bold"\nDig = "bold"', "mole", "keywords.Dig.style"),
        (', also = ["poisoned"]', "", "toad", "keywords.Poison.also"),
    ],
)
def test_diff_names_the_keyword(tmp_path, old, new, changed, reason):
    table = "name,text\nOwl,Has flying.\nMole,Dig.\nToad,It is poisoned.\n"
    kit = write_kit(
        tmp_path / "kit", {"kit.toml": f"cover = false{KEYWORDS}{CARDS}", "cards.csv": table}
    )
    build_kit(kit, tmp_path / "old")
    edit(kit / "kit.toml", old, new)
    found = json.loads(run_pnp("diff", tmp_path / "old", kit, "--format", "json").stdout)
    [piece] = found["pieces"]
    assert piece["id"] == f"deck/{changed}"
    assert reason in json.dumps(piece)


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ('Burn = "red"', "bad-value"),
        ('Burn = { colour = "hot" }', "bad-value"),
        ('Burn = { icon = "flmae" }', "unknown-icon"),
        ('Burn = { color = "red" }', "unknown-key"),
    ],
)
def test_a_wrong_keyword_is_one_error_at_its_line(tmp_path, line, code):
    files = {"kit.toml": f"[keywords]\n{line}\n{CARDS}", "cards.csv": "name,text\nA,Burn\nB,Burn\n"}
    [finding] = check_json(write_kit(tmp_path, files))
    assert (finding["code"], finding["file"], finding["line"]) == (code, "kit.toml", 2)


def test_the_preview_follows_a_keywords_edit(tmp_path):
    kit = write_kit(tmp_path, {"kit.toml": KEYWORDS + CARDS, "cards.csv": "name,text\nA,Poison\n"})
    preview = LivePreview(lambda: load_kit(kit))
    preview.refresh()
    edit(kit / "kit.toml", "#006400", "#800080")
    preview.refresh()
    [face] = preview.shown.proof.components[-1].artworks[0].fronts
    assert [run.colour for run in face.layers[-1].runs] == ["#800080"]


@pytest.mark.parametrize("file", ["m.svg", "m.svg#dot"])
def test_a_keywords_icon_may_be_a_drawing_of_the_kit(tmp_path, file):
    keys = f'[icons]\nm = "{file}"\n[keywords]\nMana = {{ icon = "m" }}'
    files = {"m.svg": svg('<rect id="dot" width="9" height="9" fill="red"/>', 'viewBox="0 0 9 9"')}
    deck = draw(tmp_path, svg(RULES), "name,text\nOwl,Mana\n", files, keys)
    assert deck.findings == [] and (deck.pixels() == (255, 0, 0)).all(axis=2).any()
