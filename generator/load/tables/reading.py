"""What a kit or the command line says about how a table is read."""

from typing import NamedTuple

from generator.model.kit import TableSource
from generator.model.settings import setting_words


class Reading(NamedTuple):
    source: TableSource
    name: str | None = None
    """Its name in the kit; None for a bare file."""
    makes_pieces: bool = True
    """Else it is data for sheets and checks, which see its labels and totals too."""
    known_columns: frozenset[str] = frozenset()
    """The keys of columns that the kit or an option names."""
    expects_header: bool = False
    """Something reads it by its headers, and would miss them."""

    def setting(self, key: str, value: str | int) -> str:
        """For a hint: what to type to give `key` this value."""
        return setting_words(key, value, None if self.name is None else ("tables", self.name))
