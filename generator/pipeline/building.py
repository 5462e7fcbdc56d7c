"""Checks a kit, and writes its PDFs and manifest."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from os import PathLike
from pathlib import Path

from generator.changes.compare import Changes
from generator.diagnostics import Finding, KitError, stops_build
from generator.export.records import write_build
from generator.model.print_jobs import PrintJob, print_jobs
from generator.pipeline.loading import KitSource, as_kit, in_its_language, with_print_options
from generator.pipeline.output_folder import is_at_home, output_folder, source_of
from generator.pipeline.printing import finished_pages, output_files
from generator.pipeline.proof import Progress, make_proof, unwatched
from generator.pipeline.reprinting import plan_reprint, reprint_files, reprint_folder, stale_reprint
from generator.words import speaking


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
    backs: frozenset[str]
    """The ways, such as `duplex`, in which `kit.pdf` puts backs behind fronts."""
    jobs: tuple[PrintJob, ...]
    """The files beside `kit.pdf` that hold its pages by what they are printed on."""
    changes: Changes | None = None
    """What a reprint is for. None for a full build."""


@in_its_language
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
    since: str | PathLike[str] | None = None,
    strict: bool = False,
    force: bool = False,
    progress: Progress = unwatched,
) -> Build:
    """Writes `kit.pdf`, its print jobs, a PDF for each component and `manifest.json`.

    On errors (or warnings, if `strict`) it raises `KitError` with all findings and leaves the
    folder as it was. The options from `paper` to `offset_y` stand in for the kit's `[print]` keys.
    With `force` it prints what it can all the same.

    With `since` (an earlier output folder, its manifest, or a git revision) it writes only what
    must be printed again, and nothing if no piece changed. That goes into a folder `reprint` in
    `output` wherever it would otherwise replace a full kit.
    """
    given = {
        "paper": paper,
        "backs": backs,
        "low_ink": low_ink or None,
        "margins": margins,
        "orientation": orientation,
        "offset_x": offset_x,
        "offset_y": offset_y,
    }
    options = {key: value for key, value in given.items() if value is not None}
    kit, only = as_kit(kit), [only] if isinstance(only, str) else only
    folder = output_folder(output, kit.output_name)
    if since is None:
        proof = make_proof(with_print_options(kit, **options), only, progress=progress)
        changes, make_files = None, partial(output_files, proof, options, progress)
    else:
        folder = reprint_folder(folder, is_default=output is None)
        reprint = plan_reprint(since, kit, options, only, progress)
        proof, changes = reprint.proof, reprint.changes
        make_files = partial(reprint_files, reprint, since, folder, progress)
        if not changes.pieces:
            proof.found.extend(stale_reprint(folder, since))
    is_due = changes is None or bool(changes.pieces)
    if (is_due and not proof.pages) or (stops_build(proof.findings(), strict) and not force):
        raise KitError(*proof.findings())
    files, manifest = make_files() if is_due else ({}, {})
    findings = proof.findings()
    if stops_build(findings, strict) and not force:
        raise KitError(*findings)
    written = []
    if files:
        if source := source_of(kit, is_default=output is None):
            manifest["built_from"] = source
        written = write_build(
            folder,
            files,
            manifest,
            findings,
            is_at_home=is_at_home(folder, kit, output is None),
            is_whole=not only,
        )
    return Build(
        folder=folder,
        files=tuple(written),
        findings=tuple(findings),
        pieces=sum(piece.copies for listing in proof.listings for piece in listing.pieces),
        pages=len(proof.pages),
        sheets=sum(page.role in ("single", "front") for page in proof.pages),
        backs=frozenset(page.backs for page in proof.pages if page.backs != "none"),
        jobs=tuple(print_jobs(proof.pages)),
        changes=changes,
    )


def check(kit: KitSource = ".") -> list[Finding]:
    """All findings, by file and line. One that the kit accepts has its reason in `accepted`."""
    try:
        kit = as_kit(kit)
        with speaking(kit.catalogue):
            proof = make_proof(kit)
            finished_pages(proof, proof.pages)
            return proof.findings()
    except KitError as problem:
        return list(problem.findings)
