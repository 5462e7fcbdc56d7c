"""The examples of docs/printing.md, docs/calibration.md and docs/low-ink.md."""

from pathlib import Path

import pypdf
import pytest

from tests.export.photos import photo, stored
from tests.manual.examples import Print, build, commands, example, run
from tests.render.deck import encoded, svg
from tests.support import copy_example, page_pixels, page_texts

DECK = '\n[components.deck]\nkind = "cards"\ntable = "cards.csv"\nback = "plain"\n'


def offset_of_the_back(built):
    """How far right and down a card's back lies from where the long-edge flip puts its front."""
    front, back = (placed["box"] for placed in built.pieces["deck/gull"]["placements"])
    return back[0] - (built.manifest["paper"][0] - front[0] - front[2]), back[1] - front[1]


def test_print_settings():
    settings = example("printing.md", "margins = [") + "offset_x = 0.5\noffset_y = -1"
    built = build(settings + DECK, {"cards.csv": "name\nGull\n"})
    assert built.manifest["paper"] == [215.9, 279.4]
    assert built.manifest["print"]["margins"] == [7, 7, 13, 7]
    assert offset_of_the_back(built) == pytest.approx((0.5, -1))


def test_offsets_from_the_calibration_sheet():
    built = build(example("calibration.md", "[print]") + DECK, {"cards.csv": "name\nGull\n"})
    assert offset_of_the_back(built) == pytest.approx((-0.75, 1.5))


def test_calibrate():
    [command] = commands(example("calibration.md", "pnp calibrate"))
    run(command)
    pages = pypdf.PdfReader("output/calibration.pdf").pages
    assert [list(page.mediabox) for page in pages] == [pytest.approx([0, 0, 612, 792])] * 2


def test_the_example_kit_builds_and_takes_less_ink_when_asked():
    copy_example("anno-domini-1227", Path("data"))
    pdf = Print("output/anno-domini-1227").pdf

    def ink():
        pages = range(1, len(page_texts(pdf)) + 1)
        return sum((255 - page_pixels(pdf, page, dpi=50)).sum() for page in pages)

    [command] = commands(example("README.md", "pnp build data/"))
    run(command)
    assert "100%" in page_texts(pdf)[0]
    full = ink()
    [command] = commands(example("low-ink.md", "--low-ink"))
    run(command)
    assert ink() < full * 0.4


def test_a_smaller_pdf():
    deck = '[components.cards]\nkind = "cards"\ntable = "t.csv"\ntemplate = "a.svg"\n'
    files = {
        "t.csv": "name\nOwl\n",
        "a.svg": svg('<image href="a.jpg" width="25.4" height="25.4"/>'),
        "a.jpg": encoded(photo(), "JPEG"),
    }
    built = build(f"{deck}size = [60, 80]\n{example('printing.md', 'picture_dpi')}", files)
    assert [image.size for image in stored(built.pdf.read_bytes())] == [(150, 150)]
