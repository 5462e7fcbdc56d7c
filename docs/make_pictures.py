"""Makes the manual's pictures: uv run docs/make_pictures.py [NAME ...]

Each is what `pnp` prints. Its commands run in a copy of docs/pictures/kits/.
"""

import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import pypdfium2
from PIL import Image

FOLDER = Path(__file__).with_name("pictures")
GAP = 12
EDGE = "#d9d2c3"


class Picture(NamedTuple):
    commands: str
    """Without `pnp`, joined by `&&`. The last one is given `-o out`."""
    pdf: str
    pages: tuple[int, ...] = (1,)
    """Side by side."""
    crop: tuple[float, float, float, float] | None = None
    """The x, y, width and height to show of each page, in millimetres."""
    width: int = 900
    beside: tuple[tuple[str, int], ...] = ()
    """More PDFs and a page of each, to stand at half the height in columns of two."""
    all_colours: bool = False
    """Otherwise it has 256, which makes a smaller file but merges pale tints."""


PICTURES = {
    "kit": Picture(
        "build anno-domini-1227",
        "board-full-size.pdf",
        width=1040,
        beside=(("rules.pdf", 1), ("standees.pdf", 1), ("referee.pdf", 2), ("troops.pdf", 1)),
        all_colours=True,
    ),
    "balance": Picture("simulate anno-domini-1227 --report", "balance.pdf", (1, 2), width=1400),
    "looks": Picture("build looks", "kit.pdf", crop=(9.75, 15.15, 190.5, 88.9)),
    "box": Picture("build box --only box", "kit.pdf", crop=(4, 4, 202, 158)),
    "mats": Picture("build mats --only crews", "kit.pdf", width=520),
    "booklet": Picture("build booklet --orientation landscape", "kit.pdf"),
    "charts": Picture("build charts", "overview.pdf", crop=(10, 10, 190, 114)),
    "routes": Picture("new moor --from routes && build moor --only map", "map-full-size.pdf"),
    "regions": Picture("build anno-domini-1227 --only board", "board-full-size.pdf"),
    "world": Picture("build world.csv", "world-full-size.pdf", width=1200),
    "points": Picture("build points", "map-full-size.pdf", width=700),
    "hexes": Picture(
        "new game --from hexes && build game --only map",
        "map-full-size.pdf",
        crop=(14, 14, 194, 262),
        width=700,
    ),
    "squares": Picture("build squares", "map-full-size.pdf"),
    "units": Picture("build units.csv --as counters", "kit.pdf", crop=(6, 9, 165, 30)),
}


def rendered(
    page: pypdfium2.PdfPage, scale: float, margins: tuple[float, ...] = (0, 0, 0, 0)
) -> Image.Image:
    twice: Image.Image = page.render(scale=2 * scale, crop=margins).to_pil()
    return twice.convert("RGB").reduce(2)


def page_picture(page: pypdfium2.PdfPage, picture: Picture) -> Image.Image:
    page_width, page_height = page.get_size()
    in_points = (mm * 72 / 25.4 for mm in picture.crop or ())
    x, y, width, height = tuple(in_points) or (0, 0, page_width, page_height)
    margins = (x, page_height - y - height, page_width - x - width, y)
    return rendered(page, picture.width / len(picture.pages) / width, margins)


def small_page(pdf: Path, number: int, height: int) -> Image.Image:
    with pypdfium2.PdfDocument(pdf) as document:
        page = document[number - 1]
        return rendered(page, height / page.get_height())


def arranged(columns: list[list[Image.Image]]) -> Image.Image:
    widths = [max(page.width for page in column) + GAP for column in columns]
    height = max(sum(page.height + GAP for page in column) for column in columns)
    whole = Image.new("RGB", (sum(widths) + GAP, height + GAP), EDGE)
    for number, column in enumerate(columns):
        x, y = GAP + sum(widths[:number]), GAP
        for page in column:
            whole.paste(page, (x, y))
            y += page.height + GAP
    return whole


def make(picture: Picture, folder: Path) -> Image.Image:
    shutil.copytree(FOLDER / "kits", folder, dirs_exist_ok=True)
    for command in f"{picture.commands} -o out".split("&&"):
        pnp = [sys.executable, "-m", "generator", *shlex.split(command)]
        subprocess.run(pnp, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    with pypdfium2.PdfDocument(folder / "out" / picture.pdf) as document:
        columns = [[page_picture(document[number - 1], picture)] for number in picture.pages]
    half = (columns[0][0].height - GAP) // 2
    small = [small_page(folder / "out" / pdf, number, half) for pdf, number in picture.beside]
    whole = arranged(columns + [small[first : first + 2] for first in range(0, len(small), 2)])
    if picture.all_colours:
        return whole
    return whole.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE)


def main() -> None:
    for name in sys.argv[1:] or PICTURES:
        with tempfile.TemporaryDirectory() as folder:
            make(PICTURES[name], Path(folder)).save(FOLDER / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
