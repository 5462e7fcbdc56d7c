"""Colours, held as `#rrggbb`."""

from functools import lru_cache
from typing import Annotated

INK = "#1f1d1a"
WHITE = "#ffffff"


def parse_colour(text: str) -> str:
    """Reads a CSS colour: `#8a1c1c`, `darkred`, `rgb(138, 28, 28)`."""
    from PIL import ImageColor

    try:
        red, green, blue = ImageColor.getrgb("".join(text.split()))[:3]
    except ValueError:
        raise ValueError('Give a colour such as "#8a1c1c" or "dark red".') from None
    return f"#{min(red, 255):02x}{min(green, 255):02x}{min(blue, 255):02x}"


def channels(colour: str) -> tuple[float, float, float]:
    """Red, green and blue of `#rrggbb`, each from 0 to 1."""
    red, green, blue = bytes.fromhex(colour[1:])
    return red / 255, green / 255, blue / 255


@lru_cache(maxsize=4096)
def mix(colour: str, other: str, share: float) -> str:
    """`share` of `colour` and the rest of `other`."""
    pairs = zip(channels(colour), channels(other), strict=True)
    return "#" + "".join(f"{round(255 * (a * share + b * (1 - share))):02x}" for a, b in pairs)


def lightness(colour: str) -> float:
    """How light the colour prints in greyscale, from 0 to 1."""
    red, green, blue = channels(colour)
    return 0.299 * red + 0.587 * green + 0.114 * blue


@lru_cache(maxsize=4096)
def contrast(one: str, other: str) -> float:
    """From 1 to 21, as in the Web Content Accessibility Guidelines."""
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels(colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


Colour = Annotated[str, parse_colour]


def colour_in(cell: str) -> str | None:
    """Spreadsheet users often leave out the `#`."""
    for text in (cell, f"#{cell}") if len(cell) == 6 else (cell,):
        try:
            return parse_colour(text)
        except ValueError:
            continue
    return None
