"""The second route: what PDF's plain shapes cannot show is drawn by resvg, as pixels.

resvg sees only SVG that we wrote: no text, no file names, no addresses. It runs in processes of
its own, because it blocks all other threads, and a drawing can make it crash or take hours.
"""

import atexit
import math
import pickle
import re
import subprocess
import sys
from base64 import b64encode
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from generator.drawing.svg.document import too_complex
from generator.geometry import Box, Size, fitting, scaling, translation, written
from generator.model.components import WIDEST_BLEED
from generator.model.face import Picture, Pixels

MOST_SECONDS = 300
MOST_TRIAL_SECONDS = 20
SOFT_PER_MM = 12
"""Pixels, for what is blurred all over, or lit, which more pixels would only make grainy."""
PICTURE = "picture:"
"""With a number, the `href` of one of a scene's `pictures`."""
IN_MILLIMETRES = "mm:"
"""Before a `surfaceScale` that is to become pixels."""

_HEIGHT = re.compile(rf'surfaceScale="{IN_MILLIMETRES}(-?[\d.]+)"')
_PICTURE = re.compile(rf'href="{PICTURE}(\d+)"')
_TRIAL_PER_MM = 3
_LONGEST_TRIAL = 400
"""Pixels."""
_LARGEST_INNER = 6000
_idle: list["subprocess.Popen[bytes]"] = []


class Scene(NamedTuple):
    """SVG elements whose units are the millimetres of a face."""

    elements: str
    pictures: tuple[tuple[Pixels, Size], ...] = ()
    """Each with about its printed size."""
    view: Size = Size(100, 100)
    """What a length of 100% is."""
    has_text: bool = False
    most_per_mm: float = math.inf
    """More pixels than these would take too long, or show no more."""


@lru_cache(maxsize=512)
def picture(scene: Scene, face: Size, file: str) -> Picture | None:
    """Just the part that has ink, which a small trial finds. Raises `KitError`."""
    per_mm = min(_TRIAL_PER_MM, _LONGEST_TRIAL / max(face))
    across, down = (math.ceil(side * per_mm) for side in face)
    to_face = scaling(face.width / across, face.height / down)
    margin = min(math.ceil(WIDEST_BLEED * per_mm), _LONGEST_TRIAL)
    to_face @= translation(-margin, -margin)
    size = across + 2 * margin, down + 2 * margin
    whole = _between(to_face.apply(0, 0), to_face.apply(*size))
    ink = drawn(scene, whole, size, file, is_trial=True).getchannel("A").getbbox()
    if ink is None:
        return None
    # A pixel more, for the faintest edge of a blur. But not past the cut, where bleed joins on.
    cuts = (margin, margin, margin + across, margin + down)
    left, top, right, bottom = (
        at if at == cut else at + step
        for at, cut, step in zip(ink, cuts, (-1, -1, 1, 1), strict=True)
    )
    area = _between(to_face.apply(left, top), to_face.apply(right, bottom))
    return Picture(DrawnPixels(scene, area, file), area)


def _between(start: tuple[float, float], end: tuple[float, float]) -> Box:
    sides = (*start, end[0] - start[0], end[1] - start[1])
    return Box(*(round(side, 6) for side in sides))


@dataclass(frozen=True)
class DrawnPixels:
    scene: Scene
    area: Box
    file: str = field(compare=False)

    @property
    def digest(self) -> str:
        inner = [pixels.digest for pixels, _ in self.scene.pictures]
        parts = [self.scene.elements, *map(written, self.scene.view), *inner]
        return sha256("\n".join(parts).encode()).hexdigest()

    @property
    def size(self) -> tuple[int, int] | None:
        if self.scene.most_per_mm == math.inf:
            return None
        width, height = (math.ceil(side * self.scene.most_per_mm) for side in self.area.size)
        return width, height

    @property
    def is_photograph(self) -> bool:
        photographs = (pixels.is_photograph for pixels, _ in self.scene.pictures)
        return not self.scene.has_text and any(photographs)

    def image(self, size: tuple[int, int]) -> Image.Image:
        width, height = map(min, size, self.size or size)
        return drawn(self.scene, self.area, (width, height), self.file).resize(size)


def drawn(
    scene: Scene, area: Box, size: tuple[int, int], file: str = "", is_trial: bool = False
) -> Image.Image:
    """`area` of the scene as RGBA. A trial unpacks no picture: each is a white patch."""
    per_mm = max(size[0] / area.width, size[1] / area.height)
    addresses = [
        _address(Image.new("L", (1, 1), 255) if is_trial else _fine_enough(*inner, per_mm))
        for inner in scene.pictures
    ]
    elements = _PICTURE.sub(lambda found: f'href="{addresses[int(found[1])]}"', scene.elements)
    elements = _HEIGHT.sub(lambda found: f'surfaceScale="{float(found[1]) * per_mm}"', elements)
    seconds = MOST_TRIAL_SECONDS if is_trial else MOST_SECONDS
    # resvg fails on some filters if their region is a whole number of pixels, to within rounding,
    # or far larger than the picture.
    for nudge, rim in ((1.00004, 0), (1.0003, 0), (1.0007, max(size) // 2)):
        pixels = Size(size[0] + 2 * rim, size[1] + 2 * rim)
        onto = scaling(scene.view.width / pixels.width, scene.view.height / pixels.height)
        onto @= translation(rim, rim) @ scaling(nudge) @ fitting(area, Box(0, 0, *size), "none")
        svg = (
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
            f'width="{pixels.width}" height="{pixels.height}" preserveAspectRatio="none" '
            f'viewBox="0 0 {scene.view.width} {scene.view.height}">'
            f'<g transform="matrix{tuple(onto)}">{elements}</g></svg>'
        )
        if png := _png(svg, seconds, file):
            return (
                Image.open(BytesIO(png))
                .convert("RGBA")
                .crop((rim, rim, rim + size[0], rim + size[1]))
            )
    raise too_complex(file, "has an effect that cannot be drawn")


def _fine_enough(pixels: Pixels, printed: Size, per_mm: float) -> Image.Image:
    wanted = [max(math.ceil(side * per_mm), 1) for side in printed]
    own = pixels.size or (_LARGEST_INNER, _LARGEST_INNER)
    return pixels.image((min(wanted[0], own[0]), min(wanted[1], own[1])))


def _address(image: Image.Image) -> str:
    image.save(saved := BytesIO(), "PNG", compress_level=0)
    return f"data:image/png;base64,{b64encode(saved.getvalue()).decode()}"


def _png(svg: str, seconds: int, file: str) -> bytes:
    """Each thread that asks gets a process, which then waits for the next drawing."""
    try:
        worker = _idle.pop()
    except IndexError:
        command = [sys.executable, "-P", str(Path(__file__).with_name("resvg_worker.py"))]
        pipe = subprocess.PIPE
        worker = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
    assert worker.stdin and worker.stdout
    try:
        pickle.dump((svg, seconds), worker.stdin)
        worker.stdin.flush()
        png: bytes = pickle.load(worker.stdout)
    except (OSError, EOFError, pickle.UnpicklingError):
        _end(worker)
        raise too_complex(file, "has an effect that takes too much time or memory") from None
    _idle.append(worker)
    return png


def _end(worker: "subprocess.Popen[bytes]") -> None:
    worker.kill()
    with suppress(OSError):
        worker.communicate()


@atexit.register
def _end_all() -> None:
    while _idle:
        _end(_idle.pop())
