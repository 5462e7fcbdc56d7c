"""Makes the manual's pictures: uv run docs/make_pictures.py [NAME ...]

Each is what `pnp` prints, from an example on a page of the manual or a kit in docs/pictures/kits/.
A picture of an example records what it was made from, so a test can tell if it is stale.
"""

import hashlib
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import pypdfium2
from PIL import Image
from PIL.PngImagePlugin import PngInfo

DOCS = Path(__file__).parent
FOLDER = DOCS / "pictures"
GAP = 12
EDGE = "#d9d2c3"
POINTS_PER_MM = 72 / 25.4


class View(NamedTuple):
    pdf: str
    page: int = 1
    crop: tuple[float, float, float, float] | None = None
    """The x, y, width and height to show, in millimetres."""


class Example(NamedTuple):
    page: str
    files: dict[str, str]
    """For each file, words that only its code block holds."""

    def texts(self) -> dict[str, str]:
        markdown = (DOCS / self.page).read_text(encoding="utf-8")
        blocks = re.findall(r"^```\w+\n(.*?)^```", markdown, re.M | re.S)
        texts = {}
        for name, words in self.files.items():
            [texts[name]] = [block for block in blocks if words in block]
        return texts

    def digest(self) -> str:
        return hashlib.sha256(repr(self.texts()).encode()).hexdigest()


class Picture(NamedTuple):
    commands: str
    """Without `pnp`, joined by `&&`. The last one is given `-o out`."""
    views: list[View]
    """Side by side."""
    height: int
    example: Example | None = None
    beside: tuple[View, ...] = ()
    """These stand at half the height, in columns of two."""
    all_colours: bool = False
    """Otherwise it has 256, which makes a smaller file but merges pale tints."""


CARD_ROW = (9.75, 15.15, 190.5, 88.9)
"""The first three poker cards on A4."""

PICTURES = {
    "kit": Picture(
        "build anno-domini-1227",
        [View("board-full-size.pdf")],
        height=900,
        beside=(
            View("rules.pdf"),
            View("standees.pdf"),
            View("referee.pdf", 2),
            View("troops.pdf"),
        ),
        all_colours=True,
    ),
    "balance": Picture(
        "simulate anno-domini-1227 --report", [View("balance.pdf"), View("balance.pdf", 2)], 990
    ),
    "tutorial": Picture(
        "build goose-post",
        [View("map-full-size.pdf"), View("letters.pdf"), View("geese.pdf", crop=(6, 6, 72, 134))],
        440,
    ),
    "low-ink": Picture(
        "build goose-post -o out/usual && build goose-post --low-ink",
        [View("usual/letters.pdf", crop=CARD_ROW), View("letters.pdf", crop=CARD_ROW)],
        height=240,
        all_colours=True,
    ),
    "calibration": Picture("calibrate", [View("calibration.pdf"), View("calibration.pdf", 2)], 500),
    "charts": Picture("build charts", [View("overview.pdf", crop=(10, 10, 190, 114))], 540),
    "cards": Picture(
        "build cards.csv",
        [View("kit.pdf", crop=CARD_ROW)],
        height=420,
        example=Example("cards.md", {"cards.csv": "Archer,"}),
    ),
    "looks": Picture("build looks", [View("kit.pdf", crop=CARD_ROW)], 420),
    "counters": Picture(
        "build",
        [View("units.pdf", crop=(14, 3.5, 157, 32))],
        height=184,
        example=Example("counters.md", {"units.csv": "Pikes,", "kit.toml": "components.units"}),
    ),
    "units": Picture("build units.csv --as counters", [View("kit.pdf", crop=(6, 9, 165, 30))], 164),
    "standees": Picture(
        "build",
        [View("figures.pdf"), View("standee-sizes.pdf")],
        height=720,
        example=Example("standees.md", {"figures.csv": "Queen,", "kit.toml": "components.figures"}),
    ),
    "sheet": Picture(
        "build rules.md",
        [View("kit.pdf", crop=(8, 8, 194, 108))],
        height=480,
        example=Example("sheets.md", {"rules.md": "# Low Tide"}),
    ),
    "booklet": Picture("build booklet --orientation landscape", [View("kit.pdf")], 636),
    "mats": Picture(
        "build",
        [View("crews.pdf", crop=(40, 12, 130, 90)), View("crews.pdf", crop=(40, 102, 130, 90))],
        height=320,
        example=Example("mats.md", {"crews.csv": "Salt Guild", "kit.toml": "components.crews"}),
    ),
    "box": Picture(
        "build",
        [View("box.pdf", crop=(4, 4, 202, 158))],
        height=640,
        example=Example("boxes.md", {"deck.csv": "Fair wind", "kit.toml": "components.box"}),
    ),
    "island": Picture(
        "build island.csv",
        [View("island-full-size.pdf")],
        height=640,
        example=Example("boards.md", {"island.csv": "Harbour,"}),
    ),
    "regions": Picture("build anno-domini-1227 --only board", [View("board-full-size.pdf")], 780),
    "points": Picture("build points", [View("map-full-size.pdf")], 640),
    "world": Picture("build world.csv", [View("world-full-size.pdf")], 600),
    "routes": Picture(
        "build routes.csv",
        [View("routes-full-size.pdf", crop=(16, 16, 194, 180))],
        height=600,
        example=Example("routes.md", {"routes.csv": "from,to"}),
    ),
    "hexes": Picture(
        "build valley.csv",
        [View("valley-full-size.pdf")],
        height=640,
        example=Example("grids.md", {"valley.csv": "hex,terrain"}),
    ),
    "pips": Picture(
        "build",
        [View("ships.pdf", crop=CARD_ROW)],
        height=420,
        example=Example(
            "recipes.md",
            {"ships.csv": "Skiff,", "kit.toml": "components.ships", "ship.svg": "{% extends"},
        ),
    ),
    "squares": Picture("build squares", [View("map-full-size.pdf")], 560),
}


def rendered(view: View, folder: Path, pixels_high: int) -> Image.Image:
    with pypdfium2.PdfDocument(folder / view.pdf) as document:
        page = document[view.page - 1]
        page_width, page_height = page.get_size()
        in_points = tuple(mm * POINTS_PER_MM for mm in view.crop or ())
        x, y, width, height = in_points or (0, 0, page_width, page_height)
        margins = (x, page_height - y - height, page_width - x - width, y)
        twice: Image.Image = page.render(scale=2 * pixels_high / height, crop=margins).to_pil()
        return twice.convert("RGB").reduce(2)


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
    if picture.example:
        for name, text in picture.example.texts().items():
            (folder / name).write_text(text, encoding="utf-8")
    else:
        shutil.copytree(FOLDER / "kits", folder, dirs_exist_ok=True)
    for command in f"{picture.commands} -o out".split("&&"):
        pnp = [sys.executable, "-m", "generator", *shlex.split(command)]
        subprocess.run(pnp, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    columns = [[rendered(view, folder / "out", picture.height)] for view in picture.views]
    small = [rendered(view, folder / "out", (picture.height - GAP) // 2) for view in picture.beside]
    whole = arranged(columns + [small[first : first + 2] for first in range(0, len(small), 2)])
    if picture.all_colours:
        return whole
    return whole.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE)


def main() -> None:
    for name in sys.argv[1:] or PICTURES:
        picture, notes = PICTURES[name], PngInfo()
        if picture.example:
            notes.add_text("example", picture.example.digest())
        with tempfile.TemporaryDirectory() as temporary:
            folder = Path(temporary, "my-game")  # A kit without a title prints its folder's name.
            folder.mkdir()
            make(picture, folder).save(FOLDER / f"{name}.png", optimize=True, pnginfo=notes)


if __name__ == "__main__":
    main()
