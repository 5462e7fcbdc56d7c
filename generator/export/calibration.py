"""The printer test sheet as a PDF. Its faces fill the page, so it is not imposed."""

from pathlib import Path

from generator.components.calibration import calibration_piece
from generator.diagnostics import Finding
from generator.export.pdf import pdf_bytes
from generator.geometry import Box, Size
from generator.model.kit import Kit, KitSettings
from generator.model.page import Page, Placement
from generator.render.renderer import Renderer
from generator.typeset.fonts import FontBook

CALIBRATION_PDF = "calibration.pdf"


def calibration_pdf(paper: Size, findings: list[Finding]) -> bytes:
    piece = calibration_piece(paper)
    kit = Kit(piece.name, Path(), KitSettings())
    artwork = Renderer(kit, FontBook(kit, findings), {}, findings).artwork(piece)
    faces = filter(None, (*artwork.fronts, artwork.back))
    pages = [Page(paper, (Placement(face, Box(0, 0, *paper)),)) for face in faces]
    return pdf_bytes(pages, piece.name)
