"""One run of an export: the kit checked and drawn, and files that are written all or none."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from os import PathLike
from pathlib import Path

from generator.changes.compare import Changes
from generator.diagnostics import Finding, KitError, Place, error, note, stops_build
from generator.drawing.cores import on_all_cores
from generator.export.face_files import FaceFile, face_files
from generator.export.kit_mark import kit_mark
from generator.export.raster import pixels_at
from generator.export.records import export_record, record_name, write_export
from generator.export.spool import FileContent, Spool
from generator.export.unprinted import Json
from generator.kinds.registry import listing_of
from generator.model.components import CutComponent
from generator.model.kit import Kit
from generator.model.piece import DrawnComponent, Piece, pieces_of
from generator.pipeline.comparing import Old
from generator.pipeline.output_folder import inner_folder, is_at_home, output_folder, source_of
from generator.pipeline.printing import finished_pages, manifest_of, printed_by
from generator.pipeline.proof import Progress, drawn_component, make_proof
from generator.pipeline.reprinting import REPRINT_FOLDER, Reprint, plan_reprint
from generator.render.renderer import Renderer

MAX_EXPORT_BYTES = 2_000_000_000
"""Files wait in the folder for temporary files until all are made."""
_LARGE_IMAGE = 16_000_000
"""In pixels. Of larger ones, only one is made at a time."""


@dataclass(frozen=True, kw_only=True)
class Export:
    folder: Path
    files: tuple[Path, ...]
    """The record comes last. For Tabletop Simulator, the saved object comes just before it."""
    findings: tuple[Finding, ...]
    pieces: int
    """Copies not included."""
    products: tuple[str, ...] = ()
    """What to order, with a preset."""
    changes: Changes | None = None
    """With `since`. If no piece needs new files, there are no `files`."""


class ExportJob:
    def __init__(
        self,
        kind: str,
        kit: Kit,
        only: Sequence[str],
        since: Old | None,
        strict: bool,
        force: bool,
        progress: Progress,
    ) -> None:
        only = [only] if isinstance(only, str) else only
        self._kind = kind
        self._reprint: Reprint | None = None
        if since is not None:
            is_export = "pieces" in export_record(Path(since), kind)
            old = Path(since, record_name(kind)) if is_export else since
            self._reprint = plan_reprint(old, kit, {}, only, progress)
            only = ()  # All is drawn, so that the files get the names that a whole export gives.
        self.kit = kit
        # Not the reprint's proof: how the earlier kit was printed has no bearing on these files.
        layouts = self._reprint.earlier.layouts if self._reprint else {}
        self.proof = make_proof(kit, only, progress=progress, layouts=layouts)
        self.proof.found.extend(self._reprint.proof.found if self._reprint else ())
        finished_pages(self.proof, self.proof.pages)
        self.findings = self.proof.found
        self._due = self._reprint and {c.id: c.to_print for c in self._reprint.changes.pieces}
        self._strict, self._force, self._progress = strict, force, progress
        self._done = self._bytes = 0
        self._spool = Spool()
        self._files: dict[str, FileContent] = {}
        self._entries: dict[str, Json] = {}

    def faces(self, components: Sequence[DrawnComponent], bleed: float = 0) -> list[FaceFile]:
        return face_files(components, self.kit.settings.print, bleed, self.proof.left_out)

    def due_faces(self, faces: Sequence[FaceFile]) -> list[FaceFile]:
        """All, or those of the changed pieces with their backs."""
        fronts = (f for f in faces if f.side == "front" and self._as_due(f.piece).copies)
        stems = {stem for front in fronts for stem in (front.stem, front.back)}
        return [f._replace(piece=self._as_due(f.piece)) for f in faces if f.stem in stems]

    def due_components(self, components: Iterable[DrawnComponent]) -> list[DrawnComponent]:
        parts = []
        for drawn in components:
            counted = (art._replace(piece=self._as_due(art.piece)) for art in drawn.artworks)
            parts.append(drawn._replace(artworks=tuple(a for a in counted if a.piece.copies)))
        return [drawn for drawn in parts if drawn.artworks]

    def _as_due(self, piece: Piece) -> Piece:
        return piece if self._due is None else piece._replace(copies=self._due.get(piece.id, 0))

    def with_bleed(self, bleed: float) -> list[DrawnComponent]:
        """Inside the trim each face stays as it prints."""
        if not bleed:
            return self.proof.components
        renderer = self._second_renderer(bleed)
        return [
            drawn if listing.is_flowed else drawn_component(listing, renderer)
            for listing, drawn in zip(self.proof.listings, self.proof.components, strict=True)
        ]

    def with_card_backs(self) -> list[DrawnComponent]:
        """A deck that prints without backs gets the plain one."""
        components = []
        for listing, drawn in zip(self.proof.listings, self.proof.components, strict=True):
            deck, first = listing.component, listing.pieces[0]
            if isinstance(deck, CutComponent) and first.on_table == "card" and not first.back:
                wanted = {piece.id for piece in listing.pieces}
                backed = listing_of(replace(deck, backs="duplex"), self.proof.job([])).pieces
                pieces = [piece for piece in backed if piece.id in wanted]
                drawn = drawn_component(listing._replace(pieces=pieces), self._second_renderer())
            components.append(drawn)
        return components

    def _second_renderer(self, bleed: float = 0) -> Renderer:
        """Its findings are dropped: the proof has reported on these pieces."""
        first = self.proof.renderer
        return Renderer(self.kit, first.fonts, first.scope, [], least_bleed=bleed)

    def check(self, has_content: bool, limits: Iterable[Finding] = ()) -> None:
        """Raises `KitError` if the export may not go on. Nothing forces it past a limit."""
        findings, passed = self.proof.findings(), list(limits)
        if passed or not has_content or (stops_build(findings, self._strict) and not self._force):
            raise KitError(*findings, *passed)

    def advance(self, steps: int, total: int) -> None:
        self._done += steps
        self._progress("Exporting", self._done, total)

    def keep(self, name: str, content: bytes) -> None:
        self._files[name] = self._spool.kept(content)
        self._bytes += len(content)
        if self._bytes > MAX_EXPORT_BYTES:
            message = f"The files would take more than {MAX_EXPORT_BYTES // 10**6:,} MB."
            hint = "Export a part at a time with --only, or use smaller pictures."
            too_large = error("export-too-large", message, self.kit.settings.place(), hint)
            raise KitError(*self.proof.findings(), too_large)

    def keep_faces(
        self,
        faces: Sequence[FaceFile],
        extension: str,
        make: Callable[[FaceFile], bytes],
        dpi: float,
    ) -> None:
        """`dpi` tells how much memory a face may take."""
        for is_large, run in groupby(
            faces, lambda face: math.prod(pixels_at(face.page.size, dpi)) > _LARGE_IMAGE
        ):
            alike = list(run)
            contents = map(make, alike) if is_large else on_all_cores(make, alike)
            for face, content in zip(alike, contents, strict=True):
                self.keep(name := f"{face.stem}.{extension}", content)
                self._entries[name] = face.entry(extension)
                self.advance(1, len(faces))

    def folder(self, output: str | PathLike[str] | None, usual_name: str) -> Path:
        """Changed pieces are never mixed with a full export, nor do they replace one."""
        folder = output_folder(output, self.kit.output_name, usual_name)
        if self._reprint and output is None:
            folder = inner_folder(folder, REPRINT_FOLDER)
        while self._reprint and (record := export_record(folder, self._kind)):
            if "in_play" in record:
                break
            folder = inner_folder(folder, REPRINT_FOLDER)
        return folder

    def write(self, folder: Path, pieces: int, is_default: bool) -> Export:
        findings, written = self.proof.findings(), []
        if self._files:
            source = source_of(self.kit, is_default)
            names = {piece.id: piece.name for piece in pieces_of(self.proof.listings)}
            tables = ((table.file, table.place.sheet) for table in self.kit.tables.values())
            written = write_export(
                folder,
                self._kind,
                self._files,
                self._entries,
                findings,
                kit=kit_mark(self.kit.title, tables, names, self.proof.left_out, source),
                manifest=self._manifest(),
                is_at_home=is_at_home(folder, self.kit, is_default),
                is_whole=self.proof.is_whole,
            )
        elif export_record(folder, self._kind):
            message = "This folder still holds the files of earlier changes."
            hint = "Do not take them for this change."
            findings.append(note("earlier-reprint", message, Place(str(folder)), hint))
        products = (entry["product"] for entry in self._entries.values() if "product" in entry)
        return Export(
            folder=folder,
            files=tuple(written),
            findings=tuple(findings),
            pieces=pieces,
            products=tuple(dict.fromkeys(products)),
            changes=self._reprint.changes if self._reprint else None,
        )

    def _manifest(self) -> Json:
        """Without places on pages, which an export does not have."""
        manifest = manifest_of(self.proof._replace(cover=None), printed_by(self.proof), {})
        for piece in manifest["pieces"]:
            del piece["placements"]
        if self._reprint:
            manifest |= {"in_play": self._reprint.in_play, "layouts_in_play": self._reprint.layouts}
        return manifest
