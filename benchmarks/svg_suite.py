"""How many cases of an SVG test suite print as their reference picture shows them.

    python -m benchmarks.svg_suite FOLDER

Each `NAME.svg` that has a `NAME.png` beside it is built as the picture of a card, unless it has
text or names another file.
"""

import json
import re
import shutil
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pypdfium2
from PIL import Image, ImageFilter
from typer.testing import CliRunner

from generator.cli.app import app

WIDTH = 60
"""Millimetres."""
DPI = 600
COMPARED_PIXELS = 200
TOLERANCE = 24
"""Of 255, against the nearest colour within one pixel."""
MOST_WRONG = 0.01
LEFT_OUT = re.compile(rb'<text|href="(?!#|data:)[^"]*[./]')


def printed(drawing: Path, height: float) -> Image.Image | None:
    """The card as it lies in the PDF; None if the build stops."""
    with TemporaryDirectory() as name:
        kit, size = Path(name), f'width="{WIDTH}" height="{height}"'
        shutil.copy(drawing, kit / "case.svg")
        (kit / "cards.csv").write_text("name\nCase\n")
        (kit / "card.svg").write_text(
            f'<svg viewBox="0 0 {WIDTH} {height}"><image href="case.svg" {size}/></svg>'
        )
        (kit / "kit.toml").write_text(
            'cover = false\n[print]\norientation = "portrait"\n'
            '[components.cases]\nkind = "cards"\ntable = "cards.csv"\n'
            f'template = "card.svg"\nsize = [{WIDTH}, {height}]\n'
        )
        if CliRunner().invoke(app, ["build", name, "-o", str(kit / "out")]).exit_code:
            return None
        (piece,) = json.loads((kit / "out/manifest.json").read_text())["pieces"]
        x, y, across, down = (length * 72 / 25.4 for length in piece["placements"][0]["box"])
        with pypdfium2.PdfDocument((kit / "out/kit.pdf").read_bytes()) as pdf:
            page = pdf[0]
            crop = x, page.get_height() - y - down, page.get_width() - x - across, y
            card: Image.Image = page.render(DPI / 72, crop=crop).to_pil().convert("RGB")
        return card


def wrong_share(drawing: Path) -> float:
    reference = Image.open(drawing.with_suffix(".png")).convert("RGBA")
    reference = Image.alpha_composite(Image.new("RGBA", reference.size, "white"), reference)
    shape = reference.height / reference.width
    if (card := printed(drawing, round(WIDTH * shape, 2))) is None:
        return 1
    size = COMPARED_PIXELS, round(COMPARED_PIXELS * shape)
    pair = [
        each.convert("RGB").resize(size, Image.Resampling.BILINEAR) for each in (card, reference)
    ]
    wrong = np.zeros(size[::-1], bool)
    for one, other in (pair, pair[::-1]):
        low = np.array(other.filter(ImageFilter.MinFilter(3)), int) - TOLERANCE
        high = np.array(other.filter(ImageFilter.MaxFilter(3)), int) + TOLERANCE
        wrong |= ((np.array(one) < low) | (np.array(one) > high)).any(axis=2)
    # The card is cut out of the page in whole pixels, so its very edge is uncertain.
    return float(wrong[2:-2, 2:-2].mean())


def main(folder: Path) -> None:
    cases = [
        file
        for file in sorted(folder.rglob("*.svg"))
        if file.with_suffix(".png").exists() and not LEFT_OUT.search(file.read_bytes())
    ]
    right = 0
    with ProcessPoolExecutor() as pool:
        for case, share in zip(cases, pool.map(wrong_share, cases), strict=True):
            right += share <= MOST_WRONG
            if share > MOST_WRONG:
                verdict = "stops" if share == 1 else f"{share:.1%} wrong"
                print(f"{case.relative_to(folder)}: {verdict}", flush=True)
    print(f"{right} of {len(cases)} match.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
