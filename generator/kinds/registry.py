"""The kinds of component, and through them every piece of a kit."""

from collections.abc import Callable
from typing import Any

from generator.diagnostics import KitError
from generator.kinds.board import BoardKind
from generator.kinds.box import BoxKind
from generator.kinds.cards import CardsKind
from generator.kinds.counters import CountersKind
from generator.kinds.kind import Job, Kind
from generator.kinds.mat import MatKind
from generator.kinds.sheet import SheetKind
from generator.kinds.standees import StandeesKind
from generator.model.columns import ColumnUse
from generator.model.components import Component
from generator.model.kit import Kit
from generator.model.piece import Listing
from generator.model.reads import note_read, recording

KINDS: dict[str, Kind[Any]] = {}


def register(*kinds: Kind[Any]) -> None:
    KINDS.update({kind.keys.kind: kind for kind in kinds})


register(
    CardsKind(), CountersKind(), StandeesKind(), BoardKind(), SheetKind(), BoxKind(), MatKind()
)


def sections() -> list[type[Component]]:
    """What a `[components.NAME]` can be. A kind whose table is optional has a subclass with one."""
    return [each for kind in KINDS.values() for each in (kind.keys, *kind.keys.__subclasses__())]


def column_uses(kit: Kit) -> dict[str, ColumnUse]:
    components = kit.settings.components
    return {key: KINDS[spec.kind].columns(spec, kit) for key, spec in components.items()}


def listing_of(spec: Component, job: Job) -> Listing:
    with recording() as reads:
        note_read("settings", f"components.{spec.key}")
        note_read("tables", *spec.tables.values())
        return KINDS[spec.kind].listing(spec, job)._replace(reads=reads)


def all_listings(job: Job, list_one: Callable[[Component, Job], Listing]) -> list[Listing]:
    """In the order of `kit.toml`."""
    listings = []
    for spec in job.kit.settings.components.values():
        try:
            listings.append(list_one(spec, job))
        except KitError as problem:
            job.findings.extend(problem.findings)
    for kind in KINDS.values():
        listings = kind.with_companions(listings, job)
    return listings
