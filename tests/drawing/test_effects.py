"""What goes to resvg, against colours worked out by hand."""

from base64 import b64encode

import pytest
from PIL import Image

from generator.drawing.svg import resvg
from generator.model.face import Art, Picture, Text
from tests.render.deck import BLACK, BLUE, GREEN, RED, WHITE, draw, encoded, halves, svg

PAGE = 'width="60" height="80"'
HOLE = '<mask id="m"><rect width="30" height="80" fill="white"/></mask>'
BLUR = (
    '<filter id="f" x="-1" y="-1" width="3" height="3"><feGaussianBlur stdDeviation="2"/></filter>'
)
NAME = '<text x="8" y="60" font-size="8">{{ name }}</text>'
CAST = '<feOffset in="SourceAlpha" dx="3" dy="3"/><feGaussianBlur stdDeviation=".2" result="s"/>'
SHADOWS = {
    "merge": f'{CAST}<feMerge><feMergeNode/><feMergeNode in="SourceGraphic"/></feMerge>',
    "blend": f'{CAST}<feBlend mode="normal" in="SourceGraphic" in2="s" result="shape"/>',
    "figma": f"""<feFlood flood-opacity="0" result="BackgroundImageFix"/>{CAST}
        <feBlend in2="BackgroundImageFix" result="e"/><feBlend in="SourceGraphic" in2="e"/>""",
    "composite": f'{CAST}<feComposite in="SourceGraphic"/>',
    "drop": '<feDropShadow dx="3" dy="3" stdDeviation=".2"/>',
}


def kinds(deck, card=0):
    return [type(layer) for layer in deck.faces[card].layers]


def test_a_mask_hides_by_lightness_or_by_opacity(tmp_path):
    body = f"""<mask id="l"><rect width="30" height="80" fill="#808080"/></mask>
        <mask id="a" style="mask-type:alpha"><rect width="30" height="80"/></mask>
        <rect width="60" height="40" mask="url(#l)"/>
        <rect y="40" width="60" height="40" fill="red" mask="url(#a)"/><rect {PAGE} fill="none"/>"""
    deck = draw(tmp_path, svg(body))
    deck.shows((9, 9, (127,) * 3), (40, 9, WHITE), (29, 60, RED), (31, 60, WHITE))
    assert deck.findings == []


def test_a_blur_halves_the_colour_at_the_edge_and_is_not_cropped(tmp_path):
    square = '<rect x="20" y="20" width="20" height="20" filter="url(#f)"/>'
    # One deviation outside an edge, 16% of the ink is left.
    expected = (30, 30, BLACK), (19.9, 30, (128,) * 3), (17.9, 30, (214,) * 3), (9, 30, WHITE)
    draw(tmp_path, svg(BLUR + square)).shows(*expected)


def test_markers_and_a_patterned_stroke(tmp_path):
    body = """<marker id="k" overflow="visible"><circle r="2" fill="context-stroke"/></marker>
        <path d="M10 10H50" stroke="blue" stroke-width="2" style="marker:url(#k)"/>
        <pattern id="p" width="10" height="10" patternUnits="userSpaceOnUse"><rect width="5"
        height="10" fill="dark red"/></pattern>
        <path d="M0 40H60" stroke="url(#p)" stroke-width="9"/>"""
    deck = draw(tmp_path, svg(body))
    deck.shows(
        (10, 13, BLUE), (50, 7, BLUE), (30, 13, WHITE), (12, 43, (139, 0, 0)), (17, 43, WHITE)
    )


@pytest.mark.parametrize("source", ["file", "embedded"])
@pytest.mark.parametrize("more", ["", 'x="0"'], ids=["as Figma writes it", "by resvg"])
def test_a_picture_as_a_fill(tmp_path, source, more):
    png = encoded(halves())
    href = "a.png" if source == "file" else f"data:image/png;base64,{b64encode(png).decode()}"
    body = f"""<circle cx="30" cy="30" r="20" fill="url(#p)"/><defs><pattern id="p" width="1"
        height="1" {more} patternContentUnits="objectBoundingBox"><use xlink:href="#i"
        transform="scale(.00125 .0025)"/></pattern><image id="i" width="800" height="400"
        xlink:href="{href}"/></defs>"""
    deck = draw(tmp_path, svg(body), files={"a.png": png})
    deck.shows((28, 30, RED), (32, 30, BLUE), (12, 12, WHITE))
    assert more or deck.faces[0].layers[0].pixels.size == (800, 400)
    assert deck.findings == []


def test_resvg_reads_no_file(tmp_path):
    (tmp_path / "secret.png").write_bytes(encoded(Image.new("RGB", (4, 4), "red")))
    path = (tmp_path / "secret.png").as_posix()
    body = f"""{HOLE}<filter id="f"><feImage href="{path}"/></filter><rect {PAGE} fill="white"
        filter="url(#f)"/><image href="{path}" {PAGE} mask="url(#m)" style="href:{path}"/>"""
    deck = draw(tmp_path / "kit", svg(body))
    deck.shows((9, 40, WHITE))
    assert set(deck.codes) == {"outside-kit"}


def test_a_blend_mixes_with_the_card_and_leaves_its_text_as_text(tmp_path):
    body = f"""<g style="isolation:isolate"><rect width="30" height="80" fill="yellow"/>{NAME}
        <rect width="60" height="30" fill="cyan" style="mix-blend-mode:multiply"/>
        <rect y="70" width="60" height="9" fill="blue" style="mix-blend-mode:difference"/></g>"""
    deck = draw(tmp_path, svg(body))
    # As in an editor, there is nothing to blend with where the page is empty.
    deck.shows((9, 9, GREEN), (50, 9, (0, 255, 255)), (9, 75, WHITE), (50, 75, BLUE))
    assert (kinds(deck), deck.findings) == ([Art, Text, Picture, Picture], [])


@pytest.mark.parametrize("where", ["group", "picture"])
def test_a_blend_stays_within_its_group_or_picture(tmp_path, where):
    blend = f'<rect {PAGE} fill="cyan" style="mix-blend-mode:multiply"/>'
    inner = f'<g style="isolation:isolate">{blend}</g>'
    inner = inner if where == "group" else f'<image href="a.svg" {PAGE}/>'
    deck = draw(tmp_path, svg(f'<rect {PAGE} fill="yellow"/>{inner}'), files={"a.svg": svg(blend)})
    deck.shows((9, 9, (0, 255, 255)))


@pytest.mark.parametrize("name", SHADOWS)
def test_what_casts_a_shadow_stays_vectors_and_text(tmp_path, name):
    body = f"""<filter id="f" width="2" height="2">{SHADOWS[name]}</filter><g filter="url(#f)"><rect
        x="5" y="40" width="45" height="30" fill="lime"/>{NAME}</g>"""
    deck = draw(tmp_path, svg(body))
    deck.shows((49, 45, GREEN), (52, 50, BLACK), (52, 41, WHITE), (54, 50, WHITE))
    assert (kinds(deck), deck.texts(), deck.findings) == ([Picture, Art, Text], ["Gold"], [])


def test_text_in_a_masked_group_is_drawn_in_the_kits_font_and_can_be_found(tmp_path):
    everything = f'<mask id="m" maskUnits="userSpaceOnUse"><rect {PAGE} fill="white"/></mask>'
    plain = draw(tmp_path / "a", svg(NAME))
    masked = draw(tmp_path / "b", svg(f'{everything}<g mask="url(#m)">{NAME}</g>'))
    assert (masked.texts(), masked.findings) == (["Gold"], [])
    ink = [(255 - deck.pixels()[:, :, 0].astype(float)) for deck in (plain, masked)]
    assert ink[1].sum() == pytest.approx(ink[0].sum(), rel=0.15)
    assert ink[1][:, 125:].sum() == 0


def test_text_as_a_clip(tmp_path):
    body = f"""<clipPath id="c"><text x="5" y="70" font-size="90" font-weight="bold">I</text>
        </clipPath><rect {PAGE} fill="red" clip-path="url(#c)"/>"""
    draw(tmp_path, svg(body)).shows((18, 40, RED), (6, 40, WHITE), (40, 40, WHITE))


def test_text_and_the_art_under_it_fade_as_one(tmp_path):
    body = f"""<g opacity=".5"><rect {PAGE} fill="red"/>
        <text x="5" y="70" font-size="90" font-weight="bold" fill="blue">I</text></g>"""
    draw(tmp_path, svg(body)).shows((18, 40, (127, 127, 255)), (50, 40, (255, 127, 127)))


def test_an_effect_that_cards_share_is_drawn_and_stored_once(tmp_path, monkeypatch):
    sizes, real = [], resvg.drawn
    monkeypatch.setattr(resvg, "drawn", lambda *a, **k: sizes.append(a[2]) or real(*a, **k))
    body = f'{BLUR}<rect x="21" y="9" width="20" height="20" filter="url(#f)"/>{NAME}'
    deck = draw(tmp_path, svg(body), "name\n" + "".join(f"No {n}\n" for n in range(9)))
    assert len(sizes) == 2  # The trial, and the print.
    assert deck.pdf.count(b"/SMask") == 1


def test_many_effects_in_a_drawing_become_one_picture(tmp_path):
    dots = "".join(f'<circle cx="{5 * n}" cy="9" r="2" mask="url(#m)"/>' for n in range(1, 11))
    deck = draw(tmp_path, svg(HOLE + dots + NAME))
    deck.shows((25, 9, BLACK), (35, 9, WHITE))
    assert kinds(deck) == [Picture, Text]


def test_an_effect_that_stops_at_the_cut_goes_on_through_the_bleed(tmp_path):
    body = f'{HOLE}<rect {PAGE} fill="red" mask="url(#m)"/>'
    deck = draw(tmp_path, svg(body), keys="bleed = 3")
    deck.shows((-2, 40, RED), (-0.2, 40, RED), (9, 82, RED), (-2, -2, RED), (62, 40, WHITE))


def test_a_see_through_effect_has_no_seam_at_the_cut(tmp_path):
    body = f'<rect {PAGE} fill="grey" style="mix-blend-mode:multiply"/>'
    pixels = draw(tmp_path, svg(body), keys="bleed = 3").pixels()[2:-2, 2:-2]
    assert 124 <= pixels.min() <= pixels.max() <= 132


def test_a_cells_colour_is_checked_inside_an_effect(tmp_path):
    flood = '<filter id="f"><feFlood flood-color="{{ tone }}"/></filter>'
    deck = draw(
        tmp_path, svg(f'{flood}<rect {PAGE} filter="url(#f)"/>'), "name,tone\nA,lime\nB,blu\n"
    )
    deck.shows((9, 9, GREEN))
    assert [(f.code, f.place) for f in deck.findings] == [("bad-colour", ("cards.csv", 3, "tone"))]


@pytest.mark.parametrize(
    ("paint", "colour"),
    [
        ('style="fill:#00f;fill:color(display-p3 0 0 1)"', BLUE),
        ('fill="blue" style="fill:oklch(45% 0.3 264)"', BLUE),
        ('fill="hsl(120, 200%, 25%)"', (0, 128, 0)),
        ('fill="hsl(0.5turn 100% 50% / 100%)"', (0, 255, 255)),
        ('fill="var(--fill-0, #f00)"', RED),
        ('style="--ink:lime;fill:var(--ink, red)"', GREEN),
    ],
)
@pytest.mark.parametrize("effect", ["", 'mask="url(#m)"'])
def test_both_routes_read_colours_as_browsers_do(tmp_path, paint, colour, effect):
    deck = draw(tmp_path, svg(f"{HOLE}<rect {PAGE} {paint} {effect}/>"))
    deck.shows((9, 9, colour))
    assert deck.findings == []


def test_a_clip_rule_is_inherited_from_the_root(tmp_path):
    body = f"""<clipPath id="c"><path d="M0 0H60V60H0ZM20 20H40V40H20Z"/></clipPath>
        <rect {PAGE} fill="red" clip-path="url(#c)"/>"""
    deck = draw(tmp_path, svg(body, 'viewBox="0 0 60 80" style="clip-rule:evenodd"'))
    deck.shows((9, 9, RED), (30, 30, WHITE))


def test_a_stroke_that_does_not_scale(tmp_path):
    line = '<path d="M1 0V8" stroke="red" stroke-width="4" vector-effect="non-scaling-stroke"'
    deck = draw(tmp_path, svg(f'{line} transform="scale(30 10)"/>'))
    deck.shows((28.5, 9, RED), (31.5, 9, RED), (27.5, 9, WHITE), (32.5, 9, WHITE))


def test_a_plain_drawing_with_a_bad_value_prints_as_editors_show_it(tmp_path):
    deck = draw(tmp_path, svg('<path d="M0 0H30V30H0ZM40 40L5" fill="red"/>'))
    deck.shows((9, 9, RED))
    assert [(f.code, f.severity) for f in deck.findings] == [("bad-svg-value", "warning")]


@pytest.mark.parametrize("side", [20, 25, 30])
def test_lighting_is_drawn_when_its_region_is_whole_pixels(tmp_path, side):
    body = f"""<filter id="f"><feDiffuseLighting lighting-color="red">
        <feDistantLight elevation="90"/></feDiffuseLighting></filter>
        <rect x="10" y="10" width="{side}" height="{side}" filter="url(#f)"/>"""
    draw(tmp_path, svg(body)).shows((20, 20, RED))


def test_an_effect_without_end_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(resvg, "MOST_TRIAL_SECONDS", 1)
    noise = '<filter id="f"><feTurbulence baseFrequency=".1" numOctaves="100000000"/></filter>'
    deck = draw(tmp_path, svg(f'{noise}<rect {PAGE} filter="url(#f)"/>'), "name\nA\nB\n")
    assert [(f.code, f.place.file) for f in deck.findings] == [("svg-limit", "card.svg")]


def test_a_displacement_moves_by_half_its_scale(tmp_path):
    """It also tells when resvg no longer needs `filters.mend`."""
    body = """<filter id="f" x="-1" width="3" color-interpolation-filters="sRGB">
        <feFlood flood-color="#ff8080" result="m"/><feDisplacementMap in="SourceGraphic" in2="m"
        scale="8" xChannelSelector="R" yChannelSelector="G"/></filter>
        <rect x="30" y="10" width="20" height="20" filter="url(#f)"/>"""
    draw(tmp_path, svg(body)).shows(
        (25, 20, WHITE), (27, 20, BLACK), (45, 20, BLACK), (47, 20, WHITE)
    )


def test_a_lit_slope_is_as_steep_as_the_drawing_says(tmp_path):
    body = """<linearGradient id="g"><stop stop-opacity="0"/><stop offset="1"/></linearGradient>
        <filter id="f" color-interpolation-filters="sRGB"><feDiffuseLighting surfaceScale="5">
        <feDistantLight elevation="90"/></feDiffuseLighting></filter>
        <rect x="20" y="10" width="10" height="20" fill="url(#g)" filter="url(#f)"/>"""
    # By the specification's formula the normal is (-1, 0, 1), so light from above gives cos 45°.
    assert draw(tmp_path, svg(body)).pixels()[90:110, 110:140].mean() == pytest.approx(180, abs=8)


def test_a_blend_mode_as_older_inkscapes_saved_it(tmp_path):
    body = f"""<filter id="f"><feBlend mode="multiply" in2="BackgroundImage"/></filter>
        <rect {PAGE} fill="yellow"/><rect width="30" height="80" fill="cyan" filter="url(#f)"/>"""
    deck = draw(tmp_path, svg(body))
    deck.shows((9, 9, GREEN), (40, 9, (255, 255, 0)))
    assert deck.findings == []


def test_a_part_that_uses_itself_is_drawn_once(tmp_path):
    deck = draw(tmp_path, svg('<g id="a"><rect width="9" height="9"/><use href="#a" x="20"/></g>'))
    deck.shows((4, 4, BLACK), (24, 4, WHITE))
    assert [(f.code, f.severity) for f in deck.findings] == [("bad-svg-value", "warning")]


def test_words_that_a_mask_hides_are_not_in_the_pdf(tmp_path):
    words = (
        '<text x="5" y="9" font-size="5">Open</text><text x="35" y="29" font-size="5">Secret</text>'
    )
    deck = draw(tmp_path, svg(f'{HOLE}<g mask="url(#m)"><rect {PAGE} fill="tan"/>{words}</g>'))
    assert deck.texts() == ["Open"]


def test_a_mask_of_one_solid_shape_is_a_clip(tmp_path):
    body = f"""<mask id="m" style="mask-type:alpha" maskUnits="userSpaceOnUse" x="0" y="0"
        width="50" height="80"><circle cx="30" cy="55" r="28" fill="#D9D9D9"/></mask>
        <g mask="url(#m)"><rect {PAGE} fill="lime"/>{NAME}</g>"""
    deck = draw(tmp_path, svg(body))
    deck.shows((49, 55, GREEN), (51, 55, WHITE), (5, 32, WHITE))
    assert (kinds(deck), deck.findings) == ([Art, Text], [])


def test_a_round_pieces_bleed_does_not_double_a_see_through_effect(tmp_path):
    veil = f'<rect {PAGE} fill-opacity=".5" marker-end="url(#m)"/>{HOLE}'
    deck = draw(tmp_path, svg(veil), keys="bleed = 3", shape="round")
    deck.shows((30, 40, (127,) * 3), (-1.5, 40, (127,) * 3))
