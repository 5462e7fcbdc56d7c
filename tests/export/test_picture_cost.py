"""No more of a picture is stored than prints, and no less."""

import hashlib
import re
import tracemalloc
from base64 import b64decode
from collections import Counter
from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageDraw

from generator.diagnostics import KitError
from generator.drawing import line_art, packing, rasters
from generator.export.output import is_unchanged
from generator.export.pdf import pdf_bytes
from generator.export.raster import face_page, page_image, pixels_at
from generator.geometry import Box, Size
from generator.model.face import Face, Picture
from generator.model.page import Page, Placement
from generator.pipeline import build, export_svg, load_kit
from generator.pipeline.proof import make_proof
from tests.drawing.picture_kit import picture_kit
from tests.export.kits import export, pixels
from tests.export.photos import photo, pixel_art, road_map, stored, with_words
from tests.render.deck import draw, encoded, svg
from tests.support import build_kit, check_json, page_pixels, write_kit

INCH = '<image href="a" width="25.4" height="25.4"/>'


def jpeg(image):
    return encoded(image, "JPEG", quality=90)


def png(image):
    return encoded(image, compress_level=1)


def stored_by(folder, body, file):
    deck = draw(folder, svg(body), files={"a.png": file})
    assert deck.findings == []
    return stored(deck.pdf)


def kit(folder, files, body=INCH, rows="name\nOwl\n", keys=""):
    settings = 'cover = false\n[components.deck]\nkind = "cards"\ntable = "t.csv"\n'
    settings += f'template = "card.svg"\nsize = [60, 80]\n{keys}'
    own = {"kit.toml": settings, "t.csv": rows, "card.svg": svg(body)}
    return write_kit(folder / "kit", own | files)


@pytest.mark.parametrize("save", [jpeg, png])
@pytest.mark.parametrize(
    ("make", "side"),
    [(photo, 300), (lambda: with_words(photo()), 600), (pixel_art, 600), (road_map, 600)],
    ids=["photo", "words", "pixel art", "map"],
)
def test_the_content_settles_the_resolution(tmp_path, save, make, side):
    (image,) = stored_by(tmp_path, INCH, save(make()))
    assert image.size == (side, side)
    assert image.is_jpeg or make is not photo


def test_pixel_art_keeps_its_very_colours(tmp_path):
    pdf = draw(tmp_path, svg(INCH), files={"a.png": png(pixel_art())}).pdf
    middles = page_pixels(pdf, dpi=600)[4:600:8, 4:600:8]
    assert (middles == np.asarray(photo().resize((75, 75)))).all()


@pytest.mark.parametrize(
    ("transform", "size"),
    [("scale(2)", (600, 600)), ("translate(30 9) rotate(40) scale(.5 1)", (150, 300))],
)
def test_the_printed_size_counts(tmp_path, transform, size):
    (image,) = stored_by(tmp_path, f'<g transform="{transform}">{INCH}</g>', jpeg(photo()))
    assert image.size == size


def test_a_picture_is_stored_once_as_large_as_its_largest_place_needs(tmp_path):
    body = INCH + '<image href="a" y="28" width="50.8" height="50.8"/>'
    assert [image.size for image in stored_by(tmp_path, body, jpeg(photo()))] == [(600, 600)]


@pytest.mark.parametrize("save", [jpeg, png])
def test_a_picture_that_is_small_enough_goes_in_untouched(tmp_path, save):
    file = save(photo().resize((310, 310)))
    assert file[1000:5000] in draw(tmp_path, svg(INCH), files={"a.png": file}).pdf


@pytest.mark.parametrize("side", [1500, 600])
@pytest.mark.parametrize(
    "body",
    [
        '<image href="a" x="-38.1" y="-25.4" width="50.8" height="50.8"/>',
        '<clipPath id="c"><rect width="12.7" height="25.4"/></clipPath><g clip-path="url(#c)">'
        '<image href="a" x="-38.1" y="-25.4" width="50.8" height="50.8"/></g>',
    ],
    ids=["by the cut", "by a clip"],
)
def test_only_what_shows_is_stored_and_it_stays_in_place(tmp_path, body, side):
    deck = draw(tmp_path, svg(body), files={"a.png": png(photo().resize((side, side)))})
    assert stored(deck.pdf)[0].size == pytest.approx((150, 300), abs=4)
    corner = np.asarray(photo().resize((600, 600)), int)[300:, 450:]
    shown = page_pixels(deck.pdf, dpi=300)[:300, :150]
    moves = [(down, across) for down in (-2, 0, 2) for across in (-2, 0, 2)]
    assert min(moves, key=lambda by: np.abs(np.roll(corner, by, (0, 1)) - shown).mean()) == (0, 0)


def test_a_picture_that_shows_nowhere_is_not_stored(tmp_path):
    assert stored_by(tmp_path, INCH.replace("/>", ' x="90"/>'), jpeg(photo())) == []


@pytest.mark.parametrize("hidden", ["black", "white"])
@pytest.mark.parametrize("side", [1500, 200])
def test_a_cut_out_photograph_has_no_fringe(tmp_path, hidden, side):
    """On a ground of its own colour, it is hardly to be seen."""
    grain = np.asarray(photo().resize((side, side))) // 16 + np.uint8([192, 32, 32])
    outline = Image.new("L", (side, side))
    ImageDraw.Draw(outline).ellipse((9, 9, side - 9, side - 9), 255)
    image = Image.composite(Image.fromarray(grain), Image.new("RGB", (side, side), hidden), outline)
    image.putalpha(outline)
    body = f'<rect width="60" height="80" fill="rgb(200,40,40)"/>{INCH}'
    deck = draw(tmp_path, svg(body), files={"a.png": png(image)})
    assert stored(deck.pdf)[0].has_mask
    assert np.abs(page_pixels(deck.pdf, dpi=450)[:460, :460] - [200, 40, 40]).max() < 25


def test_a_photograph_under_a_mask_is_a_jpeg_with_a_mask(tmp_path):
    body = f"""<mask id="m"><circle cx="12.7" cy="12.7" r="12" fill="grey"/></mask>
        <g mask="url(#m)">{INCH}</g>"""
    (image,) = stored_by(tmp_path, body, png(photo()))
    assert image.is_jpeg and image.has_mask and 280 < image.size[0] < 320


class Endless:
    """Is sharp at any size."""

    digest, size, is_photograph = "", None, False

    def image(self, size):
        self.asked = size
        return Image.new("RGB", (1, 1))


@pytest.mark.parametrize(("side", "count"), [(25.4, 600), (1000, 5000)])
def test_drawn_art_has_600_dpi_up_to_25_million_pixels(monkeypatch, side, count):
    monkeypatch.setattr(Image.Image, "crop", lambda image, _: image)  # Spares the test the pixels.
    art, box = Endless(), Box(0, 0, side, side)
    pdf_bytes([Page(Size(side, side), (Placement(Face(box.size, (Picture(art, box),)), box),))], "")
    assert art.asked == (count, count)


def test_the_key_sets_the_resolution_of_pdf_and_svg(tmp_path):
    folder = kit(tmp_path, {"a.png": png(photo())}, keys="[print]\npicture_dpi = 150")
    build_kit(folder, tmp_path / "out")
    assert stored((tmp_path / "out/kit.pdf").read_bytes()) == [((150, 150), True, False)]
    export("svg", folder, tmp_path / "out", "--bleed", "3")
    (data,) = re.findall('base64,([^"]+)', (tmp_path / "out/deck_owl_front.svg").read_text())
    image = Image.open(BytesIO(b64decode(data)))
    assert (image.format, image.size) == ("JPEG", (150, 150))


def test_a_fine_export_gets_the_pixels_that_it_needs(tmp_path):
    lines = np.zeros((2400, 2400), np.uint8)
    lines[:, np.arange(2400) % 6 < 3] = 255  # 400 to the inch, which 600 dpi would blur.
    folder = kit(tmp_path, {"a.png": png(Image.fromarray(lines))})
    page = face_page(make_proof(load_kit(folder)).components[0].artworks[0].fronts[0])
    shown = np.asarray(page_image(page, pixels_at(page.size, 1200)), int)[600, :1200, 0]
    assert np.abs(np.fft.rfft(shown))[1:].argmax() + 1 == 400


@pytest.mark.parametrize("save", [jpeg, png])
def test_a_picture_of_a_shops_size_comes_back_pixel_for_pixel(tmp_path, save):
    file = save(photo().crop((0, 0, 825, 1125)))
    folder = picture_kit(tmp_path / "kit", "back key", "a.png", {"a.png": file})
    export("png", folder, tmp_path / "out", "--preset", "game-crafter")
    assert np.abs(pixels(tmp_path / "out/part_owl_back.png") - pixels(BytesIO(file))).max() <= 1


@pytest.mark.parametrize("use", ["sheet", "board", "standee", "back key"])
def test_every_kind_of_piece_is_spared(tmp_path, use):
    large = photo().resize((3000, 1500))
    build_kit(picture_kit(tmp_path / "kit", use, "a.jpg", {"a.jpg": jpeg(large)}), tmp_path / "out")
    (image,) = stored((tmp_path / "out/kit.pdf").read_bytes())
    assert max(image.size) < 2000  # The board's 160 mm.


def numbered_kit(folder, count, side=1500, keys=""):
    whole = photo().resize((side + count, side))
    files = {f"{n}.jpg": jpeg(whole.crop((n, 0, n + side, side))) for n in range(count)}
    rows = "name,art\n" + "".join(f"Card {n},{n}.jpg\n" for n in range(count))
    return kit(folder, files, INCH.replace('"a"', '"{{ art }}"'), rows, keys)


def test_a_picture_is_prepared_once_for_all_pdfs_and_they_come_out_the_same(tmp_path, monkeypatch):
    prepared, real = Counter(), packing._packed
    monkeypatch.setattr(packing, "_packed", lambda p: prepared.update([p.pixels]) or real(p))
    second = '[components.more]\nkind = "counters"\ntable = "u.csv"\n'
    folder = numbered_kit(tmp_path, 20, 500, second)
    write_kit(folder, {"u.csv": "name\nCoin\n"})
    first = [file.read_bytes() for file in build(folder, tmp_path / "a").files]
    assert list(prepared.values()) == [1] * 20
    assert [file.read_bytes() for file in build(folder, tmp_path / "b").files] == first


@pytest.mark.parametrize("run", [build, export_svg])
def test_neither_the_files_read_nor_those_written_pile_up_in_memory(tmp_path, monkeypatch, run):
    # Telling a photograph from a drawing takes more memory, for a moment, than all these files,
    # and only for the pictures that no earlier test has read.
    monkeypatch.setattr(line_art, "is_line_art", lambda _: False)
    peaks = []
    for count in (1, 12, 48):
        folder = numbered_kit(tmp_path / str(count), count, 700, "[print]\npicture_dpi = 700")
        tracemalloc.start()
        run(folder, tmp_path / f"out{count}")
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    read = sum(file.stat().st_size for file in folder.glob("*.jpg"))
    assert peaks[2] - peaks[1] < read / 2


def test_the_table_of_a_pdf_points_at_each_object_and_its_seal_holds(tmp_path):
    pdf = build(numbered_kit(tmp_path, 10, 400), tmp_path / "out").files[0].read_bytes()
    table = pdf[int(pdf.split()[-2]) :]
    starts = [int(start) for start in re.findall(rb"(\d{10}) 00000 n", table)]
    assert table.startswith(b"xref") and len(starts) == pdf.count(b"\nendobj\n")
    assert all(pdf.startswith(b"%d 0 obj" % n, start) for n, start in enumerate(starts, 1))
    assert is_unchanged(pdf) and not is_unchanged(pdf.replace(b"/Width 300", b"/Width 301", 1))


def test_the_digest_is_that_of_the_file_at_any_resolution(tmp_path):
    file = png(photo())
    (picture,) = draw(tmp_path, svg(INCH), files={"a.png": file}).faces[0].layers
    assert picture.pixels.digest == hashlib.sha256(file).hexdigest()


@pytest.mark.parametrize("save", [jpeg, png])
def test_damage_deep_in_a_picture_is_found_by_the_check_at_each_row(tmp_path, save):
    file = save(photo())
    body, rows = INCH.replace('"a"', '"{{ art }}"'), "name,art\nA,a.png\nB,a.png\n"
    folder = kit(tmp_path, {"a.png": file[: len(file) * 9 // 10]}, body, rows)
    found = [(f["code"], f["file"], f["line"]) for f in check_json(folder)]
    assert found == [("bad-picture", "t.csv", 2), ("bad-picture", "t.csv", 3)]
    assert build(folder, tmp_path / "out", force=True).pieces == 2


@pytest.mark.parametrize("content", [None, b"half saved"])
def test_a_picture_that_changes_during_a_build_stops_it(tmp_path, content):
    folder = kit(tmp_path, {"a.png": jpeg(photo().rotate(7 if content else 8))})

    def meddle(doing, *_):
        if doing == "Writing kit.pdf":
            (folder / "a.png").write_bytes(content) if content else (folder / "a.png").unlink()

    with pytest.raises(KitError) as raised:
        build(folder, tmp_path / "out", progress=meddle)
    assert [(f.code, f.place.file) for f in raised.value.findings] == [("picture-changed", "a.png")]
    assert not (tmp_path / "out").exists()


def test_a_renamed_picture_still_serves_what_caches_have_kept(tmp_path):
    file, place = jpeg(photo().rotate(9)), None
    old = rasters.read_raster(file, lambda: b"", "old.jpg", place).pixels
    assert rasters.read_raster(file, lambda: file, "new.jpg", place).pixels == old
    assert old.image((9, 9)).size == (9, 9)
