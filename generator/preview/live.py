"""The state of the preview: the last good proof, and what the last save did."""

import json
import time
from collections.abc import Callable, Sequence
from functools import cache, partial
from secrets import token_hex
from threading import Condition
from typing import NamedTuple

from generator.diagnostics import Finding, KitError, Place, error, stops_build
from generator.kinds.registry import listing_of
from generator.load.files import noting_files
from generator.model.kit import Kit
from generator.pipeline.printing import finished_pages, kit_pdf
from generator.pipeline.proof import Proof
from generator.preview.cache import ProofCache
from generator.preview.images import ImageStore
from generator.preview.inputs import Inputs
from generator.preview.view import Json, findings_view, kit_view, last_change
from generator.words import speaking

_CANNOT_BE_DRAWN = {
    *("template-syntax", "template-limit", "missing-template", "bad-svg"),
    *("unknown-name", "unknown-column"),
}
_BUSY = "-busy"
_LOOK_AGAIN = 0.25
"""Seconds. A save that is undone at once is never drawn, and must not be waited for."""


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


class ShownKit(NamedTuple):
    proof: Proof
    images: ImageStore
    view: Json
    news: list[Json] | None
    """None until there is an earlier preview to compare with."""
    pdf: Callable[[], bytes]
    is_good: bool
    has_errors: bool


class Outcome(NamedTuple):
    findings: Sequence[Finding]
    is_broken: bool
    news: list[Json] | None = None


class LivePreview:
    """One thread calls `refresh`. Any may read `shown` and call `state` and `caught_up`."""

    def __init__(
        self, load: Callable[[], Kit], on_good: Callable[[Proof], None] = lambda _: None
    ) -> None:
        self.inputs = Inputs()
        self.shown: ShownKit | None = None
        self._load, self._on_good = load, on_good
        self._cache = ProofCache()
        self._published = Condition()
        self._version, self._state, self._is_busy = "", b"", False
        self._is_old = False

    def state(self, known_version: str, patience: float) -> bytes | None:
        """JSON, as soon as there is another version than the known one, or work on it begins."""
        with self._published:
            if not self._published.wait_for(lambda: self._is_news_to(known_version), patience):
                return None
            if known_version != self._version:
                return self._state
            return json.dumps({"version": self._version + _BUSY, "isBusy": True}).encode("ascii")

    def caught_up(self) -> ShownKit | None:
        """Waits until every save so far is drawn. None if the last one could not be."""
        with self._published:
            while not self._version or self._is_busy or self.inputs.changes():
                self._published.wait(_LOOK_AGAIN)
            return None if self._is_old else self.shown

    def refresh(self) -> Outcome:
        with self._published:
            self._is_busy = True
            self._published.notify_all()
        self._cache.note_changes(self.inputs.take_changes())
        earlier = self.shown
        try:
            with noting_files(self.inputs.note):
                breaking, outcome = self._look()
        except KitError as problem:
            breaking, outcome = list(problem.findings), Outcome(problem.findings, is_broken=True)
        except Exception as problem:  # Whatever one save does, the next must get its chance.
            message = f"pnp-kit failed on this version of the kit: {problem!r}."
            hint = 'Undo your last change. "pnp check" gives the details for a bug report.'
            breaking = [error("preview-failed", message, Place(), hint)]
            outcome, self._cache = Outcome(breaking, is_broken=True), ProofCache()
        self._publish(breaking, outcome.findings, is_old=bool(earlier) and self.shown is earlier)
        return outcome

    def _is_news_to(self, known_version: str) -> bool:
        return bool(self._version) and known_version != self._version + _BUSY * self._is_busy

    def _look(self) -> tuple[list[Finding], Outcome]:
        kit = self._load()
        with speaking(kit.catalogue):
            return self._look_at(kit)

    def _look_at(self, kit: Kit) -> tuple[list[Finding], Outcome]:
        proof, earlier = self._cache.proof(kit), self.shown
        pages = finished_pages(proof, proof.pages)
        findings = [finding for finding in proof.findings() if not finding.accepted]
        breaking = breaking_errors(proof, findings)
        if breaking and (not pages or (earlier and earlier.is_good)):
            return breaking, Outcome(findings, is_broken=True)
        images = ImageStore(earlier.images if earlier else None)
        view = kit_view(proof, pages, images)
        changes = last_change(earlier.proof, earlier.view, proof, view) if earlier else None
        pdf, has_errors = cache(partial(kit_pdf, proof)), stops_build(findings)
        self.shown = ShownKit(proof, images, view, changes, pdf, not breaking, has_errors)
        if not has_errors:
            self._on_good(proof)
        return breaking, Outcome(findings, bool(breaking), changes)

    def _publish(self, breaking: list[Finding], findings: Sequence[Finding], is_old: bool) -> None:
        version, shown = token_hex(8), self.shown
        state = {
            "version": version,
            "time": time.strftime("%H:%M:%S"),
            "findings": findings_view(findings, shown and shown.proof),
            "broken": findings_view(breaking, None),
            "isOld": is_old,
            "hasOldPdf": bool(is_old and shown and shown.is_good),
            "kit": shown and shown.view,
            "news": shown and shown.news,
        }
        with self._published:
            self._version, self._state = version, json.dumps(state).encode("ascii")
            self._is_busy, self._is_old = False, is_old
            self._published.notify_all()
