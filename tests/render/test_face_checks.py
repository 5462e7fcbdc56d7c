"""A row's text must be readable, and its symbols on the piece. Effects raise no alarm."""

import pytest
from PIL import Image

from tests.render.deck import draw, encoded, svg
from tests.support import REPOSITORY, check_json, write_kit

PAGE = 'width="60" height="80"'
DARK = f'<rect {PAGE} fill="navy"/>'
PHOTO = f'<image href="{{}}.png" {PAGE} preserveAspectRatio="none"/>'
BLUR = '<filter id="b"><feGaussianBlur stdDeviation=".4"/></filter>'
SHADOW = '<filter id="s"><feDropShadow dx=".4" dy=".4" stdDeviation=".3"/></filter>'
HALF = '<mask id="m" maskUnits="userSpaceOnUse"><rect width="16" height="80" fill="white"/></mask>'
FADE = """<linearGradient id="g"><stop stop-color="{}"/><stop offset="1" stop-color="{}"/>
    </linearGradient>"""


def name(more="", x=5, y=20, size=6):
    return f'<text x="{x}" y="{y}" font-size="{size}" {more}>{{{{ name }}}}</text>'


def window():
    frame = Image.new("RGBA", (600, 800), "navy")
    frame.paste((0, 0, 0, 0), (30, 100, 570, 300))
    return frame


FILES = {
    "white.png": encoded(Image.new("RGB", (600, 800), "white")),
    "night.png": encoded(Image.new("RGB", (600, 800), "#101020")),
    "window.png": encoded(window()),
}
WHITE = 'fill="white"'
OUTLINED = 'fill="gold" stroke="black" stroke-width=".6" paint-order="stroke"'
LOST = {
    "white on paper": (name(WHITE), "colour of its ground"),
    "nearly white": (name('fill="#f4f4f4"'), "colour of its ground"),
    "yellow on paper": (name('fill="yellow"'), "colour of its ground"),
    "black on navy": (DARK + name(), "colour of its ground"),
    "faded away": (name('opacity=".03"'), "colour of its ground"),
    "off its ribbon": ('<rect width="15" height="30" fill="navy"/>' + name(WHITE), "ground, at"),
    "on a like picture": (PHOTO.format("white") + name(WHITE), "colour of its ground"),
    "into a gradient": (
        FADE.format("black", "white")
        + '<rect width="20" height="80" fill="url(#g)"/>'
        + name(WHITE),
        "colour of its ground",
    ),
    "under a panel": (name() + DARK, "under other art"),
    "under a white panel": (name() + f'<rect {PAGE} fill="white"/>', "under other art"),
    "under a veil": (name() + f'<rect {PAGE} fill="white" opacity=".95"/>', "under other art"),
    "under a picture": (name() + PHOTO.format("night"), "under other art"),
    "end under a disc": (name() + '<circle cx="27" cy="18" r="5" fill="red"/>', 'letters "'),
    "lower half": (name() + '<rect y="17.6" width="60" height="9" fill="red"/>', "under other"),
    "under a thick line": (name() + '<path d="M0 18H60" stroke="red" stroke-width="5"/>', "under"),
    "overprinted": (name() + '<text x="12" y="20" font-size="7">Cost</text>', 'text "Cost"'),
    "overprinted in red": (
        '<text x="12" y="21" font-size="5" fill="red">27</text>' + name(),
        '"27"',
    ),
    "masked": (f'{HALF}<g mask="url(#m)">{name()}</g>', "masked"),
    "black on indigo": (f'<rect {PAGE} fill="#1a237e"/>' + name(), "colour of its ground"),
    "outlined, lower half": (name(OUTLINED) + '<rect y="17" width="60" height="9"/>', "under"),
    "closed by its outline": (name('stroke="black" stroke-width="3"'), "lost in its outline"),
    "eaten by its outline": (name('stroke="white" stroke-width="1"'), "lost in its outline"),
    "blurred away": (name('style="filter:blur(1.5px)"'), "blurred"),
    "lines on each other": (
        name('data-box="5 5 18 40" style="line-height:.2"'),
        "runs into",
    ),
    "a part on the rest": (name().replace("</", '<tspan x="12">27</tspan></'), "runs into"),
    "without a fill": (f'<g fill="none">{name()}</g>', "no colour"),
}
READABLE = {
    "white on navy": DARK + name(WHITE),
    "white on gold": f'<rect {PAGE} fill="gold"/>' + name(WHITE),
    "red on green": f'<rect {PAGE} fill="green"/>' + name('fill="red"'),
    "grey": name('fill="#aaa"'),
    "on a dark picture": PHOTO.format("night") + name(WHITE),
    "on a veil": PHOTO.format("white") + f'<rect {PAGE} opacity=".6"/>' + name(WHITE),
    "in a window": name() + PHOTO.format("window"),
    "in a frame": name() + '<rect x="2" y="2" width="56" height="76" fill="none" stroke="red"/>',
    "in a ring": name() + '<path d="M0 0H60V80H0ZM3 9H57V30H3Z" fill-rule="evenodd"/>',
    "under a gloss": name() + f'<rect {PAGE} fill="white" opacity=".3"/>',
    "under a texture": name() + f'<rect {PAGE} fill="tan" style="mix-blend-mode:multiply"/>',
    "struck through": name() + '<path d="M0 18.5H60" stroke="red" stroke-width=".3"/>',
    "on a line": '<path d="M0 20H60" stroke="black" stroke-width=".3"/>' + name(),
    "copy as a shadow": name(x=5.4, y=20.4) + name(WHITE),
    "blurred copy": BLUR + name('filter="url(#b)"', x=5.3, y=20.3) + name(WHITE),
    "drop shadow": SHADOW + name(f'{WHITE} filter="url(#s)"'),
    "shadow by function": name(f'{WHITE} style="filter:drop-shadow(.4px .4px .2px black)"'),
    "outline": name(f'{WHITE} stroke="black" stroke-width=".2"'),
    "outline alone": name('fill="none" stroke="black" stroke-width=".2"'),
    "text shadow": name(f'{WHITE} style="text-shadow:.4px .4px 0 black"'),
    "gradient": FADE.format("red", "blue") + name('fill="url(#g)"'),
    "watermark": name('opacity=".08"', x=2, y=24, size=13) + name(size=4),
    "watermark, half covered": name(y=70, size=20, x=0, more='opacity=".1" textLength="55"')
    + '<rect y="62" width="60" height="18" fill="tan"/>'
    + name(),
    "over a stamp": '<text x="5" y="30" font-size="30" fill="#ddd">OK</text>' + name(),
    "over covered words": '<text x="5" y="20" font-size="6">Sample</text>' + DARK + name(WHITE),
    "close lines": name() + '<text x="5" y="25" font-size="6">The Hall</text>',
    "own words covered": '<text x="5" y="20" font-size="6">Note</text>' + DARK,
    "long shadow": "".join(name(x=5 + n / 4, y=20 + n / 4) for n in range(9, 0, -1)) + name(WHITE),
    "far shadow": name('fill="grey"', x=6, y=21) + name(),
    "reflection": name() + name('transform="matrix(1 0 0 -1 0 41)" opacity=".1"'),
    "under a faint stamp": name() + '<text x="5" y="21" font-size="8" opacity=".15">DRAFT</text>',
    "on a sign": '<text x="5" y="21" font-size="10" fill="pink">♥♥♥♥</text>' + name(),
    "on a dotted line": f'<text x="5" y="20" font-size="6">{"." * 20}</text>' + name(),
    "outlined, in a frame": name(OUTLINED)
    + '<path d="M0 0H60V80H0ZM3 9H57V20H3Z" fill-rule="evenodd"/>',
    "black on dark red": f'<rect {PAGE} fill="darkred"/>' + name(),
    "left off": name('display="none"') + name('opacity="0"') + name('visibility="hidden"'),
}


@pytest.mark.parametrize("case", LOST)
def test_text_that_cannot_be_read_is_an_error_at_its_cell(tmp_path, case):
    body, words = LOST[case]
    [found] = draw(tmp_path, svg(body), "name\nBarn owl\n", FILES).findings
    assert (found.code, found.severity) == ("unreadable-text", "error")
    assert (found.place, found.subject) == (("cards.csv", 2, "name"), "deck/barn-owl")
    assert words in found.message and 'on "Barn owl"' in found.message


@pytest.mark.parametrize("case", READABLE)
def test_what_can_be_read_raises_no_alarm(tmp_path, case):
    assert draw(tmp_path, svg(READABLE[case]), "name\nBarn owl\n", FILES).findings == []


def test_only_the_rows_that_have_the_fault_are_named(tmp_path):
    body = f'<rect {PAGE} fill="{{{{ tone }}}}"/>' + name()
    deck = draw(tmp_path, svg(body), "name,tone\nAsh,tan\nElm,black\nOak,pink\n")
    assert [found.subject for found in deck.findings] == ["deck/elm"]


def test_a_round_clip_that_takes_a_letter(tmp_path):
    clip = '<clipPath id="c"><circle cx="30" cy="40" r="29"/></clipPath>'
    assert draw(tmp_path, svg(clip + name('clip-path="url(#c)"'))).codes == ["text-clipped"]


def test_a_clip_that_leaves_only_the_tops_of_outlined_letters(tmp_path):
    clip = '<clipPath id="c"><rect width="60" height="17"/></clipPath>'
    assert draw(tmp_path, svg(clip + name(f'{OUTLINED} clip-path="url(#c)"'))).codes == [
        "text-clipped"
    ]


@pytest.mark.parametrize(
    ("cell", "body", "codes"),
    [
        ("{castle}", DARK + name(), ["unreadable-text"]),
        ("{castle}", DARK + name(WHITE), []),
        ("{castle}", PHOTO.format("white") + name() + PHOTO.format("window"), []),
        ("Gain {castle}", name() + '<rect x="18" width="20" height="30"/>', ["unreadable-text"]),
        ("Gain {castle}", name() + '<rect x="30" width="20" height="30"/>', []),
        ("-3", name() + '<rect width="6.8" height="30"/>', ["unreadable-text"]),
    ],
)
def test_icons_and_signs_count_as_letters(tmp_path, cell, body, codes):
    assert draw(tmp_path, svg(body), f"name\n{cell}\n", FILES).codes == codes


@pytest.mark.parametrize(("fill", "codes"), [("yellow", []), ("white", ["unreadable-text"])])
def test_an_icon_in_its_own_colour_needs_little_contrast(tmp_path, fill, codes):
    files = {"m.svg": svg(f'<circle cx="5" cy="5" r="5" fill="{fill}"/>', 'viewBox="0 0 10 10"')}
    keys = '[icons]\nm = "m.svg"'
    assert draw(tmp_path, svg(name()), "name\nGain {m}\n", files, keys).codes == codes


COIN = '<circle cx="{{ 6 + 10 * i }}" cy="9" r="4"/>'
LOOP = "{%% for i in %s %%}%s{%% endfor %%}"


@pytest.mark.parametrize(
    "body",
    [
        LOOP % ("range(cost)", COIN),
        LOOP % ("range(12) if i < cost", COIN),
        LOOP % ("range(12)", "{% if i < cost %}" + COIN + "{% endif %}"),
        LOOP % ("range(row['Cost'] | int)", f"<g>{COIN}</g>"),
        "{% set n = cost | int %}{% set m = n %}" + LOOP % ("range(m)", COIN),
        "{% macro pips(n) %}" + LOOP % ("range(n)", COIN) + "{% endmacro %}{{ pips(cost) }}",
        "{% macro pip(i) %}" + COIN + "{% endmacro %}" + LOOP % ("range(cost)", "{{ pip(i) }}"),
        BLUR + LOOP % ("range(cost)", COIN.replace("/>", ' filter="url(#b)"/>')),
        LOOP
        % ("range(cost)", '<image href="icon:sun" x="{{ 2 + 10 * i }}" width="8" height="8"/>'),
    ],
)
def test_a_symbol_past_the_cut_is_an_error_at_its_cell(tmp_path, body):
    [found] = draw(tmp_path, svg(body), "name,Cost\nAsh,6\nOak,9\n").findings
    assert (found.code, found.place) == ("symbol-outside-trim", ("cards.csv", 3, "Cost"))
    assert "3 of the 9" in found.message and '"Oak"' in found.message


@pytest.mark.parametrize(
    "body",
    [
        '<clipPath id="c"><rect width="31" height="80"/></clipPath><g clip-path="url(#c)">%s</g>',
        '%s<rect x="31" width="29" height="20" fill="red"/>',
    ],
)
def test_a_symbol_that_is_clipped_or_covered_is_lost_too(tmp_path, body):
    coins = body % (LOOP % ("range(cost)", COIN))
    [found] = draw(tmp_path, svg(coins), "name,cost\nAsh,3\nOak,5\n").findings
    assert (found.code, found.subject) == ("symbol-outside-trim", "deck/oak")
    assert "2 of the 5" in found.message


def test_full_symbols_may_lie_on_empty_ones(tmp_path):
    full = '<rect x="{{ 1 + 10 * i }}" y="4" width="10" height="10"/>'
    body = LOOP % ("range(most)", COIN) + LOOP % ("range(cost)", full)
    assert draw(tmp_path, svg(body), "name,cost,most\nOak,2,5\n").findings == []


def test_a_round_piece_loses_the_symbols_in_its_corners(tmp_path):
    body = LOOP % ("range(cost)", '<circle cx="{{ 30 + 8 * i }}" cy="8" r="3"/>')
    deck = draw(tmp_path, svg(body), "name,cost\nAsh,2\nOak,4\n", shape="round")
    assert [found.subject for found in deck.findings] == ["deck/oak"]


@pytest.mark.parametrize(
    "body",
    [
        LOOP % ("range(9)", COIN),
        LOOP % ("range(9)", "{% if cost %}" + COIN + "{% endif %}"),
        LOOP
        % ("range(cost)", '<circle cx="30" cy="40" r="{{ 6 * i }}" fill="none" stroke="red"/>'),
        "{% set n = width // 5 %}" + LOOP % ("range(n | int)", COIN),
        LOOP % ("range(cost)", '<rect x="-4" y="{{ 5 * i }}" width="8" height="3"/>'),
    ],
)
def test_a_border_may_run_off_the_piece(tmp_path, body):
    assert draw(tmp_path, svg(body), "name,cost\nOak,9\n").findings == []


COLOURS = ("black", "white", "yellow", "grey", "silver", "navy", "red", "lime", "cyan", "#777")


@pytest.mark.parametrize(
    ("keys", "template", "columns"),
    [
        ('kind = "cards"', "cards/front.svg", "type,cost,text,attack"),
        ('kind = "counters"\nsize = 20', "counters/counter.svg", "value"),
        (
            'kind = "counters"\nsize = 20\nground = "solid"\nshape = "round"',
            "counters/counter.svg",
            "value",
        ),
        ('kind = "standees"', "standees/figure.svg", ""),
    ],
)
def test_the_bundled_templates_can_be_read_in_any_colour(tmp_path, keys, template, columns):
    more = [column for column in columns.split(",") if column]
    rows = [["name", "colour", "icon", *more]]
    rows += [[f"Rat {n}", colour, "crown", *["12"] * len(more)] for n, colour in enumerate(COLOURS)]
    files = {
        "kit.toml": f'[components.a]\ntable = "a.csv"\n{keys}',
        "a.csv": "\n".join(map(",".join, rows)),
        template: f'{{% extends "bundled/{template}" %}}',
    }
    assert [f for f in check_json(write_kit(tmp_path, files)) if f["severity"] != "note"] == []
    covered = '<rect width="300" height="300" fill="pink"/></svg>'
    own = (REPOSITORY / "templates" / template).read_text("utf-8").replace("</svg>", covered)
    assert "unreadable-text" in {
        f["code"] for f in check_json(write_kit(tmp_path, {template: own}))
    }


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (
            '<text x="5" y="9" font-size="7">{{ "{sun}" * (cost | int) }}</text>',
            "text-outside-trim",
        ),
        (
            LOOP % ("range(cost)", '<text x="{{ 3 + 10 * i }}" y="9">*</text>'),
            "symbol-outside-trim",
        ),
    ],
)
def test_pips_that_are_typed_must_stay_on_the_piece_too(tmp_path, body, code):
    found = draw(tmp_path, svg(body), "name,cost\nAsh,5\nOak,9\n").findings
    assert [(f.code, f.subject) for f in found if f.severity == "error"] == [(code, "deck/oak")]
