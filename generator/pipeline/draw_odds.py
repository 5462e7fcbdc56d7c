"""The deck that `pnp odds --draw` means, once it is sure how many cards that has."""

from collections.abc import Iterable, Sequence

from generator.checks.accept import unaccepted
from generator.checks.columns import check_columns
from generator.checks.columns.usage import Usage
from generator.diagnostics import Finding, KitError, Place, error, quoted
from generator.kinds.decks import Deck, column_names, decks_of, named_deck
from generator.kinds.registry import column_uses
from generator.model.columns import count_column
from generator.model.components import CutComponent
from generator.model.kit import Kit
from generator.model.notation import names_in
from generator.model.reads import Reads
from generator.model.views import expression_name
from generator.pipeline.proof import make_proof

_OF_COUNTS = ("unclear-count", "unclear-rows", "misspelt-column")


def deck_to_draw_from(kit: Kit, names: Sequence[str], where: str) -> Deck:
    """Without `names`, the only deck, or the only one that has the columns which `where` tests.

    Raises `KitError` if that is unclear, or if a build would stop over the deck's rows or counts.
    """
    # A component that cannot be read is left out, and it may be the deck that is meant.
    own_file = kit.settings.origin.file
    if kit.lacks_a_component or not decks_of(kit):
        _refuse(kit, kit.findings)
    specs = [named_deck(kit, name, Place("--deck")) for name in names] or [_only(kit, where)]
    files = {kit.tables[spec.table].file for spec in specs}
    _refuse(kit, (f for f in kit.findings if f.place.file in (own_file, *files)))
    usage = Usage(kit, column_uses(kit), lambda _: Reads())
    doubts = [f for f in check_columns(usage) if any(_bears_on(f, kit, s, where) for s in specs)]
    if unaccepted(kit, doubts):  # Only drawing the cards shows which columns their templates use.
        _refuse(kit, (finding for finding in make_proof(kit).found if finding in doubts))
    return Deck(kit, specs)


def _bears_on(finding: Finding, kit: Kit, spec: CutComponent, where: str) -> bool:
    """A fault in a column that is neither counted nor tested changes no chance."""
    table, column = kit.tables[spec.table], finding.place.column
    tested = {name.casefold() for name in names_in(f"{where} {spec.where}")}
    is_used = expression_name(column) in tested or column == count_column(table, spec, [])
    is_own = finding.severity == "error" and finding.place.file == table.file
    return is_own and (is_used or finding.code in _OF_COUNTS)


def _only(kit: Kit, where: str) -> CutComponent:
    decks = decks_of(kit)
    if not decks:
        hint = "Name a table of cards, or a kit that has one. If this table is one, add --as cards."
        raise KitError(error("unknown-deck", "There is no deck here.", kit.settings.place(), hint))
    tested = {name.casefold() for name in names_in(where)}.intersection(column_names(kit, decks))
    fitting = [spec for spec in decks if tested.issubset(column_names(kit, [spec]))]
    if len(fitting) == 1:
        return fitting[0]
    keys = [spec.key for spec in fitting or decks]
    message = f"There are several decks to draw from: {quoted(keys)}."
    hint = f'Choose one, as in --deck "{keys[0]}". Name several to shuffle them together.'
    raise KitError(error("unknown-deck", message, kit.settings.place(), hint))


def _refuse(kit: Kit, findings: Iterable[Finding]) -> None:
    if errors := [f for f in unaccepted(kit, list(findings)) if f.severity == "error"]:
        raise KitError(*dict.fromkeys(errors))
