"""The sandbox of a kit's templates: columns as names, rows by name, and each read noted."""

from collections.abc import Callable
from functools import partial
from types import FunctionType, SimpleNamespace
from typing import Any

from jinja2 import Template, nodes
from jinja2.environment import TemplateModule
from jinja2.runtime import Context
from jinja2.utils import missing
from markupsafe import Markup

from generator.model.reads import note_read, noted, recording
from generator.model.views import RowCell, RowView
from generator.templating.cell_sandbox import CellSandbox
from generator.templating.loader import BUNDLED, KitLoader
from generator.templating.named_rows import NamedRows
from generator.templating.repeats import mark_repeats
from generator.templating.sandbox import Unknown

_RECORDS = (tuple, SimpleNamespace)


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
        if not arguments and isinstance(loader := self.environment.loader, KitLoader):
            loader.reads[self.name or ""].add(reads)
        return module


def _is_missing_row(value: Any) -> bool:
    """Its cells are missing too, so that a template goes on and one run reports every place."""
    return type(value) is Unknown and isinstance(value._undefined_obj, NamedRows)


class KitSandbox(CellSandbox):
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
        # A default card reads some 60 fields that have passed the test before.
        if isinstance(obj, _RECORDS) and self._is_safe.get((type(obj), attribute)):
            value = getattr(obj, attribute, missing)
            if type(value) is Markup:  # Our own, and noted if it is printed.
                return value
            if value is not missing and not callable(value):
                return noted(value)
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
