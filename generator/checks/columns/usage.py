"""Whether a kit has a use for a column: in its settings, or in a template.

It errs towards "yes", which only keeps a finding back.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import fields
from functools import cache

from generator.model.columns import ColumnUse
from generator.model.components import Component
from generator.model.kit import Kit
from generator.model.notation import TOKEN, names_in
from generator.model.reads import Reads
from generator.model.settings import Section
from generator.model.table import Table, column_key
from generator.model.views import RowCell
from generator.templating.outline import template_words

_PROSE_KEYS = ("title", "subtitle", "credit", "needs", "label", "message", "hint", "reason")
_IDLE_KEYS = ("origin", "kind", "supplied", "file", "table", "template", "back", "icon", "stock")


class Usage:
    def __init__(
        self, kit: Kit, uses: Mapping[str, ColumnUse], reads_of: Callable[[str], Reads]
    ) -> None:
        """`reads_of` tells what the templates of a component read. It may have to draw them."""
        self.kit = kit
        self.uses = uses
        self._reads_of = cache(reads_of)
        self.words_of = cache(self._words_of)

    def readers(self, table: str) -> list[Component]:
        return [c for c in self.kit.settings.components.values() if self.kit.reads_table(c, table)]

    def unused(self, table: str, columns: Iterable[str], but_by: str = "") -> list[str]:
        """Those of a table's columns that nothing names or reads. The key `but_by` is no use."""
        left, uses = list(columns), self._names(table, but_by)
        while left and (names := next(uses, None)) is not None:
            keys = set(map(column_key, names))
            left = [column for column in left if column_key(column) not in keys]
        return left

    def is_listed(self, table: str) -> bool:
        """Whether a template goes through its rows."""
        keys = self.kit.settings.components
        return any(table in self._reads_of(key).tables | self.words_of(key) for key in keys)

    def asked_for(self, key: str, table: Table) -> set[str]:
        """The columns that the templates of a component take from rows, by whatever means."""
        cells = (value for value in self._reads_of(key).values if isinstance(value, RowCell))
        return {cell.place.column for cell in cells if cell.place.file == table.file}

    def _words_of(self, key: str) -> set[str]:
        """The names of a component's own templates, and all that they name."""
        files = {*self.kit.settings.components[key].templates, *self._reads_of(key).templates}
        words = template_words(self.kit.root, files)
        return words and words | {file.removeprefix("bundled/") for file in files}

    def _names(self, table: str, but_by: str) -> Iterator[Iterable[str]]:
        """All that could name a column of this table, the likeliest and cheapest first."""
        settings, readers = self.kit.settings, self.readers(table)
        stated = (readers, settings.checks, settings.setup, settings.variants, settings.play)
        yield (name for text in _texts(stated, but_by) for name in _names_in(text))
        keys = [each.key for each in readers]
        others = [k for k in settings.components if k not in keys and table in settings.tables]
        for key in (*keys, *others):
            yield self.asked_for(key, self.kit.tables[table])
            if key in keys or table in self.words_of(key):
                yield self.words_of(key)


def _texts(value: object, but_by: str) -> Iterator[str]:
    """What these sections of `kit.toml` state that could name a column."""
    parts: Iterable[object] = ()
    if isinstance(value, str):
        yield value
    elif isinstance(value, Section):
        keys = (k for k in fields(value) if k.name not in (*_PROSE_KEYS, *_IDLE_KEYS, but_by))
        parts = (item for key in keys if (item := getattr(value, key.name)) != key.default)
    elif isinstance(value, Mapping):
        parts = (*value, *value.values())
    elif isinstance(value, tuple | list):
        parts = value
    for part in parts:
        yield from _texts(part, but_by)


def _names_in(text: str) -> Iterator[str]:
    """A text of `kit.toml` may be a column, `table.column`, or an expression with such in it."""
    yield from (text, text.rpartition(".")[2], *names_in(text))
    for token in TOKEN.findall(text):
        if token[0] in "'\"":
            yield from _names_in(token[1:-1])
