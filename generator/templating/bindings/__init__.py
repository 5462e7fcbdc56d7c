"""Turns the names of a picture's objects into Jinja, so that a template needs none of its own.

No line is added or lost, and each cell reaches the drawing as it does from any other template.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from generator.diagnostics import Finding, KitError, Place, error, note, warning
from generator.drawing.svg.values import BadValueError
from generator.geometry import Size
from generator.templating.bindings.colonless import Doubt, colonless_names
from generator.templating.bindings.colours import BoundColour, bind_colour
from generator.templating.bindings.effects import widen_effects
from generator.templating.bindings.meanings import (
    Binding,
    Scope,
    Slip,
    is_sure,
    literal,
    meaning,
    subjects,
)
from generator.templating.bindings.names import MAY_BIND, WORDS, Part, readings
from generator.templating.bindings.objects import TEXTS, Drawing, Node, UnfitError, WidthOf
from generator.templating.bindings.pictures import bind_image
from generator.templating.bindings.repeats import bind_repeat, holder
from generator.templating.bindings.samples import Samples
from generator.templating.bindings.text import HEADER, LABELLED, bind_text

_LIKE_A_BINDING = re.compile(rf"""(?:label|name|id)=["'](?:{"|".join(WORDS)}):""")
_MARKS = {"", "-", "x", "y", "n", "0", "1"}
_UNMARKED = '"", "-", "n", "0"'
_RENAME = "If the name is not meant to bind, take out its colon."


class Named(NamedTuple):
    """What the names in a template may read, whichever table it gets."""

    columns: set[str]
    printed: list[str]
    """As text, for every row."""


def named_in(source: str, file: str) -> Named:
    found = Named(set(), [])
    try:
        nodes = Drawing(source, file, Size(1, 1)).nodes if MAY_BIND.search(source) else {}
    except KitError:  # Drawing will report it.
        return found
    names = {node: readings(node.element) for node in nodes.values()}
    for node, ways in names.items():
        parts = [part for way in ways for part in way if part.word.lower() in WORDS]
        found.columns.update(subject for part in parts for subject, *_ in subjects(part))
        around = (p.word.lower() for outer in node.ancestry for way in names[outer] for p in way)
        if parts and {"if", "repeat"}.isdisjoint(around):
            found.printed.extend(
                part.subject
                for part in ways[0]
                if part.word.lower() == "text" and HEADER not in part.options
            )
    return found


def bound(
    source: str, file: str, scope: Scope, size: Size, width_of: WidthOf, findings: list[Finding]
) -> tuple[str, list[Doubt]]:
    """An object whose name is at fault stays as it was drawn."""
    try:
        drawing = Drawing(source, file, size)
    except KitError:
        findings += _unreadable(source, file)
        return source, []
    binder = _Binder(drawing, Samples(drawing, width_of), findings)
    return drawing.written() if binder.bind(scope) else source, binder.doubts(scope)


def _unreadable(source: str, file: str) -> Iterator[Finding]:
    """Without Jinja, drawing tells what is wrong with the file."""
    if "{%" in source and (name := _LIKE_A_BINDING.search(source)):
        message = "No object can be bound by its name where Jinja opens or closes a tag."
        hint = "Let each {% if %} hold whole elements, or write {{ cost }} in place of the name."
        yield error(
            "bad-binding", message, Place(file, source.count("\n", 0, name.start()) + 1), hint
        )


class _Binder:
    def __init__(self, drawing: Drawing, samples: Samples, findings: list[Finding]) -> None:
        self._drawing, self._samples, self._findings = drawing, samples, findings
        self._bound: dict[str, list[tuple[Node, Binding]]] = {word: [] for word in WORDS}
        self._names: dict[Node, str] = {}

    def bind(self, scope: Scope) -> bool:
        """Whether anything is bound."""
        slips = [slip for node in self._drawing.nodes.values() for slip in self._read(node, scope)]
        is_bound = any(self._bound.values())
        for node, part, slip in slips:
            self._report(node, part, slip, is_bound)
        fills = self._colour("fill")
        self._colour("stroke")
        for node, binding in self._bound["image"]:
            with self._trying(node):
                if not any("href" in key for part in node for key in part.computed):
                    bind_image(node, binding.cell, binding.options, self._samples, fills)
        self._set_texts(fills)
        self._repeat()
        for node, binding in self._bound["if"]:
            with self._trying(node):
                self._make_optional(node, binding)
        return is_bound

    def doubts(self, scope: Scope) -> list[Doubt]:
        bound = [pair for pairs in self._bound.values() for pair in pairs]
        found = colonless_names(self._drawing, scope, bound)
        return [doubt for node, doubt in found if not self._is_hidden(node)]

    def _read(self, node: Node, scope: Scope) -> Iterator[tuple[Node, Part, Slip]]:
        ways = [
            {part: found for part in way if (found := meaning(part, scope))}
            for way in readings(node.element)
        ]
        if not any(ways):
            return
        # "cost_2" is a column if there is one, and else a copy of "cost".
        sure = (way for way in ways if way and all(map(is_sure, way.values())))
        chosen = next(sure, ways[-1] or ways[0])
        self._names[node] = "; ".join(f"{part.word}: {part.subject}" for part in chosen)
        for part, found in chosen.items():
            if isinstance(found, Binding):
                self._bound[found.word].append((node, found))
            elif part.word.lower() in WORDS or found.is_near or len(chosen) > 1:
                yield node, part, found

    def _report(self, node: Node, part: Part, slip: Slip, is_bound: bool) -> None:
        """A name such as "Text: final" may only say what a layer holds."""
        words = " ".join("".join(node.element.itertext()).split())
        is_named_after_words = part.word != part.word.lower() and words.startswith(
            self._names[node]
        )
        if self._is_hidden(node) or is_named_after_words:
            return
        is_meant = part.word.islower()
        is_plain = "{{" not in self._drawing.source
        message = f'An object is named "{self._names[node]}", but {slip.reason}.'
        at, hint = node.place, slip.hint if slip.is_near else f"{slip.hint} {_RENAME}"
        if not (is_bound or (is_meant and is_plain) or (slip.is_near and (is_meant or is_plain))):
            message = f"{message} It prints as it is drawn."
            doubt = warning("unbound-name", message, at, hint)
            self._findings.append(doubt if is_meant else note("unbound-name", message, at, hint))
        elif slip.lacks_column:
            self._findings.append(error("unknown-column", message, at, hint))
        else:
            self._findings.append(error("bad-binding", message, at, hint))

    def _is_hidden(self, node: Node) -> bool:
        """Such as an old draft on a layer that is switched off."""
        try:
            names = (self._names.get(outer, "") for outer in node.ancestry if outer.is_hidden)
            return any("if:" not in name.lower() for name in names)
        except BadValueError:
            return False

    @contextmanager
    def _trying(self, node: Node) -> Iterator[None]:
        try:
            yield
        except (UnfitError, BadValueError) as problem:
            is_unfit = isinstance(problem, UnfitError)
            reason = str(problem) if is_unfit else f"cannot be measured: {str(problem).rstrip('.')}"
            message = f'The object "{self._names[node]}" {reason}.'
            if not self._is_hidden(node):
                self._findings.append(error("bad-binding", message, node.place, problem.hint))

    def _colour(self, role: str) -> dict[Node, BoundColour]:
        """From the inside out, so that a part's own binding holds against its group's."""
        coloured: dict[Node, BoundColour] = {}
        for node, binding in reversed(self._bound[role]):
            with self._trying(node):
                colour = BoundColour(binding.cell, binding.options)
                is_pictured = node in dict(self._bound["image"])
                parts = bind_colour(node, role, colour, coloured, is_pictured)
                coloured |= dict.fromkeys(parts, colour)
        return coloured

    def _set_texts(self, fills: dict[Node, BoundColour]) -> None:
        taken: set[Node] = set()
        for node, binding in reversed(self._bound["text"]):
            cell = f"{{{{ {binding.cell} }}}}"
            # A constant would not be translated.
            header = f"{{% with _h = {literal(binding.column)} %}}{{{{ _h }}}}{{% endwith %}}"
            if HEADER in binding.options:
                cell = header
            elif LABELLED in binding.options:
                label = f'<tspan style="font-weight:bold">{header}:</tspan>'
                cell = f"{{% if {binding.cell} %}}{label} {cell}{{% endif %}}"
            with self._trying(node):
                users = self._drawing.users.get(node, ())
                flowed = [u for u in users if u.kind in TEXTS and self._samples.frame_of(u) is node]
                free = [part for part in flowed or node.parts() if taken.isdisjoint(part)]
                if not any(part.has_jinja_within for part in free or [node]):
                    bind_text(node, cell, binding.options, self._samples, free, fills)
                    for part in free or [node]:
                        widen_effects(part)
                    taken.update(part for part in node if part is node or part.kind in TEXTS)

    def _repeat(self) -> None:
        rows: dict[object, dict[Node, Binding]] = defaultdict(dict)
        for node, binding in self._bound["repeat"]:
            clones = (user for user in self._drawing.users.get(node, ()) if user.original is node)
            copies = [node, *(clone for clone in clones if holder(clone) is holder(node))]
            rows[holder(node), binding.cell] |= dict.fromkeys(copies, binding)
        for row in rows.values():
            first, binding = next(iter(row.items()))
            with self._trying(first):
                _refuse_the_page(first)
                shown = [copy for copy in row if copy is first or not copy.is_hidden]
                bind_repeat(shown, binding.cell, binding.options, self._samples)
                if first.parent:
                    widen_effects(first.parent)

    def _make_optional(self, node: Node, binding: Binding) -> None:
        _refuse_the_page(node)
        test = binding.cell
        is_printed = any(text.cell == binding.cell for _, text in self._bound["text"])
        if binding.sign:
            test += f"|_is({', '.join(map(literal, (binding.sign, *binding.choices)))})"
        elif (
            not is_printed and binding.cells and {cell.lower() for cell in binding.cells} <= _MARKS
        ):
            test += f'|_is("!=", {_UNMARKED})'
        if node.is_hidden:  # Of marks that share a place, a designer shows one at a time.
            node.restyle("display:inline")
        node.before = f"{{% if {'not ' * binding.is_negated}{test} %}}{node.before}"
        node.after += f"{{% else %}}{self._drawing.stand_in(node)}{{% endif %}}"


def _refuse_the_page(node: Node) -> None:
    if node.element is node.drawing.document.root:
        hint = 'Name an object on it. To leave out rows, use "where" in kit.toml.'
        raise UnfitError("is the whole page", hint)
