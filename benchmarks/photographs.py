"""Seeded pictures that pack as photographs do, no two alike."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageOps

SIZE = (2000, 3000)
_SCENES = 6
_THINGS = 30_000


@cache
def scene(seed: int, size: tuple[int, int] = (2600, 3600)) -> Image.Image:
    """Things of all sizes that hide each other, unevenly lit and seen through a lens.

    This "dead leaves" model has the edges and the spectrum of natural pictures.
    """
    chance, image = np.random.default_rng(seed), Image.new("RGB", size, "grey")
    radii = max(size) / 900 / np.sqrt(chance.uniform(3e-5, 1, _THINGS))
    radii = [*chance.uniform(0.03, 0.25, 60) * max(size), *radii]
    tint, pen = chance.normal(0, 20, 3), ImageDraw.Draw(image)
    for radius in radii:
        (x, y), squash = chance.uniform(0, size), chance.uniform(0.4, 1.6)
        colour = np.clip(chance.normal(120, 45) + tint + chance.normal(0, 14, 3), 0, 255)
        box = (x - radius, y - radius * squash, x + radius, y + radius * squash)
        pen.ellipse(box, tuple(map(int, colour)))
    pixels = np.asarray(image.filter(ImageFilter.GaussianBlur(1.5)), np.float32)
    for cell, strength in ((500, 22), (100, 12), (20, 8), (5, 5), (1, 2)):
        light = chance.normal(0, strength, (size[1] // cell + 2, size[0] // cell + 2))
        smooth = Image.fromarray(light.astype(np.float32)).resize(size, Image.Resampling.BICUBIC)
        pixels += np.asarray(smooth)[..., None]
    return Image.fromarray(np.clip(pixels, 0, 255).astype(np.uint8))


def photograph(number: int, originals: Sequence[Path] = ()) -> Image.Image:
    """Its own cut of a scene, or of one of the `originals`."""
    if originals:
        whole = Image.open(originals[number % len(originals)]).convert("RGB")
        whole = whole.transpose(Image.Transpose.ROTATE_90) if whole.width > whole.height else whole
    else:
        whole = scene(number % _SCENES)
    left, top, zoom = np.random.default_rng(number).uniform(0, 1, 3)
    return ImageOps.fit(whole, SIZE, bleed=0.02 + zoom / 12, centering=(left, top))
