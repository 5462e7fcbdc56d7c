"""From the looks of SVG text to the typesetter's `Style`."""

import re
from functools import cached_property, lru_cache

from generator.drawing.svg import values
from generator.drawing.svg.state import State
from generator.geometry import PT_PER_MM, scale_of
from generator.model.kit import Kit, Theme
from generator.typeset.fonts import MONOSPACE, SYMBOLS, FontBook
from generator.typeset.style import Align, Style, VerticalAlign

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
    points = round(state.em * scale_of(state.matrix) * PT_PER_MM, 3)
    if not 0.01 <= points <= LARGEST_POINTS:
        raise values.BadValueError(f"{points:g} pt", "usable type size")
    spacing = looks.get("letter-spacing", "normal")
    return Style(
        font.family,
        points=points,
        colour=colour,
        bold=font.bold or weight.startswith(("bold", "6", "7", "8", "9")),
        italic=font.italic or looks.get("font-style", "").startswith(("italic", "oblique")),
        align=_ALIGN.get(looks.get("text-anchor", ""), "left"),
        leading=_leading(looks.get("line-height", "normal"), state.em),
        letter_spacing=0 if spacing == "normal" else _in_ems(spacing, state.em),
    )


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
    own = frame.own
    align = style.align
    if "data-box" not in own and "text-align" in inner.looks:
        align = _ALIGN.get(inner.looks["text-align"], "left")
    valign = own.get("data-valign", "top")
    if valign not in _VALIGN:
        raise values.BadValueError(valign, "data-valign", "Use top, middle or bottom.")
    # In a drawing program there is no easy way to state a minimum, so its frames have one.
    smallest = own.get("data-min-size", "" if "data-box" in own else str(SMALLEST_POINTS))
    return style._replace(
        align=align,
        valign=_VALIGN[valign],
        min_points=max(values.length(smallest.removesuffix("pt")), 1) if smallest else None,
        paragraph_gap=max(values.length(own.get("data-paragraph-gap", "0")), 0),
        wrap=own.get("data-wrap") not in ("no", "false"),
    )
