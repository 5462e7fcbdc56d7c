from generator.drawing.paths import rectangle
from generator.export.raster import face_page, page_image, pixels_at
from generator.geometry import Box, Size
from generator.model.face import Art, Face, Shape

SIZE = Size(20, 20)
RED_TO_THE_BLEED = Shape(rectangle(Box(-3, -3, 26, 26)), "#ff0000")
FACE = Face(SIZE, (Art((RED_TO_THE_BLEED,), SIZE),))


def test_a_poker_card_at_300_dpi():
    assert pixels_at(Size(63.5, 88.9), 300) == (750, 1050)


def test_the_art_fills_exactly_the_pixels_asked_for():
    image = page_image(face_page(FACE, bleed=3), (101, 103))
    assert image.getcolors() == [(101 * 103, (255, 0, 0))]


def test_a_round_piece_leaves_its_corners_clear():
    image = page_image(face_page(FACE, "round"), (40, 40), transparent=True)
    assert image.getpixel((1, 1))[3] == 0
    assert image.getpixel((20, 20)) == (255, 0, 0, 255)
