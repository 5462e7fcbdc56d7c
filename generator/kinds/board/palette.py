"""The colours of a map, in full and in low ink."""

import colorsys
from typing import NamedTuple

from generator.kinds.board.board_map import MapSpace
from generator.model.colour import INK, WHITE, lightness, mix

# Round the colour wheel, and light and dark by turns for the sake of greyscale.
HUES = ("#e6b93a", "#8c9a2e", "#6cb56f", "#2f8c8c", "#8a78c2", "#dd8fb0", "#bd4a42", "#ec9550")
SEA_HUE = "#4f93c4"


class Shades(NamedTuple):
    fill: str
    band: str
    spot: str
    line: str


class Palette(NamedTuple):
    sea: str = "#dcebf3"
    shallows: str = "#cbe0ec"
    coast: str = "#5f7f92"
    wild: str = "#f8f6f1"
    paper: str = "#fffdf6"
    border: str = "#4d463c"
    is_low_ink: bool = False

    def shades(self, space: MapSpace) -> Shades:
        if space.is_sea and not space.colour:
            return self.of_hue(SEA_HUE, 0.8 + 0.07 * (space.tint % len(HUES)))
        return self.of_hue(space.colour or _hue(space.tint))

    def of_hue(self, hue: str, depth: float = 1) -> Shades:
        line = mix(hue, INK, 0.7)
        if self.is_low_ink:
            return Shades(WHITE, mix(hue, WHITE, 0.6), WHITE, line)
        # A light hue needs more of itself to stand out from empty land in greyscale.
        depth *= 0.55 + 0.95 * lightness(hue)
        fill, band, spot = (mix(hue, self.paper, min(s * depth, 1)) for s in (0.3, 0.56, 0.12))
        return Shades(fill, band, spot, line)


LOW_INK = Palette(WHITE, "#e6f0f5", wild=WHITE, paper=WHITE, is_low_ink=True)


def _hue(tint: int) -> str:
    if tint < len(HUES):
        return HUES[tint]
    channels = colorsys.hls_to_rgb(tint * 0.618 % 1, 0.5, 0.4)
    return "#" + "".join(f"{round(255 * channel):02x}" for channel in channels)
