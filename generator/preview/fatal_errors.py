"""Which errors break a kit. Others, such as too long a text, are shown on their piece."""

from generator.diagnostics import Finding, KitError, stops_build
from generator.kinds.registry import listing_of
from generator.pipeline.proof import Proof

_CANNOT_BE_DRAWN = {
    *("template-syntax", "template-limit", "missing-template", "bad-svg"),
    *("unknown-name", "unknown-column"),
}


def breaking_errors(proof: Proof, findings: list[Finding]) -> list[Finding]:
    """Those of `findings` that lose a file, a template or a whole component."""
    errors = [finding for finding in findings if finding.severity == "error"]
    if not errors or not proof.pages:
        return errors
    losses = {*proof.kit.findings, *_of_missing_components(proof, errors)}
    if stops_build(losses.difference(f._replace(accepted="") for f in proof.findings())):
        return errors  # The loss is reported at its cause, such as a fact.
    return [error for error in errors if error in losses or error.code in _CANNOT_BE_DRAWN]


def _of_missing_components(proof: Proof, errors: list[Finding]) -> list[Finding]:
    """A component may also be missing without fault, by a count of 0."""
    kit, found = proof.kit, list[Finding]()
    listed = {listing.component.key for listing in proof.listings}
    for key in kit.settings.components.keys() - listed:
        try:
            listing_of(kit.settings.components[key], proof.job(found))
        except KitError as problem:
            found += problem.findings or errors  # Without words of its own, a check has told why.
    return found
