"""The sandbox of a kit's templates, in which a cell is never markup."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any

from jinja2 import nodes
from jinja2.runtime import Context
from markupsafe import Markup

from generator.diagnostics import KitError, error
from generator.model.table import FALSE_WORDS
from generator.model.views import Cell, RowCell, as_text
from generator.templating.sandbox import Sandbox
from generator.templating.sandbox.cells import meaning
from generator.templating.sandbox.limits import through


class CellSandbox(Sandbox):
    """Text joined to a macro's output would pass `finalize` as markup, so it is finalized first."""

    finalize: Callable[[Any], Any]

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._literals: set[str] = set()
        watched: dict[str, Callable[..., Any]] = {
            **dict.fromkeys(("int", "float"), self._number),
            **dict.fromkeys(("e", "escape", "forceescape"), self._escape),
            "join": self._join,
            "replace": self._replace,
            "format": self._format,
        }
        for name, watch in watched.items():
            self.filters[name] = _around(self.filters[name], watch)
        self.filters["_worth_printing"] = _worth_printing

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if isinstance(left, Markup) or isinstance(right, Markup):
            left, right = self._kept(left), self._kept(right)
        return super().call_binop(context, operator, left, right)

    def call(self, context: Context, function: Any, /, *arguments: Any, **options: Any) -> Any:
        if isinstance(getattr(function, "__self__", None), Markup):
            if function.__name__ == "join":
                arguments = tuple(self._kept(list(parts)) for parts in arguments)
            elif function.__name__ == "replace":
                arguments = (*arguments[:1], *self._kept(arguments[1:]))
        return super().call(context, function, *arguments, **options)

    def _watched(self, node: nodes.Node) -> nodes.Node:
        """Makes `a ~ b` a join, which can be watched, and collects the template's own strings."""
        if isinstance(node, nodes.Concat):
            return through("join", super()._watched(nodes.List(node.nodes, lineno=node.lineno)))
        if isinstance(node, nodes.Const) and isinstance(node.value, str):
            self._literals.add(node.value)
        if isinstance(node, nodes.If) and _prints(node.body, node.test):
            node.test = through("_worth_printing", node.test)
        if isinstance(node, nodes.CondExpr) and _unfiltered(node.expr1) == node.test:
            node.test = through("_worth_printing", node.test)
        if isinstance(node, nodes.Output):
            for part in node.nodes:
                _keep_printed_words(part)
        return super()._watched(node)

    def _kept(self, value: Any) -> Any:
        """As it would print by itself. What the template's author typed may be markup."""
        if type(value) in (list, tuple):
            return type(value)(self._kept(v) if isinstance(v, str) else v for v in value)
        is_value = isinstance(value, str) and not isinstance(value, Markup)
        if is_value and (isinstance(value, Cell) or value not in self._literals):
            return self.finalize(value)
        return value

    def _number(self, run: Callable[..., Any], value: Any, *default: Any, **options: Any) -> Any:
        """Jinja would make 0 of `1,5` and of `two`."""
        number = meaning(value)
        if isinstance(number, Cell) and number != "" and not (default or options):
            hint = "Type a number, or say in the template what other cells count as: cost|int(0)."
            raise KitError(error("bad-number", f'"{number}" is no number.', number.place, hint))
        return run(value if options.get("base") or default[1:] else number, *default, **options)

    def _escape(self, run: Callable[..., Any], value: Any) -> Any:
        return run(self._kept(value))

    def _join(self, run: Callable[..., Any], parts: Iterable[Any], *rest: Any, **more: Any) -> Any:
        parts = parts if isinstance(parts, str | list | tuple) else list(self._turns(parts))
        if not isinstance(parts, str) and any(isinstance(p, Markup) for p in (*parts, *rest)):
            parts, rest = self._kept(parts), (*self._kept(rest[:1]), *rest[1:])
        return run(parts, *rest, **more)

    def _replace(self, run: Callable[..., Any], text: Any, *rest: Any, **more: Any) -> Any:
        if isinstance(text, Markup):
            rest = (*rest[:1], *self._kept(rest[1:]))
        return run(text, *rest, **more)

    def _format(self, run: Callable[..., Any], text: Any, *rest: Any, **more: Any) -> Any:
        return run(text, *(self._kept(rest) if isinstance(text, Markup) else rest), **more)


def _prints(body: list[nodes.Node], value: nodes.Node) -> bool:
    if not isinstance(value, nodes.Name | nodes.Getattr | nodes.Getitem):
        return False
    outputs = nodes.Template(body).find_all(nodes.Output)
    return any(_unfiltered(part) == value for output in outputs for part in output.nodes)


def _keep_printed_words(node: nodes.Node) -> None:
    """`{{ text or "-" }}` and `text | default("-", true)` also ask whether there is a text."""
    if isinstance(node, nodes.Filter) and node.node:
        _keep_printed_words(node.node)
        if node.name in ("default", "d") and (node.args[1:] or node.kwargs):
            node.node = through("_worth_printing", node.node)
    elif isinstance(node, nodes.Or):
        _keep_printed_words(node.left)
        _keep_printed_words(node.right)
        if isinstance(node.left, nodes.Or):
            node.left.right = through("_worth_printing", node.left.right)
        else:
            node.left = through("_worth_printing", node.left)


def _unfiltered(node: nodes.Node) -> nodes.Node:
    return _unfiltered(node.node) if isinstance(node, nodes.Filter) and node.node else node


def _worth_printing(value: Any) -> Any:
    """`{% if text %}{{ text }}{% endif %}` asks whether there is a text, which may be "No"."""
    if isinstance(value, RowCell):
        return "" if value.lower() in FALSE_WORDS else as_text(value)
    return value


def _around(function: Callable[..., Any], watch: Callable[..., Any]) -> Callable[..., Any]:
    """Jinja hands some filters its context first, which `watch` need not see."""
    first = 1 if hasattr(function, "jinja_pass_arg") else 0

    @wraps(function)
    def watched(*given: Any, **options: Any) -> Any:
        def run(*arguments: Any, **more: Any) -> Any:
            return function(*given[:first], *arguments, **more)

        return watch(run, *given[first:], **options)

    return watched
