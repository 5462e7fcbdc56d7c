"""Runs Jinja templates, and explains what goes wrong."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from traceback import walk_stack, walk_tb
from types import FrameType, FunctionType
from typing import Any

from jinja2 import TemplateNotFound, TemplateSyntaxError
from markupsafe import Markup

from generator.diagnostics import Finding, KitError, Place, did_you_mean, error, suggesting
from generator.drawing.svg.state import State
from generator.geometry import MM_PER_PT, scale_of
from generator.model.kit import Kit
from generator.model.piece import Piece, Templated
from generator.model.reads import noted
from generator.model.views import RowCell, RowView, as_text, row_of
from generator.templating.bindings.filters import BINDING_TESTS, binding_filters
from generator.templating.bindings.objects import WidthOf
from generator.templating.colour_filters import COLOUR_FILTERS
from generator.templating.inheritance import unprinted_parts
from generator.templating.loader import BUNDLED, KitLoader
from generator.templating.named_rows import NameComparisons, NamedRows, missing_row
from generator.templating.sandbox import Unknown, UnknownNameError, quoting_slip
from generator.templating.sandbox.limits import LimitError
from generator.templating.translating import sandbox_for, settled
from generator.typeset.estimate import text_width

MAX_STEPS_IN_ALL = 10_000_000
"""Of one template, over all the rows that it is filled in for."""


_FAULTS_OF_A_COLUMN = ("bad-number", "ambiguous-number")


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
        self._loader = KitLoader(kit, findings, width_of)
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
        self._sandbox = sandbox_for(kit)(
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
            return settled(text)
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
        if type(value) is Markup:
            return noted(value)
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
            slip, hint = quoting_slip(problem) or (str(problem.message).rstrip("."), hint)
            message = f"The template cannot be read: {slip}."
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
        hint = f"It can use: {', '.join(known)}." if known else "Remove it, and the dot before it."
        if isinstance(owner, FunctionType) and owner.__name__ in self._sandbox.globals:
            hint = f'Write {owner.__name__}("{name}"), with brackets.'
        hint = did_you_mean(name, known, hint)
        message = f'The template{during} asks for "{name}", which is not known.'
        return error("unknown-name", message, at, longer or hint)

    def _longer_name(self, name: str) -> str:
        """The hint for a fact or table that is named without its "facts." or "tables."."""
        for group, members in (("facts", self._kit.facts), ("tables", self._kit.tables)):
            if name in members:
                return suggesting(f"{group}.{name}")
        return ""
