"""How a drawing's page is laid on the piece, and what fills the bleed."""

import pytest

from tests.render.deck import BLUE, GREEN, RED, WHITE, draw, encoded, halves, svg, unlike

BLEED = "bleed = 3"


@pytest.mark.parametrize(
    ("root", "unit"),
    [
        ('viewBox="0 0 60 80"', 1),
        ("", 1),
        ('width="60mm" height="80mm"', 96 / 25.4),
        ('width="6cm" height="8cm" viewBox="0 0 600 800"', 10),
        ('width="100%" height="100%" viewBox="0 0 170.08 226.77"', 72 / 25.4),
    ],
)
def test_any_unit_gives_the_true_size(tmp_path, root, unit):
    box = f'x="{10 * unit}" y="{10 * unit}" width="{20 * unit}" height="{30 * unit}"'
    deck = draw(tmp_path, svg(f'<rect {box} fill="red"/>', root))
    assert deck.findings == []
    deck.shows((9.7, 20, WHITE), (10.3, 20, RED), (29.7, 39.7, RED), (20, 40.3, WHITE))


@pytest.mark.parametrize("keys", ["", BLEED])
def test_a_page_larger_all_round_is_a_card_with_its_own_bleed(tmp_path, keys):
    root = 'width="66mm" height="86mm" viewBox="0 0 66 86"'
    body = (
        '<rect width="66" height="86" fill="red"/><rect x="13" width="9" height="86" fill="blue"/>'
    )
    deck = draw(tmp_path, svg(body, root), keys=keys)
    assert deck.findings == []
    deck.shows((9.7, 9, RED), (10.3, 9, BLUE), (18.7, 9, BLUE), (19.3, 9, RED))


def test_a_page_of_another_shape_is_fitted_with_a_warning(tmp_path):
    deck = draw(tmp_path, svg('<rect width="9" height="9" fill="red"/>', 'viewBox="0 0 9 9"'))
    assert deck.codes == ["template-size"]
    deck.shows((30, 9, WHITE), (1, 11, RED), (59, 69, RED))


def test_art_that_stops_at_the_trim_goes_on_through_the_bleed(tmp_path):
    body = """<rect width="60" height="80" fill="red"/><rect width="60" height="15" fill="blue"/>
        <path d="M0 80V60Q30 50 60 60V80Z" fill="lime"/><circle cx="30" cy="35" r="9"/>"""
    plain, bled = draw(tmp_path / "a", svg(body)), draw(tmp_path / "b", svg(body), keys=BLEED)
    bled.shows((-2.8, -2.8, BLUE), (-2, 14.6, BLUE), (-2, 15.4, RED), (62.8, 40, RED))
    bled.shows((-2.8, 82.8, GREEN), (30, 82.8, GREEN), (62.8, 70, GREEN))
    assert unlike(bled.pixels()[16:414, 16:314], plain.pixels()[1:399, 1:299]) < 30


def test_a_picture_is_mirrored_into_the_bleed_and_stored_once(tmp_path):
    body = '<image href="a.png" width="60" height="80" data-fit="fill"/>'
    picture = encoded(halves(size=(900, 900)))
    deck = draw(tmp_path, svg(body), files={"a.png": picture}, keys=BLEED)
    deck.shows((-2.8, -2.8, RED), (62.8, 82.8, BLUE), (29, -2, RED), (31, -2, BLUE))
    assert deck.pdf.count(b"/Subtype/Image") == 1


def test_the_ground_of_a_round_piece_grows_all_round(tmp_path):
    drawing = svg('<circle cx="20" cy="20" r="20" fill="red"/>', 'viewBox="0 0 40 40"')
    deck = draw(tmp_path, drawing, keys=BLEED, size="[40, 40]", shape="round")
    deck.shows((4.2, 4.2, RED), (-2.5, 20, RED))


def test_a_ground_with_too_little_bleed_gets_the_rest(tmp_path):
    deck = draw(tmp_path, svg('<path d="M-1-1L61-1L61 81L-1 81Z" fill="red"/>'), keys=BLEED)
    deck.shows((-2.8, -2.8, RED), (62.8, 40, RED))


def test_bleed_that_the_template_draws_is_left_alone(tmp_path):
    body = """<rect x="{{ -bleed }}" y="{{ -bleed }}" width="{{ width + 2 * bleed }}" height="20"
        fill="blue"/><rect x="1" y="40" width="9" height="9" fill="red"/>"""
    deck = draw(tmp_path, svg(body), keys=BLEED)
    deck.shows((-2.8, -2.8, BLUE), (62.8, 16.5, BLUE), (30, 17.5, WHITE), (-1, 44, WHITE))
