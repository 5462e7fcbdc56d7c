"""Checks a kit, then writes its faces for print shops, editors or Tabletop Simulator."""

from collections.abc import Iterator, Sequence
from os import PathLike
from typing import Literal, get_args

from generator.diagnostics import Finding, KitError, Place, error
from generator.export import png, png_presets
from generator.export.svg import face_svg
from generator.export.tts import make_tts_files
from generator.model.components import WIDEST_BLEED
from generator.pipeline.export_job import Export, ExportJob
from generator.pipeline.loading import KitSource, as_kit, with_print_options
from generator.pipeline.progress import Progress, unwatched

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
    job.keep_faces(faces, "png", lambda face: png.face_png(face.page, resolution))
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
    faces = job.faces(job.with_bleed(bleed or 0), bleed or 0)
    job.check(bool(faces))
    job.keep_faces(faces, "svg", lambda face: face_svg(face.page, face.title))
    pieces = len({face.piece.id for face in faces})
    return job.write(job.folder(output, "svg"), "svg", pieces, output is None)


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
