"""From a proof to the files of a build, which are not yet in their folder."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial

from generator.drawing.portions import for_print
from generator.export.inputs import input_entries
from generator.export.manifest import manifest, piece_entries
from generator.export.page_marks import furnished
from generator.export.pdf import PaintedPdf
from generator.export.pdf.file import Bookmarks
from generator.export.pdf.images import PdfImages
from generator.export.printed import Printed
from generator.export.spool import FileContent, whole
from generator.export.unprinted import Json
from generator.impose.pages import impose
from generator.impose.tiles import poster
from generator.model.names import UniqueSlugs, file_stem
from generator.model.page import Page
from generator.model.piece import DrawnComponent, Tiled
from generator.model.print_jobs import print_jobs
from generator.pipeline.proof import Progress, Proof, unwatched
from generator.words import say, speaking

KIT_PDF = "kit.pdf"


def output_files(
    proof: Proof, options: Collection[str] = (), progress: Progress = unwatched
) -> tuple[dict[str, FileContent], Json]:
    """The PDFs by file name, and the manifest.

    `options` are the `[print]` keys that were given for this build alone.
    """
    settings = proof.kit.settings.print
    files = pdf_files(proof, lambda drawn: impose([drawn], settings, []), progress)
    return files, manifest_of(proof, printed_by(proof), files, options)


def kit_pdf(proof: Proof) -> bytes:
    with speaking(proof.kit.catalogue):  # The preview asks from another thread.
        return whole(_pdf(proof, _images(proof), proof.pages, proof.kit.title).content)


def pdf_files(
    proof: Proof, pages_of: Callable[[DrawnComponent], list[Page]], progress: Progress
) -> dict[str, FileContent]:
    """`kit.pdf`, its print jobs, and a PDF of the pages that `pages_of` gives each component."""
    progress(f"Writing {KIT_PDF}", 0, 0)
    pdf = partial(_pdf, proof, _images(proof))
    files = _kit_and_jobs(proof, pdf(proof.pages, proof.kit.title))
    stems = UniqueSlugs()
    for name in files:
        stems(name.removesuffix(".pdf"))
    for done, drawn in enumerate(proof.components):
        stem = stems(file_stem(drawn.component.key))
        progress(f"Writing {stem}.pdf", done, len(proof.components))
        title = f"{proof.kit.title}: {drawn.component.heading}"
        if len(proof.with_cover) == 1:
            files[f"{stem}.pdf"] = files[KIT_PDF]
        else:
            files[f"{stem}.pdf"] = pdf(pages_of(drawn), title).content
        if isinstance(drawn.artworks[0].piece.on_paper, Tiled):
            files[f"{stems(f'{stem}-full-size')}.pdf"] = pdf(poster(drawn), title).content
    return files


def printed_by(proof: Proof) -> Printed:
    return Printed(proof.kit, proof.with_cover, proof.pages, proof.sources, proof.uses)


def manifest_of(
    proof: Proof, printed: Printed, files: Mapping[str, FileContent], options: Collection[str] = ()
) -> Json:
    artworks = [artwork for drawn in proof.with_cover for artwork in drawn.artworks]
    origins = {
        "cover": proof.cover and proof.cover.artworks[0].piece.id,
        "left_out": list(proof.left_out),
        "options": sorted(options),
        "layouts": proof.shared_layouts,
        **input_entries(proof.kit, proof.sources, printed),
    }
    pieces = piece_entries(artworks, proof.pages, printed)
    boards = [listing.map_entry for listing in proof.listings if listing.map_entry]
    return manifest(proof.kit, proof.pages, pieces, boards, files, origins)


def finished_pages(proof: Proof, pages: Sequence[Page]) -> list[Page]:
    """The pages with their marks, legends and footers."""
    headings = proof.headings
    version = proof.kit.settings.version
    stamp = version and say("footer.version", version=version)
    finished = []
    for number, page in enumerate(pages, start=1):
        on_page = ", ".join(headings[name] for name in page.components)
        # A booklet's pages have numbers of their own.
        is_booklet = any(placed.piece and placed.piece.is_booklet for placed in page.placements)
        folio = "" if is_booklet else say("footer.page", number=number)
        parts = (proof.kit.title, stamp, on_page, folio)
        footer = " · ".join(dict.fromkeys(filter(None, parts)))
        finished.append(furnished(page, footer, proof.renderer))
    return finished


def _images(proof: Proof) -> PdfImages:
    return PdfImages(for_print(proof.kit.settings.print.picture_dpi))


def _pdf(proof: Proof, images: PdfImages, pages: Sequence[Page], title: str) -> PaintedPdf:
    return PaintedPdf(finished_pages(proof, pages), title, _bookmarks(proof, pages), images)


def _kit_and_jobs(proof: Proof, kit: PaintedPdf) -> dict[str, FileContent]:
    files = {KIT_PDF: kit.content}
    for job in print_jobs(proof.pages):
        title = f"{proof.kit.title}: {say(f'contents.on_{job.stock}')}"
        bookmarks = _bookmarks(proof, [proof.pages[number - 1] for number in job.numbers])
        files[job.file] = kit.excerpt(job.numbers, title, bookmarks, job.backs)
    return files


def _bookmarks(proof: Proof, pages: Sequence[Page]) -> Bookmarks:
    first_page: dict[str, int] = {}
    for number, page in enumerate(pages, start=1):
        for name in page.components:
            first_page.setdefault(name, number)
    headings = proof.headings
    return [(headings[name], number) for name, number in first_page.items()]
