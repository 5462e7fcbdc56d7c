"""The look of a sheet: its type sizes, spaces and colours."""

from typing import NamedTuple

from generator.geometry import MM_PER_PT
from generator.model.colour import INK, WHITE, lightness, mix
from generator.model.kit import Kit
from generator.typeset.style import Style

GUTTER = 7
WRITE_IN_HEIGHT = 8
FORM_ROW_HEIGHT = 7.5
NARROWEST_CHART = 45
MEASURE = 41
"""The longest line of prose, in type sizes."""
QUIET = "#5c5852"
PEN_LINE = "#8a857e"
HAIRLINE = "#c9c5be"

_HEADING_SCALES = {1: 2.5, 2: 1.45, 3: 1.17}
_LIGHTEST_TEXT = 0.42


def text_accent(kit: Kit) -> str:
    """The theme's accent, darkened if it is too light to read on white."""
    accent = kit.settings.theme.accent
    return mix(accent, "#000000", min(1, _LIGHTEST_TEXT / max(lightness(accent), 0.01)))


class SheetStyles(NamedTuple):
    accent: str
    low_ink: bool
    points: float
    table_points: float
    air: float = 1
    """Below 1, lines and blocks lie closer together."""

    @property
    def text(self) -> Style:
        return Style(points=self.points, leading=1.2 + 0.14 * self.air)

    def heading(self, level: int, around: Style) -> Style:
        return around._replace(
            family="heading" if level in _HEADING_SCALES else "text",
            points=around.points * _HEADING_SCALES.get(level, 1),
            bold=True,
            italic=level > 4,
            colour=self.accent if level < 3 else INK,
            leading=1.15,
        )

    def gap(self, style: Style, type_sizes: float = 0.55) -> float:
        return style.points * MM_PER_PT * type_sizes * self.air

    def tint(self, share: float) -> str:
        return mix(self.accent, WHITE, share)
