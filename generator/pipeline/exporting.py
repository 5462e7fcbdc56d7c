"""Checks a kit, then writes its faces for print shops, editors or Tabletop Simulator."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from os import PathLike
from pathlib import Path
from typing import Literal, get_args

from generator.diagnostics import Finding, KitError, Place, error, stops_build
from generator.drawing.cores import on_all_cores
from generator.export import png
from generator.export import print_shops as png_presets
from generator.export.face_files import FaceFile, face_files
from generator.export.kit_mark import kit_mark
from generator.export.raster import pixels_at
from generator.export.records import write_export
from generator.export.spool import FileContent, Spool
from generator.export.svg import face_svg
from generator.export.tts import make_tts_files
from generator.export.unprinted import Json
from generator.kinds.registry import listing_of
from generator.model.components import WIDEST_BLEED, CutComponent
from generator.model.kit import Kit
from generator.model.page import Page
from generator.model.piece import DrawnComponent, pieces_of
from generator.pipeline.loading import KitSource, as_kit, with_print_options
from generator.pipeline.output_folder import is_at_home, output_folder, source_of
from generator.pipeline.printing import finished_pages
from generator.pipeline.proof import Progress, drawn_component, make_proof, unwatched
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
        self._spool = Spool()
        self._files: dict[str, FileContent] = {}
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


Preset = Literal["game-crafter", "makeplayingcards"]

USUAL_DPI = 300
LOWEST_DPI, HIGHEST_DPI = 10, 2400


def export_png(
    kit: KitSource = ".",
    output: str | PathLike[str] | None = None,
    *,
    dpi: int | None = None,
    bleed: float | None = None,
    preset: Preset | None = None,
    paper: str | None = None,
    only: Sequence[str] = (),
    strict: bool = False,
    force: bool = False,
    progress: Progress = unwatched,
) -> Export:
    """Writes a PNG of each face, at `dpi` (300) and with `bleed` millimetres (none) all round.

    A `preset` sets both, and takes only cards. As with `build`, errors (or warnings, if `strict`)
    raise `KitError` and leave the folder as it was, unless `force` is given.
    """
    check_options(dpi=dpi, bleed=bleed, preset=preset)
    job = ExportJob(with_print_options(as_kit(kit), paper=paper), only, strict, force, progress)
    if preset:
        shop, dpi = png_presets.SHOPS[preset], png_presets.PRESET_DPI
        decks = png_presets.decks_for(shop, job.with_bleed(png_presets.PRESET_BLEED), job.findings)
        faces = [png_presets.for_shop(shop, face) for face in job.faces(decks)]
    else:
        faces = job.faces(job.with_bleed(bleed or 0), bleed or 0)
    resolution = dpi or USUAL_DPI
    job.check(bool(faces), png.pixel_limits(faces, resolution))
    job.keep_faces(faces, "png", lambda face: png.face_png(face.page, resolution), resolution)
    if preset:
        name = "copies-selected.csv" if job.proof.left_out else "copies.csv"
        job.keep(name, png_presets.order_list(faces))
    pieces = len({face.piece.id for face in faces})
    return job.write(job.folder(output, preset or "png"), "png", pieces, output is None)


def export_svg(
    kit: KitSource = ".",
    output: str | PathLike[str] | None = None,
    *,
    bleed: float | None = None,
    paper: str | None = None,
    only: Sequence[str] = (),
    strict: bool = False,
    force: bool = False,
    progress: Progress = unwatched,
) -> Export:
    """Writes a self-contained SVG of each face at true size. The rest is as for `export_png`."""
    check_options(bleed=bleed)
    job = ExportJob(with_print_options(as_kit(kit), paper=paper), only, strict, force, progress)
    return _outlined(job, output, bleed or 0, "svg", face_svg)


def export_eps(
    kit: KitSource = ".",
    output: str | PathLike[str] | None = None,
    *,
    bleed: float | None = None,
    paper: str | None = None,
    only: Sequence[str] = (),
    strict: bool = False,
    force: bool = False,
    progress: Progress = unwatched,
) -> Export:
    """As `export_svg`, but as EPS. Raises `KitError` if the computer lacks the Cairo library."""
    from generator.export.eps import eps_maker

    check_options(bleed=bleed)
    face_eps = eps_maker()
    job = ExportJob(with_print_options(as_kit(kit), paper=paper), only, strict, force, progress)
    return _outlined(job, output, bleed or 0, "eps", face_eps)


def _outlined(
    job: ExportJob,
    output: str | PathLike[str] | None,
    bleed: float,
    kind: str,
    make: Callable[[Page, str, int], bytes],
) -> Export:
    faces, dpi = job.faces(job.with_bleed(bleed), bleed), job.kit.settings.print.picture_dpi
    job.check(bool(faces))
    job.keep_faces(faces, kind, lambda face: make(face.page, face.title, dpi), 2 * dpi)
    pieces = len({face.piece.id for face in faces})
    return job.write(job.folder(output, kind), kind, pieces, output is None)


def export_tts(
    kit: KitSource = ".",
    output: str | PathLike[str] | None = None,
    *,
    url: str | None = None,
    paper: str | None = None,
    only: Sequence[str] = (),
    strict: bool = False,
    force: bool = False,
    progress: Progress = unwatched,
) -> Export:
    """Writes a saved object for Tabletop Simulator, and its pictures.

    It refers to them where they are written, or under `url` if they are to be put on the web.
    The rest is as for `export_png`.
    """
    check_options(url=url)
    job = ExportJob(with_print_options(as_kit(kit), paper=paper), only, strict, force, progress)
    # The sheet of standee sizes is about paper, so it comes only when it is asked for.
    declared = job.kit.settings.components
    components = [d for d in job.with_card_backs() if only or d.component.key in declared]
    job.check(bool(components))
    folder = job.folder(output, "tts")
    pieces = sum(len(drawn.artworks) for drawn in components)
    base_url = url or folder.resolve().as_uri()
    make_tts_files(
        job.kit, components, base_url, job.keep, lambda steps: job.advance(steps, pieces)
    )
    return job.write(folder, "tts", pieces, output is None)


def check_options(
    *,
    dpi: int | None = None,
    bleed: float | None = None,
    preset: str | None = None,
    url: str | None = None,
) -> None:
    """Raises `KitError` for values that no export takes."""
    if faults := list(_faults(dpi, bleed, preset, url)):
        raise KitError(*faults)


def _faults(
    dpi: int | None, bleed: float | None, preset: str | None, url: str | None
) -> Iterator[Finding]:
    def fault(option: str, message: str, hint: str) -> Finding:
        return error("bad-export-option", message, Place(option), hint)

    if dpi is not None and not LOWEST_DPI <= dpi <= HIGHEST_DPI:
        hint = f"Use from {LOWEST_DPI} to {HIGHEST_DPI}. Print shops ask for {USUAL_DPI}."
        yield fault("--dpi", f"{dpi} dpi is out of range.", hint)
    if bleed is not None and not 0 <= bleed <= WIDEST_BLEED:
        hint = f"Use from 0 to {WIDEST_BLEED} mm. Print shops ask for about 3."
        yield fault("--bleed", f"A bleed of {bleed:g} mm is out of range.", hint)
    if preset is not None and preset not in get_args(Preset):
        hint = f"Use {' or '.join(get_args(Preset))}."
        yield fault("--preset", f'There is no preset "{preset}".', hint)
    elif preset and (dpi is not None or bleed is not None):
        message = "A preset sets the resolution and the bleed itself."
        yield fault("--preset", message, "Leave out --dpi and --bleed, or --preset.")
    if url is not None and (
        not url.startswith(("https://", "http://", "file:///")) or set(url) & set("?#")
    ):
        hint = "Give one such as https://example.org/my-game, to which file names can be added."
        yield fault("--url", f'"{url}" is not the address of a folder.', hint)
