"""The printer test sheet as a PDF. Its faces fill the page, so it is not imposed."""

import re
from pathlib import Path

from generator.diagnostics import Finding
from generator.export.folder import Listed, OutputFolder, OutputRecord, plain_file
from generator.export.output import checksum, is_unchanged, writing_into
from generator.export.pdf import pdf_bytes
from generator.export.spool import whole
from generator.geometry import Box, Size
from generator.kinds.calibration import calibration_piece
from generator.model.kit import Kit, KitSettings
from generator.model.page import Page, Placement
from generator.render.renderer import Renderer
from generator.typeset.fonts import FontBook

CALIBRATION_PDF = "calibration.pdf"
_TITLE = re.compile(rb"/Title \([^)]*")


def calibration_pdf(paper: Size, findings: list[Finding]) -> bytes:
    piece = calibration_piece(paper)
    kit = Kit(piece.name, Path(), KitSettings())
    artwork = Renderer(kit, FontBook(kit, findings), {}, findings).artwork(piece)
    faces = filter(None, (*artwork.fronts, artwork.back))
    front, back = (Page(paper, (Placement(f, Box(0, 0, *paper)),), backs="duplex") for f in faces)
    return pdf_bytes([front, back], piece.name)


def write_alone(folder: Path, name: str, content: bytes, findings: list[Finding]) -> Path:
    """For a PDF with no record beside it: an earlier one of the same title vouches for itself."""
    with writing_into(folder):
        present = whole(plain_file(folder / name) or b"")
    records = []
    if is_unchanged(present) and _TITLE.findall(present) == _TITLE.findall(content):
        listed = Listed(None, {name: {"sha256": checksum(present)}}, True)
        records.append(OutputRecord(listed, folder / name))
    output = OutputFolder(folder, name, records, lambda _: True)
    return output.write({name: content}, findings, removes=False)[0]
