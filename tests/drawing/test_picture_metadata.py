"""Of a picture, only its pixels leave the kit."""

import re
from base64 import b64decode, b64encode
from io import BytesIO

import numpy as np
import pypdf
import pytest
from PIL import Image, ImageCms, ImageOps, PngImagePlugin

from tests.drawing.picture_kit import USES, picture_kit
from tests.render.deck import BLUE, GREEN, RED, draw, encoded, halves, svg
from tests.support import build_kit, run_pnp

SECRET = b"Larkspur-Lane"


def camera_notes(orientation=1):
    exif = Image.Exif()
    exif[0x0112], exif[0x013B] = orientation, SECRET.decode()
    exif.get_ifd(0x8825).update({1: "N", 2: (52.0, 12.0, 7.0), 0x12: SECRET.decode()})
    return exif


def segment(kind, content):
    return bytes((0xFF, kind)) + (len(content) + 2).to_bytes(2) + content


def photo(image=None, orientation=1, **options):
    notes = {"exif": camera_notes(orientation), "comment": SECRET, "xmp": SECRET}
    jpeg = encoded(image or halves(), "JPEG", **notes, **options)
    thumbnail = encoded(Image.new("RGB", (8, 8)), "JPEG", comment=SECRET)
    extras = segment(0xED, b"Photoshop 3.0\0" + SECRET) + segment(0xE0, b"JFXX\0\x10" + thumbnail)
    extras += segment(0xE0, b"JFIF\0\1\1\0\0\1\0\1\5\1" + SECRET + b"..")
    return jpeg[:2] + extras + jpeg[2:-2] + segment(0xFE, SECRET) + jpeg[-2:] + thumbnail + SECRET


def drawing():
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Author", SECRET.decode())
    notes.add_itxt("XML:com.adobe.xmp", SECRET.decode())
    notes.add(b"prVt", SECRET, after_idat=True)
    return encoded(halves(), pnginfo=notes, exif=camera_notes()) + SECRET


def from_an_editor():
    word = SECRET.decode()
    href = f"data:image/jpeg;base64,{b64encode(photo()).decode()}"
    body = f"""<!-- {word} --><title>{word}</title><metadata>{word}</metadata>
        <g id="{word}" class="{word}"><desc>{word}</desc><rect width="9" height="9"/>
        <image width="8" height="4" href="{href}"/></g>"""
    return svg(body, f'viewBox="0 0 9 9" xmlns:e="urn:editor" e:path="/home/{word}"')


def other_colours():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return photo(icc_profile=profile.replace("sRGB".encode("utf-16-be"), b"\0a" * 4) + SECRET)


PICTURES = {
    "a.jpg": photo,
    "turned.jpg": lambda: photo(orientation=6, progressive=True),
    "cmyk.jpg": lambda: photo(halves().convert("CMYK")),
    "profile.jpg": other_colours,
    "a.png": drawing,
    "a.webp": lambda: encoded(halves(), "WEBP", exif=camera_notes(), xmp=SECRET),
    "a.gif": lambda: encoded(halves(), "GIF", comment=SECRET),
    "a.svg": from_an_editor,
}


def all_that_leaves(kit, folder, exports):
    build_kit(kit, folder)
    for kind in exports:
        assert run_pnp("export", kind, kit, "-o", folder / kind).exit_code == 0
    for file in filter(lambda path: path.is_file(), folder.rglob("*")):
        yield (content := file.read_bytes())
        yield from map(b64decode, re.findall(rb"base64,([^\"]+)", content))


@pytest.mark.parametrize(
    ("use", "name", "exports"),
    [
        *(("card", name, ("svg", "png", "tts")) for name in PICTURES),
        *((use, "a.jpg", ("svg",)) for use in USES),
    ],
)
def test_no_metadata_leaves_the_kit(tmp_path, use, name, exports):
    kit = picture_kit(tmp_path / "kit", use, name, {name: PICTURES[name]()})
    contents = list(all_that_leaves(kit, tmp_path / "out", exports))
    assert any(b"/Subtype/Image" in content for content in contents)
    assert not any(SECRET in content or b"Exif\0" in content for content in contents)


@pytest.mark.parametrize(
    "options",
    [{}, {"progressive": True}, {"restart_marker_rows": 1}, {"keep_rgb": True}, {"orientation": 6}],
)
def test_a_jpeg_that_is_small_enough_keeps_every_pixel(tmp_path, options):
    noise = np.random.default_rng(1).integers(0, 256, (300, 400, 3), dtype=np.uint8)
    jpeg = photo(Image.fromarray(noise), quality=90, **options)
    if "keep_rgb" in options:  # A JFIF segment would say that it is not RGB.
        jpeg = encoded(Image.fromarray(noise), "JPEG", comment=SECRET, **options)
    deck = draw(
        tmp_path, svg('<image href="a.jpg" width="40" height="40"/>'), files={"a.jpg": jpeg}
    )
    (stored,) = pypdf.PdfReader(BytesIO(deck.pdf)).pages[0]["/Resources"]["/XObject"].values()
    printed = Image.open(BytesIO(stored.get_object().get_data()))
    assert printed.tobytes() == Image.open(BytesIO(jpeg)).tobytes()


@pytest.mark.parametrize("fit", ["fit", "fill"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photograph_stands_as_its_camera_says(tmp_path, orientation, fit):
    image = halves(RED, BLUE)
    image.paste(GREEN, (0, 0, 400, 200))
    jpeg = photo(image, orientation)
    upright = ImageOps.exif_transpose(Image.open(BytesIO(jpeg)))
    template = svg(f'<image href="a" x="10" y="20" width="40" height="30" data-fit="{fit}"/>')
    turned = draw(tmp_path / "a", template, files={"a.jpg": jpeg}).pixels()
    model = draw(tmp_path / "b", template, files={"a.png": encoded(upright)}).pixels()
    assert np.abs(turned.astype(int) - model).mean() < 1.5
