"""Finds a template, the kit's before the bundled one, and makes a drawing ready for Jinja."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from pathlib import Path
from typing import Any

from jinja2 import BaseLoader, Environment, TemplateNotFound

from generator.diagnostics import Finding, KitError, Place
from generator.geometry import Size
from generator.load.files import exists, read_text
from generator.model.kit import Kit
from generator.model.piece import Templated
from generator.model.reads import Reads, note_again, note_read, recording
from generator.model.table import Row, Table
from generator.model.views import RowView, row_of
from generator.resources import TEMPLATES
from generator.templating.bindings import bound
from generator.templating.bindings.colonless import Doubt
from generator.templating.bindings.meanings import Scope
from generator.templating.bindings.names import HAS_NAMES
from generator.templating.bindings.objects import WidthOf
from generator.templating.editor_source import mend, with_line_breaks, without_embedded
from generator.templating.moved_text import moved_texts

BUNDLED = "bundled/"


class KitLoader(BaseLoader):
    def __init__(self, kit: Kit, findings: list[Finding], width_of: WidthOf) -> None:
        self._kit, self._root, self._width_of = kit, kit.root, width_of
        self.names: Mapping[str, Any] = {}
        """Those of the piece that is being filled in."""
        self._bound_for: dict[str, Hashable] = {}
        self._doubts: dict[str, list[Doubt]] = {}
        self._findings = findings
        self.sources: dict[str, str] = {}
        self.files: dict[str, str] = {}
        self.embedded: dict[str, str] = {}
        self.reads: dict[str, Reads] = {}

    def get_source(
        self, environment: Environment, template: str
    ) -> tuple[str, str, Callable[[], bool]]:
        with recording() as self.reads[template]:
            note_read("templates", template)
            self.sources[template], file = self._read(template)
        self.files[template] = file

        def is_up_to_date() -> bool:
            """Jinja asks this at each further use."""
            note_again(self.reads[template])
            if template in self._bound_for and self._bound_for[template] != self._use():
                return False
            self._settle_doubts(template)
            return True

        self._settle_doubts(template)
        return self.sources[template], file, is_up_to_date

    def _settle_doubts(self, template: str) -> None:
        """Reports each at the first row that would print wrong."""
        for doubt in list(self._doubts.get(template, ())):
            if doubt.holds_for(self._rows().values()):
                self._findings.append(doubt.finding)
                self._doubts[template].remove(doubt)

    def _read(self, template: str) -> tuple[str, str]:
        name = template.replace("\\", "/")
        bundled = (TEMPLATES / name.removeprefix(BUNDLED)).resolve()
        is_svg = name.lower().endswith(".svg")
        is_bundled = bundled.is_relative_to(TEMPLATES) and bundled.is_file()
        if is_bundled and (name.startswith(BUNDLED) or not exists(self._root, name)):
            source = bundled.read_text("utf-8")
            source = with_line_breaks(source) if is_svg else source
            return source, BUNDLED + name.removeprefix(BUNDLED)
        try:
            source = read_text(self._root, name, Place(), self._findings)
        except KitError as problem:
            if problem.findings[0].code == "missing-file":
                raise TemplateNotFound(name) from None
            raise
        if is_svg:
            source = mend(without_embedded(source, self.embedded))
            self._findings += moved_texts(source, name)
        if is_svg and HAS_NAMES.search(source):
            self._bound_for[template] = self._use()
            source, self._doubts[template] = bound(
                source, name, self._scope(template), self._size(), self._width_of, self._findings
            )
        return source, name

    def _rows(self) -> dict[str, Row]:
        return {key: row_of(row) for key, row in self.names.items() if isinstance(row, RowView)}

    def _use(self) -> Hashable:
        """What a name binds depends on the columns, and two components may share a template."""
        columns = ((row.file, *row.cells) for row in self._rows().values())
        return self._size(), *columns, *self.names

    def _size(self) -> Size:
        return Size(self.names.get("width", 100), self.names.get("height", 100))

    def _scope(self, template: str) -> Scope:
        tables = {}
        for key, row in self._rows().items():
            alike = (r for t in self._kit.tables.values() if t.file == row.file for r in t.rows)
            rows = tuple(other for other in alike if other.cells.keys() == row.cells.keys())
            tables[key] = Table(row.file, tuple(row.cells), rows)
        others = frozenset({*self.names, "kit", "facts", "theme"} - tables.keys())
        front = getattr(self.names.get("piece"), "front", None)
        return Scope(tables, others, isinstance(front, Templated) and front.template == template)

    def near(self, name: str) -> Iterator[str]:
        for folder in (self._root, TEMPLATES):
            for pattern in ("*", "*/*"):
                files = (f for f in folder.glob(pattern) if f.suffix == Path(name).suffix)
                yield from sorted(file.relative_to(folder).as_posix() for file in files)
