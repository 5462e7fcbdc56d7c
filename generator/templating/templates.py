"""Runs Jinja templates, the kit's before the bundled ones, and explains what goes wrong."""

import sys
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from traceback import walk_stack, walk_tb
from types import FrameType, FunctionType
from typing import Any

from jinja2 import BaseLoader, Environment, Template, TemplateNotFound, TemplateSyntaxError, nodes
from jinja2.environment import TemplateModule
from jinja2.runtime import Context
from jinja2.utils import missing

from generator.diagnostics import Finding, KitError, Place, did_you_mean, error, suggesting
from generator.drawing.svg.state import State
from generator.geometry import MM_PER_PT, Size, scale_of
from generator.load.files import exists, read_text
from generator.model.kit import Kit
from generator.model.piece import Piece, Templated
from generator.model.reads import Reads, note_again, note_read, noted, recording
from generator.model.table import Row, Table
from generator.model.views import RowCell, RowView, as_text, row_of
from generator.resources import TEMPLATES
from generator.templating.bindings import bound
from generator.templating.bindings.filters import BINDING_TESTS, binding_filters
from generator.templating.bindings.meanings import Scope
from generator.templating.bindings.names import MAY_HAVE_NAMES
from generator.templating.bindings.objects import WidthOf
from generator.templating.cell_sandbox import CellSandbox
from generator.templating.colour_filters import COLOUR_FILTERS
from generator.templating.editor_source import mend, with_line_breaks, without_embedded
from generator.templating.inheritance import unprinted_parts
from generator.templating.moved_text import moved_texts
from generator.templating.named_rows import NameComparisons, NamedRows, missing_row
from generator.templating.repeats import mark_repeats
from generator.templating.sandbox import Unknown, UnknownNameError
from generator.templating.sandbox.limits import LimitError
from generator.typeset.estimate import text_width

BUNDLED = "bundled/"
MAX_STEPS_IN_ALL = 10_000_000
"""Of one template, over all the rows that it is filled in for."""


_FAULTS_OF_A_COLUMN = ("bad-number", "ambiguous-number")


class _CellAndFunction(RowCell):
    """With a column "Range", both `{{ range }}` and `range(3)` mean what they seem to."""

    _function: Callable[..., Any]

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        return self._function(*arguments, **options)


class _RowContext(Context):
    """Offers each column of `row` as a plain name, in any letter case."""

    def resolve_or_missing(self, key: str) -> Any:
        if key in self.vars:
            return self.vars[key]
        if key == "errata":
            note_read("settings", "accept")
        value = self.parent.get(key, missing)
        if value is not missing and not isinstance(value, FunctionType):
            return value
        row = self.parent.get("row")
        if not isinstance(row, RowView) or key not in row:
            return value
        cell = noted(row[key])
        if value is not missing:
            both = _CellAndFunction(cell, cell.place)
            both._function = value
            return both
        return cell


class _Template(Template):
    def make_module(self, *arguments: Any, **options: Any) -> TemplateModule:
        """Jinja runs an imported template once, for all that import it."""
        with recording() as reads:
            module = super().make_module(*arguments, **options)
        if not arguments and isinstance(loader := self.environment.loader, _Loader):
            loader.reads[self.name or ""].add(reads)
        return module


def _is_missing_row(value: Any) -> bool:
    """Its cells are missing too, so that a template goes on and one run reports every place."""
    return type(value) is Unknown and isinstance(value._undefined_obj, NamedRows)


class _KitSandbox(CellSandbox):
    context_class = _RowContext
    template_class = _Template

    def __init__(self, compared: Callable[[RowCell, str], None], **options: Any) -> None:
        """`compared` hears of each cell that is compared with a text that is no cell."""
        super().__init__(**options)
        self._tell = compared
        tests: dict[str, Any] = self.tests
        for name in ("eq", "==", "equalto", "ne", "!=", "in"):
            tests[name] = partial(self._tested, tests[name])

    def getattr(self, obj: Any, attribute: str) -> Any:
        return obj if _is_missing_row(obj) else noted(super().getattr(obj, attribute))

    def getitem(self, obj: Any, argument: Any) -> Any:
        if isinstance(obj, NamedRows) and isinstance(argument, str):
            # Jinja would take the cell "7" for a position, and the name "index" for a method.
            return obj[argument] if argument in obj else self.undefined(obj=obj, name=argument)
        return obj if _is_missing_row(obj) else noted(super().getitem(obj, argument))

    def is_spelt_out(self, text: str) -> bool:
        return text in self._literals

    def _tested(self, test: Callable[[Any, Any], Any], left: Any, right: Any) -> Any:
        self._watch(left, right)
        return test(left, right)

    def _compared(self, left: Any, *rest: Any) -> Any:
        sign, right = rest[:2]
        if isinstance(right, NamedRows) and sign in ("in", "notin"):
            return (left in right) == (sign == "in")
        if sign in ("eq", "ne") or (sign in ("in", "notin") and not isinstance(right, str)):
            self._watch(left, right)
        if sign in ("eq", "ne"):
            self._watch(right, left)
        return super()._compared(left, *rest)

    def _watch(self, cell: Any, others: Any) -> None:
        if isinstance(cell, RowCell):
            for other in others if type(others) in (list, tuple) else [others]:
                if type(other) is str:
                    self._tell(cell, other)

    def parse(
        self, source: str, name: str | None = None, filename: str | None = None
    ) -> nodes.Template:
        tree = super().parse(source, name, filename)
        if filename and filename.lower().endswith(".svg") and not filename.startswith(BUNDLED):
            mark_repeats(tree, self.globals)
        return tree

    def join_path(self, template: str, parent: str) -> str:
        """A template that extends its own name means the bundled one that it overrides."""
        return BUNDLED + template if template == parent else template


class _Loader(BaseLoader):
    def __init__(self, kit: Kit, findings: list[Finding], width_of: WidthOf) -> None:
        self._kit, self._root, self._width_of = kit, kit.root, width_of
        self.names: Mapping[str, Any] = {}
        """Those of the piece that is being filled in."""
        self._bound_for: dict[str, Hashable] = {}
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
            return template not in self._bound_for or self._bound_for[template] == self._use()

        return self.sources[template], file, is_up_to_date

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
        if is_svg and MAY_HAVE_NAMES.search(source):
            self._bound_for[template] = self._use()
            source = bound(
                source, name, self._scope(), self._size(), self._width_of, self._findings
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

    def _scope(self) -> Scope:
        tables = {}
        for key, row in self._rows().items():
            alike = (r for t in self._kit.tables.values() if t.file == row.file for r in t.rows)
            rows = tuple(other for other in alike if other.cells.keys() == row.cells.keys())
            tables[key] = Table(row.file, tuple(row.cells), rows)
        return Scope(tables, frozenset({*self.names, "kit", "facts", "theme"} - tables.keys()))

    def near(self, name: str) -> Iterator[str]:
        for folder in (self._root, TEMPLATES):
            for pattern in ("*", "*/*"):
                files = (f for f in folder.glob(pattern) if f.suffix == Path(name).suffix)
                yield from sorted(file.relative_to(folder).as_posix() for file in files)


def _template_place(frames: Iterable[tuple[FrameType, int]]) -> Place | None:
    """The innermost line of a template among the frames of a traceback."""
    places = [
        Place(frame.f_code.co_filename, line)
        for frame, line in frames
        if "__jinja_exception__" in frame.f_globals
    ]
    return places[-1] if places else None


def _estimated_width(words: str, state: State) -> float:
    return text_width(words, state.em * scale_of(state.matrix) / MM_PER_PT)


class Templates:
    """`finalize` sees each value that a template prints, before it is escaped."""

    def __init__(
        self,
        kit: Kit,
        scope: Mapping[str, object],
        findings: list[Finding],
        finalize: Callable[[Any], Any] | None = None,
        autoescape: bool = True,
        width_of: WidthOf = _estimated_width,
    ) -> None:
        self._kit = kit
        self._loader = _Loader(kit, findings, width_of)
        self.embedded = self._loader.embedded
        """The pictures that were embedded in SVG templates, by the `href` that stands for each."""
        self._finalize = finalize
        self._findings = findings
        self._inspected: set[str] = set()
        self._steps = Counter[str]()
        self._comparisons = NameComparisons(kit.tables.values())
        self._fact_texts = {
            f.value for f in kit.settings.facts.values() if isinstance(f.value, str)
        }
        self._missed: set[tuple[Place | None, str]] = set()
        self._sandbox = _KitSandbox(
            self._check_compared_name,
            loader=self._loader,
            autoescape=autoescape,
            finalize=self._printed,
            keep_trailing_newline=True,
        )
        self._sandbox.filters.update(COLOUR_FILTERS | binding_filters(kit))
        self._sandbox.tests.update(BINDING_TESTS)
        self._sandbox.globals.update(scope, pt=lambda points: round(float(points) * MM_PER_PT, 5))
        self._problems: list[tuple[Exception, Place | None]] = []
        self._broken: dict[str, KitError] = {}
        self._first_reports: dict[tuple[Place, str], Finding] = {}

    def render(
        self, design: Templated, values: Mapping[str, object], piece: Piece | None = None
    ) -> str:
        """Raises `KitError`. A fault that several rows share gives the same finding each time."""
        if design.template in self._broken:
            raise KitError(*self._broken[design.template].findings)
        self._loader.names = names = {**design.values, **values}
        self._problems = problems = []
        self._missed.clear()
        self._sandbox.restart()
        try:
            text = self._sandbox.get_template(design.template).render(names)
        except Exception as problem:  # A designer's template can raise anything.
            problems.append((problem, _template_place(walk_tb(problem.__traceback__))))
        self._steps[design.template] += self._sandbox.steps
        if self._steps[design.template] > MAX_STEPS_IN_ALL:
            reason = f"it takes more than {MAX_STEPS_IN_ALL:,} steps for all rows together"
            problems.append((LimitError(reason), None))
        if not problems:
            if design.template not in self._inspected:
                self._inspected.add(design.template)
                sources = self._loader.sources
                self._findings += unprinted_parts(self._sandbox, design.template, sources)
            return text
        # A `KitError` without a finding stands for one that a check reports.
        new = [(p, at) for p, at in problems if not isinstance(p, KitError) or p.findings]
        found = (self._explain(p, at or design.place, names, piece) for p, at in new)
        failure = KitError(*dict.fromkeys(found))
        if isinstance(problems[-1][0], LimitError | RecursionError | TemplateSyntaxError):
            self._broken[design.template] = failure
        raise failure

    def source(self, template: str) -> str:
        """The text of a template that has been rendered."""
        return self._loader.sources.get(template, "")

    def is_bundled(self, template: str) -> bool:
        """Of a template that has been rendered."""
        return self._loader.files[template].startswith(BUNDLED)

    def _printed(self, value: Any) -> Any:
        if type(value) is Unknown:
            # Goes on past a misspelt name, so that one run reports them all.
            caller = sys._getframe(1)
            template = caller.f_globals.get("__jinja_template__")
            try:
                str(value)
            except UnknownNameError as problem:
                if template is None:
                    raise
                line = template.get_corresponding_lineno(caller.f_lineno)
                self._problems.append((problem, Place(template.filename, line)))
            return ""
        noted(value)
        return self._finalize(as_text(value)) if self._finalize else value

    def _check_compared_name(self, cell: RowCell, name: str) -> None:
        own = self._loader.names.get("row")
        if isinstance(own, RowView) and row_of(own).place()[:2] == cell.place[:2]:
            return  # A deck's template may well know of cards that this deck lacks.
        is_typed = name in self._fact_texts or self._sandbox.is_spelt_out(name)
        if is_typed and self._comparisons.is_missing(cell.place, name):
            place = self._where_typed(name)
            if (place, name) not in self._missed:  # A loop compares it with every row.
                self._missed.add((place, name))
                self._problems.append(
                    (KitError(self._comparisons.finding(cell.place, name)), place)
                )

    def _where_typed(self, text: str) -> Place | None:
        """The line that is being filled in; for a macro's argument, that of the call."""
        places = []
        for frame, number in walk_stack(sys._getframe()):
            if template := frame.f_globals.get("__jinja_template__"):
                line = template.get_corresponding_lineno(number)
                places.append(Place(template.filename, line))
                if text in "".join(self.source(template.name).split("\n")[line - 1 : line]):
                    return places[-1]
        return places[0] if places else None

    def _explain(
        self, problem: Exception, at: Place, names: Mapping[str, object], piece: Piece | None
    ) -> Finding:
        row = names.get("row")
        row_place = row_of(row).place() if isinstance(row, RowView) else None
        during = f' for "{piece.name}"' if piece else ""
        during += f" ({row_place.file}, row {row_place.line})" if row_place else ""
        subject = piece.id if piece else ""
        if isinstance(problem, KitError):
            finding = problem.findings[0]
            finding = finding if finding.place.file else finding._replace(place=at)
            # One change to the template, or to the whole column, mends all of these.
            cause = finding.code if finding.code in _FAULTS_OF_A_COLUMN else finding.message
            return self._first_reports.setdefault((at, f"{finding.place.column}: {cause}"), finding)
        if isinstance(problem, TemplateSyntaxError):
            hint = "Check that each {{ has its }}, and each {% if %} or {% for %} its end."
            at = Place(problem.filename or at.file, problem.lineno)
            message = f"The template cannot be read: {str(problem.message).rstrip('.')}."
            return error("template-syntax", message, at, hint)
        if isinstance(problem, TemplateNotFound):
            name = str(problem.name)
            hint = "Put it in the kit's folder, or correct the name."
            hint = did_you_mean(name, self._loader.near(name), hint)
            return error("missing-template", f'There is no template "{name}".', at, hint)
        if isinstance(problem, LimitError | RecursionError):
            reason = problem if isinstance(problem, LimitError) else "it calls itself without end"
            hint = "Look for a loop or a number that is far too large."
            return error("template-limit", f"The template was stopped{during}: {reason}.", at, hint)
        if isinstance(problem, UnknownNameError):
            finding = self._unknown_name(problem, at, names, during)
            return self._first_reports.setdefault((at, problem.name), finding)
        hint = (
            "Correct this line, or this row and those like it. "
            "Where a number is needed, cost|int(0) makes 0 of a blank cell or a word."
        )
        message = f"The template fails{during}: {str(problem).rstrip('.')}."
        finding = error("template-error", message, at, hint, subject)
        return self._first_reports.setdefault((at, type(problem).__name__), finding)

    def _unknown_name(
        self, problem: UnknownNameError, at: Place, names: Mapping[str, object], during: str
    ) -> Finding:
        name, owner = problem.name, problem.owner
        if isinstance(owner, NamedRows):
            return missing_row(owner, name, at)
        row = names.get("row") if owner is None else owner
        if owner is None:
            known = [*names, *self._sandbox.globals]
        elif isinstance(owner, Mapping):
            known = [str(key) for key in owner]
        else:
            known = [key for key in dir(owner) if not key.startswith("_")]
        longer = self._longer_name(name) if owner is None else ""
        if isinstance(row, RowView):
            columns = ["_".join(column.replace("-", " ").split()) for column in row]
            hint = did_you_mean(name, known + columns, f"The columns are: {', '.join(columns)}.")
            message = f'The template{during} asks for "{name}", but there is no such column.'
            return error("unknown-column", message, at, longer or hint)
        hint = did_you_mean(name, known, f"It can use: {', '.join(known)}.")
        message = f'The template{during} asks for "{name}", which is not known.'
        return error("unknown-name", message, at, longer or hint)

    def _longer_name(self, name: str) -> str:
        """The hint for a fact or table that is named without its "facts." or "tables."."""
        for group, members in (("facts", self._kit.facts), ("tables", self._kit.tables)):
            if name in members:
                return suggesting(f"{group}.{name}")
        return ""
