"""A map lies in every language as it does in the kit's own, however long its names are."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from generator.diagnostics import KitError
from generator.impose.pages import sheet_area
from generator.kinds.kind import Job
from generator.kinds.registry import listing_of
from generator.load.facts import set_facts, with_facts
from generator.load.files import on_trial
from generator.model.grid import GridTable
from generator.model.kit import Kit
from generator.pipeline.loading import read_again
from generator.typeset.fonts import FontBook
from generator.words import speaking


def layouts_to_keep(kit: Kit, earlier: Mapping[str, object]) -> dict[str, object]:
    """By component: the `earlier` ones, and for any other map that of the kit's own language."""
    layouts = dict(earlier)
    keys = [
        key
        for key, each in kit.settings.components.items()
        if each.map_table and key not in layouts
        if not isinstance(kit.tables[each.map_table], GridTable)
    ]
    if not (kit.second_language and keys):
        return layouts
    with suppress(KitError), on_trial():  # The faults are the same in both.
        own = with_facts(read_again(kit, kit.root, None), {n: kit.facts[n] for n in set_facts(kit)})
        own = replace(own, settings=replace(own.settings, print=kit.settings.print))
        with speaking(own.catalogue):
            job = Job(own, FontBook(own, []), sheet_area(own.settings.print), [])
            for key in own.settings.components.keys() & keys:
                entry = listing_of(own.settings.components[key], job).map_entry or {}
                if isinstance(layout := entry.get("layout"), dict):
                    # Crowded labels would else make the board grow.
                    layouts[key] = layout | {"shortfall": len(layout["spaces"])}
    return layouts
