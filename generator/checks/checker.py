"""Runs every check that needs no drawing, on the kit and on each of its variants."""

from collections.abc import Sequence

from generator.checks.accept import unaccepted
from generator.checks.inspection import Inspection
from generator.checks.invariants import check_invariants
from generator.checks.neighbours import check_neighbour_lists
from generator.checks.references import check_references
from generator.checks.setup import check_setup
from generator.checks.tables import check_tables
from generator.checks.variants import apply_variant, stands_as_meant
from generator.diagnostics import Finding, error
from generator.model.kit import Kit
from generator.model.piece import Piece
from generator.model.translation import original_kit, original_piece

MAX_VARIANTS = 200
MAX_VARIANT_ROWS = 100_000
"""Each variant has all rows checked again, so a kit with large tables can have fewer."""
# After one of these, a piece may be missing only because its row or table could not be read.
_LOSES_PIECES = {
    *("bad-count", "bad-expression", "bad-standee-size", "unknown-fact"),
    *("missing-file", "missing-key", "unknown-table"),
}
_WRONG_VALUE = {"off-pattern", "out-of-range", "unknown-choice", "unknown-reference", "wrong-type"}


def check_kit(kit: Kit, findings: list[Finding], pieces: Sequence[Piece] | None = None) -> None:
    """`pieces` are all the kit's cards, counters and standees. Without them, none is looked for."""
    if kit.translations:  # What holds in the kit's own language holds in every other.
        kit, pieces = original_kit(kit), pieces and list(map(original_piece, pieces))
    errors = {f.code for f in (*kit.findings, *findings) if f.severity == "error"}
    if errors & _LOSES_PIECES or kit.lacks_a_component:
        pieces = None
    own: list[Finding] = []
    inspection = Inspection(kit, own)
    _check_data(inspection, pieces)
    check_references(inspection, pieces)
    findings += dict.fromkeys(own)
    _check_variants(inspection, pieces, findings)
    if kit.settings.play or kit.settings.combat or kit.settings.rolls:
        from generator.checks.play import check_play  # Most kits declare no rules to load it for.

        check_play(kit, findings)


def _check_variants(
    inspection: Inspection, pieces: Sequence[Piece] | None, findings: list[Finding]
) -> None:
    kit, own = inspection.kit, inspection.findings
    variants = list(kit.settings.variants.values())
    rows = sum(len(table.rows) for table in kit.tables.values())
    most = max(1, min(MAX_VARIANTS, MAX_VARIANT_ROWS // max(rows, 1)))
    if len(variants) > most:
        message = f"The kit has {len(variants)} variants; at most {most} can be checked."
        place = variants[most].place()
        findings.append(error("too-many-variants", message, place, "Split the kit."))
        return
    reported = set(map(_slip, [*own, *(_play_errors(kit) if variants else ())]))
    # A slip in a variant is reported for it, and not again for those that are based on it.
    for variant in sorted(variants, key=lambda variant: bool(variant.based_on)):
        changed = apply_variant(kit, variant, [])
        changed.results = inspection.results
        if stands_as_meant(changed):
            _check_data(changed, pieces)
            changed.findings += (
                f for f in _play_errors(changed.kit) if f.place not in changed.blamed
            )
        for finding in changed.findings:
            if _slip(finding) not in reported:
                reported.add(_slip(finding))
                message = f'In variant "{variant.title or variant.key}": {finding.message}'
                findings.append(finding._replace(message=message))


def _play_errors(kit: Kit) -> list[Finding]:
    if not kit.settings.play:
        return []
    from generator.checks.play import play_errors

    return play_errors(kit)


def _check_data(inspection: Inspection, pieces: Sequence[Piece] | None) -> None:
    check_neighbour_lists(inspection)
    check_tables(inspection)
    slips = [finding for finding in inspection.findings if finding.code in _WRONG_VALUE]
    inspection.doubted = {finding.place for finding in unaccepted(inspection.kit, slips)}
    check_invariants(inspection)
    check_setup(inspection, pieces)


def _slip(finding: Finding) -> Finding:
    return finding._replace(hint="")
