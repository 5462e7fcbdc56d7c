"""A one-template deck on disk, drawn through the renderer and printed one card to a page."""

from io import BytesIO
from typing import NamedTuple

import numpy as np
import pdfplumber
import pytest
from PIL import Image, ImageFilter

from generator.export.pdf import pdf_bytes
from generator.geometry import Box, Size
from generator.kinds.cards.keys import Cards
from generator.kinds.cards.pieces import deck_listing
from generator.model.face import Text
from generator.model.page import Page, Placement
from generator.pipeline import load_kit
from generator.render.renderer import Renderer
from generator.typeset.fonts import FontBook
from tests.support import page_pixels, write_kit

PIXELS_PER_MM = 5
RED, GREEN, BLUE, WHITE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255,) * 3, (0, 0, 0)


def svg(body, root='viewBox="0 0 60 80"'):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"<svg {spaces} {root}>{body}</svg>"


def encoded(image, kind="PNG", **options):
    saved = BytesIO()
    image.save(saved, kind, **options)
    return saved.getvalue()


def halves(left=RED, right=BLUE, size=(800, 400), mode="RGB"):
    image = Image.new(mode, size, left)
    image.paste(right, (size[0] // 2, 0, *size))
    return image


def unlike(one, other):
    """How many pixels of either picture have no match within one pixel in the other."""
    count = 0
    for pixels, model in ((one, other), (other, one)):
        image = Image.fromarray(model)
        low = np.array(image.filter(ImageFilter.MinFilter(3))).astype(int)
        high = np.array(image.filter(ImageFilter.MaxFilter(3))).astype(int)
        count += ((pixels < low - 60) | (pixels > high + 60)).any(axis=2).sum()
    return count


class Deck(NamedTuple):
    faces: list
    findings: list
    pdf: bytes
    bleed: float

    @property
    def codes(self):
        return [finding.code for finding in self.findings]

    def runs(self, card=0):
        layers = self.faces[card].layers
        return [run for layer in layers if isinstance(layer, Text) for run in layer.runs]

    def lines(self, card=0):
        """As read from the PDF, with positions in millimetres from the card's corner."""
        with pdfplumber.open(BytesIO(self.pdf)) as document:
            found = document.pages[card].extract_text_lines()
        return [
            Line(
                line["text"],
                line["x0"] * 25.4 / 72,
                line["x1"] * 25.4 / 72,
                self.faces[card].size.height - line["chars"][0]["matrix"][5] * 25.4 / 72,
                line["chars"][0]["size"],
            )
            for line in found
        ]

    def texts(self, card=0):
        return [line.text for line in self.lines(card)]

    def pixels(self, card=0):
        return page_pixels(self.pdf, card + 1, PIXELS_PER_MM * 25.4)

    def shows(self, *expected, card=0):
        """Each of `expected` is x and y in millimetres from the trim's corner, and a colour."""
        pixels = self.pixels(card)
        for x, y, colour in expected:
            row, column = (int((at + self.bleed) * PIXELS_PER_MM) for at in (y, x))
            assert pixels[row, column].tolist() == pytest.approx(list(colour), abs=12), (x, y)


class Line(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float
    points: float


def draw(folder, template, table="name\nGold\n", files=(), keys="", size="[60, 80]", shape=None):
    settings = f"""
        [components.deck]
        kind = "cards"
        table = "cards.csv"
        template = "card.svg"
        size = {size}
        {keys}
    """
    write_kit(
        folder, {"kit.toml": settings, "cards.csv": table, "card.svg": template, **dict(files)}
    )
    kit, findings = load_kit(folder), []
    pieces = deck_listing(kit, kit.components(Cards)[0], []).pieces
    pieces = [piece._replace(shape=shape or piece.shape) for piece in pieces]
    scope = {"theme": kit.settings.theme, "low_ink": False}
    renderer = Renderer(kit, FontBook(kit, findings), scope, findings)
    faces = [renderer.artwork(piece).fronts[0] for piece in pieces]
    bleed = pieces[0].bleed
    box = Box(bleed, bleed, *pieces[0].size)
    paper = Size(*box.grown(bleed).size)
    pages = [Page(paper, (Placement(face, box, clip=box.grown(bleed)),)) for face in faces]
    return Deck(faces, findings, pdf_bytes(pages, "Test"), bleed)
