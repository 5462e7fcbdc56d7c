"""What every export does: check the kit as a build would, make files, and put them in place."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

from generator.diagnostics import Finding, KitError, error, stops_build
from generator.export.face_files import FaceFile, face_files
from generator.export.kit_mark import kit_mark
from generator.export.record import write_export
from generator.export.unprinted import Json
from generator.kinds.registry import listing_of
from generator.model.components import CutComponent
from generator.model.kit import Kit
from generator.model.piece import DrawnComponent, pieces_of
from generator.pipeline.output_folder import is_at_home, output_folder, source_of
from generator.pipeline.printing import finished_pages
from generator.pipeline.progress import Progress
from generator.pipeline.proof import drawn_component, make_proof
from generator.render.renderer import Renderer

MAX_EXPORT_BYTES = 2_000_000_000
"""Files wait in memory until all are made."""


@dataclass(frozen=True, kw_only=True)
class Export:
    folder: Path
    files: tuple[Path, ...]
    """The record comes last. For Tabletop Simulator, the saved object comes just before it."""
    findings: tuple[Finding, ...]
    pieces: int
    """Copies not included."""


class ExportJob:
    def __init__(
        self, kit: Kit, only: Sequence[str], strict: bool, force: bool, progress: Progress
    ) -> None:
        self.kit = kit
        self.proof = make_proof(kit, [only] if isinstance(only, str) else only, progress=progress)
        finished_pages(self.proof, self.proof.pages)
        self.findings = self.proof.found
        self._strict, self._force, self._progress = strict, force, progress
        self._done = self._bytes = 0
        self._files: dict[str, bytes] = {}
        self._entries: dict[str, Json] = {}

    def faces(self, components: Sequence[DrawnComponent], bleed: float = 0) -> list[FaceFile]:
        return face_files(components, self.kit.settings.print, bleed, self.proof.left_out)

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
        self._files[name] = content
        self._bytes += len(content)
        if self._bytes > MAX_EXPORT_BYTES:
            message = f"The files would take more than {MAX_EXPORT_BYTES // 10**6:,} MB."
            hint = "Export a part at a time with --only, or use smaller pictures."
            too_large = error("export-too-large", message, self.kit.settings.place(), hint)
            raise KitError(*self.proof.findings(), too_large)

    def keep_faces(
        self, faces: Sequence[FaceFile], extension: str, make: Callable[[FaceFile], bytes]
    ) -> None:
        for face in faces:
            name = f"{face.stem}.{extension}"
            self.keep(name, make(face))
            self._entries[name] = face.entry(extension)
            self.advance(1, len(faces))

    def folder(self, output: str | PathLike[str] | None, usual_name: str) -> Path:
        return output_folder(output, self.kit.name, usual_name)

    def write(self, folder: Path, kind: str, pieces: int, is_default: bool) -> Export:
        source = source_of(self.kit, is_default)
        findings = self.proof.findings()
        names = {piece.id: piece.name for piece in pieces_of(self.proof.listings)}
        tables = ((table.file, table.place.sheet) for table in self.kit.tables.values())
        written = write_export(
            folder,
            kind,
            self._files,
            self._entries,
            findings,
            kit=kit_mark(self.kit.title, tables, names, self.proof.left_out, source),
            is_at_home=is_at_home(folder, self.kit, is_default),
            is_whole=self.proof.is_whole,
        )
        return Export(folder=folder, files=tuple(written), findings=tuple(findings), pieces=pieces)
