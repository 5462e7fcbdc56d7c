"""Words as the lines of a file such as `words.de.toml`."""

import json
from collections.abc import Iterator
from functools import partial

from generator.diagnostics import KitError, stops_build
from generator.model.kit import Kit
from generator.pipeline.loading import in_its_language
from generator.pipeline.printing import finished_pages
from generator.pipeline.proof import make_proof
from generator.pipeline.untranslated import gaps_in
from generator.words import Catalogue, Entry, bundled_catalogue

_quoted = partial(json.dumps, ensure_ascii=False)


@in_its_language
def missing_words(kit: Kit) -> list[str]:
    """The kit's own, then our entries. Cells and files are translated where they are."""
    if stops_build(kit.findings):
        raise KitError(*kit.findings)
    proof = make_proof(kit)
    finished_pages(proof, proof.pages)
    gaps, english = gaps_in(kit, proof.with_cover, proof.printed), bundled_catalogue().entries
    own = [f"{_quoted(word)} = {_quoted(word)}" for word in gaps.words]
    # With the rest of their sections, which the next edit or another option may well ask for.
    sections = {key.partition(".")[0] for key in gaps.entries}
    keys = (
        k for k in english if k.partition(".")[0] in sections and k not in kit.catalogue.entries
    )
    return [*own, *(line for key in keys for line in _lines(key, english[key]))]


def all_entries(catalogue: Catalogue) -> list[str]:
    entries = {**bundled_catalogue().entries, **catalogue.entries}
    return [line for key, entry in entries.items() for line in _lines(key, entry)]


def _lines(key: str, entry: Entry) -> Iterator[str]:
    if isinstance(entry, str):
        yield f"{key} = {_quoted(entry)}"
    else:
        yield from (f"{key}.{form} = {_quoted(text)}" for form, text in entry.items())
