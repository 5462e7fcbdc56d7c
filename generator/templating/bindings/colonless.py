"""Finds names that were meant to bind and lack their colon: `text cost`, or just `cost`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from generator.diagnostics import Finding, error, suggesting
from generator.drawing.svg.state import SHAPES
from generator.load.picture_files import is_picture_name
from generator.model.headers import header_role
from generator.model.near_misses import near_miss
from generator.model.table import Row, column_key, parse_number
from generator.templating.bindings.meanings import Binding, Scope, meaning
from generator.templating.bindings.names import WORDS, name_of_object, parts_of, spellings
from generator.templating.bindings.objects import GROUPS, JINJA, TEXTS, Drawing, Node

_WITH_A_WORD = re.compile(rf"\s*({'|'.join(WORDS)})([\s=._>\uff1a–-]+)(\D.*)", re.IGNORECASE)
_AUTOMATIC = re.compile(r"(?:text|image|flowRoot|rect|path|g) ?[\d-]+", re.IGNORECASE)
_LIKE_CODE = re.compile(r"[\w.-]+")
_LAYER = "{http://www.inkscape.org/namespaces/inkscape}groupmode"


class Doubt(NamedTuple):
    finding: Finding
    column: str = ""
    sample: str = ""
    """Words that are right as they stand, for as long as each row has them in that column."""

    def holds_for(self, rows: Iterable[Row]) -> bool:
        cells = (row.get(self.column) for row in rows if self.column in row.cells)
        return not self.sample or any(column_key(c) != column_key(self.sample) for c in cells)


def colonless_names(
    drawing: Drawing, scope: Scope, bound: Sequence[tuple[Node, Binding]]
) -> Iterator[tuple[Node, Doubt]]:
    judge = _Judge(drawing, scope, bound)
    for node in drawing.nodes.values():
        names = (part.strip() for name in spellings(node.element) for part in name.split(";"))
        doubts = (judge.doubt(node, name) for name in names if ":" not in name)
        if doubt := next(filter(None, doubts), None):
            yield node, doubt


class _Judge:
    """An id is often a column's name by chance, so the vaguer a name, the more must agree."""

    def __init__(
        self, drawing: Drawing, scope: Scope, bound: Sequence[tuple[Node, Binding]]
    ) -> None:
        self._scope, self._bound = scope, bound
        self._columns = [column for table in scope.tables.values() for column in table.columns]
        tags = [tag for tag in JINJA.findall(drawing.source) if not tag.startswith("{#")]
        self._jinja = f" {_words(' '.join(tags))} " if tags else ""

    def doubt(self, node: Node, name: str) -> Doubt | None:
        is_column = self._binding(f"text: {name}") is not None
        worded = None if is_column else _WITH_A_WORD.fullmatch(name)
        if not (is_column or worded) or not _may_be_meant(node, name):
            return None
        texts = [part for part in node if part.kind in TEXTS]
        sample = " ".join("".join(words for t in texts for words in t.element.itertext()).split())
        key, typed = name_of_object(node.element)
        is_plain = False
        if worded:
            word, subject = worded[1].lower(), worded[3]
            is_plain = key != "id" or "_x" in typed or not _LIKE_CODE.fullmatch(typed)
            if is_plain and not self._binding(f"{word}: {subject}"):
                subject = near_miss(subject, self._columns) or subject
        elif len(texts) > 1 or _LAYER in node.element.attrib:
            return None
        else:
            word, subject = "text" if texts else "image", name
        binding = self._binding(f"{word}: {subject}")
        # Figma names a text after its words.
        is_automatic = key != "inkscape:label" and sample in (name, name.upper())
        if not binding or is_automatic or self._is_served(node, binding):
            return None
        if not (is_plain or self._is_sample(binding, sample)):
            return None
        message = f'The object "{name}" is not bound, so it would print as drawn on every piece.'
        hint = f"{suggesting(f'{word}: {subject}')} If it is to stay as drawn, rename it."
        finding = error("bad-binding", message, node.place, hint)
        return Doubt(finding) if worded else Doubt(finding, binding.column, sample)

    def _binding(self, name: str) -> Binding | None:
        found = next((meaning(part, self._scope) for part in parts_of(name)), None)
        return found if isinstance(found, Binding) else None

    def _is_served(self, node: Node, wanted: Binding) -> bool:
        """Whether Jinja or another name already does what this one suggests."""
        if f" {_words(wanted.column)} " in self._jinja:
            return True
        if wanted.word in ("text", "image") and ("{{" in node.typed or "{%" in node.typed):
            return True
        holders = (node, *node.drawing.users.get(node, ()))
        for other, binding in self._bound:
            is_same = binding.column == wanted.column
            is_around = other in node.ancestry
            if binding.word == wanted.word and (is_same or wanted.word in ("text", "image")):
                if is_around or any(holder in other.ancestry for holder in holders):
                    return True
            elif is_around and is_same and binding.sign:
                return True
        return False

    def _is_sample(self, binding: Binding, words: str) -> bool:
        """Whether the object stands for a cell, and is no caption, frame or logo."""
        is_read = any(other.column == binding.column for _, other in self._bound)
        is_missed = self._scope.is_front and not (is_read or self._jinja)
        cells = binding.cells - {""}
        if binding.word == "image":
            is_for_pictures = header_role(binding.column) in ("image", "icon")
            return is_missed and (is_for_pictures or any(map(is_picture_name, cells)))
        if binding.word != "text" or not words:
            return is_missed
        are_numbers = all(parse_number(each) is not None for each in (words, *cells))
        return bool(cells) and (is_missed or are_numbers or words in cells)


def _may_be_meant(node: Node, name: str) -> bool:
    is_drawn = node.kind in (*SHAPES, *TEXTS, *GROUPS, "image", "use", "tspan", "stop")
    is_on_page = node.kind == "stop" or all(
        outer.kind in (*GROUPS, *TEXTS, "tspan") for outer in node.ancestry[1:]
    )
    is_page = node.element is node.drawing.document.root
    return is_drawn and is_on_page and not is_page and not _AUTOMATIC.fullmatch(name)


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))
