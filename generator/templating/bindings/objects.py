"""A template as a tree of objects that can be changed, and written back with each on its line."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple
from xml.etree.ElementTree import Element

from markupsafe import escape

from generator.diagnostics import Place
from generator.drawing import paths
from generator.drawing.svg import values
from generator.drawing.svg.document import MAX_DEPTH, Document, href_of, name_of, too_complex
from generator.drawing.svg.state import SHAPES, State
from generator.geometry import (
    MM_PER_PT,
    Box,
    Matrix,
    Size,
    around,
    corners,
    fitting,
    written,
)
from generator.templating.bindings.names import name_of_object
from generator.typeset.style import Style

TEXTS = ("text", "flowRoot")
GROUPS = ("g", "a", "svg", "switch", "symbol")

WidthOf = Callable[[str, State], float]
"""Of these words with these looks, in millimetres."""

JINJA = re.compile(r"\{\{.*?(?:\}\}|\Z)|\{%.*?(?:%\}|\Z)|\{#.*?(?:#\}|\Z)", re.DOTALL)
_ATTRIBUTE = re.compile(r"""(?<=\s)([\w:.-]+)\s*=\s*("[^"]*"|'[^']*')""")
_TAG = re.compile(
    r"<!--.*?(?:-->|\Z)|<!\[CDATA\[.*?(?:\]\]>|\Z)|<\?.*?(?:\?>|\Z)"
    r"""|<(/?)([^\W\d][\w:.-]*+)(?:[^<>"']|"[^"<]*"|'[^'<]*')*+>""",
    re.DOTALL,
)
_REFERENCE = re.compile(r"""url\(\s*["']?(#[^"')]+)""")
_AROUND_A_FRAGMENT = (
    '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
    'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape">'
)


class UnfitError(Exception):
    """An object cannot do what its name asks."""

    def __init__(self, reason: str, hint: str) -> None:
        super().__init__(reason)
        self.reason, self.hint = reason, hint


class Typed(NamedTuple):
    """A stretch of the template, and the line where it starts."""

    text: str
    line: int


class Node:
    """An element as it was typed. What is put `before`, `after` or into it has no line ends."""

    def __init__(
        self, drawing: "Drawing", element: Element, parent: "Node | None", tag: re.Match[str]
    ) -> None:
        self.drawing, self.element, self.parent = drawing, element, parent
        self.kind = name_of(element)
        self.content: list[Node | Typed | str] = []
        self.before = self.after = ""
        self.is_left_out = False
        self.line = 0
        self.span = tag.span()
        self._tag = tag
        self._changes: dict[str, str] = {}

    def __iter__(self) -> Iterator["Node"]:
        """Itself and all within it, as it was drawn."""
        return map(self.drawing.nodes.__getitem__, self.element.iter())

    @property
    def ancestry(self) -> list["Node"]:
        """From itself outwards."""
        return [self, *self.parent.ancestry] if self.parent else [self]

    @property
    def typed(self) -> str:
        return self.drawing.source[slice(*self.span)]

    @cached_property
    def computed(self) -> set[str]:
        """The attributes that Jinja fills in."""
        typed = (
            (key, self.drawing.source[slice(*at.span())]) for key, at in self._attributes.items()
        )
        return {key for key, text in typed if "{{" in text or "{%" in text}

    @property
    def is_placed_by_jinja(self) -> bool:
        return not self.computed <= {"fill", "stroke", "color", "opacity", "style"}

    @property
    def has_jinja_within(self) -> bool:
        return "{{" in self.drawing.source[self._tag.end() : self.span[1]]

    @property
    def place(self) -> Place:
        """Of its name. Inkscape gives each attribute a line."""
        found = self._attributes.get(name_of_object(self.element)[0])
        lines = self._tag.string.count("\n", self._tag.start(), found.start()) if found else 0
        return Place(self.drawing.file, self.line + lines)

    @cached_property
    def state(self) -> State:
        """Its `matrix` leads to millimetres. What Jinja will fill in counts as not stated."""
        unknown = self.computed - {"style"}
        known = Element(
            self.element.tag, {k: v for k, v in self.element.items() if k not in unknown}
        )
        return (self.parent.state if self.parent else self.drawing.page).child(known)

    @property
    def is_hidden(self) -> bool:
        return self.state.own.get("display") == "none"

    @property
    def original(self) -> "Node | None":
        """Of a clone."""
        return self.drawing.find(href_of(self.element)) if self.kind == "use" else None

    def parts(self) -> Iterator["Node"]:
        """The shapes, texts, pictures and clones that it shows, from the bottom up."""
        if self.kind in GROUPS:
            for child in map(self.drawing.nodes.__getitem__, self.element):
                yield from () if child.is_hidden else child.parts()
        elif self.kind in (*SHAPES, *TEXTS, "image", "use"):
            yield self

    def paint(self, role: str) -> str:
        """Its `fill` or `stroke`; empty for none."""
        paint = self.state.looks.get(role, "#000000" if role == "fill" else "none")
        return "" if paint == "none" or (self.kind, role) == ("line", "fill") else paint

    def put(self, key: str, value: str | float) -> None:
        self._changes[key] = f'{key}="{value if isinstance(value, str) else written(value, 6)}"'

    def drop(self, *keys: str) -> None:
        self._changes |= dict.fromkeys(keys, "")

    def restyle(self, declarations: str) -> None:
        """Last in its `style`, they overrule its attributes and its class."""
        found = self._attributes.get("style")
        typed = self.drawing.source[slice(*found.span())] if found else 'style=""'
        style = self._changes.get("style", typed)
        self._changes["style"] = f"{style[:-1]};{declarations}{style[-1]}"

    def written(self) -> Iterator[Typed | str]:
        if self.is_left_out:
            return
        source, (start, end) = self.drawing.source, self._tag.span()
        tag = ""
        for found in _ATTRIBUTE.finditer(self._tag.string, start, end) if self._changes else ():
            if found[1] in self._changes:
                tag, start = tag + source[start : found.start()], found.end()
        tag += source[start : end - 1].removesuffix("/")
        yield Typed(self.before + " ".join([tag, *filter(None, self._changes.values())]), self.line)
        yield ">" if self.content else "/>"
        for item in self.content:
            yield from item.written() if isinstance(item, Node) else (item,)
        yield f"</{self._tag[2]}>" * bool(self.content) + self.after

    @cached_property
    def _attributes(self) -> dict[str, re.Match[str]]:
        return {
            found[1]: found for found in _ATTRIBUTE.finditer(self._tag.string, *self._tag.span())
        }


class Drawing:
    """Raises `KitError` if the template is no XML, even with its Jinja left out."""

    def __init__(self, source: str, file: str, size: Size) -> None:
        self.source, self.file, self.size = source, file, size
        plain = JINJA.sub(lambda found: re.sub(r"[^\n]", " ", found[0]), source)
        tags = [tag for tag in _TAG.finditer(plain) if tag[2]]
        is_whole = bool(tags) and tags[0][2].rpartition(":")[2] == "svg"
        self.document = Document(plain if is_whole else f"{_AROUND_A_FRAGMENT}{plain}</svg>", file)
        self.nodes: dict[Element, Node] = {}
        self._content: list[Node | Typed | str] = []
        self._read(tags, list(self.document.root.iter())[not is_whole :])

    def _read(self, tags: list[re.Match[str]], elements: list[Element]) -> None:
        waiting, opened, at, line = iter(elements), list[Node](), 0, 1
        for tag in tags:
            content = opened[-1].content if opened else self._content
            if between := self.source[at : tag.start()]:
                content.append(Typed(between, line))
            line += between.count("\n")
            if tag[1] and opened:
                closed = opened.pop()
                closed.span = closed.span[0], tag.end()
            elif (element := next(waiting, None)) is not None:
                node = self.nodes[element] = Node(
                    self, element, opened[-1] if opened else None, tag
                )
                node.line = line
                content.append(node)
                opened += [node] * (not tag[0].endswith("/>"))
                if len(opened) > MAX_DEPTH:
                    raise too_complex(self.file, f"nests more than {MAX_DEPTH} deep")
            at, line = tag.end(), line + tag[0].count("\n")
        self._content.append(Typed(self.source[at:], line))

    @cached_property
    def page(self) -> State:
        face = Box(0, 0, *self.size)
        try:
            view = self.document.view() or face
        except values.BadValueError:  # Jinja fills it in, and then it is the piece's.
            view = face
        matrix = fitting(view, face)
        return State({}, matrix, view.size, Style().points * MM_PER_PT / matrix.a)

    def find(self, target: str) -> Node | None:
        element = self.document.find(target)
        return None if element is None else self.nodes.get(element)

    def linked(self, value: str) -> Node | None:
        """What a `url(#…)` means."""
        link = values.reference(value)
        return self.find(link[0]) if link else None

    @cached_property
    def users(self) -> dict[Node | None, list[Node]]:
        """The clones of an object, the texts that flow in it, the shapes that it paints."""
        users = defaultdict(list)
        for element, node in self.nodes.items():
            for target in (
                href_of(element),
                *_REFERENCE.findall(" ".join(element.attrib.values())),
            ):
                users[self.find(target)].append(node)
        return dict(users)

    def stand_in(self, node: Node) -> str:
        """For an object that is not printed. Its clones go too; what else needs it, finds it."""
        needed = (
            (part, user)
            for part in node
            for user in self.users.get(part, ())
            if node not in user.ancestry
        )
        are_clones = {part is node and user.original is node for part, user in needed}
        if are_clones == {True}:
            return f'<g id="{escape(node.element.get("id"))}"/>'
        return f"<defs>{' '.join(node.typed.splitlines())}</defs>" if are_clones else ""

    def written(self) -> str:
        parts, line = [], 1
        for top in self._content:
            for part in top.written() if isinstance(top, Node) else (top,):
                text, wanted = part if isinstance(part, Typed) else (part, 0)
                if wanted > line:
                    text = "{#" + "\n" * (wanted - line) + "#}" + text
                parts.append(text)
                line += text.count("\n")
        return "".join(parts)


def outline_points(node: Node, state: State, depth: int = 0) -> list[tuple[float, float]]:
    """Points around a shape, picture or clone, on the page. `state` is its own."""
    if node.kind in SHAPES:
        path = state.path()
        return corners(paths.bounds(path, state.matrix)) if path.segments else []
    original = node.original
    if original is None or (original.kind in ("symbol", "svg", "image") and "width" in state.own):
        return corners(state.box(), state.matrix)
    if depth > 2:
        return []
    placed = state.placed()
    points = []
    for part in original.parts():
        inner = placed
        for link in reversed(part.ancestry[: part.ancestry.index(original) + 1]):
            inner = inner.child(link.element)
        points += outline_points(part, inner, depth + 1)
    return points


def within(area: Box, matrix: Matrix) -> Box:
    return around(corners(area, matrix))


def unstretched(area: Box, matrix: Matrix) -> tuple[Box, str]:
    """The area in units that are not stretched or mirrored, and the transform that leads there."""
    across, down = abs(complex(matrix.a, matrix.b)), abs(complex(matrix.c, matrix.d))
    x, y = 1.0, round(across / down, 4) if across and down else 1
    if matrix.a * matrix.d < matrix.b * matrix.c:
        x, y = (-x, y) if matrix.a < 0 else (x, -y)
    return within(area, Matrix(a=1 / x, d=1 / (y or 1))), f"scale({x:g} {y:g})"


def listed(*numbers: float) -> str:
    return " ".join(written(number, 5) for number in numbers)
