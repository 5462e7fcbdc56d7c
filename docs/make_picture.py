"""Makes the README's picture from the example kit's PDFs: uv run docs/make_picture.py"""

import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image, ImageFilter

from generator.pipeline import build

PICTURE = Path(__file__).with_name("kit.png")
SIZE = (1636, 820)
TABLE = "#d9d2c3"
# The PDF, its page, and the top left corner and height of that page in the picture.
PAGES = (
    ("board-full-size.pdf", 0, (24, 24), 772),
    ("rules.pdf", 0, (1066, 24), 374),
    ("referee.pdf", 1, (1350, 24), 374),
    ("standees.pdf", 0, (1066, 422), 374),
    ("troops.pdf", 0, (1350, 422), 374),
)


def page_picture(pdf: Path, index: int, height: int) -> Image.Image:
    with pypdfium2.PdfDocument(pdf) as document:
        page = document[index]
        twice: Image.Image = page.render(scale=2 * height / page.get_height()).to_pil()
        return twice.convert("RGB").reduce(2)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        build("anno-domini-1227", folder)
        pages = [(page_picture(Path(folder, pdf), n, height), at) for pdf, n, at, height in PAGES]
    picture = Image.new("RGB", SIZE, TABLE)
    for page, (x, y) in pages:
        picture.paste("#9d9584", (x + 2, y + 3, x + 2 + page.width, y + 3 + page.height))
    picture = picture.filter(ImageFilter.GaussianBlur(4))
    for page, at in pages:
        picture.paste(page, at)
    picture.save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
