"""Checks a kit, then writes its faces for print shops, editors or Tabletop Simulator."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from os import PathLike
from typing import Literal, get_args

from generator.diagnostics import Finding, KitError, Place, error
from generator.export import png, print_shops
from generator.export.shop_products import SHOPS
from generator.export.svg import face_svg
from generator.export.tts import make_tts_files
from generator.model.components import WIDEST_BLEED
from generator.model.page import Page
from generator.pipeline.comparing import Old
from generator.pipeline.export_job import Export, ExportJob
from generator.pipeline.loading import KitSource, as_kit, in_its_language, with_print_options
from generator.pipeline.proof import Progress, unwatched

Preset = Literal["game-crafter", "makeplayingcards"]

USUAL_DPI = 300
LOWEST_DPI, HIGHEST_DPI = 10, 2400


@in_its_language
def export_png(
    kit: KitSource = ".",
    output: str | PathLike[str] | None = None,
    *,
    dpi: int | None = None,
    bleed: float | None = None,
    preset: Preset | None = None,
    paper: str | None = None,
    only: Sequence[str] = (),
    since: Old | None = None,
    strict: bool = False,
    force: bool = False,
    progress: Progress = unwatched,
) -> Export:
    """Writes a PNG of each face, at `dpi` (300) and with `bleed` millimetres (none) all round.

    A `preset` sets both, and takes only what that shop makes. As with `build`, errors (or warnings,
    if `strict`) raise `KitError` and leave the folder as it was, unless `force` is given. With
    `since`, which may also be an earlier export, it writes only the pieces that changed.
    """
    check_options(dpi=dpi, bleed=bleed, preset=preset)
    kit = with_print_options(as_kit(kit), paper=paper)
    job = ExportJob("png", kit, only, since, strict, force, progress)
    if preset:
        shop, dpi = SHOPS[preset], print_shops.PRESET_DPI
        parts = print_shops.parts_for(shop, job.with_bleed(print_shops.PRESET_BLEED), job.findings)
        everything = print_shops.for_shop(shop, job.faces(parts))
    else:
        everything = job.faces(job.with_bleed(bleed or 0), bleed or 0)
    faces, resolution = job.due_faces(everything), dpi or USUAL_DPI
    job.check(bool(everything), png.pixel_limits(faces, resolution))
    job.keep_faces(faces, "png", lambda face: png.face_png(face.page, resolution), resolution)
    if preset and faces:
        name = "copies-selected.csv" if job.proof.left_out else "copies.csv"
        job.keep(name, print_shops.order_list(faces))
    pieces = len({face.piece.id for face in faces if face.side == "front"})
    return job.write(job.folder(output, preset or "png"), pieces, output is None)


@in_its_language
def export_svg(
    kit: KitSource = ".",
    output: str | PathLike[str] | None = None,
    *,
    bleed: float | None = None,
    paper: str | None = None,
    only: Sequence[str] = (),
    since: Old | None = None,
    strict: bool = False,
    force: bool = False,
    progress: Progress = unwatched,
) -> Export:
    """Writes a self-contained SVG of each face at true size. The rest is as for `export_png`."""
    check_options(bleed=bleed)
    kit = with_print_options(as_kit(kit), paper=paper)
    job = ExportJob("svg", kit, only, since, strict, force, progress)
    return _outlined(job, output, bleed or 0, "svg", face_svg)


@in_its_language
def export_eps(
    kit: KitSource = ".",
    output: str | PathLike[str] | None = None,
    *,
    bleed: float | None = None,
    paper: str | None = None,
    only: Sequence[str] = (),
    since: Old | None = None,
    strict: bool = False,
    force: bool = False,
    progress: Progress = unwatched,
) -> Export:
    """As `export_svg`, but as EPS. Raises `KitError` if the computer lacks the Cairo library."""
    from generator.export.eps import eps_maker

    check_options(bleed=bleed)
    face_eps = eps_maker()
    kit = with_print_options(as_kit(kit), paper=paper)
    job = ExportJob("eps", kit, only, since, strict, force, progress)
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
    faces = job.due_faces(faces)
    job.keep_faces(faces, kind, lambda face: make(face.page, face.title, dpi), 2 * dpi)
    pieces = len({face.piece.id for face in faces if face.side == "front"})
    return job.write(job.folder(output, kind), pieces, output is None)


@in_its_language
def export_tts(
    kit: KitSource = ".",
    output: str | PathLike[str] | None = None,
    *,
    url: str | None = None,
    paper: str | None = None,
    only: Sequence[str] = (),
    since: Old | None = None,
    strict: bool = False,
    force: bool = False,
    progress: Progress = unwatched,
) -> Export:
    """Writes a saved object for Tabletop Simulator, and its pictures.

    It refers to them where they are written, or under `url` if they are to be put on the web.
    The rest is as for `export_png`.
    """
    check_options(url=url)
    kit = with_print_options(as_kit(kit), paper=paper)
    job = ExportJob("tts", kit, only, since, strict, force, progress)
    # The sheet of standee sizes is about paper, so it comes only when it is asked for.
    declared = job.kit.settings.components
    components = [d for d in job.with_card_backs() if only or d.component.key in declared]
    job.check(bool(components))
    components, folder = job.due_components(components), job.folder(output, "tts")
    pieces = sum(len(drawn.artworks) for drawn in components)
    if components:
        home = url or folder.resolve()
        make_tts_files(job.kit, components, home, job.keep, partial(job.advance, total=pieces))
    return job.write(folder, pieces, output is None)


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
