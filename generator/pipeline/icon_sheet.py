"""The sheet of icons as a PDF. Its faces fill the page, so it is not imposed."""

from collections.abc import Sequence
from pathlib import Path

from generator.diagnostics import Finding
from generator.export.pdf import pdf_bytes
from generator.geometry import Box, Size
from generator.kinds.icon_sheet import icon_pages
from generator.model.kit import Kit, KitSettings
from generator.model.page import Page, Placement
from generator.render.renderer import Renderer
from generator.typeset.fonts import FontBook
from generator.words import say

ICONS_PDF = "icons.pdf"


def icons_pdf(names: Sequence[str], paper: Size, findings: list[Finding]) -> bytes:
    kit = Kit(say("icon_sheet.title"), Path(), KitSettings())
    renderer = Renderer(kit, FontBook(kit, findings), {}, findings)
    faces = (renderer.face(design, paper) for design in icon_pages(names, paper))
    return pdf_bytes([Page(paper, (Placement(f, Box(0, 0, *paper)),)) for f in faces], kit.name)
