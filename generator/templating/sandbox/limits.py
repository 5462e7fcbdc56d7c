"""How large a value in a template is or would become, and how its steps get to be counted."""

import re
from collections.abc import Callable
from typing import Any

from jinja2 import nodes
from jinja2.visitor import NodeTransformer

MAX_SIZE = 20_000_000
"""Characters in a template's output, or in any value on the way."""
MAX_PADDING = 10_000

_ITEM_SIZE = 50
_PADDING = {"batch", "center", "expandtabs", "indent", "ljust", "rjust", "round", "slice"}
_PADDING |= {"to_bytes", "tojson", "zfill"}
_HUGE_FIELD = re.compile(
    r"%[-+ #0]*(\([^)]*\))?[-+ #0]*(\d*\.)?(\d{5}|\*)|\{[^{}]*:[^{}]*(\d{5}|\{)"
)
_BUILDING = (nodes.Concat, nodes.List, nodes.Tuple, nodes.Dict)


class LimitError(Exception):
    """A template or expression asks for more time or memory than any real kit needs."""


def size_of(value: object) -> int:
    """About how many characters the value takes to write. Counts no further than the limit."""
    if isinstance(value, str):
        return len(value)
    total, waiting = 0, [value]
    while waiting and total <= MAX_SIZE:
        item = waiting.pop()
        if isinstance(item, str | bytes):
            total += len(item)
        elif isinstance(item, list | tuple | dict):
            total += _ITEM_SIZE * len(item)
            waiting.extend(item.items() if isinstance(item, dict) else item)
        elif isinstance(item, range):
            total += _ITEM_SIZE * len(item)
    return total


def refuse_past(size: float) -> None:
    if size > MAX_SIZE:
        raise LimitError(f"it makes more than {MAX_SIZE:,} characters")


def check_growth(name: str, subject: Any, arguments: list[Any]) -> None:
    """Refuses beforehand the calls whose result can be far larger than their arguments."""
    if name in _PADDING or name == "format":
        numbers = [abs(a) for a in arguments if isinstance(a, int) and name != "format"]
        if max(numbers, default=0) > MAX_PADDING or (
            name == "format" and _HUGE_FIELD.search(str(subject))
        ):
            raise LimitError(f"it pads a value to more than {MAX_PADDING:,} places")
    if name in ("indent", "expandtabs", "tojson", "format", "format_map", "translate"):
        widest = max((a if isinstance(a, int) else size_of(a) for a in arguments), default=0)
        marks = {"indent": "\n", "expandtabs": "\t", "format": "{", "format_map": "{"}
        if name != "format" or any(not isinstance(a, int) for a in arguments):
            refuse_past(str(subject).count(marks.get(name, "")) * widest)
    elif name == "sum" and any(isinstance(start, list | tuple) for start in arguments):
        refuse_past(len(subject) * size_of(subject))
    elif name == "replace" and len(arguments) > 1:
        refuse_past(str(subject).count(str(arguments[0])) * size_of(arguments[1]))
    elif name == "join" and arguments:
        glue, parts = (
            (subject, arguments[0]) if isinstance(subject, str) else (arguments[0], subject)
        )
        refuse_past(size_of(glue) * (len(parts) if hasattr(parts, "__len__") else 1))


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
