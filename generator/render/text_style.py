"""From the looks of SVG text to the typesetter's `Style`."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache

from generator.drawing.svg import values
from generator.drawing.svg.state import State
from generator.drawing.svg.text import INKSCAPE_LEADING
from generator.geometry import PT_PER_MM, scale_of
from generator.model.kit import Kit, Theme
from generator.typeset.fonts import MONOSPACE, SYMBOLS, FontBook
from generator.typeset.style import Align, Features, Lettering, Style, VerticalAlign
from generator.typeset.typeface import EM

SMALLEST_POINTS = 6
LARGEST_POINTS = 5000

_ALIGN: dict[str, Align] = {
    "middle": "centre",
    "center": "centre",
    "end": "right",
    "right": "right",
}
_VALIGN: dict[str, VerticalAlign] = {"top": "top", "middle": "middle", "bottom": "bottom"}
_VALIGN |= {"centre": "middle", "center": "middle"}
_MIRRORED: dict[Align, Align] = {"left": "right", "centre": "centre", "right": "left"}
_RISES = {"super": 0.4, "sub": -0.2, "baseline": 0}
"""In the type size around it, as in Inkscape."""
_RAISED_SIZE = 0.65
BASELINES = {"middle": 0.25, "central": 0.33, "mathematical": 0.45, "hanging": 0.66}
"""How far above the usual baseline each lies, in type sizes."""
BASELINES |= dict.fromkeys(("text-before-edge", "before-edge", "text-top"), 0.9)
BASELINES |= dict.fromkeys(("text-after-edge", "after-edge", "text-bottom", "ideographic"), -0.25)
VARIANT_KEYS = (
    *("font-variant", "font-variant-caps", "font-variant-ligatures", "font-variant-numeric"),
    *("font-variant-position", "font-kerning"),
)
VARIANTS = {
    "small-caps": "smcp",
    "petite-caps": "smcp",
    "all-small-caps": "smcp c2sc",
    "all-petite-caps": "smcp c2sc",
    "unicase": "c2sc",
    "titling-caps": "titl",
    "common-ligatures": "liga clig",
    "no-common-ligatures": "-liga -clig",
    "discretionary-ligatures": "dlig",
    "no-discretionary-ligatures": "-dlig",
    "historical-ligatures": "hlig",
    "no-historical-ligatures": "-hlig",
    "contextual": "calt",
    "no-contextual": "-calt",
    "lining-nums": "lnum",
    "oldstyle-nums": "onum",
    "proportional-nums": "pnum",
    "tabular-nums": "tnum",
    "diagonal-fractions": "frac",
    "stacked-fractions": "afrc",
    "ordinal": "ordn",
    "slashed-zero": "zero",
    **dict.fromkeys(("super", "sub", "normal", "auto", "none"), ""),
}
"""CSS's words, and the OpenType features that they turn on or off."""
_NONE = {"font-variant-ligatures": "-liga -clig -calt", "font-kerning": "-kern"}
_NONE["font-variant"] = _NONE["font-variant-ligatures"]
_SETTING = re.compile(r"""["']([ -~]{4})["']\s*(on|off|-?\d{1,5}(?:\.\d+)?)?""")
_SPACING_KEYS = frozenset(("letter-spacing", "word-spacing"))
_LETTERING_KEYS = _SPACING_KEYS | {*VARIANT_KEYS, "font-feature-settings"}
_MOST_SPACING = 1000 * EM
_BOLD_NAME = re.compile("bold|black|heavy", re.IGNORECASE)
_ITALIC_NAME = re.compile("Italic|Oblique|It$")


def _squashed(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()


class Families:
    """Finds the kit's font for a `font-family`, also by a PostScript name as Illustrator writes."""

    def __init__(self, kit: Kit, fonts: FontBook) -> None:
        self._kit = kit
        self._fonts = fonts

    @cached_property
    def _by_squashed_name(self) -> dict[str, str]:
        names = (Theme.text_font, Theme.heading_font, SYMBOLS, MONOSPACE, *self._kit.settings.fonts)
        return {_squashed(name): name for name in names}

    def choose(self, listed: str) -> tuple[Style, str]:
        """A style with the family and cut, and the first choice if the kit lacks that."""
        names = [name.strip(" '\"") for name in listed.split(",")]
        first_cut = names[0].partition("-")[2]
        for index, name in enumerate(names):
            stem, _, cut = name.partition("-")
            if self._fonts.has_family(name):
                found, cut = name, ""
            else:
                spellings = (name, stem, re.sub("(PS)?MT$|(Roman|Italic)$", "", stem))
                known = (self._by_squashed_name.get(_squashed(s)) for s in spellings)
                found = next(filter(None, known), "")
            if found:
                is_first = index == 0 or _squashed(names[0]).startswith(_squashed(found))
                return _cut(found, first_cut if index else cut), "" if is_first else names[0]
        return _cut("text", first_cut), names[0]


def _cut(family: str, name: str) -> Style:
    return Style(family, bold=bool(_BOLD_NAME.search(name)), italic=bool(_ITALIC_NAME.search(name)))


def inline(state: State, colour: str, families: Families) -> Style:
    """What may change within a line."""
    looks = state.looks
    font, _ = families.choose(looks.get("font-family", "text"))
    weight = looks.get("font-weight", "normal")
    if stated := settings(looks.get("font-variation-settings", "")).get("wght"):
        weight = "bold" if stated >= 600 else "normal"
    em = state.em * _RAISED_SIZE if _variant_position(state) else state.em
    points = round(em * scale_of(state.matrix) * PT_PER_MM, 3)
    if not 0.01 <= points <= LARGEST_POINTS:
        raise values.BadValueError(f"{points:g} pt", "usable type size")
    right_to_left = looks.get("direction") == "rtl"
    return Style(
        font.family,
        points=points,
        colour=colour,
        bold=font.bold or weight.startswith(("bold", "6", "7", "8", "9")),
        italic=font.italic or looks.get("font-style", "").startswith(("italic", "oblique")),
        align=_side(looks.get("text-anchor", "start"), right_to_left),
        leading=_leading(looks.get("line-height", "normal"), state.em),
        lettering=Lettering() if _LETTERING_KEYS.isdisjoint(looks) else _lettering(state, em),
        right_to_left=right_to_left,
        ground="",
    )


def rise(nest: Sequence[State]) -> float:
    """Of the innermost element's baseline, in user units."""
    inner = nest[-1]
    total = _RISES.get(_variant_position(inner), 0) * inner.em
    for around, state in zip([nest[0], *nest], nest, strict=False):
        if (shift := state.own.get("baseline-shift", "inherit")) in _RISES:
            total += _RISES[shift] * around.em
        elif shift != "inherit":
            total += values.length(shift, around.em, state.em)
    return total


def drop(state: State) -> float:
    """From its `y` to its baseline, in type sizes."""
    baseline = state.own.get("alignment-baseline") or state.looks.get("dominant-baseline", "")
    return BASELINES.get(baseline, 0)


def settings(text: str) -> dict[str, float]:
    """Such as `"smcp" on, "wght" 700`."""
    named = {"": 1, "on": 1, "off": 0}
    return {tag: float(named.get(value, value)) for tag, value in _SETTING.findall(text)}


def _variant_position(state: State) -> str:
    stated = f"{state.looks.get('font-variant-position', '')} {state.looks.get('font-variant', '')}"
    return next((word for word in stated.split() if word in ("super", "sub")), "")


def _side(word: str, right_to_left: bool) -> Align:
    side = _ALIGN.get(word, "left")
    return _MIRRORED[side] if right_to_left and word not in ("left", "right") else side


def _lettering(state: State, em: float) -> Lettering:
    def spacing(key: str) -> int:
        stated = state.looks.get(key, "normal")
        length = 0 if stated == "normal" else values.length(stated, state.em, state.em)
        return max(min(round(length / em * EM), _MOST_SPACING), -_MOST_SPACING)

    return Lettering(spacing("letter-spacing"), spacing("word-spacing"), _features(state))


def _features(state: State) -> Features:
    found: dict[str, int] = {}
    for key in VARIANT_KEYS:
        for word in state.looks.get(key, "").split():
            tags = _NONE.get(key, "") if word == "none" else VARIANTS.get(word, "")
            found |= {tag.lstrip("-"): int(tag[0] != "-") for tag in tags.split()}
    stated = settings(state.looks.get("font-feature-settings", ""))
    return tuple((found | {tag: max(int(value), 0) for tag, value in stated.items()}).items())


def _in_ems(text: str, em: float) -> float:
    return values.length(text, em, em) / em


def _leading(text: str, em: float) -> float:
    if text == "normal":
        return Style().leading
    leading = values.length(text) if text[-1].isdigit() else _in_ems(text, em)
    return leading if leading > 0 else Style().leading


@lru_cache(maxsize=4096)
def framed(style: Style, frame: State, inner: State) -> Style:
    """With what the frame's element says. `inner` is the state of most of its text."""
    own, looks = frame.own, inner.looks
    if "text-align" in looks and not ("data-box" in own and "text-anchor" in looks):
        style = style._replace(align=_side(looks["text-align"], style.right_to_left))
    if "data-box" not in own:
        style = in_inkscape(style, inner)._replace(centres_capitals=False)
    valign = own.get("data-valign", "top")
    if valign not in _VALIGN:
        raise values.BadValueError(valign, "data-valign", "Use top, middle or bottom.")
    return wrapped(style, inner)._replace(
        valign=_VALIGN[valign],
        min_points=smallest(frame),
        paragraph_gap=max(values.length(own.get("data-paragraph-gap", "0")), 0),
        wrap=own.get("data-wrap") not in ("no", "false"),
    )


def in_inkscape(style: Style, state: State) -> Style:
    """For the kinds of wrapped text that only Inkscape writes and shows."""
    is_stated = state.looks.get("line-height", "normal") != "normal"
    return style if is_stated else style._replace(leading=INKSCAPE_LEADING)


def wrapped(style: Style, state: State) -> Style:
    """With what holds for any text that wraps."""
    looks = state.looks
    if "text-indent" in looks:
        style = style._replace(indent=_in_ems(looks["text-indent"], state.em))
    if not looks.get("text-align", "").startswith("justify"):
        return style
    last = looks.get("text-align-last", "auto")
    if last not in ("auto", "justify"):
        style = style._replace(align=_side(last, style.right_to_left))
    is_last_too = last == "justify" or looks["text-align"] == "justify-all"
    return style._replace(justify=True, justify_last=is_last_too)


def smallest(text: State) -> float | None:
    """A drawing program has no easy way to state a minimum, so its frames and curves have one."""
    stated = text.own.get("data-min-size", "" if "data-box" in text.own else str(SMALLEST_POINTS))
    return max(values.length(stated.removesuffix("pt")), 1) if stated else None
