"""Rewrites a parsed template, so that what it does passes the sandbox's meter."""

from collections.abc import Callable
from typing import Any

from jinja2 import nodes
from jinja2.visitor import NodeTransformer

_BUILDING = (nodes.Concat, nodes.List, nodes.Tuple, nodes.Dict)


class Rewriter(NodeTransformer):
    """Applies `change` to every node, from the leaves up."""

    def __init__(self, change: Callable[[nodes.Node], nodes.Node]) -> None:
        self._change = change

    def generic_visit(self, node: nodes.Node, *arguments: Any, **options: Any) -> nodes.Node:
        return self._change(super().generic_visit(node))


def metered(node: nodes.Node) -> nodes.Node:
    """Sends what a loop runs over, and what an expression builds or compares, through the meter."""
    if isinstance(node, nodes.For):
        node.iter = through("_turns", node.iter)
    elif isinstance(node, nodes.Compare):
        rest: list[nodes.Node] = []
        for operand in node.ops:
            is_searched = operand.op in ("in", "notin")
            rest.append(nodes.Const(operand.op, lineno=node.lineno))
            rest.append(through("_weighed", operand.expr) if is_searched else operand.expr)
        return through("_compared", node.expr, *rest)
    elif isinstance(node, nodes.Slice):
        for field, bound in node.iter_fields():
            setattr(node, field, bound and through("_meaning", bound))
    elif _builds(node) and getattr(node, "ctx", "load") == "load":
        return through("_weighed", node)
    return node


def through(name: str, node: nodes.Node, *arguments: nodes.Node) -> nodes.Filter:
    return nodes.Filter(node, name, list(arguments), [], None, None, lineno=node.lineno)


def _builds(node: nodes.Node) -> bool:
    if isinstance(node, nodes.Getitem):
        return isinstance(node.arg, nodes.Slice)
    return isinstance(node, _BUILDING)
