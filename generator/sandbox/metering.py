"""Rewrites a parsed template, so that what it does passes the sandbox's meter."""

from jinja2 import nodes

_BUILDING = (nodes.Concat, nodes.List, nodes.Tuple, nodes.Dict)


def metered(node: nodes.Node) -> nodes.Node:
    """Sends what a loop runs over, and what an expression builds or compares, through the meter."""
    if isinstance(node, nodes.For):
        node.iter = through("_turns", node.iter)
    elif isinstance(node, nodes.Compare):
        for operand in node.ops:
            if operand.op in ("in", "notin"):
                operand.expr = through("_weighed", operand.expr)
            elif isinstance(getattr(operand.expr, "value", None), int | float):
                node.expr = through("_as_number", node.expr)
    elif _builds(node) and getattr(node, "ctx", "load") == "load":
        return through("_weighed", node)
    return node


def through(name: str, node: nodes.Node) -> nodes.Filter:
    return nodes.Filter(node, name, [], [], None, None, lineno=node.lineno)


def _builds(node: nodes.Node) -> bool:
    if isinstance(node, nodes.Getitem):
        return isinstance(node.arg, nodes.Slice)
    return isinstance(node, _BUILDING)
