"""A picture prints in the colours that its file means."""

import struct
from itertools import product

import numpy as np
import pytest
from PIL import Image, ImageCms, PngImagePlugin

from tests.render.deck import draw, encoded, svg

SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
RUST, TEAL = (200, 90, 40), (67, 152, 159)
P3_POINTS = struct.pack(">8I", 31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000)
SRGB_POINTS = struct.pack(">8I", 31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000)
# It is still called "sRGB", but its red is green and its green is red.
SWAPPED = SRGB.replace(b"rXYZ", b"????").replace(b"gXYZ", b"rXYZ").replace(b"????", b"gXYZ")


def profile(kind, tag, content):
    head = struct.pack(">I4xI12s12x4s", 144 + len(content), 0x02100000, kind, b"acsp")
    return head.ljust(128, b"\0") + struct.pack(">I4sII", 1, tag, 144, len(content)) + content


def grey_inks():
    """A press on which cyan, magenta and yellow all print a grey with an L* of 50."""
    ramp, unit = bytes(range(256)), struct.pack(">9i", *(np.eye(3, dtype=int).ravel() << 16))
    levels = (0 if k else 128 if any(cmy) else 255 for *cmy, k in product((0, 1), repeat=4))
    corners = b"".join(bytes((level, 128, 128)) for level in levels)
    table = b"mft1\0\0\0\0\4\3\2\0" + unit + ramp * 4 + corners + ramp * 3
    return profile(b"prtrCMYKLab ", b"A2B0", table)


LINEAR_GREY = profile(b"mntrGRAYXYZ ", b"kTRC", b"curv" + bytes(8))


def shown(light):
    """The curve of sRGB, from CSS Color 4."""
    light = np.clip(light, 0, 1)
    return 255 * np.where(light > 0.0031308, 1.055 * light ** (1 / 2.4) - 0.055, 12.92 * light)


def from_display_p3(colour):
    light = ((np.array(colour) / 255 + 0.055) / 1.055) ** 2.4
    to_srgb = [[1.2249, -0.2249, 0], [-0.0421, 1.0421, 0], [-0.0196, -0.0786, 1.0983]]
    return shown(to_srgb @ light)


def plain(mode, colour, kind="PNG", **options):
    return encoded(Image.new(mode, (400, 400), colour), kind, **options)


def png(colour, icc_profile=None, **chunks):
    notes = PngImagePlugin.PngInfo()
    for kind, content in chunks.items():
        notes.add(kind.encode(), content)
    return plain("RGB", colour, pnginfo=notes, icc_profile=icc_profile)


def printed(folder, file):
    deck = draw(folder, svg('<image href="a.png" width="40" height="40"/>'), files={"a.png": file})
    assert deck.findings == []
    return deck


LINEAR = (100_000).to_bytes(4)
CASES = {
    "jpeg": (plain("RGB", RUST, "JPEG", icc_profile=SWAPPED), (90, 200, 40)),
    "webp": (plain("RGB", RUST, "WEBP", icc_profile=SWAPPED, lossless=True), (90, 200, 40)),
    "palette": (plain("P", RUST, icc_profile=SWAPPED), (90, 200, 40)),
    "see-through": (plain("RGBA", (*RUST, 128), icc_profile=SWAPPED), (172, 227, 147)),
    "grey jpeg": (plain("L", 64, "JPEG", icc_profile=LINEAR_GREY), [shown(64 / 255)] * 3),
    "grey 16 bits": (plain("I;16", 0x4040, icc_profile=LINEAR_GREY), [shown(64 / 255)] * 3),
    "grey see-through": (plain("LA", (64, 128), icc_profile=LINEAR_GREY), [196] * 3),
    "cmyk": (plain("CMYK", (255, 0, 0, 0), "JPEG", icc_profile=grey_inks()), [119] * 3),
    "gAMA": (png(RUST, gAMA=LINEAR), shown(np.array(RUST) / 255)),
    "cHRM": (png(TEAL, cHRM=P3_POINTS), from_display_p3(TEAL)),
    "cICP": (png(TEAL, cICP=bytes((12, 13, 0, 1))), from_display_p3(TEAL)),
    "cICP before iCCP": (png(RUST, SWAPPED, cICP=bytes((1, 13, 0, 1))), RUST),
    "iCCP before gAMA": (png(RUST, SRGB, gAMA=LINEAR), RUST),
    "sRGB before gAMA": (png(RUST, sRGB=b"\0", gAMA=LINEAR), RUST),
    "damaged profile": (png(RUST, SWAPPED[:150]), RUST),
    "profile of another kind": (png(RUST, LINEAR_GREY), RUST),
    "impossible cHRM": (png(RUST, cHRM=bytes(32)), RUST),
}


@pytest.mark.parametrize("name", CASES)
def test_the_colour_that_the_file_means(tmp_path, name):
    file, colour = CASES[name]
    assert printed(tmp_path, file).pixels()[100, 100].tolist() == pytest.approx(list(colour), abs=3)


@pytest.mark.parametrize(
    "file",
    [
        png(RUST, SRGB.replace("sRGB".encode("utf-16-be"), "Mine".encode("utf-16-be"))),
        png(RUST, gAMA=(45455).to_bytes(4), cHRM=SRGB_POINTS),
    ],
    ids=["iCCP", "gAMA"],
)
def test_srgb_by_any_name_is_left_untouched(tmp_path, file):
    assert file[file.index(b"IDAT") + 4 : -16] in printed(tmp_path, file).pdf
