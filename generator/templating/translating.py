"""A template runs on the kit's own words, and prints their translations.

So `{% if type == "Spell" %}` and `href="{{ name }}.png"` hold in every language.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial, wraps
from types import SimpleNamespace
from typing import Any

from jinja2 import nodes, pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from generator.model.kit import Kit
from generator.model.translation import as_original, paired
from generator.model.views import Cell
from generator.templating.kit_sandbox import KitSandbox
from generator.templating.sandbox.limits import through
from generator.words import ENGLISH, Said, decimal, is_translated, translated

_TEXT_FILTERS = (
    *("upper", "lower", "title", "capitalize", "trim", "replace", "truncate", "center", "indent"),
    *("format", "join", "string", "length", "count", "wordcount"),
)
# Like those of `cells`, these code points are for a program's own use.
_OPEN, _BETWEEN, _CLOSE = "\ufddd", "\ufdde", "\ufddf"
_BOTH = re.compile(f"{_OPEN}([^{_OPEN}-{_CLOSE}]*){_BETWEEN}([^{_OPEN}-{_CLOSE}]*){_CLOSE}")
_DECIMAL = re.compile(r"\d\.\d")
_NOT_TEXT = re.compile(r"<style\b[^<]*(?:<!\[CDATA\[[^<]*)?|<[^<>]*>")


def sandbox_for(kit: Kit) -> type[KitSandbox]:
    """A kit in English alone is spared the work."""
    is_plain = kit.catalogue.language == ENGLISH and not (kit.translations or kit.catalogue.names)
    return KitSandbox if is_plain else TranslatingSandbox


def in_both_ways(finalize: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """For SVG, where only `settled` can tell whether a value stands in a text or in a tag."""

    def printed(value: Any) -> Any:
        own = finalize(value := as_original(value))
        if isinstance(value, float):
            other = decimal(own)
        elif isinstance(value, Markup) or (said := translated(value)) is value:
            return own
        else:
            other = finalize(Cell(str(said), value.place) if isinstance(value, Cell) else said)
        return own if other == own else f"{_OPEN}{own}{_BETWEEN}{other}{_CLOSE}"

    return printed


def settled(svg: str) -> str:
    if _OPEN not in svg:
        return svg
    return _BOTH.sub(r"\2", _NOT_TEXT.sub(lambda tag: _BOTH.sub(r"\1", tag[0]), svg))


def _in_print(value: Any) -> Any:
    """The very same object if nothing in it has a translation."""
    if type(value) in (list, tuple):
        items = type(value)(map(_in_print, value))
        return value if all(a is b for a, b in zip(items, value, strict=True)) else items
    return value if isinstance(value, Markup) else translated(value)


def _has_floats(value: Any) -> bool:
    return any(map(_has_floats, value)) if type(value) in (list, tuple) else type(value) is float


def _in_both(run: Callable[..., Any], *arguments: Any) -> Any:
    """Text comes out in both languages, a test goes by the original, and the rest by the print."""
    own, printed = run(*arguments), _in_print(arguments)
    is_said = any(isinstance(each, str) and is_translated(each) for each in arguments)
    has_floats = isinstance(own, str) and _has_floats(arguments)
    if isinstance(own, bool | Markup) or (printed is arguments and not (is_said or has_floats)):
        return own
    try:
        other = run(*printed)
    except (LookupError, ValueError):
        return own
    if isinstance(own, str):
        return paired(own, _DECIMAL.sub(lambda n: decimal(n[0]), other) if has_floats else other)
    if type(other) not in (list, tuple) or not isinstance(arguments[0], str):
        return own if type(other) in (list, tuple) else other
    # The parts of a split text. They pair up if the translation has as many.
    return type(other)(map(paired, own, other) if len(own) == len(other) else map(Said, other))


def _differs(node: nodes.Node) -> bool:
    """Whether it is a constant with a translation, which Jinja would print as it compiles."""
    if not isinstance(node, nodes.Const):
        return False
    return isinstance(node.value, float) or translated(node.value) is not node.value


class TranslatingSandbox(KitSandbox):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        for name in _TEXT_FILTERS:
            self.filters[name] = self._for_both(self.filters[name])
        safe = self.filters["safe"]
        self.filters["safe"] = lambda value: safe(_in_print(value))
        self.filters["sort"] = partial(self._sorted, self.filters["sort"])
        self.filters["_late"] = pass_context(lambda _, value: value)
        self.filters["_sliced"] = partial(_in_both, lambda text, *bounds: text[slice(*bounds)])

    def getattr(self, obj: Any, attribute: str) -> Any:
        return as_original(super().getattr(obj, attribute))

    def getitem(self, obj: Any, argument: Any) -> Any:
        if isinstance(obj, str) and isinstance(argument, int):
            return _in_both(partial(super().getitem, argument=argument), obj)
        return as_original(super().getitem(obj, argument))

    def call(self, context: Context, function: Any, /, *arguments: Any, **options: Any) -> Any:
        call = partial(super().call, context, **options)
        text = getattr(getattr(function, "__wrapped__", function), "__self__", None)
        if not isinstance(text, str) or isinstance(text, Markup):
            return call(function, *arguments)
        method = partial(super().getattr, attribute=function.__name__)
        listed = map(self._listed, arguments)
        return _in_both(lambda own, *rest: call(method(own), *rest), text, *listed)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        run = partial(super().call_binop, context, operator)
        is_text = isinstance(left, str) and (isinstance(right, str) or operator == "%")
        return _in_both(run, left, right) if is_text else run(left, right)

    def _watched(self, node: nodes.Node) -> nodes.Node:
        if isinstance(node, nodes.Getitem) and isinstance(node.arg, nodes.Slice):
            bounds = (node.arg.start, node.arg.stop, node.arg.step)
            sliced = through("_sliced", node.node, *(b or nodes.Const(None) for b in bounds))
            return through("_weighed", sliced)
        if isinstance(node, nodes.Output):
            node.nodes = [through("_late", n) if _differs(n) else n for n in node.nodes]
        return super()._watched(node)

    def _for_both(self, function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def twice(*given: Any, **options: Any) -> Any:
            return _in_both(partial(function, **options), *map(self._listed, given))

        return twice

    def _listed(self, value: Any) -> Any:
        """It is gone through twice."""
        if isinstance(value, list | tuple):
            self._spend(len(value) // 10)
        return list(self._turns(value)) if isinstance(value, Iterator) else value

    def _sorted(
        self, sort: Callable[..., Any], items: Iterable[Any], *rest: Any, **more: Any
    ) -> Any:
        """In the order of the words that are printed."""
        finder = SimpleNamespace(getitem=lambda obj, key: translated(self.getitem(obj, key)))
        return list(map(as_original, sort(finder, list(map(translated, items)), *rest, **more)))
