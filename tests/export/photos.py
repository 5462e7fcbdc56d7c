"""Pictures with the traits of real ones, and what a PDF has stored of them."""

from functools import cache
from io import BytesIO
from typing import NamedTuple

import pypdf
from PIL import Image, ImageDraw, ImageFont

from benchmarks.photographs import scene
from tests.support import REPOSITORY


@cache
def photo():
    return scene(1, (1500, 1500))


def with_words(image):
    """Two lines that have 6 pt if the picture is an inch wide at 600 dpi."""
    image = image.point(lambda level: level * 0.7)
    font = ImageFont.truetype(REPOSITORY / "fonts/SourceSans3-Regular.ttf", 50)
    words = "When this enters play, draw two cards\nand gain a coin for each hill that you hold."
    ImageDraw.Draw(image).text((60, 1200), words, "white", font)
    return image


def pixel_art():
    return photo().resize((75, 75)).resize((1500, 1500), Image.Resampling.NEAREST)


def road_map():
    image = Image.new("RGB", (3000, 3000), "#e8e0c0")
    for at in range(0, 3000, 150):
        ImageDraw.Draw(image).line((at, 0, 3000 - at // 2, 3000), (at // 15, 60, 90), 14)
    return image.reduce(2)


class Stored(NamedTuple):
    size: tuple
    is_jpeg: bool
    has_mask: bool


def stored(pdf):
    reader = pypdf.PdfReader(BytesIO(pdf), strict=True)
    objects = [reader.get_object(number) for number in reader.xref[0]]
    images = [each for each in objects if isinstance(each, dict) and "/Width" in each]
    masks = [image["/SMask"] for image in images if "/SMask" in image]
    return [
        Stored((i["/Width"], i["/Height"]), i["/Filter"] == "/DCTDecode", "/SMask" in i)
        for i in images
        if not any(i is mask for mask in masks)
    ]
