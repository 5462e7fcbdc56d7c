"""Checks a kit, then writes its PDFs and manifest."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from generator.diagnostics import Finding, KitError, stops_build
from generator.export.manifest import files_of_last_build
from generator.export.output import write_files
from generator.pipeline.loading import KitSource, as_kit, with_print_options
from generator.pipeline.printing import output_files
from generator.pipeline.proof import make_proof


@dataclass(frozen=True, kw_only=True)
class Build:
    folder: Path
    files: tuple[Path, ...]
    findings: tuple[Finding, ...]
    pieces: int
    """Copies included."""
    pages: int
    sheets: int
    """Sheets of paper or card that `kit.pdf` takes."""


def build(
    kit: KitSource = ".",
    output: str | PathLike[str] | None = None,
    *,
    paper: str | None = None,
    backs: str | None = None,
    low_ink: bool = False,
    margins: str | None = None,
    orientation: str | None = None,
    offset_x: float | None = None,
    offset_y: float | None = None,
    only: Sequence[str] = (),
    strict: bool = False,
    force: bool = False,
) -> Build:
    """Writes `kit.pdf`, a PDF for each component and `manifest.json` into `output`.

    On errors (or warnings, if `strict`) it raises `KitError` with all findings and leaves the
    folder as it was. The options from `paper` to `offset_y` stand in for the kit's `[print]` keys.
    With `force` it prints what it can all the same.
    """
    kit = with_print_options(
        as_kit(kit),
        paper=paper,
        backs=backs,
        low_ink=low_ink or None,
        margins=margins,
        orientation=orientation,
        offset_x=offset_x,
        offset_y=offset_y,
    )
    proof = make_proof(kit, [only] if isinstance(only, str) else only)
    if not proof.pages or (stops_build(proof.findings(), strict) and not force):
        raise KitError(*proof.findings())
    files = output_files(proof)
    findings = proof.findings()
    if stops_build(findings, strict) and not force:
        raise KitError(*findings)
    folder = Path("output", kit.name) if output is None else Path(output)
    written = write_files(folder, files, findings, files_of_last_build(folder))
    return Build(
        folder=folder,
        files=tuple(written),
        findings=tuple(findings),
        pieces=sum(piece.copies for listing in proof.listings for piece in listing.pieces),
        pages=len(proof.pages),
        sheets=sum(page.role in ("single", "front") for page in proof.pages),
    )
