"""What the numbers in a picture file mean, and how they become sRGB.

A profile is judged by what it does to colours. Its name says nothing: one that phones use is called
"DCI-P3 D65 Gamut with sRGB Transfer".
"""

import struct
from collections.abc import Mapping, Sequence
from functools import lru_cache
from io import BytesIO
from itertools import product

import numpy as np
from PIL import Image, ImageCms

_ROUNDING = 3
"""The many profiles of sRGB differ by so many levels of 255."""
_MODES = {"RGB ": "RGB", "GRAY": "L", "CMYK": "CMYK"}

# As in PNG's cHRM chunk: x and y of white, red, green and blue.
_SRGB = (0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06)
# Curves, as the parameters of an ICC profile.
_SRGB_CURVE = (2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045)
# By their numbers in ITU-T H.273. Screens show the curves of video as they show that of sRGB.
_CICP_COLOURS = {
    1: _SRGB,
    9: (0.3127, 0.329, 0.708, 0.292, 0.17, 0.797, 0.131, 0.046),
    12: (0.3127, 0.329, 0.68, 0.32, 0.265, 0.69, 0.15, 0.06),
}
_CICP_CURVES = {4: (2.2,), 5: (2.8,), 8: (1.0,)} | dict.fromkeys((1, 6, 13, 14, 15), _SRGB_CURVE)
_D50 = (0.9642, 1.0, 0.8249)
_BRADFORD = ((0.8951, 0.2664, -0.1614), (-0.7502, 1.7135, 0.0367), (0.0389, -0.0685, 1.0296))


def own_profile(image: Image.Image, png: Mapping[bytes, bytes]) -> bytes:
    """Empty if its colours are those of sRGB. `png` has the content of a PNG's chunks by kind.

    Like any viewer, it ignores a profile that is damaged or is for another kind of picture.
    """
    modes = ["CMYK" if image.mode == "CMYK" else "RGB"]
    modes += ["L"] * (Image.getmodebase(image.mode) == "L")
    for profile in (_of_cicp(png), image.info.get("icc_profile"), _of_gamma(png)):
        if profile and (transform := _transform(profile)) and transform.input_mode in modes:
            return profile if _changes_colours(profile) else b""
    return b""


def converted(image: Image.Image, profile: bytes) -> Image.Image:
    """In sRGB, by what `own_profile` gave. `image` may be used up."""
    transform = _transform(profile)
    assert transform
    if image.mode == transform.input_mode == "RGB":
        return transform.apply_in_place(image)
    colours = transform.apply(image.convert(transform.input_mode))
    if "A" in image.mode:
        colours.putalpha(image.getchannel("A"))
    return colours


@lru_cache(maxsize=16)
def _transform(profile: bytes) -> ImageCms.ImageCmsTransform | None:
    try:
        own = ImageCms.ImageCmsProfile(BytesIO(profile))
        mode = _MODES[own.profile.xcolor_space]
        # Without its cache of one colour, threads can share a transform.
        return ImageCms.buildTransform(
            own, ImageCms.createProfile("sRGB"), mode, "RGB", flags=ImageCms.Flags.NOCACHE
        )
    except (ImageCms.PyCMSError, OSError, KeyError, ValueError):
        return None


@lru_cache(maxsize=16)
def _changes_colours(profile: bytes) -> bool:
    transform = _transform(profile)
    if transform is None or transform.input_mode == "CMYK":
        return True
    colours = np.array([list(product(range(0, 256, 17), repeat=3))], np.uint8)
    before = Image.fromarray(colours).convert(transform.input_mode)
    change = np.asarray(transform.apply(before), int) - np.asarray(before.convert("RGB"))
    return bool(abs(change).max() > _ROUNDING)


def _of_cicp(png: Mapping[bytes, bytes]) -> bytes:
    colours, curve = png.get(b"cICP", b"").ljust(2, b"\0")[:2]
    if colours in _CICP_COLOURS and curve in _CICP_CURVES:
        return _profile(_CICP_COLOURS[colours], _CICP_CURVES[curve])
    return b""


def _of_gamma(png: Mapping[bytes, bytes]) -> bytes:
    if b"sRGB" in png or not png.keys() & {b"gAMA", b"cHRM"}:
        return b""
    gamma, colours = int.from_bytes(png.get(b"gAMA", b"")) / 1e5, png.get(b"cHRM", b"")
    points = [n / 1e5 for n in struct.unpack(">8I", colours)] if len(colours) == 32 else _SRGB
    # Editors write a gamma of 1/2.2 where they mean sRGB.
    is_usual = abs(gamma - 0.4545) < 0.01 or not 0.1 <= gamma <= 10
    try:
        return _profile(points, _SRGB_CURVE if is_usual else (1 / gamma,))
    except (ArithmeticError, ValueError, struct.error):  # Colours that span no space.
        return b""


def _profile(points: Sequence[float], curve: Sequence[float]) -> bytes:
    """The least ICC profile that has these colours and this curve."""
    pairs = zip(points[::2], points[1::2], strict=True)
    white, *primaries = (np.array([x / y, 1, (1 - x - y) / y]) for x, y in pairs)
    to_xyz, cones = np.transpose(primaries), np.array(_BRADFORD)
    to_d50 = np.linalg.inv(cones) @ np.diag(cones @ _D50 / (cones @ white)) @ cones
    columns = (to_d50 @ (to_xyz * np.linalg.solve(to_xyz, white))).T
    tags = {b"wtpt": b"XYZ \0\0\0\0" + _fixed(_D50)}
    for name, column in zip(b"rgb", columns, strict=True):
        tags[b"%cXYZ" % name] = b"XYZ \0\0\0\0" + _fixed(column)
        tags[b"%cTRC" % name] = struct.pack(">4s4xH2x", b"para", 3 * (len(curve) > 1))
        tags[b"%cTRC" % name] += _fixed(curve)
    table, at = struct.pack(">I", len(tags)), 132 + 12 * len(tags)
    for tag, content in tags.items():
        table += struct.pack(">4sII", tag, at, len(content))
        at += len(content)
    head = struct.pack(">I4xI12s12x4s28x", at, 0x04300000, b"mntrRGB XYZ ", b"acsp") + _fixed(_D50)
    return head.ljust(128, b"\0") + table + b"".join(tags.values())


def _fixed(numbers: Sequence[float]) -> bytes:
    return b"".join(struct.pack(">i", round(number * 65536)) for number in numbers)
