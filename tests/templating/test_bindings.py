"""Objects that are bound to columns by their names, judged on the printed card."""

import base64

import pytest
from PIL import Image

from generator.pipeline import load_kit
from generator.pipeline.proof import make_proof
from generator.preview.cache import ProofCache
from generator.preview.inputs import File
from tests.render.deck import BLACK, BLUE, GREEN, RED, WHITE, draw, encoded, halves, svg
from tests.support import build_kit, check_json, edit, page_pixels, page_texts, run_pnp, write_kit

ROOT = (
    'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" '
    'xmlns:serif="http://www.serif.com/" viewBox="0 0 60 80"'
)
GREY = (128, 128, 128)
SAMPLE = "data:image/png;base64," + base64.b64encode(encoded(halves(GREEN, GREEN))).decode()
ART = {"wide.png": encoded(halves())}
LONG = "Draw two cards and then put one of them under the deck"


def card(folder, body, table, **more):
    return draw(folder, svg(body, ROOT), table, **more)


def line(name="text: name", more="", words="Sample"):
    return f'<text id="{name}" x="5" y="20" font-size="4" {more}>{words}</text>'


def square(name, x=10, y=10, more='fill="#f00"'):
    return f'<rect id="{name}" x="{x}" y="{y}" width="4" height="4" {more}/>'


def fault(deck):
    (finding,) = deck.findings
    return finding.code, str(finding.place), f"{finding.message} {finding.hint}"


@pytest.mark.parametrize(
    "name",
    [
        'inkscape:label="text: Hit Points" id="text12"',
        'inkscape:label="text:hit_points copy 2"',
        'inkscape:label="Life; Text : HIT POINTS;"',
        'id="text:_hit_points__fill:_colour"',
        'id="text:_hit_points-2" data-name="text: hit points"',
        'id="text_x3A__hit_points"',
        'id="fill_x3A__colour_x3B__text_x3A__hit_x5F_points_1_"',
        'id="text:_hit_points_00000042714009451046839710000015561182272124698028_"',
        'id="text: hit points_2"',
        'id="text--hit-points1" serif:id="text: hit points"',
        'id="text: St&#195;&#164;rke"',
        'id="text:_St_xE4_rke"',
    ],
)
def test_a_name_binds_as_each_editor_writes_it(tmp_path, name):
    table = "name,Hit Points,Stärke,colour\nOwl,7,7,red\nElk,12,12,\n"
    deck = card(tmp_path, f'<text {name} x="5" y="20">Sample</text>', table)
    assert (deck.texts(0), deck.texts(1), deck.codes) == (["7"], ["12"], [])


def test_a_column_that_ends_like_a_copy_is_that_column(tmp_path):
    body = line("text: cost") + line("text: cost_2").replace('y="20"', 'y="30"')
    assert card(tmp_path, body, "name,cost,cost 2\nOwl,1,5\n").texts() == ["1", "5"]


def test_a_new_label_unbinds_an_object_whose_id_still_binds(tmp_path):
    assert card(tmp_path, line(more='inkscape:label="Motto"'), "name\nOwl\n").texts() == ["Sample"]


def test_a_cell_is_never_jinja_or_svg(tmp_path):
    deck = card(tmp_path, line(), 'name\n"<g/> & {% x %} **b**"\n')
    assert deck.texts() == ["<g/> & {% x %} b"]


def test_bindings_work_beside_jinja_and_keep_the_lines(tmp_path):
    body = (
        '<text\n id="text: name"\n x="{{ width / 12 }}" y="20"><tspan\n>A</tspan>\n<tspan>B</tspan>'
        '</text>\n{% if cost > 1 %}<text x="5" y="30" id="text: cost">0</text>{% endif %}\n'
        '<g id="text: name_2"><text x="5" y="40">{{ name|upper }}</text></g>'
    )
    table = "name,cost\nOwl,2\n"
    deck = card(tmp_path, body, table)
    assert (deck.texts(), deck.lines()[0].left) == (["Owl", "2", "OWL"], pytest.approx(5))
    assert fault(card(tmp_path, body + "\n{{ cots }}", table))[:2] == (
        "unknown-column",
        "card.svg:8",
    )


def test_a_block_of_an_extending_template_can_be_bound(tmp_path):
    template = '{% extends "bundled/cards/front.svg" %}{% block extra %}'
    template += '<text id="text: set" x="5" y="75" font-size="3">X</text>{% endblock %}'
    assert "Base" in draw(tmp_path, template, "name,set\nOwl,Base\n", keys='hide=["set"]').texts()


def test_text_has_the_looks_of_most_of_its_sample_and_the_place_of_its_start(tmp_path):
    words = (
        '<tspan font-weight="bold">Fly.</tspan><tspan x="14 19 24" fill="#00f"> And so on</tspan>'
    )
    deck = card(tmp_path, line(words=words), "name\nOwl\nElk\n")
    (run,) = deck.runs()
    assert (run.text, run.colour, run.font.bold) == ("Owl", "#0000ff", False)
    assert deck.lines()[0][1:4:2] == pytest.approx((5, 20), abs=0.01)


@pytest.mark.parametrize(
    "frame",
    [
        '<defs><rect id="f" x="10" y="30" width="30" height="30"/></defs>'
        '<text id="text: text" style="font-size:4px;white-space:pre;shape-inside:url(#f)">'
        '<tspan x="10" y="34"><tspan>Some </tspan></tspan><tspan x="10" y="39">more</tspan></text>',
        '<flowRoot id="text: text" font-size="4"><flowRegion><rect x="10" y="30" width="30" '
        'height="30"/></flowRegion><flowPara>Some</flowPara><flowPara>more</flowPara></flowRoot>',
        '<text id="text: text" x="10" y="34" style="font-size:4px;inline-size:30">Some</text>',
        '<text id="text: text" data-box="10 30 30 30" font-size="4">Some</text>',
        '<rect id="text: text" x="10" y="30" width="30" height="30" fill="#eee"/>',
        '<g transform="scale(3 1)"><rect id="text: text" x="3.4" y="30" width="10" height="30" '
        'fill="none"/></g>',
        '<g id="text: text"><rect x="10" y="30" width="30" height="30" fill="#eee"/>'
        '<text x="11" y="35" font-size="4">Some</text></g>',
        '<clipPath id="c"><rect width="30" height="30" transform="translate(10 30)"/></clipPath>'
        '<g id="text: text" clip-path="url(#c)"><text x="11" y="35" font-size="4">Some</text></g>',
        '<rect x="9" y="29" width="32" height="32" fill="#eee"/><text id="text: text" '
        'font-size="4" transform="translate(10 34)"><tspan x="0" y="0">Some words</tspan>'
        '<tspan x="0" y="5">more</tspan></text>',
        '<rect x="9" y="29" width="32" height="32" fill="#eee"/><g id="text: text" font-size="4">'
        '<text x="10" y="34">Some words</text><text x="10" y="39">more</text></g>',
        '<rect id="f" data-name="text: text" x="10" y="30" width="30" height="30" fill="#eee"/>'
        '<text style="font-size:4px;shape-inside:url(#f)">Some</text>',
        '<rect x="40" y="20" width="9" height="40"/>'
        '<text id="text: text | top" x="10" y="34" font-size="4">Some</text>',
    ],
    ids=[
        "inkscape",
        "flowroot",
        "width",
        "box",
        "rectangle",
        "stretched",
        "group",
        "figma",
        "lines",
        "affinity",
        "flowed-into",
        "one-line",
    ],
)
def test_text_wraps_in_its_frame(tmp_path, frame):
    deck = card(tmp_path, frame, f"name,text\nOwl,{LONG}\nElk,\n")
    lines = deck.lines()
    assert (" ".join(deck.texts()), deck.texts(1), deck.codes) == (LONG, [], [])
    assert all(10 - 0.01 <= each.left < 12 and each.right < 40.3 for each in lines)
    assert 32 < lines[0].baseline < 36 and 2 < len(lines) < 6


def test_a_sample_of_several_lines_keeps_clear_of_what_lies_below_it(tmp_path):
    words = (
        '<tspan x="5" y="20">Some words that fill the whole</tspan><tspan x="5" y="25">line</tspan>'
    )
    body = line("text: text", words=words) + square("mark", 10, 27)
    deck = card(tmp_path, body, f"name,text\nOwl,{LONG} {LONG}\n")
    assert deck.codes == [] and deck.lines()[-1].baseline < 27 and deck.lines()[0].points < 11


@pytest.mark.parametrize(
    ("body", "middle"),
    [
        # In Source Sans 3 a figure is 0.497 of the type size wide.
        ('<text id="text: name" x="25.03" y="20" font-size="10">88</text>', 30),
        (
            '<circle cx="15" cy="17" r="12" fill="#eee"/>'
            '<text id="text: name" font-size="10"><tspan x="12.515" y="20">8</tspan></text>',
            15,
        ),
        (
            '<text id="text: name" font-size="10"><tspan x="10.06" y="20">8888</tspan>'
            '<tspan x="15.03" y="32">88</tspan></text>',
            20,
        ),
        ('<text id="text: name | centre" x="15.03" y="20" font-size="10">88</text>', 20),
        ('<text id="text: name" x="20" y="20" text-anchor="middle">88</text>', 20),
        ('<circle id="text: name" cx="20" cy="20" r="6"/>', 20),
    ],
)
def test_a_centred_sample_gives_centred_text(tmp_path, body, middle):
    (printed,) = card(tmp_path, body, "name\n123\n").lines()
    assert (printed.left + printed.right) / 2 == pytest.approx(middle, abs=0.15)


def test_a_number_has_the_room_of_the_badge_that_it_is_grouped_with(tmp_path):
    body = '<circle cx="20" cy="20" r="4.5" fill="#fc0"/>'
    body += '<text x="18.76" y="21.6" font-size="5">8</text>'
    (printed,) = card(tmp_path, f'<g id="text: name">{body}</g>', "name\n12\n").lines()
    assert (printed.left + printed.right) / 2 == pytest.approx(20, abs=0.05)
    assert (printed.points, printed.baseline) == pytest.approx((14.17, 21.6), abs=0.05)


def test_words_on_a_shape_stand_out_from_its_colour(tmp_path):
    body = '<rect id="text: name; fill: colour" x="5" y="5" width="40" height="8" fill="#eee"/>'
    deck = card(tmp_path, body, "name,colour\nOwl,navy\nElk,\n")
    assert [deck.runs(n)[0].colour for n in (0, 1)] == ["#ffffff", "#000000"]


def test_text_on_a_path_prints_as_if_it_were_typed_there(tmp_path):
    body = '<path id="p" d="M5 40Q30 10 55 40" fill="none"/><text {} font-size="6">'
    body += '<textPath href="#p" startOffset="5">{}</textPath></text>'
    named = card(tmp_path, body.format('id="text: name"', "<tspan>Sample</tspan>"), "name\nOwl\n")
    typed = card(tmp_path, body.format("", "{{ name }}"), "name\nOwl\n")
    assert (named.pixels() == typed.pixels()).all() and named.codes == typed.codes


def test_a_label_or_a_part_of_a_text_can_stay(tmp_path):
    body = line("a", words='Costs <tspan id="text: cost">9</tspan> gold')
    body += line("text: cost | labelled").replace('y="20"', 'y="30"')
    assert card(tmp_path, body, "name,Cost\nOwl,0\n").texts() == ["Costs 0 gold", "Cost: 0"]


@pytest.mark.parametrize("letters", ['<path id="{}" d="{}"/>', '<g id="{}"><path d="{}"/></g>'])
def test_text_that_became_outlines_stops(tmp_path, letters):
    deck = card(tmp_path, "\n" + letters.format("text: name", "M5 5h2v9h-2z"), "name\nOwl\nElk\n")
    code, place, words = fault(deck)
    assert (code, place) == ("bad-binding", "card.svg:2") and "Outline text" in words


BOX = 'x="10" y="10" width="40" height="40"'
PATTERN = (
    '<defs><pattern id="p" patternContentUnits="objectBoundingBox" width="1" height="1">'
    '<use xlink:href="#i" transform="scale(0.00125 0.0025)"/></pattern>'
    f'<image id="i" width="800" height="400" xlink:href="{SAMPLE}"/></defs>'
)
PICTURES = {
    "inkscape": f'<image id="image: art" {BOX} preserveAspectRatio="none" xlink:href="{SAMPLE}"/>',
    "illustrator": f'<image id="image:_art" width="800" height="400" href="{SAMPLE}" '
    'transform="matrix(.05 0 0 .1 10 10)"/>',
    "figma": f'<rect id="image: art" {BOX} fill="url(#p)"/>{PATTERN}',
    "figma-group": f'<g id="image: art"><rect {BOX} fill="#fff"/><rect {BOX} fill="url(#p)"/></g>'
    + PATTERN,
    "affinity": '<use serif:id="image: art" xlink:href="#i" width="800px" height="400px" '
    f'transform="matrix(.05,0,0,.1,10,10)"/>{PATTERN}',
    "rectangle": f'<rect id="image: art" {BOX} style="fill:#0f0"/>',
    "mirrored": '<rect id="image: art" x="-25" y="10" width="20" height="40" '
    'transform="scale(-2 1)"/>',
    "layer": f'<g id="image: art"><image {BOX} href="gone.png"/></g>',
    "drawing": '<g id="image: art | fill"><path d="M10 10h20v40z"/><path d="M50 10v40h-9z"/></g>',
}


@pytest.mark.parametrize("body", PICTURES.values(), ids=PICTURES)
def test_a_picture_fills_the_place_of_its_sample_unstretched(tmp_path, body):
    # The middle square of it is red and blue; what lies beside that would show if it were squeezed.
    wide = Image.new("RGB", (1600, 800), BLACK)
    wide.paste(halves(size=(800, 800)), (400, 0))
    deck = card(tmp_path, body, "name,art\nOwl,wide\nElk,\n", files={"art/wide.png": encoded(wide)})
    assert deck.codes == []
    deck.shows((11, 11, RED), (29, 49, RED), (31, 11, BLUE), (49, 49, BLUE), (9, 30, WHITE))
    assert deck.pixels(1).min() == 255


def test_fit_shows_the_whole_picture(tmp_path):
    deck = card(
        tmp_path, f'<rect id="image: art | fit" {BOX}/>', "name,art\nA,wide.png\n", files=ART
    )
    deck.shows((11, 18, WHITE), (11, 22, RED), (49, 38, BLUE))


@pytest.mark.parametrize(
    "shape", ['<circle cx="30" cy="30" r="20"', '<path d="M10 30 30 10 50 30 30 50z"']
)
def test_a_picture_is_clipped_to_a_shape_which_keeps_its_outline(tmp_path, shape):
    body = f'{shape} id="image: art" fill="#000" stroke="#0f0" stroke-width="3"/>'
    deck = card(tmp_path, body, "name,art\nOwl,wide.png\nElk,-\n", files=ART)
    deck.shows((12, 12, WHITE), (20, 30, RED), (40, 30, BLUE), (10.5, 30, GREEN))
    deck.shows((30, 30, WHITE), (10.5, 30, GREEN), card=1)


@pytest.mark.parametrize("cell", ["shape-square", "{shape-square}", "icon:shape-square"])
@pytest.mark.parametrize(
    ("body", "middle", "rim"),
    [
        (f'<rect id="image: art" {BOX} fill="#f00"/>', RED, WHITE),
        (
            '<g id="image: art; fill: colour"><path d="M10 10h40v40z"/><path d="M10 50h9"/></g>',
            BLUE,
            WHITE,
        ),
        ('<circle id="image: art" cx="30" cy="30" r="20" fill="#00f" stroke="#000"/>', WHITE, BLUE),
        (f'<image id="image: art; fill: colour" {BOX} href="{SAMPLE}"/>', BLUE, WHITE),
    ],
    ids=["shape", "group", "frame", "image"],
)
def test_an_icon_takes_the_colour_of_its_sample(tmp_path, cell, body, middle, rim):
    deck = card(tmp_path, body, f"name,art,colour\nOwl,{cell},blue\n")
    deck.shows((30, 30, middle), (11, 30, rim))


def test_a_picture_that_is_not_there_stops_at_its_cell(tmp_path):
    deck = card(tmp_path, PICTURES["rectangle"], "name,art\nOwl,crwon\nElk,elk.png\n")
    assert [(f.code, str(f.place)) for f in deck.findings] == [
        ("bad-cell", "cards.csv:2 (art)"),
        ("missing-file", "cards.csv:3 (art)"),
    ]
    assert '"icon:crown"' in deck.findings[0].hint


@pytest.mark.parametrize(
    "body",
    [
        square("fill: tone", more='fill="#808080"'),
        square("fill: tone", more="style='fill:#808080;font-family:\"A\"'"),
        "<style>.a{fill:#808080}</style>" + square("fill: tone", more='class="a"'),
        "<style>.a{fill:#808080!important}</style>" + square("fill: tone", more='class="a"'),
        '<g id="fill: tone"><g>' + square("a", more='style="fill:#808080"') + "</g></g>",
        '<path id="stroke: tone" d="M10 12h4" style="fill:none;stroke:gray;stroke-width:4"/>',
    ],
)
def test_a_colour_overrules_the_drawn_one_unless_the_cell_is_blank(tmp_path, body):
    deck = card(tmp_path, body, "name,tone\nA,red\nB,0000FF\nC,\nD,none\n")
    for index, colour in enumerate((RED, BLUE, GREY, WHITE)):
        deck.shows((12, 12, colour), card=index)
    assert deck.codes == []


def test_a_group_colours_its_filled_shapes_but_not_its_words_or_bound_parts(tmp_path):
    parts = square("a") + square("b", 20, more='fill="none"') + square("fill: tone | tint(0.5)", 30)
    parts += line(more='fill="#0f0"')
    deck = card(tmp_path, f'<g id="fill: tone">{parts}</g>', "name,tone\nA,blue\n")
    deck.shows((12, 12, BLUE), (22, 12, WHITE), (32, 12, (128, 128, 255)))
    assert deck.runs()[0].colour == "#00ff00"


def test_a_clone_takes_a_colour_unless_its_original_has_one(tmp_path):
    body, table = '<defs>{}</defs><g id="fill: tone"><use href="#a"/></g>', "name,tone\nA,blue\n"
    card(tmp_path, body.format(square("a", more="")), table).shows((12, 12, BLUE))
    assert "Unlink the clone" in fault(card(tmp_path, body.format(square("a")), table))[2]


def test_a_cell_that_is_no_colour_stops(tmp_path):
    deck = card(tmp_path, square("fill: tone"), "name,tone\nA,red;display:none\n")
    assert fault(deck)[:2] == ("bad-colour", "cards.csv:2 (tone)")


@pytest.mark.parametrize(
    ("name", "shown", "left_off"),
    [
        ("if: mark", ["TRUE", "yes", "x", "3", "0"], ["FALSE", "no", "", "Nein"]),
        ("if: mark", ["1"], ["0", ""]),
        ("if: mark", ["Y"], ["N", "-"]),
        ("if: not mark", ["FALSE", ""], ["yes"]),
        ("if: mark = very rare", ["Very Rare"], ["rare", ""]),
        ("if:_mark__x3D__very_rare_1_", ["Very Rare"], ["rare"]),
        ("if: mark = rare_2", ["rare"], ["common"]),
        ("if: mark == 'rare'", ["rare"], ["common"]),
        ("if: mark = rare, epic", ["rare", "epic"], ["common"]),
        ("if: mark != rare", ["common", ""], ["rare"]),
        ("if: mark = 2", ["2", "2.0"], ["12"]),
        ("if: mark &gt;= 9", ["9", "10"], ["8", ""]),
        ("if: mark &lt; 1", ["0", "-1"], ["1", ""]),
    ],
)
def test_an_object_prints_only_if_its_condition_holds(tmp_path, name, shown, left_off):
    rows = "".join(f"R{n},{cell}\n" for n, cell in enumerate(shown + left_off))
    deck = card(tmp_path, square(name, more='style="display:none"'), "name,mark\n" + rows)
    printed = [bool(deck.pixels(n).min() < 255) for n in range(len(deck.faces))]
    assert (printed, deck.codes) == ([True] * len(shown) + [False] * len(left_off), [])


def test_an_object_that_is_left_off_takes_its_clones_along_but_not_what_others_need(tmp_path):
    body = (
        '<g inkscape:label="if: mark" id="g"><linearGradient id="s"><stop stop-color="#00f"/>'
        '</linearGradient></g><use href="#a" x="10"/>'
        + square("b", 30, more='fill="url(#s)"')
        + square("a", more='inkscape:label="if: mark"')
    )
    deck = card(tmp_path, body, "name,mark\nA,yes\nB,no\n")
    deck.shows((12, 12, BLACK), (22, 12, BLACK), (32, 12, BLUE))
    deck.shows((12, 12, WHITE), (22, 12, WHITE), (32, 12, BLUE), card=1)
    assert deck.codes == []


def pips(deck, index):
    """The middles of the red squares."""
    from shapely import MultiPoint

    ys, xs = (deck.pixels(index) == RED).all(axis=2).nonzero()
    blobs = MultiPoint(list(zip(xs + 0.5, ys + 0.5, strict=True))).buffer(0.8)
    found = (blob.centroid for blob in getattr(blobs, "geoms", [blobs]) if not blob.is_empty)
    return sorted((round(at.x / 5), round(at.y / 5)) for at in found)


PIP = "repeat: cost"


@pytest.mark.parametrize(
    ("body", "one", "four"),
    [
        (square(PIP), [(12, 12)], [(12, 12), (17, 12), (21, 12), (26, 12)]),
        (
            square(PIP, 10, 40) + square(f"{PIP}_2", 10, 34),
            [(12, 42)],
            [(12, y) for y in (24, 30, 36, 42)],
        ),
        (
            square(PIP) + square(f"{PIP}_3", 22) + square(f"{PIP}_2", 16),
            [(12, 12)],
            [(x, 12) for x in (12, 18, 24, 30)],
        ),
        (
            square(PIP) + square(f"{PIP}_2", 20) + square(f"{PIP}_3", 20, 20),
            [(12, 12)],
            [(12, 12), (22, 12), (22, 22), (22, 32)],
        ),
        (
            square("a", more=f'fill="red" data-name="{PIP}"') + '<use href="#a" x="7"/>',
            [(12, 12)],
            [(x, 12) for x in (12, 19, 26, 33)],
        ),
        (
            f'<g transform="scale(2)">{square(PIP, 4, 4)}</g>'
            f'<g transform="matrix(2 0 0 2 10 0)">{square(PIP, 4, 4)}</g>',
            [(12, 12)],
            [(x, 12) for x in (12, 22, 32, 42)],
        ),
        (
            square(f"{PIP} | centre", 25) + square(f"{PIP} | centre_2", 31),
            [(30, 12)],
            [(x, 12) for x in (21, 27, 33, 39)],
        ),
    ],
    ids=["alone", "upwards", "unordered", "bent", "clone", "affinity", "centred"],
)
def test_copies_go_where_the_drawn_ones_show(tmp_path, body, one, four):
    deck = card(tmp_path, body, "name,cost\nA,0\nB,\nC,1\nD,4\n")
    assert [pips(deck, n) for n in range(4)] == [[], [], one, four] and deck.codes == []


def test_a_copy_that_falls_off_the_piece_stops(tmp_path):
    deck = card(tmp_path, square(PIP), "name,cost\nA,10\nB,12\n")
    assert fault(deck)[:2] == ("symbol-outside-trim", "cards.csv:3 (cost)")


@pytest.mark.parametrize("cell", ["X", "2.5", "-1", "99999999999"])
def test_a_count_that_is_no_count_stops_at_its_cell(tmp_path, cell):
    deck = card(tmp_path, square(PIP), f"name,cost\nA,1\nB,{cell}\n")
    assert fault(deck)[:2] == ("bad-number", "cards.csv:3 (cost)")


@pytest.mark.parametrize(
    ("name", "code", "hint"),
    [
        ("text: nmae", "unknown-column", 'Did you mean "name"?'),
        ("Text: Nmae", "unknown-column", 'Did you mean "name"?'),
        ("text: final_2", "unknown-column", 'no column "final". The columns are: name, rarity.'),
        ("txet: name", "bad-binding", 'Did you mean "text: name"?'),
        ("colour: rarity", "bad-binding", 'Did you mean "fill: rarity"?'),
        ("text: name; size: rarity", "bad-binding", "Use: text, image"),
        ("text: name | centr", "bad-binding", 'Did you mean "centre"?'),
        ("if: rarity = raer", "bad-binding", 'Did you mean "rare"?'),
        ("if: rarity > rare", "bad-binding", "no number follows"),
        ("if: rarty = rare", "unknown-column", 'Did you mean "rarity"?'),
        ("image: name", "bad-binding", "is no picture or shape"),
    ],
)
def test_a_slip_in_a_name_stops_at_its_line(tmp_path, name, code, hint):
    body = f'\n<text\n x="5" y="20"\n id="{name}">Sample</text>'
    found = fault(card(tmp_path, body, "name,rarity\nOwl,rare\nElk,rare\n"))
    assert found[:2] == (code, "card.svg:4") and hint in found[2]


@pytest.mark.parametrize("name", ["image1", "text", "Layer: name", "26:1087", "Text: final"])
@pytest.mark.parametrize("words", ["{{ name }}", "Owl"])
def test_an_innocent_name_changes_nothing(tmp_path, name, words):
    deck = card(tmp_path, f'<g id="{name}">{line("t", words=words)}</g>', "name\nOwl\n")
    assert deck.texts() == ["Owl"] and {f.severity for f in deck.findings} <= {"note"}


def test_neither_a_hidden_draft_nor_a_text_that_is_named_after_its_words_is_a_slip(tmp_path):
    body = line() + line("text: old", 'display="none"')
    body += line("If: you win", words="If: you win").replace('y="20"', 'y="30"')
    deck = card(tmp_path, body, "name\nOwl\n")
    assert (deck.texts(), deck.codes) == (["Owl", "If: you win"], [])


COSTS = "name,cost,art,Hit Points,text1\nOwl,3,wide.png,2,a\nElk,5,wide.png,4,b\n"


def worded(name, words="3", y=40):
    return f'<text {name} x="5" y="{y}" font-size="4">{words}</text>'


def pictured(name):
    return f'<image {name} x="5" y="50" width="9" height="9" href="{SAMPLE}"/>'


@pytest.mark.parametrize(
    ("body", "meant"),
    [
        (worded('inkscape:label="text cost"'), "text: cost"),
        (worded('id="text=cost"'), "text: cost"),
        (worded('id="Text = Cost | centre_2"'), "text: Cost | centre"),
        (worded('id="text_x3D_cost"'), "text: cost"),
        (worded('id="text_hit_points"'), "text: hit points"),
        (worded('data-name="text - cost"'), "text: cost"),
        (worded('id="text\uff1acost"'), "text: cost"),
        (worded('id="text cots"'), "text: cost"),
        (worded('id="text cost; if: cost"'), "text: cost"),
        (worded('id="cost"'), "text: cost"),
        (worded('id="Hit_Points"', "99"), "text: Hit Points"),
        (worded('inkscape:label="cost"', "cost"), "text: cost"),
        (worded('id="cost"') + worded('id="text: cost"', y=60), "text: cost"),
        (worded('id="text cost"') + worded("", "{{ name }}", 60), "text: cost"),
        (f'<g id="cost">{square("coin")}{worded("")}</g>', "text: cost"),
        (pictured('id="art"'), "image: art"),
        (pictured('id="image art"'), "image: art"),
        (square("art"), "image: art"),
        (square("repeat cost"), "repeat: cost"),
        (square("if cost = 3"), "if: cost = 3"),
    ],
)
def test_a_name_without_its_colon_stops(tmp_path, body, meant):
    code, place, said = fault(card(tmp_path, f"{line()}\n{body}", COSTS, files=ART))
    assert (code, place) == ("bad-binding", "card.svg:2") and f'Did you mean "{meant}"?' in said


@pytest.mark.parametrize(
    "body",
    [
        worded('id="Cost"', "Cost"),
        worded('id="Hit Points_2"', "HIT POINTS"),
        worded('id="Repeat cost"', "Repeat cost"),
        worded('id="text1"'),
        worded('id="text box"'),
        worded('id="cost" display="none"'),
        worded('id="name"', "My Game"),
        worded('id="cost"', "{{ cost }}"),
        worded('id="text-cost"', "{{ cost }}"),
        worded('id="cost"', "Pay") + worded("", "{{ row.name }}", 60),
        worded('id="text-cost"', "Pay") + worded('id="text: cost"', y=60),
        "{% if cost == 3 %}" + worded('id="cost"') + "{% endif %}",
        '<g id="if: cost = 3">' + worded('id="cost"') + "</g>",
        '<g id="cost">' + worded('id="text: Hit Points"') + "</g>",
        square("cost") + pictured('id="name"'),
        square("art", y=50) + pictured('id="image: art"'),
        '<defs><clipPath id="image-art">' + square("art") + "</clipPath></defs>",
    ],
)
def test_a_name_that_only_resembles_one_is_no_fault(tmp_path, body):
    assert card(tmp_path, line() + body, COSTS, files=ART).codes == []


def test_fixed_words_may_have_a_columns_name_on_a_back_or_where_all_rows_agree(tmp_path):
    files = {"back.svg": svg(worded('id="name"', "My Game"), ROOT)}
    body, table = line() + worded('id="type"', "Bird"), "name,type\nOwl,Bird\nTit,Bird\n"
    assert card(tmp_path, body, table, files=files, keys='back = "back.svg"').codes == []


def named(size, name):
    return svg(
        f'<rect id="fill: side" width="{size}" height="{size / 5}"/>'
        f'<text id="text: {name}" x="3" y="{size / 2}" font-size="3">Sample</text>',
        f'viewBox="0 0 {size} {size}"',
    )


KIT = {
    "kit.toml": """cover = false
        [tables]
        sides = "sides.csv"
        [components.cards]
        kind = "cards"
        table = "units.csv"
        size = [50, 50]
        template = "front.svg"
        back = "back.svg"
        [components.chits]
        kind = "counters"
        table = "chits.csv"
        size = 25
        repeat_for = "sides"
        template = "front.svg"
        [components.figures]
        kind = "standees"
        table = "figures.csv"
        width = 30
        height = 30
        template = "front.svg"
    """,
    "units.csv": "name,side,motto,lore\nOwl,red,Hoot,Wise\nElk,blue,Bugle,Tall\n",
    "chits.csv": "Name\nSpy\n",
    "sides.csv": "house,side\nYork,lime\n",
    "figures.csv": "NAME,Side\nKing,yellow\n",
    "front.svg": named(25, "name"),
    "back.svg": named(50, "motto"),
}


def test_fronts_backs_counters_and_standees_are_bound(tmp_path):
    build_kit(write_kit(tmp_path, KIT), tmp_path / "out")
    pdf = tmp_path / "out/kit.pdf"
    words = " ".join(page_texts(pdf)).split()
    assert {"Owl", "Elk", "Hoot", "Bugle", "Spy", "King"} <= set(words) and "Sample" not in words
    pages = [page_pixels(pdf, n + 1, 30) for n in range(len(page_texts(pdf)))]
    for colour in (RED, BLUE, GREEN, (255, 255, 0)):
        assert any((page == colour).all(axis=2).any() for page in pages)


def test_only_columns_that_no_name_reads_are_unused(tmp_path):
    notes = [f["message"] for f in check_json(write_kit(tmp_path, KIT))]
    assert notes == ['These columns are not printed: "lore".']


def test_the_preview_follows_a_bound_cell_and_a_new_name(tmp_path):
    cache = ProofCache()

    def fronts(proof):
        return [art.fronts for drawn in proof.components for art in drawn.artworks]

    shown = fronts(cache.proof(load_kit(write_kit(tmp_path, KIT))))
    for file, old, new in (("units.csv", "red", "tan"), ("front.svg", "fill:", "stroke:")):
        edit(tmp_path / file, old, new)
        cache.note_changes({File(tmp_path, file)})
        before, shown = shown, fronts(cache.proof(load_kit(tmp_path)))
        assert before != shown == fronts(make_proof(load_kit(tmp_path)))


def test_a_bound_cell_is_the_reason_for_a_change(tmp_path):
    build_kit(write_kit(tmp_path, KIT), tmp_path / "out")
    edit(tmp_path / "units.csv", "Bugle,Tall", "Bellow,Huge")
    shown = run_pnp("diff", tmp_path / "out/manifest.json", tmp_path).stdout
    assert "Elk" in shown and "Bellow" in shown and "Owl" not in shown


def test_a_copy_of_the_sample_stays_its_shadow(tmp_path):
    copies = "".join(
        f'<text x="{at}" y="{at + 15}" font-size="4" fill="{fill}">'
        f'<tspan>Some sample words</tspan><tspan x="{at}" dy="5">and more</tspan></text>'
        for at, fill in ((5.5, "#000000"), (5, "#ff0000"))
    )
    deck = card(tmp_path, f'<g id="text: name">{copies}</g>', f"name\n{LONG}\n")
    shadow, top = ([run for run in deck.runs() if run.colour == c] for c in ("#000000", "#ff0000"))
    assert " ".join(run.text for run in top).split() == LONG.split() and deck.codes == []
    assert [(run.text, run.x, run.y) for run in shadow] == [
        (run.text, pytest.approx(run.x + 0.5), pytest.approx(run.y + 0.5)) for run in top
    ]


def test_a_copy_that_the_samples_letters_mask_is_left_out(tmp_path):
    mask = f'<mask id="m">{line("a", "fill=" + repr("white"))}</mask>'
    copies = line("b") + line("c", 'fill="red" mask="url(#m)"')
    deck = card(tmp_path, f'<g id="text: name">{mask}{copies}</g>', "name\nOwl\n")
    assert (deck.texts(), len(deck.faces[0].layers)) == (["Owl"], 1)


SNUG = '<filter id="f" x="4" y="4" width="16" height="30" filterUnits="userSpaceOnUse">{}</filter>'


@pytest.mark.parametrize(
    "shown", [line(more='fill="#f00"', words="█"), square("repeat: cost", 5, 16)]
)
def test_an_effect_reaches_as_far_as_the_cell_needs(tmp_path, shown):
    effect = SNUG.format('<feDropShadow dx="0" dy="10" stdDeviation="0" flood-color="red"/>')
    body = f'{effect}<g filter="url(#f)">{shown}</g>'
    deck = card(tmp_path, body, f"name,cost\n{'█' * 15},9\n")
    deck.shows((34.5, 28.5, RED))
    assert deck.codes == []


def test_an_effect_that_paints_its_room_keeps_it(tmp_path):
    effect = SNUG.format('<feFlood flood-color="#0f0"/><feComposite in="SourceGraphic"/>')
    deck = card(tmp_path, effect + line(more='filter="url(#f)"'), "name\nOwl\n")
    deck.shows((10, 30, GREEN), (30, 30, WHITE))


def test_a_gradients_stop_takes_a_colour(tmp_path):
    stops = '<stop id="fill: tone" offset=".5" stop-color="#f00"/><stop offset=".5"/>'
    body = f'<linearGradient id="g">{stops}</linearGradient>'
    body += '<rect width="60" height="80" fill="url(#g)"/>'
    deck = card(tmp_path, body, "name,tone\nOwl,blue\n")
    deck.shows((10, 10, BLUE), (50, 10, BLACK))
    whole = body.replace('id="fill: tone"', "").replace('id="g"', 'id="g" data-name="fill: tone"')
    assert card(tmp_path, whole, "name,tone\nOwl,blue\n").codes == ["bad-binding"]


def test_a_framed_picture_casts_one_shadow(tmp_path):
    shadow = '<feDropShadow dx="3" dy="0" stdDeviation="0" flood-color="#0f0"/>'
    frame = 'width="40" height="20" transform="translate(5 5)" stroke="#000" filter="url(#s)"'
    body = f'<filter id="s">{shadow}</filter><rect id="image: art" {frame}/>'
    deck = card(tmp_path, body, "name,art\nOwl,wide.png\n", files=ART)
    deck.shows((5, 15, BLACK), (8, 15, RED), (40, 15, BLUE), (47, 15, GREEN))
