"""Marks the shapes that a template draws as often as a row says, such as pips.

A border of twenty stripes may run off the piece. The ninth of nine coins may not.
"""

import re
from collections.abc import Container, Iterator

from jinja2 import nodes

from generator.drawing.svg.reader import REPEATED

_SYMBOL = re.compile(
    r"<(?:svg:)?(?:g|svg|use|image|path|rect|circle|ellipse|polygon|polyline|line|text)"
    rf"(?=[\s/>])(?! {REPEATED})"
)
_OF_THE_PIECE = ("width", "height", "bleed", "loop", "deck", "layout", "shapes", "caller")


def mark_repeats(tree: nodes.Template, of_the_kit: Container[str]) -> None:
    """A name that is neither `of_the_kit` nor set in the template is taken for a column."""
    macros = {macro.name: macro for macro in tree.find_all(nodes.Macro)}
    made = {name.name for name in tree.find_all(nodes.Name) if name.ctx != "load"}
    made |= {*macros, *_OF_THE_PIECE}
    columns: dict[str, str] = {}
    """For each name that holds something of the row, the column that it came from."""

    def column_in(expression: nodes.Node) -> str:
        for node in (expression, *expression.find_all((nodes.Name, nodes.Getattr, nodes.Getitem))):
            match node:
                case nodes.Getattr(node=nodes.Name(name="row" | "card"), attr=column):
                    return column
                case nodes.Getitem(
                    node=nodes.Name(name="row" | "repeat"), arg=nodes.Const(value=column)
                ):
                    return str(column)
                case nodes.Name(name=name) if name in columns:
                    return columns[name]
                case nodes.Name(name=name) if name not in made and name not in of_the_kit:
                    return name
        return ""

    handed = list(_handed_on(tree, macros))
    while new := {
        name: c for name, value in handed if name not in columns and (c := column_in(value))
    }:
        columns |= new
    for count, body in _counted(tree):
        if column := re.sub(r"\W", "_", column_in(count)):
            names = (name.name for part in body for name in part.find_all(nodes.Name))
            for part in (*body, *(macros[name] for name in names if name in macros)):
                for text in part.find_all(nodes.TemplateData):
                    text.data = _SYMBOL.sub(rf'\g<0> {REPEATED}="{column}"', text.data)


def _counted(tree: nodes.Template) -> Iterator[tuple[nodes.Node, list[nodes.Node]]]:
    """What a loop repeats, with what decides how often: its range, or a test of its counter."""
    for loop in tree.find_all(nodes.For):
        yield loop.iter, loop.body
        counters = {"loop", getattr(loop.target, "name", "")}
        tests = [(branch.test, branch.body) for branch in loop.find_all(nodes.If)]
        for test, body in [(loop.test, loop.body), *tests]:
            if test and any(name.name in counters for name in test.find_all(nodes.Name)):
                yield test, body


def _handed_on(
    tree: nodes.Template, macros: dict[str, nodes.Macro]
) -> Iterator[tuple[str, nodes.Node]]:
    """Each name that the template sets, with the expression that gives its value."""
    for node in tree.find_all((nodes.Assign, nodes.For, nodes.With, nodes.Call)):
        pairs: list[tuple[nodes.Node, nodes.Node]] = []
        if isinstance(node, nodes.Assign | nodes.For):
            pairs = [(node.target, node.iter if isinstance(node, nodes.For) else node.node)]
        elif isinstance(node, nodes.With):
            pairs = list(zip(node.targets, node.values, strict=True))
        elif isinstance(node, nodes.Call) and (macro := macros.get(getattr(node.node, "name", ""))):
            pairs = list(zip(macro.args, node.args, strict=False))
            yield from ((keyword.key, keyword.value) for keyword in node.kwargs)
        for target, value in pairs:
            names = (target, *target.find_all(nodes.Name))
            yield from ((name.name, value) for name in names if isinstance(name, nodes.Name))
