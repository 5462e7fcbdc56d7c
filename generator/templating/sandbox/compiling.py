"""Spares Jinja's compiler some of its many walks over a template, which every build waits for."""

from collections.abc import Callable, Iterable
from typing import Any

from jinja2 import TemplateRuntimeError, nodes
from jinja2.compiler import CodeGenerator

Change = Callable[[nodes.Node], nodes.Node]


def rewrite(template: nodes.Template, change: Change) -> None:
    """Applies `change` from the leaves up, and notes the nodes for the compiler's searches."""
    every: list[nodes.Node] = []

    def rewritten(node: nodes.Node) -> nodes.Node:
        every.append(node)
        for field in node.fields:
            value = getattr(node, field)
            if isinstance(value, nodes.Node):
                setattr(node, field, rewritten(value))
            elif isinstance(value, list):
                value[:] = [rewritten(v) if isinstance(v, nodes.Node) else v for v in value]
        return change(node)

    template.body = list(map(rewritten, template.body))
    # It looks for blocks, imports and `extends`, none of which a change makes.
    vars(template)["find_all"] = lambda kind: (node for node in every if isinstance(node, kind))


class Functions(dict[str, Any]):
    """Filters or tests. Jinja lets an unknown one pass inside an `if`, until it is called."""

    def __init__(self, kind: str, functions: dict[str, Any]) -> None:
        super().__init__(functions)
        self._kind = kind

    def __missing__(self, name: str) -> Any:
        raise TemplateRuntimeError(f"No {self._kind} named {name!r} found.")


class _LookUps(dict[str, str]):
    """The code that stands for each name."""

    def __init__(self, table: str) -> None:
        self._table = table

    def __missing__(self, name: str) -> str:
        return f"environment.{self._table}[{name!r}]"


class Compiler(CodeGenerator):
    """Looks a filter up where it is used. Jinja would find all, and write six lines for each."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.filters, self.tests = _LookUps("filters"), _LookUps("tests")

    def pull_dependencies(self, nodes: Iterable[nodes.Node]) -> None:
        pass
