"""A deck as it is printed, for counting its cards and for the chances of drawing them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from generator.checks.accept import unaccepted
from generator.checks.comparisons import nearly_matched
from generator.diagnostics import Finding, KitError, Place, counted, did_you_mean, error, quoted
from generator.kinds.rows import PieceRow, entries
from generator.model.columns import count_column, unknown_column
from generator.model.components import CutComponent
from generator.model.headers import USUAL_NAMES
from generator.model.kit import Kit
from generator.model.names import fold
from generator.model.notation import in_jinja, names_in
from generator.model.reads import note_read
from generator.model.table import Row
from generator.model.views import Cell, expression_cell, expression_name
from generator.play.odds.draws import Draws, draws
from generator.templating.sandbox import UnknownNameError, evaluate

MAX_DECK = 20_000
_ACCEPT = re.compile(r"add an \[\[accept]].*")
_NAME_IT = "name their spelling in the test too, after == or !=."
"""An acceptance would go unused in a build, and a bare table can have none."""


def decks_of(kit: Kit) -> list[CutComponent]:
    """Counters, which are drawn from a bag, count only in a kit without cards."""
    cut = kit.components(CutComponent)
    return [spec for spec in cut if spec.kind == "cards"] or cut


def named_deck(kit: Kit, name: str, place: Place) -> CutComponent:
    """By its name in `kit.toml`, or by its title."""
    specs = kit.components(CutComponent)
    for called in ("key", "heading"):
        for spec in specs:
            if fold(getattr(spec, called)) == fold(name):
                return spec
    keys = [spec.key for spec in specs]
    known = f"The decks are: {quoted(keys)}." if keys else 'Add a component of the kind "cards".'
    message = f'There is no deck "{name}".'
    raise KitError(error("unknown-deck", message, place, did_you_mean(name, keys, known)))


class _Card(NamedTuple):
    spec: CutComponent
    entry: PieceRow


class Deck:
    """One component, or several shuffled together. Raises `KitError` where a count is in doubt."""

    def __init__(self, kit: Kit, specs: Sequence[CutComponent]) -> None:
        self._kit = kit
        self.specs = list({spec.key: spec for spec in specs}.values())
        findings: list[Finding] = []
        self._cards = [_Card(s, entry) for s in self.specs for entry in entries(kit, s, findings)]
        self._refuse(findings)
        self.size = sum(card.entry.copies for card in self._cards)
        for spec in self.specs:
            note_read("settings", f"components.{spec.key}")
            # Counts change no card's look, so nothing has noted the facts behind them.
            count = count_column(kit.tables[spec.table], spec, [])
            cells = {row.get(count) for row in kit.tables[spec.table].rows}
            self._note_facts(" ".join([str(spec.copies), spec.where, *cells]))

    def cells(self, column: str, where: str, place: Place) -> list[tuple[Cell, int]]:
        """Each matching card's cell in that column, with its copies."""
        headers = {spec.key: self._header(spec, column) for spec in self.specs}
        if not any(headers.values()):
            raise KitError(unknown_column(self._kit.tables[self.specs[0].table], column, place))
        return [
            (
                Cell(entry.row.get(headers[spec.key]), entry.row.place(headers[spec.key])),
                entry.copies,
            )
            for spec, entry in self._matching(where, place)
        ]

    def stated_colours(self, column: str) -> dict[str, str]:
        """Those that the kit gives its types, by folded name, if this is the column of types."""
        return {
            fold(name): look.colour
            for spec in self.specs
            if self._header(spec, column) == self._header(spec, "type")
            for name, look in getattr(spec, "types", {}).items()
            if look.colour
        }

    def draw(self, drawn: int, where: str, place: Place, place_of_test: Place) -> Draws:
        if self.size > MAX_DECK:
            message = f"These decks have {self.size:,} cards; at most {MAX_DECK:,} can be shuffled."
            raise KitError(error("bad-draw", message, place, "Name fewer decks."))
        if not 1 <= drawn <= self.size:
            message = f"{drawn} cannot be drawn from a deck of {counted(self.size, 'card')}."
            hint = f"Draw from 1 to {self.size}." if self.size else "Give a row a count above 0."
            raise KitError(error("bad-draw", message, place, hint))
        return draws(
            self.size, sum(c.entry.copies for c in self._matching(where, place_of_test)), drawn
        )

    def _header(self, spec: CutComponent, column: str) -> str | None:
        """ "type" and "cost" also name the columns that serve as those on the cards."""
        role = fold(column)
        stated = [getattr(spec, f"{role}_column", "")] if role in USUAL_NAMES else []
        return self._kit.tables[spec.table].column(column, *stated, *USUAL_NAMES.get(role, ()))

    def _matching(self, where: str, place: Place) -> list[_Card]:
        if not where.strip():
            return self._cards
        test, facts = in_jinja(where), self._kit.facts
        self._note_facts(test)
        # A column that only some of the decks have is blank in the others.
        blanks = dict.fromkeys(column_names(self._kit, self.specs), "")
        found = []
        for spec in self.specs:
            cards = [card for card in self._cards if card.spec is spec]
            near = nearly_matched(where, [card.entry.row for card in cards], place)
            self._refuse([f._replace(hint=_ACCEPT.sub(_NAME_IT, f.hint)) for f in near])
            # `rare` outranks `rare?`, and a column may be named in any letter case.
            columns = sorted(self._kit.tables[spec.table].columns, key=len, reverse=True)
            headers = {expression_name(column): column for column in columns}
            used = {n: headers[n.casefold()] for n in names_in(test) if n.casefold() in headers}
            for card in cards:
                cells = {name: expression_cell(card.entry.row, c) for name, c in used.items()}
                try:
                    found += [card] * bool(evaluate(test, {**facts, **blanks, **cells}, place))
                except KitError as problem:
                    raise KitError(self._explained(problem, card.entry.row, used)) from None
        return found

    def _explained(self, problem: KitError, row: Row, used: dict[str, str]) -> Finding:
        """With the cell that is to blame, or with the quotes that a shell has swallowed."""
        finding, cause = problem.findings[0], problem.__cause__
        if isinstance(cause, UnknownNameError):
            cells = (cell for card in self._cards for cell in card.entry.row.cells.values())
            if word := next((cell for cell in cells if fold(cell) == fold(cause.name)), None):
                return finding._replace(hint=f"Put single quotes around a word: '{word.strip()}'.")
        for name, column in used.items() if isinstance(cause, TypeError) else ():
            cell = row.get(column)
            if (f'"{cell}"' if cell else "a blank") in str(cause):
                hint = (
                    f"To pass over such cards, begin with: {name} is number and …\n"
                    f"To take them as 0, write {name}|int for {name}."
                )
                return finding._replace(place=row.place(column), hint=hint)
        return finding

    def _note_facts(self, expression: str) -> None:
        named = set(map(fold, names_in(expression)))
        note_read("facts", *(fact for fact in self._kit.settings.facts if fold(fact) in named))

    def _refuse(self, findings: Sequence[Finding]) -> None:
        if errors := [f for f in unaccepted(self._kit, findings) if f.severity == "error"]:
            raise KitError(*errors)


def column_names(kit: Kit, specs: Sequence[CutComponent]) -> list[str]:
    """As an expression names them."""
    return [expression_name(column) for spec in specs for column in kit.tables[spec.table].columns]
