"""What a kit's own template names, as Jinja reads it, also in branches that no row takes."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, TemplateSyntaxError, nodes

from generator.diagnostics import KitError, Place
from generator.load.files import read_text
from generator.templating.bindings import named_in
from generator.templating.editor_source import mend, without_embedded

_ANCHOR = re.compile(r"\{#[\w-]+\}")
_REMARK = re.compile(r"<!--.*?-->", re.DOTALL)
_KEEP_THE_WORDS = ("upper", "lower", "title", "capitalize", "int")


class Outline(NamedTuple):
    source: str
    variables: set[str]
    """With Jinja's own words, such as `extends`."""
    words: set[str]
    """The variables, and all attributes and quoted texts."""
    bound_texts: list[str]

    def plainly_printed(self) -> list[str]:
        """The names and columns that it prints as they are, for every row."""
        try:
            return [*_printed(Environment().parse(_REMARK.sub("", self.source))), *self.bound_texts]
        except (TemplateSyntaxError, RecursionError):  # Drawing will report it.
            return []


def outline(root: Path, file: str) -> Outline | None:
    """None for a bundled template, and for one that drawing will report as unreadable."""
    try:
        text = read_text(root, file, Place(), [])
    except KitError:
        return None
    is_svg = file.lower().endswith(".svg")
    source = mend(without_embedded(text, {})) if is_svg else _ANCHOR.sub("", text)
    columns, printed = named_in(source, file) if is_svg else (set(), [])
    dotted = [column.replace(" ", "_").partition(".") for column in columns]
    variables = {owner for owner, dot, _ in dotted if dot}
    words = columns | variables | {part for _, dot, part in dotted if dot}
    found, before = Outline(source, variables, words, printed), ""
    with suppress(TemplateSyntaxError):
        for _, token, typed in Environment().lex(source):
            if token in ("name", "string"):
                found.words.add(typed if token == "name" else typed[1:-1])
            if token == "name" and before != ".":
                found.variables.add(typed)
            before = typed
    return found


def template_words(root: Path, files: Iterable[str]) -> set[str]:
    """The `words` of these templates, and of those that they name."""
    words: set[str] = set()
    waiting, seen = set(files), set[str]()
    while waiting:
        seen.add(file := waiting.pop())
        if own := outline(root, file):
            words |= own.words
            waiting |= {word for word in own.words - seen if word.endswith((".svg", ".md"))}
    return words


def _printed(node: nodes.Node) -> Iterator[str]:
    if isinstance(node, nodes.Output):
        yield from filter(None, map(_plain_name, node.nodes))
    elif not isinstance(node, nodes.If):
        for child in node.iter_child_nodes():
            yield from _printed(child)


def _plain_name(node: nodes.Node | None) -> str:
    if isinstance(node, nodes.Filter) and node.name in _KEEP_THE_WORDS and not node.args:
        node = node.node
    match node:
        case (
            nodes.Name(name=name)
            | nodes.Getattr(node=nodes.Name(name="row"), attr=name)
            | nodes.Getitem(node=nodes.Name(name="row"), arg=nodes.Const(value=str(name)))
        ):
            return name
    return ""
