"""The results of simulated games as a PDF, in the kit's own look."""

from dataclasses import replace

from generator.checks.accept import unaccepted
from generator.diagnostics import Finding, KitError
from generator.impose.pages import impose, sheet_area
from generator.kinds.balance.sheet import balance_listing
from generator.kinds.kind import Job
from generator.kinds.registry import KINDS
from generator.kinds.scope import template_scope
from generator.model.kit import Kit
from generator.model.piece import DrawnComponent
from generator.pipeline.printing import kit_pdf
from generator.pipeline.proof import Proof
from generator.pipeline.unplayed import unplayed_parts
from generator.play.balance.results import Balance
from generator.render.renderer import Renderer
from generator.typeset.fonts import FontBook
from generator.words import speaking

BALANCE_PDF = "balance.pdf"


def balance_pdf(kit: Kit, balance: Balance) -> bytes:
    """Raises `KitError` if the kit's fonts, emblem or own template for it cannot be used."""
    findings: list[Finding] = []
    settings = replace(kit.settings.print, backs="none")
    with speaking(kit.catalogue):
        job = Job(kit, FontBook(kit, findings), sheet_area(settings), findings)
        listing = balance_listing(balance, unplayed_parts(kit, balance.run.game), job)
        renderer = Renderer(kit, job.fonts, template_scope(kit), findings)
        # Drawn without the pass that spares ink, which would wipe the tints off the heat maps.
        artwork = KINDS[listing.component.kind].artwork(listing.pieces[0], renderer)
        drawn = DrawnComponent(listing.component, (artwork,))
        pages = impose([drawn], settings, findings)
        pdf = kit_pdf(Proof(kit, [listing], [drawn], None, pages, findings, renderer, {}, True, ()))
    if errors := [f for f in unaccepted(kit, findings) if f.severity == "error"]:
        raise KitError(*dict.fromkeys(errors))
    return pdf
