"""The baseline, in bare reportlab calls: python reportlab_deck.py DECK.csv FONT.ttf OUT.pdf

Each card gets a frame, a circle, three labels and wrapped text, in one embedded font.
"""

import csv
import sys
from pathlib import Path

from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

WIDTH, HEIGHT = 63.5 * mm, 88.9 * mm
FONT = "text"


def draw_card(canvas: Canvas, card: dict[str, str], x: float, y: float) -> None:
    top = y + HEIGHT
    canvas.roundRect(x + 3 * mm, y + 3 * mm, WIDTH - 6 * mm, HEIGHT - 6 * mm, 2 * mm)
    canvas.circle(x + 9 * mm, top - 9 * mm, 4 * mm)
    canvas.setFont(FONT, 13)
    canvas.drawCentredString(x + 9 * mm, top - 10.5 * mm, card["cost"])
    canvas.drawString(x + 15 * mm, top - 10.5 * mm, card["name"])
    canvas.setFont(FONT, 9)
    canvas.drawCentredString(x + WIDTH / 2, top - 20 * mm, card["type"])
    text = canvas.beginText(x + 6 * mm, top - 28 * mm)
    text.textLines(simpleSplit(card["text"], FONT, 9, WIDTH - 12 * mm))
    canvas.drawText(text)


def main(deck: str, font: str, pdf: str) -> None:
    registerFont(TTFont(FONT, font))
    canvas = Canvas(pdf, pagesize=A4)
    left, top = (A4[0] - 3 * WIDTH) / 2, (A4[1] + 3 * HEIGHT) / 2
    with Path(deck).open(encoding="utf-8", newline="") as file:
        for index, card in enumerate(csv.DictReader(file)):
            if index and not index % 9:
                canvas.showPage()
            row, column = divmod(index % 9, 3)
            draw_card(canvas, card, left + column * WIDTH, top - (row + 1) * HEIGHT)
    canvas.save()


if __name__ == "__main__":
    main(*sys.argv[1:])
