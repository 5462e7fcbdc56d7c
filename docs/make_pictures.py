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


PICTURES = {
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


def page_picture(page: pypdfium2.PdfPage, picture: Picture) -> Image.Image:
    page_width, page_height = page.get_size()
    in_points = (mm * 72 / 25.4 for mm in picture.crop or ())
    x, y, width, height = tuple(in_points) or (0, 0, page_width, page_height)
    scale = 2 * picture.width / len(picture.pages) / width
    margins = (x, page_height - y - height, page_width - x - width, y)
    twice: Image.Image = page.render(scale=scale, crop=margins).to_pil()
    return twice.convert("RGB").reduce(2)


def make(picture: Picture, folder: Path) -> Image.Image:
    if (FOLDER / "kits").is_dir():
        shutil.copytree(FOLDER / "kits", folder, dirs_exist_ok=True)
    for command in f"{picture.commands} -o out".split("&&"):
        pnp = [sys.executable, "-m", "generator", *shlex.split(command)]
        subprocess.run(pnp, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    with pypdfium2.PdfDocument(folder / "out" / picture.pdf) as document:
        pages = [page_picture(document[number - 1], picture) for number in picture.pages]
    size = sum(page.width + GAP for page in pages) + GAP, max(p.height for p in pages) + 2 * GAP
    whole, x = Image.new("RGB", size, EDGE), GAP
    for page in pages:
        whole.paste(page, (x, GAP))
        x += page.width + GAP
    return whole.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE)


def main() -> None:
    for name in sys.argv[1:] or PICTURES:
        with tempfile.TemporaryDirectory() as folder:
            make(PICTURES[name], Path(folder)).save(FOLDER / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
