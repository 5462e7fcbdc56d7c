"""Everything that a build would find, without writing anything."""

from generator.diagnostics import Finding, KitError
from generator.pipeline.loading import KitSource, as_kit
from generator.pipeline.printing import finished_pages
from generator.pipeline.proof import make_proof


def check(kit: KitSource = ".") -> list[Finding]:
    """All findings, by file and line. One that the kit accepts has its reason in `accepted`."""
    try:
        proof = make_proof(as_kit(kit))
        finished_pages(proof, proof.pages)
    except KitError as problem:
        return list(problem.findings)
    return proof.findings()
