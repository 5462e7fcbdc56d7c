"""A Markdown sheet that flows over pages."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal

from generator.model.components import Component, MarkdownFile, Stock
from generator.model.settings import between

MAX_COLUMNS = 3
SMALLEST_TYPE = 6


@dataclass(frozen=True, kw_only=True)
class Sheet(Component):
    kind: Literal["sheet"] = "sheet"
    file: str
    stock: Stock = "paper"
    columns: Annotated[int, between(1, MAX_COLUMNS)] | None = None
    """None means two for long prose, and one for all else."""
    text_size: Annotated[float, between(SMALLEST_TYPE, 24)] = 10
    table_size: Annotated[float, between(SMALLEST_TYPE, 24)] | None = None
    """None means a little smaller than the text."""
    landscape: bool = False
    fold: Literal["booklet", "none"] = "none"
    contents: bool = True
    """Whether a booklet lists its headings."""
    jinja: bool = True
    reader: Literal["players", "referee"] | None = None
    """None means the players, unless its name or its template says "referee"."""
    values: Mapping[str, object] = field(default_factory=dict)
    """More names for the template."""
    table: str = ""
    """If given, there is a sheet for each of its rows."""
    where: str = ""
    title_column: str = ""
    count_column: str = ""

    @property
    def tables(self) -> dict[str, str]:
        return {"table": self.table} if self.table else {}

    @property
    def markdown(self) -> MarkdownFile:
        return MarkdownFile(self.file, self.jinja, self.table)
