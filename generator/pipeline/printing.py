"""From a proof to the files of a build, which are not yet in their folder."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial

from generator.drawing.portions import for_print
from generator.export.inputs import input_entries
from generator.export.manifest import manifest, piece_entries
from generator.export.page_marks import furnished
from generator.export.pdf import pdf_content
from generator.export.pdf.images import PdfImages
from generator.export.printed import Printed
from generator.export.spool import FileContent, whole
from generator.export.unprinted import Json
from generator.impose.pages import impose
from generator.impose.tiles import poster
from generator.model.names import UniqueSlugs, file_stem
from generator.model.page import Page
from generator.model.piece import DrawnComponent, Tiled
from generator.pipeline.proof import Progress, Proof, unwatched
from generator.words import say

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
    return whole(_pdf(proof, _images(proof), proof.pages, proof.kit.title))


def pdf_files(
    proof: Proof, pages_of: Callable[[DrawnComponent], list[Page]], progress: Progress
) -> dict[str, FileContent]:
    """`kit.pdf`, and a PDF for each component with the pages that `pages_of` gives it."""
    progress(f"Writing {KIT_PDF}", 0, 0)
    pdf = partial(_pdf, proof, _images(proof))
    files = {KIT_PDF: pdf(proof.pages, proof.kit.title)}
    stems = UniqueSlugs()
    stems("kit")
    for done, drawn in enumerate(proof.components):
        stem = stems(file_stem(drawn.component.key))
        progress(f"Writing {stem}.pdf", done, len(proof.components))
        title = f"{proof.kit.title}: {drawn.component.heading}"
        if len(proof.with_cover) == 1:
            files[f"{stem}.pdf"] = files[KIT_PDF]
        else:
            files[f"{stem}.pdf"] = pdf(pages_of(drawn), title)
        if isinstance(drawn.artworks[0].piece.on_paper, Tiled):
            files[f"{stems(f'{stem}-full-size')}.pdf"] = pdf(poster(drawn), title)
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
        parts = (proof.kit.title, stamp, on_page, say("footer.page", number=number))
        footer = " · ".join(dict.fromkeys(filter(None, parts)))
        finished.append(furnished(page, footer, proof.renderer))
    return finished


def _images(proof: Proof) -> PdfImages:
    return PdfImages(for_print(proof.kit.settings.print.picture_dpi))


def _pdf(proof: Proof, images: PdfImages, pages: Sequence[Page], title: str) -> FileContent:
    first_page: dict[str, int] = {}
    for number, page in enumerate(pages, start=1):
        for name in page.components:
            first_page.setdefault(name, number)
    headings = proof.headings
    bookmarks = [(headings[name], number) for name, number in first_page.items()]
    return pdf_content(finished_pages(proof, pages), title, bookmarks, images)
