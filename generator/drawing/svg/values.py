"""The small languages inside SVG attributes: numbers, lengths, colours, transforms and paths."""

import math
import re
from functools import lru_cache

from tinycss2.color4 import Color, parse_color

from generator.drawing import paths
from generator.geometry import IDENTITY, Box, Matrix, rotation, scaling, translation
from generator.model.colour import parse_colour
from generator.model.face import Path

LARGEST_NUMBER = 1e9
MM_PER_PX = 25.4 / 96
NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
COLOURED = frozenset(("fill", "stroke", "color", "stop-color", "flood-color", "lighting-color"))
NOT_COLOURS = ("none", "inherit", "currentColor", "currentcolor", "context-fill", "context-stroke")

find_numbers = re.compile(NUMBER, re.ASCII).findall
_ALL_NINES = str.maketrans("012345678E", "999999999e")
_LENGTH = re.compile(rf"\s*({NUMBER})\s*([a-zA-Z%]*)\s*", re.ASCII)
_PIXELS_IN = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "mm": 96 / 25.4, "cm": 96 / 2.54}
_TRANSFORM = re.compile(r"[\s,]*(\w+)\s*\(([^()]*)\)[\s,]*")
_FOREIGN_UNIT = re.compile(r"[^-+.,\d\seE]")
_COMMAND = re.compile(r"([MmZzLlHhVvCcSsQqTtAa])")
_FOREIGN = re.compile(r"[^MmZzLlHhVvCcSsQqTtAaEe0-9\s,.+-]")
_ARC = re.compile(
    r"[\s,]*".join(["", *[f"((?>{NUMBER}))"] * 3, "([01])", "([01])", *[f"((?>{NUMBER}))"] * 2])
)
_BOX = re.compile(r"M\S+ \S+H\S+V\S+H[^A-Z]+Z")
_HEX = re.compile(r"#[0-9a-f]{6}")
_REFERENCE = re.compile(r"""\s*url\(\s*["']?([^"')]*)["']?\s*\)\s*(.*)""", re.DOTALL)


class BadValueError(ValueError):
    def __init__(self, value: str, kind: str, hint: str = "Correct it.") -> None:
        super().__init__(f'"{value if len(value) < 50 else value[:50] + "…"}" is no {kind}.')
        self.value, self.kind, self.hint = value, kind, hint


def numbers(text: str) -> list[float]:
    check_magnitude(text)
    return list(map(float, find_numbers(text)))


def check_magnitude(text: str) -> None:
    form = text.translate(_ALL_NINES)
    may_be_huge = "9999999999" in form or "9e" in form or "9.e" in form
    if may_be_huge and max(abs(float(n)) for n in find_numbers(text)) > LARGEST_NUMBER:
        raise BadValueError(text, "usable number")


@lru_cache(maxsize=4096)
def length(text: str, whole: float = 1, em: float = 16) -> float:
    """In user units. A percentage is a share of `whole`."""
    found = _LENGTH.fullmatch(text)
    units = {**_PIXELS_IN, "%": whole / 100, "em": em, "rem": 16, "ex": em / 2}
    if not found or found[2].lower() not in units or abs(float(found[1])) > LARGEST_NUMBER:
        raise BadValueError(text, "length", "Give a number, such as 2.5.")
    return float(found[1]) * units[found[2].lower()]


def share(text: str) -> float:
    """An opacity or a gradient's offset, from 0 to 1."""
    if text.rstrip()[-1:].isalpha():
        raise BadValueError(text, "share", "Give a number from 0 to 1.")
    return min(1.0, max(0.0, length(text)))


@lru_cache(maxsize=4096)
def colour(text: str) -> tuple[str, float]:
    """`#rrggbb` and its opacity."""
    name = text.lower().partition("icc-color")[0].strip()
    if _HEX.fullmatch(name):
        return name, 1
    found = parse_color(name)
    if not isinstance(found, str | None) and found.space in ("srgb", "hsl", "hwb"):
        first, *others = (value or 0 for value in found.coordinates)
        if found.space != "srgb":
            others = [min(max(value, 0), 100) for value in others]
        rgb = Color(found.space, (first, *others), 1).to("srgb").coordinates
        return "#" + bytes(min(255, max(0, round(v * 255))) for v in rgb).hex(), found.alpha
    try:
        return parse_colour(name), 1
    except ValueError:
        hint = 'Give a colour such as "#8a1c1c" or "dark red".'
        raise BadValueError(text, "colour", hint) from None


def reference(text: str) -> tuple[str, str] | None:
    """The target of `url(…)`, and what follows it."""
    found = _REFERENCE.match(text)
    return (found[1].strip(), found[2].strip()) if found else None


def transform(text: str) -> Matrix:
    matrix = IDENTITY
    if text.strip() == "none":
        return matrix
    if _TRANSFORM.sub("", text).strip():
        raise BadValueError(text, "transform")
    for name, arguments in _TRANSFORM.findall(text):
        if _FOREIGN_UNIT.search(arguments.replace("px", "").replace("deg", "")):
            raise BadValueError(text, "transform", "Give plain numbers, and angles in degrees.")
        match name, numbers(arguments):
            case "matrix", [a, b, c, d, e, f]:
                matrix @= Matrix(a, b, c, d, e, f)
            case "translate", [x, *y] if len(y) < 2:
                matrix @= translation(x, sum(y))
            case "scale", [x, *y] if len(y) < 2:
                matrix @= scaling(x, *y)
            case "rotate", [angle]:
                matrix @= rotation(angle)
            case "rotate", [angle, x, y]:
                matrix @= translation(x, y) @ rotation(angle) @ translation(-x, -y)
            case "skewX", [angle]:
                matrix @= Matrix(c=math.tan(math.radians(angle)))
            case "skewY", [angle]:
                matrix @= Matrix(b=math.tan(math.radians(angle)))
            case _:
                raise BadValueError(text, "transform")
    return matrix


@lru_cache(maxsize=4096)
def box(text: str) -> Box:
    found = numbers(text)
    if len(found) != 4:
        raise BadValueError(text, "box", "Give four numbers: x, y, width and height.")
    return Box(*found)


@lru_cache(maxsize=4096)
def path(data: str) -> Path:
    before, *parts = _COMMAND.split(data)
    if before.strip() or _FOREIGN.search(data) or (parts and parts[0] not in "Mm"):
        raise BadValueError(data, "path")
    check_magnitude(data)
    commands = []
    for letter, text in zip(parts[::2], parts[1::2], strict=True):
        typed = find_numbers(text)
        if letter in "Aa" and not {*typed[3::7], *typed[4::7]} <= {"0", "1"}:
            # An arc's two flags may run together with what follows.
            typed = [number for arc in _ARC.findall(text) for number in arc]
        if letter not in "Zz" and (not typed or len(typed) % paths.ARGUMENTS[letter.upper()]):
            raise BadValueError(letter + text, "step of a path")
        commands.append((letter, list(map(float, typed))))
    return Path(paths.segments(commands), data, is_box=bool(_BOX.fullmatch(data)))
