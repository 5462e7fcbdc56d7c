"""A figure fills its face, whatever its transparent margins."""

from base64 import b64encode

import numpy as np
import pytest
from PIL import Image

from tests.render.deck import BLUE, encoded, svg
from tests.support import check_json, run_pnp, write_kit

ROOM = 80 * (1 - 0.095)
"""Above the name plate."""


def cut_out(width=200, strays=False):
    image = Image.new("RGBA", (900, 1500), (255, 0, 0, 3 * strays))
    image.paste((*BLUE, 255), (100, 200, 100 + width, 1000))
    if strays:
        image.paste((0, 0, 0, 20), (700, 1200, 900, 1500))
        image.paste((0, 0, 0, 255), (850, 20, 853, 23))
    return image


def on_its_side():
    exif = Image.Exif()
    exif[0x0112] = 6
    return encoded(cut_out().rotate(90, expand=True), exif=exif)


TALL, WIDE = (20 - ROOM / 8, 0, 20 + ROOM / 8, ROOM), (0, ROOM - 40, 40, ROOM)
EMBEDDED = f"data:image/png;base64,{b64encode(encoded(cut_out())).decode()}"
UNSEEN = '<rect width="60" height="80" fill="none"/><rect width="60" height="80" opacity="0"/>'


@pytest.mark.parametrize(
    ("name", "picture", "expected"),
    [
        ("a.png", encoded(cut_out()), TALL),
        ("a.png", encoded(cut_out(strays=True)), TALL),
        ("a.png", on_its_side(), TALL),
        ("a.png", encoded(cut_out(800)), WIDE),
        ("a.svg", svg(f'{UNSEEN}<rect x="5" y="9" width="5" height="20" fill="blue"/>'), TALL),
        ("a.svg", svg('<rect x="50" y="-9" width="90" height="19" fill="blue"/>'), WIDE),
        ("a.svg", svg(f'<image href="{EMBEDDED}" width="45" height="75"/>'), TALL),
    ],
    ids=["png", "stray pixels", "exif", "wide", "svg", "cut by its page", "png in an svg"],
)
def test_it_fills_the_face_and_stands_on_the_plate(tmp_path, name, picture, expected):
    settings = '[components.s]\nkind = "standees"\ntable = "s.csv"\nheight = 80\nwidth = 40'
    table = f"name,image,colour\nPope,{name},black\n"
    write_kit(tmp_path, {"kit.toml": settings, "s.csv": table, name: picture})
    assert check_json(tmp_path) == []
    run_pnp("export", "png", tmp_path, "--only", "s", "--dpi", 254, "-o", tmp_path / "out")
    pixels = np.array(Image.open(tmp_path / "out/s_pope_front.png").convert("RGB")).astype(int)
    rows, columns = np.nonzero((abs(pixels - BLUE) < 90).all(axis=2))
    found = [at / 10 for at in (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1)]
    assert found == pytest.approx(expected, abs=0.35)


def test_a_picture_for_the_key_back_is_the_figure_from_behind(tmp_path):
    settings = '[components.s]\nkind = "standees"\ntable = "s.csv"\nback = "b.png"'
    write_kit(
        tmp_path, {"kit.toml": settings, "s.csv": "name\nPope\n", "b.png": encoded(cut_out())}
    )
    run_pnp("export", "png", tmp_path, "--only", "s", "-o", tmp_path / "out")
    sides = (Image.open(tmp_path / f"out/s_pope_{side}.png") for side in ("front", "back"))
    assert [(np.array(side) == BLUE).all(axis=2).any() for side in sides] == [False, True]
