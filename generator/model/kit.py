"""A kit: the whole of `kit.toml`, with the tables that it names."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Literal, TypeVar

from generator.diagnostics import Finding, Place
from generator.model.checks import Acceptance, Checks, Setup, Variant
from generator.model.colour import Colour
from generator.model.combat import Combat, Roll
from generator.model.components import Component, CutComponent, MarkdownFile
from generator.model.paper import PrintSettings
from generator.model.play import Play
from generator.model.reads import Watched, note_read
from generator.model.settings import Section, between
from generator.model.table import Table
from generator.words import ENGLISH, Catalogue, bundled_catalogue


@dataclass(frozen=True, kw_only=True)
class FontFiles(Section):
    """A family of the kit's own. The section's name is the family's name."""

    regular: str
    bold: str | None = None
    italic: str | None = None
    bold_italic: str | None = None


@dataclass(frozen=True, kw_only=True)
class Theme(Section):
    accent: Colour = "#27496d"
    heading_font: str = "Alegreya"
    text_font: str = "Source Sans 3"
    fallback_fonts: tuple[str, ...] = ()
    """Families to try first for a character that the chosen font lacks."""
    emblem: str = ""
    """An icon for the first page and for plain card backs."""


def _type_style(text: str) -> str:
    words = re.sub(r"small[ _-]?cap(ital)?s", "small-caps", text.lower()).replace(",", " ").split()
    if not set(words) <= {"bold", "italic", "small-caps"}:
        raise ValueError(
            'Write "bold", "italic" or "small caps", or several of them. '
            'For a colour, write { style = "bold", colour = "dark red" }.'
        )
    return " ".join(words)


@dataclass(frozen=True, kw_only=True)
class Keyword(Section):
    """A word or phrase, which is the section's name. In it, `#` stands for a number."""

    SHORT_FOR = "style"

    style: Annotated[str, _type_style] = ""
    colour: Colour | None = None
    icon: str = ""
    also: tuple[str, ...] = ()
    """Its other forms."""
    match_case: bool = False


KIT_FORMAT = 1
RULINGS_TABLE = "rulings"
RULE_SECTIONS = ("play", "combat", "rolls")

Scalar = bool | int | float | str
FactValue = Scalar | tuple[Scalar, ...]
RowChoice = Literal["print", "skip"]
LabelChoice = Literal["print", "skip", "print-all"]
BareKind = Literal["cards", "counters", "board"]
C = TypeVar("C", bound=Component)


@dataclass(frozen=True, kw_only=True)
class Fact(Section):
    """A number or name that is stated once. `rounds = 8` is short for `rounds = {value = 8}`."""

    SHORT_FOR = "value"

    value: FactValue
    label: str = ""
    supplied: bool = False
    """The game's source does not state it."""


@dataclass(frozen=True, kw_only=True)
class TableSource(Section):
    SHORT_FOR = "file"

    file: str = ""
    """Empty where the table is named after its file."""
    sheet: str | None = None
    part: Annotated[int, between(1, 1000)] | None = None
    """Which of several tables in the file or sheet, from 1."""
    header_row: Annotated[int, between(0, 20_000)] | None = None
    """0 if there is no header."""
    label_rows: LabelChoice | None = None
    hidden_rows: RowChoice | None = None


@dataclass(frozen=True, kw_only=True)
class BareOptions:
    """What the command line says of a file that comes with no `kit.toml`."""

    kind: BareKind | None = None
    sheet: str | None = None
    title_column: str = ""
    count_column: str = ""
    where: str = ""
    hide: tuple[str, ...] = ()
    show: tuple[str, ...] = ()
    size: str = ""
    faces: Literal["finished", "framed"] | None = None
    look: Literal["classic", "full-art", "plain"] | None = None
    header_row: int | None = None
    label_rows: LabelChoice | None = None
    hidden_rows: RowChoice | None = None


@dataclass(frozen=True, kw_only=True)
class KitSettings(Section):
    """`kit.toml`, key for key."""

    format: int = KIT_FORMAT
    language: str = ""
    """That of the print. Empty means English, with hyphens by what the text seems to be."""
    title: str = ""
    subtitle: str = ""
    version: str = ""
    credit: str = ""
    mark_supplied: bool = True
    """Without it, the kit prints as if nothing were marked as `supplied`."""
    supplied_note: str = ""
    """Follows the credit while the marks are printed."""
    needs: tuple[str, ...] = ()
    """What players bring besides the print, for the first page."""
    cover: bool = True
    print: PrintSettings = field(default_factory=PrintSettings)
    theme: Theme = field(default_factory=Theme)
    fonts: Mapping[str, FontFiles] = field(default_factory=dict)
    icons: Mapping[str, str] = field(default_factory=dict)
    """A name for use as `{name}`, to a bundled icon or a picture file of the kit."""
    keywords: Mapping[str, Keyword] = field(default_factory=dict)
    facts: Mapping[str, Fact] = field(default_factory=dict)
    tables: Mapping[str, TableSource] = field(default_factory=dict)
    components: Mapping[str, Component] = field(default_factory=dict)
    combat: Mapping[str, Combat] = field(default_factory=dict)
    rolls: Mapping[str, Roll] = field(default_factory=dict)
    play: Play | None = None
    setup: Setup | None = None
    checks: Checks = field(default_factory=Checks)
    variants: Mapping[str, Variant] = field(default_factory=dict)
    accept: tuple[Acceptance, ...] = ()
    words: Mapping[str, object] = field(default_factory=dict)
    """By language. Once the kit is read, just those of its `language`, each by its own name."""


@dataclass(frozen=True)
class Kit:
    name: str
    """The name of its folder or bare file."""
    root: Path
    settings: KitSettings
    tables: Mapping[str, Table] = field(default_factory=dict)
    """By the name in `[tables]`, or by the file name that a component gives."""
    findings: tuple[Finding, ...] = ()
    """What came up while its files were read."""
    bare_options: BareOptions = field(default_factory=BareOptions)
    print_options: frozenset[str] = frozenset()
    """The `[print]` keys that were given for this run, as by `--backs`."""
    catalogue: Catalogue = field(default_factory=bundled_catalogue, repr=False)
    """The fixed words in its language. Whatever prints it runs `with speaking(kit.catalogue)`."""
    own_language: str = ""
    """What `kit.toml` states. With `--lang`, `settings.language` is another."""
    translations: int = 0
    """How many cells, files and keys it has for the language of the print."""
    word_places: Mapping[str, Place] = field(default_factory=dict)
    """Where it translates each of its own words into that language."""

    @property
    def second_language(self) -> str:
        """That of the print, unless it is the kit's default."""
        language = self.settings.language
        return "" if language == (self.own_language or ENGLISH) else language

    @property
    def output_name(self) -> str:
        """Of its default folder: each language has its own."""
        return "-".join(filter(None, (self.name, self.second_language)))

    def asks_for_backs(self, component: CutComponent) -> bool:
        """Whether its pieces get a plain back where they have none of their own."""
        own = None if "backs" in self.print_options else component.backs
        return (own or self.settings.print.backs or "none") != "none"

    @property
    def title(self) -> str:
        note_read("settings", "title")
        return self.settings.title or self.name

    @property
    def facts(self) -> dict[str, FactValue]:
        return Watched("facts", {name: fact.value for name, fact in self.settings.facts.items()})

    @property
    def lacks_a_component(self) -> bool:
        """Whether `kit.toml` has one that could not be read."""
        stated = (
            key[1] for key in self.settings.origin.lines if key[0] == "components" and key[1:]
        )
        return any(name not in self.settings.components for name in stated)

    def components(self, kind: type[C]) -> list[C]:
        return [c for c in self.settings.components.values() if isinstance(c, kind)]

    @property
    def markdown(self) -> list[MarkdownFile]:
        """The Markdown that its components print."""
        return [each.markdown for each in self.settings.components.values() if each.markdown]

    @property
    def map_tables(self) -> set[str]:
        """The tables that its components take for neighbour lists."""
        return {each.map_table for each in self.settings.components.values() if each.map_table}

    def reads_table(self, component: Component, name: str) -> bool:
        """By whichever name: that under `[tables]`, or the file's."""
        return any(self.tables.get(own) == self.tables[name] for own in component.tables.values())
