"""What every `[components.NAME]` section has. Each kind adds keys of its own."""

from dataclasses import dataclass, fields
from typing import Annotated, Literal, NamedTuple

from generator.model.names import title_of
from generator.model.paper import Backs
from generator.model.settings import KIT_FILE, Length, Section, between, setting_words

Stock = Literal["paper", "card"]
WIDEST_BLEED = 10
CutMarks = Literal["crop", "outside", "lines", "none"]


class MarkdownFile(NamedTuple):
    """A Markdown file that a component prints."""

    file: str
    is_template: bool
    table: str
    """If it is printed for each row of one."""


@dataclass(frozen=True, kw_only=True)
class Component(Section):
    kind: str
    title: str = ""
    stock: Stock = "card"
    copies: int | str = 1
    """Multiplies every count. Text is an expression over the facts: `"players * 2"`."""
    supplied: str = ""
    """What this component holds that the game's source does not."""

    @property
    def heading(self) -> str:
        return title_of(self.key, self.title)

    @property
    def tables(self) -> dict[str, str]:
        """The tables that it names, by the key that does."""
        return {}

    @property
    def row_tables(self) -> tuple[str, ...]:
        """Those of its tables whose rows become pieces."""
        return tuple(self.tables.values())

    @property
    def map_table(self) -> str:
        """The one that must state a map."""
        return ""

    @property
    def links_table(self) -> str:
        """The edge list, if `map_table` has only the spaces."""
        return ""

    @property
    def markdown(self) -> MarkdownFile | None:
        return None

    @property
    def templates(self) -> tuple[str, ...]:
        """Those that its keys name."""
        return (self.markdown.file,) if self.markdown else ()

    @property
    def is_bare(self) -> bool:
        """It is made of a file that came with no `kit.toml`."""
        return self.origin.file != KIT_FILE

    def setting(self, key: str, value: str | list[str]) -> str:
        """For a hint: what to type to give `key` this value."""
        return setting_words(key, value, None if self.is_bare else ("components", self.key))


@dataclass(frozen=True, kw_only=True)
class TableComponent(Component):
    table: str
    """A name from `[tables]`, or a file."""
    hide: tuple[str, ...] = ()
    """Columns that are not printed."""

    @property
    def tables(self) -> dict[str, str]:
        return {"table": self.table}

    @property
    def named_columns(self) -> list[str]:
        """Those that its keys ask for."""
        keys = [key.name for key in fields(self)]
        single = (getattr(self, key) for key in keys if key.endswith("_column"))
        listed = (name for key in ("values", "show") if key in keys for name in getattr(self, key))
        return [*filter(None, single), *listed]


@dataclass(frozen=True, kw_only=True)
class RowComponent(TableComponent):
    """A component with a piece for each row of a table."""

    where: str = ""
    """An expression over a row's cells; only the rows for which it holds are printed."""
    template: str = ""
    back: str = ""
    title_column: str = ""
    count_column: str = ""
    show: tuple[str, ...] = ()
    """Columns that print as they are, whatever their headers or their sheet suggest."""

    @property
    def templates(self) -> tuple[str, ...]:
        return (*filter(None, [self.template]), *[self.back] * self.back.lower().endswith(".svg"))


@dataclass(frozen=True, kw_only=True)
class CutComponent(RowComponent):
    """Flat pieces that are cut out of a grid."""

    backs: Backs | None = None
    bleed: Annotated[Length, between(0, WIDEST_BLEED)] = 0
    safe: Annotated[Length, between(0, 20)] = 0
    """Text keeps this far inside the cut."""
    gap: Annotated[Length, between(0, 50)] | None = None
    """From one piece's cut to the next one's. None leaves just the room that the bleed needs."""
    cut_marks: CutMarks = "crop"
    faces: Literal["finished", "framed"] | None = None
    """Whether the rows' pictures are whole faces. None goes by their shape and the other cells."""
    picture_bleed: Annotated[Length, between(0, WIDEST_BLEED)] | None = None
    """How much of a picture that is a whole side lies outside the cut. None goes by its size."""
