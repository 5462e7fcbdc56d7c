"""From a proof to the files of a build, in memory."""

from collections.abc import Iterator, Sequence

from generator.export.furniture import furnished
from generator.export.manifest import MANIFEST_FILE, Json, manifest, manifest_bytes
from generator.impose.pages import impose
from generator.impose.tiles import poster
from generator.model.board import Board
from generator.model.names import UniqueSlugs, file_stem
from generator.model.page import Page
from generator.model.piece import DrawnComponent
from generator.pipeline.proof import Proof

KIT_PDF = "kit.pdf"


def output_files(proof: Proof) -> dict[str, bytes]:
    """By file name. The manifest comes last, so that it is the last to be put in place."""
    files = {KIT_PDF: _pdf(proof, proof.pages, proof.kit.title)}
    stems = UniqueSlugs()
    stems("kit")
    for drawn in proof.components:
        stem = stems(file_stem(drawn.component.key))
        title = f"{proof.kit.title}: {drawn.component.heading}"
        if len(_all_components(proof)) == 1:
            files[f"{stem}.pdf"] = files[KIT_PDF]
        else:
            files[f"{stem}.pdf"] = _pdf(proof, impose([drawn], proof.kit.settings.print, []), title)
        if isinstance(drawn.component, Board):
            files[f"{stems(f'{stem}-full-size')}.pdf"] = _pdf(proof, poster(drawn), title)
    artworks = [artwork for drawn in _all_components(proof) for artwork in drawn.artworks]
    content = manifest(proof.kit, artworks, proof.pages, list(_board_entries(proof)), files)
    return files | {MANIFEST_FILE: manifest_bytes(content)}


def finished_pages(proof: Proof, pages: Sequence[Page]) -> list[Page]:
    """The pages with their marks, legends and footers."""
    headings = {d.component.key: d.component.heading for d in _all_components(proof)}
    version = proof.kit.settings.version
    finished = []
    for number, page in enumerate(pages, start=1):
        on_page = ", ".join(headings[name] for name in page.components)
        parts = (proof.kit.title, version and f"version {version}", on_page, f"page {number}")
        footer = " · ".join(dict.fromkeys(filter(None, parts)))
        finished.append(furnished(page, footer, proof.renderer))
    return finished


def _all_components(proof: Proof) -> list[DrawnComponent]:
    return [proof.cover, *proof.components] if proof.cover else proof.components


def _pdf(proof: Proof, pages: Sequence[Page], title: str) -> bytes:
    from generator.export.pdf import pdf_bytes

    first_page: dict[str, int] = {}
    for number, page in enumerate(pages, start=1):
        for name in page.components:
            first_page.setdefault(name, number)
    headings = {d.component.key: d.component.heading for d in _all_components(proof)}
    bookmarks = [(headings[name], number) for name, number in first_page.items()]
    return pdf_bytes(finished_pages(proof, pages), title, bookmarks)


def _board_entries(proof: Proof) -> Iterator[Json]:
    for listing in proof.listings:
        if listing.board_map:
            from generator.export.board_manifest import board_entry

            yield board_entry(listing.pieces[0].id, listing.board_map)
