"""Lets a table's cell, which is text, count as the number or truth value that it holds.

A cell is any text with a `meaning`. Filters that choose among cells give the cells themselves,
so that they still print as typed.
"""

import operator
from collections.abc import Callable, Iterable, Iterator, KeysView, ValuesView
from functools import partial, wraps
from typing import Any

from jinja2 import Environment, pass_environment
from jinja2.filters import make_attrgetter, make_multi_attrgetter
from jinja2.sandbox import safe_range

ORDERS = {"lt": operator.lt, "lteq": operator.le, "gt": operator.gt, "gteq": operator.ge}
_COMPARING_TESTS = {
    "eq": ("eq", "==", "equalto"),
    "ne": ("ne", "!="),
    "lt": ("lt", "<", "lessthan"),
    "lteq": ("le", "<="),
    "gt": ("gt", ">", "greaterthan"),
    "gteq": ("ge", ">="),
    "in": ("in",),
}
_NUMBER_TESTS = ("odd", "even", "divisibleby", "number", "integer", "float")
_NUMBER_OPTIONS = ("precision", "width", "length")
_TRUTH_TESTS = ("true", "false", "boolean")

NUMBER_ARGUMENTS = {
    **dict.fromkeys(("abs", "round", "filesizeformat"), slice(2)),
    **dict.fromkeys(("batch", "slice", "center", "indent", "truncate"), slice(1, 2)),
}
"""By filter. What it is applied to is the first."""


def meaning(value: Any) -> Any:
    """What stands for `value` in arithmetic."""
    meant = getattr(value, "meaning", None) if isinstance(value, str) else None
    return value if meant is None else meant


def number_or_text(value: Any) -> Any:
    """A cell with TRUE or yes stays its text, which is true or false as well."""
    meant = meaning(value)
    return value if isinstance(meant, bool) else meant


def compare(sign: str, left: Any, right: Any) -> Any:
    """`sign` is Jinja's name for it. Beside text, a cell is text."""
    if sign in ORDERS:
        one, other = _alike(left, right)
        if isinstance(one, str) != isinstance(other, str):
            _require_number(meaning(one), meaning(other))
        return ORDERS[sign](one, other)
    if sign in ("eq", "ne"):
        return _equal(left, right) == (sign == "eq")
    return _contains(right, left) == (sign == "in")


def key_in(holder: Any, key: Any) -> Any:
    """The index or key that a cell stands for."""
    if isinstance(holder, list | tuple | range | str):
        return meaning(key)
    return meaning(key) if isinstance(holder, dict) and _is_cell(key) and key not in holder else key


def teach(environment: Environment) -> None:
    """Replaces the filters, tests and functions that would take a cell for text."""
    filters = environment.filters
    tests: dict[str, Any] = environment.tests
    for sign, names in _COMPARING_TESTS.items():
        tests.update(dict.fromkeys(names, partial(compare, sign)))
    for name in (*_NUMBER_TESTS, *_TRUTH_TESTS):
        tests[name] = with_numbers(tests[name], slice(None))
    filters.update(sort=_sorted, sum=_sum, min=_extreme(min), max=_extreme(max))
    filters["groupby"] = _in_order(filters["groupby"])
    environment.globals["range"] = _range


def with_numbers(function: Callable[..., Any], which: slice) -> Callable[..., Any]:
    """Calls `function` with the meanings of these arguments."""
    first = 1 if hasattr(function, "jinja_pass_arg") else 0

    @wraps(function)
    def converting(*given: Any, **options: Any) -> Any:
        arguments = list(given[first:])
        arguments[which] = map(meaning, arguments[which])
        named = {key: meaning(v) if key in _NUMBER_OPTIONS else v for key, v in options.items()}
        return function(*given[:first], *arguments, **named)

    return converting


def _is_cell(value: Any) -> bool:
    return isinstance(value, str) and hasattr(type(value), "meaning")


def _is_blank(value: Any) -> bool:
    return isinstance(value, str) and value == "" and meaning(value) is value


def _alike(left: Any, right: Any) -> tuple[Any, Any]:
    if type(left) is str or type(right) is str:
        return left, right
    one, other = meaning(left), meaning(right)
    return (left, right) if isinstance(one, str) or isinstance(other, str) else (one, other)


def _equal(left: Any, right: Any) -> bool:
    if type(left) is type(right) and type(left) in (list, tuple):
        return len(left) == len(right) and all(map(_equal, left, right))
    return bool(operator.eq(*_alike(left, right)))


def _contains(holder: Any, item: Any) -> bool:
    if isinstance(holder, list | tuple | Iterator | KeysView | ValuesView):
        return any(_equal(item, each) for each in holder)
    return (item if isinstance(holder, str) else key_in(holder, item)) in holder


def _rank(value: Any, case_sensitive: bool = False) -> tuple[int, Any]:
    """Blanks come first, then numbers by their size, then words."""
    if isinstance(value, list | tuple):
        return 3, [_rank(item, case_sensitive) for item in value]
    meant = meaning(value)
    if isinstance(value, str) and (isinstance(meant, str | bool)):
        return 2 if value != "" else 0, str(value) if case_sensitive else value.lower()
    return 1, meant


@pass_environment
def _sorted(
    environment: Environment,
    items: Iterable[Any],
    reverse: bool = False,
    case_sensitive: bool = False,
    attribute: str | int | None = None,
) -> list[Any]:
    rank = partial(_rank, case_sensitive=case_sensitive)
    return sorted(items, key=make_multi_attrgetter(environment, attribute, rank), reverse=reverse)


def _extreme(choose: Callable[..., Any]) -> Callable[..., Any]:
    @pass_environment
    def extreme(
        environment: Environment,
        items: Iterable[Any],
        case_sensitive: bool = False,
        attribute: str | int | None = None,
    ) -> Any:
        """As in a spreadsheet, blank cells are passed over."""
        value_of, every = make_attrgetter(environment, attribute), list(items)
        if not every:
            return environment.undefined("No aggregated item, sequence was empty.")
        filled = [item for item in every if not _is_blank(value_of(item))]
        return choose(filled or every, key=lambda item: _rank(value_of(item), case_sensitive))

    return extreme


@pass_environment
def _sum(
    environment: Environment,
    items: Iterable[Any],
    attribute: str | int | None = None,
    start: Any = 0,
) -> Any:
    values = map(make_attrgetter(environment, attribute), items)
    return sum((meaning(value) for value in values if not _is_blank(value)), meaning(start))


def _in_order(group: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(group)
    def grouped(*arguments: Any, **options: Any) -> list[Any]:
        return sorted(group(*arguments, **options), key=lambda each: _rank(each.grouper))

    return grouped


def _range(*bounds: Any) -> range:
    numbers = [0 if _is_blank(bound) else meaning(bound) for bound in bounds]
    _require_number(*numbers)
    return safe_range(*numbers)


def _require_number(*values: Any) -> None:
    """Python's own message would speak of classes."""
    for value in values:
        if isinstance(value, str):
            raise TypeError(f'"{value}" is no number' if value != "" else "a blank is no number")
