from base64 import b64encode

import pytest
from PIL import Image

from tests.render.deck import BLACK, BLUE, GREEN, RED, WHITE, draw, encoded, halves, svg

FRAME = 'x="10" y="10" width="40" height="40"'
SQUARE = 'viewBox="0 0 2 2"'
IMAGE = f'<image href="{{{{ art }}}}" {FRAME}/>'
HALVES = '<rect width="9" height="10" fill="red"/><rect x="9" width="30" height="10" fill="blue"/>'


def draw_picture(folder, name, content, body=IMAGE):
    return draw(folder, svg(body), f"name,art\nA,{name}\n", {name: content})


def palette_with_hole():
    image = halves(0, 1, mode="P")
    image.putpalette([*RED, *BLUE])
    return encoded(image, transparency=1)


FILES = {
    "a.png": lambda: encoded(halves()),
    "a.jpg": lambda: encoded(halves(), "JPEG", progressive=True),
    "cmyk.jpg": lambda: encoded(halves((0, 255, 255, 0), (255, 255, 0, 0), mode="CMYK"), "JPEG"),
    "palette.png": lambda: encoded(halves().quantize(2)),
    "misnamed.png": lambda: encoded(halves(), "WEBP", lossless=True),
    "a.svg": lambda: svg(HALVES, 'viewBox="-1 0 20 10"'),
}


@pytest.mark.parametrize("name", FILES)
def test_fit_shows_all_and_fill_covers_the_box(tmp_path, name):
    fit = draw_picture(tmp_path / "a", name, FILES[name]())
    fit.shows((13, 21, RED), (49, 39, BLUE), (20, 19, WHITE), (51, 30, WHITE))
    fill = draw_picture(
        tmp_path / "b", name, FILES[name](), IMAGE.replace("/>", ' data-fit="fill"/>')
    )
    fill.shows((11, 11, RED), (49, 49, BLUE), (9, 30, WHITE), (51, 30, WHITE))
    assert fit.findings == fill.findings == []


def test_a_photograph_is_turned_as_its_camera_says(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6  # Turn clockwise: the left half comes to the top.
    deck = draw_picture(tmp_path, "a.jpg", encoded(halves(), "JPEG", exif=exif))
    deck.shows((30, 12, RED), (30, 48, BLUE), (15, 30, WHITE))


@pytest.mark.parametrize(
    ("content", "left", "right"),
    [
        (lambda: encoded(halves((*RED, 255), (*BLUE, 128), mode="RGBA")), RED, (0, 127, 128)),
        (palette_with_hole, RED, GREEN),
        (lambda: encoded(halves((0, 255), (0, 0), mode="LA")), BLACK, GREEN),
        (lambda: encoded(Image.new("I;16", (800, 400), 0x8080)), (128,) * 3, (128,) * 3),
        (lambda: encoded(halves(0, 1, mode="1")), BLACK, WHITE),
    ],
)
def test_alpha_and_unusual_depths(tmp_path, content, left, right):
    body = f'<rect width="60" height="80" fill="lime"/>{IMAGE}'
    draw_picture(tmp_path, "a.png", content(), body).shows((15, 30, left), (45, 30, right))


def test_a_picture_can_be_clipped_faded_and_embedded(tmp_path):
    uri = f"data:image/png;base64,{b64encode(encoded(halves())).decode()}"
    body = f"""<clipPath id="c"><circle cx="30" cy="30" r="15"/></clipPath><image {FRAME}
        xlink:href="{uri}" preserveAspectRatio="none" clip-path="url(#c)" opacity=".5"/>"""
    draw(tmp_path, svg(body)).shows((28, 17, (255, 127, 127)), (17, 17, WHITE))


def test_a_link_as_inkscape_writes_it(tmp_path):
    body = f'<image xlink:href="my%20art/%7B%7B%20name%20%7D%7D.png" {FRAME}/>'
    deck = draw(tmp_path, svg(body), files={"my art/Gold.png": encoded(halves())})
    deck.shows((15, 30, RED))


def test_low_resolution_is_one_warning_at_the_cell(tmp_path):
    files = {"a.png": encoded(halves(size=(126, 63)))}
    [finding] = draw(tmp_path, svg(IMAGE), "name,art\nA,a.png\nB,a.png\nC,\n", files).findings
    assert (finding.code, finding.place) == ("low-resolution", ("cards.csv", 2, "art"))
    assert "80 pixels to the inch" in finding.message  # 126 pixels over 40 mm


def test_text_in_an_svg_picture_is_real_text_and_is_checked(tmp_path):
    body = '<text y="50" font-size="20">*Big*</text><text y="90" font-size="2">{{ x }}</text>'
    deck = draw_picture(tmp_path, "a.svg", svg(body, 'viewBox="0 0 100 100"'))
    assert deck.texts() == ["*Big*", "{{ x }}"]
    assert deck.lines()[0].baseline == pytest.approx(30, abs=0.01)
    assert [(f.code, f.place.file) for f in deck.findings] == [("tiny-text", "a.svg")]


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("gone.png", "missing-file"),
        ("notes.png", "bad-picture"),
        ("cut.jpg", "bad-picture"),
        ("huge.png", "picture-too-large"),
        ("../beside.png", "outside-kit"),
        ("icon:crwn", "unknown-icon"),
    ],
)
def test_a_picture_that_cannot_be_had_is_an_error_at_each_cell(tmp_path, name, code):
    (tmp_path / "beside.png").write_bytes(encoded(halves()))
    files = {"notes.png": "text", "cut.jpg": encoded(halves(), "JPEG")[:2000]}
    if name == "huge.png":
        files[name] = encoded(Image.new("1", (9000, 8000)))
    deck = draw(tmp_path / "kit", svg(IMAGE), f"name,art\nA,{name}\nB,{name}\n", files)
    assert [(f.code, f.place) for f in deck.findings] == [
        (code, ("cards.csv", row, "art")) for row in (2, 3)
    ]
    assert (deck.pixels() == (224, 0, 0)).all(axis=2).any()


def test_a_kits_own_icon_takes_the_colour(tmp_path):
    files = {"dot.svg": svg('<circle cx="1" cy="1" r="1"/>', SQUARE)}
    body = f'<image href="icon:dot" color="red" {FRAME}/>'
    body += '<text y="70" x="9" fill="blue" font-size="9">{dot}</text>'
    deck = draw(tmp_path, svg(body), files=files, keys='[icons]\ndot = "dot.svg"')
    assert deck.findings == []
    deck.shows((30, 30, RED), (12, 12, WHITE), (14, 67, BLUE))


def test_art_with_colours_of_its_own_keeps_its_black(tmp_path):
    art = svg('<rect width="2" height="2"/><rect width="1" height="2" fill="#fff"/>', SQUARE)
    deck = draw_picture(tmp_path, "a.svg", art, IMAGE.replace("/>", ' color="red"/>'))
    deck.shows((20, 30, WHITE), (40, 30, BLACK))


def test_an_icon_is_stored_once_whatever_its_colour(tmp_path):
    template = svg(f'<image href="icon:hearts" color="{{{{ name }}}}" {FRAME}/>')
    deck = draw(tmp_path / "a", template.replace("hearts", "castle"), "name\nred\nblue\nlime\n")
    assert deck.pdf.count(b"/Subtype/Form") == 1
    for card, colour in enumerate((RED, BLUE, GREEN)):
        assert (deck.pixels(card) == colour).all(axis=2).mean() > 0.05


@pytest.mark.parametrize(
    ("name", "start"),
    [("qwertz", ""), ("crwn", 'Did you mean "crown"? '), ("wolf", 'Did you mean "wolf-head"? ')],
)
def test_an_unknown_icon_leads_to_the_list_and_to_no_far_fetched_name(tmp_path, name, start):
    (finding,) = draw(tmp_path, svg(IMAGE), f"name,art\nA,icon:{name}\n").findings
    assert finding.hint.startswith(f'{start}"pnp icons WORD"')
