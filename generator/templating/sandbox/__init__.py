"""Jinja for kits that are not trusted: templates and expressions run only through here.

Jinja's own sandbox keeps Python's insides out of reach. This one also bounds time and memory:
every turn of a loop, call and filter is a step, and no value may grow past `limits.MAX_SIZE`.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache, wraps
from pathlib import PurePath
from time import thread_time
from typing import Any

from jinja2 import StrictUndefined, Template, TemplateSyntaxError, Undefined, UndefinedError, nodes
from jinja2.runtime import Context, LoopContext
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.utils import Namespace, missing

from generator.diagnostics import KitError, Place, did_you_mean, error
from generator.model.notation import names_in
from generator.model.reads import Watched, note_read
from generator.templating.sandbox.cells import (
    NUMBER_ARGUMENTS,
    ORDERS,
    compare,
    key_in,
    meaning,
    number_or_text,
    teach,
    with_numbers,
)
from generator.templating.sandbox.limits import (
    MAX_SIZE,
    LimitError,
    Rewriter,
    check_growth,
    metered,
    refuse_past,
    size_of,
)

MAX_STEPS = 1_000_000
MAX_SECONDS = 10
"""Of processor time: a backstop for steps that are few but heavy."""
MAX_NUMBER_BITS = 4096

_CHARACTERS_PER_STEP = 200
_STEPS_PER_CALL = 4
_STEPS_UNTIMED = 100
# Chance would break "the same input gives the same bytes"; the others serve web pages.
_LEFT_OUT_FILTERS = ("random", "pprint", "urlize", "wordwrap", "striptags")


class UnknownNameError(UndefinedError):
    def __init__(self, message: str, name: object, owner: object) -> None:
        super().__init__(message)
        self.name = str(name)
        self.owner = None if owner is missing else owner


class Unknown(StrictUndefined):
    """An undefined value whose error tells which name was asked of what."""

    __slots__ = ()

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        if self._undefined_exception is UndefinedError and not self._undefined_hint:
            name, owner = self._undefined_name, self._undefined_obj
            fail: Any = lambda message: UnknownNameError(message, name, owner)  # noqa: E731
            self._undefined_exception = fail

    def __repr__(self) -> str:
        self._fail_with_undefined_error()


class Sandbox(ImmutableSandboxedEnvironment):
    """Call `restart` before each render: it has `MAX_STEPS` from then on."""

    intercepted_binops = frozenset(("+", "-", "*", "/", "//", "%", "**"))
    intercepted_unops = frozenset(("+", "-"))

    def __init__(self, **options: Any) -> None:
        super().__init__(undefined=Unknown, optimized=False, **options)
        self.restart()
        self._is_safe: dict[tuple[type, str], bool] = {}
        """Jinja's own test, made for each attribute of each card, would slow a deck by 10%."""
        del self.globals["lipsum"]
        teach(self)
        offered = (name for name in self.filters if name not in _LEFT_OUT_FILTERS)
        filters = {name: self._metered(name, self.filters[name]) for name in offered}
        # Outside the meter, which must see the sizes as numbers.
        filters |= {name: with_numbers(filters[name], at) for name, at in NUMBER_ARGUMENTS.items()}
        self.filters = filters
        self.filters.update(_turns=self._turns, _weighed=self._weighed, _meaning=meaning)
        self.filters.update(_compared=self._compared)

    def restart(self) -> None:
        self._steps = self._timed_at = 0
        self._deadline = thread_time() + MAX_SECONDS

    @property
    def steps(self) -> int:
        """Since the last `restart`."""
        return self._steps

    def getitem(self, obj: Any, argument: Any) -> Any:
        return super().getitem(obj, key_in(obj, argument))

    def call_unop(self, context: Context, operator: str, arg: Any) -> Any:
        return self.unop_table[operator](meaning(arg))

    def concat(self, parts: Iterable[str]) -> str:
        kept, size = [], 0
        for part in parts:
            size += len(part)
            if size > MAX_SIZE:
                refuse_past(size)
            kept.append(part)
        self._spend(size // _CHARACTERS_PER_STEP)
        return "".join(kept)

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        key = (type(obj), attr)
        if key not in self._is_safe:
            is_safe = super().is_safe_attribute(obj, attr, value)
            self._is_safe[key] = is_safe and not isinstance(obj, PurePath | type)
        return self._is_safe[key]

    def call(self, context: Context, function: Any, /, *arguments: Any, **options: Any) -> Any:
        self._spend(_STEPS_PER_CALL)
        subject = getattr(getattr(function, "__wrapped__", function), "__self__", None)
        if isinstance(subject, str | bytes | int):
            arguments = tuple(list(a) if isinstance(a, Iterator) else a for a in arguments)
            self._weighed(subject)
            check_growth(function.__name__, subject, [*arguments, *options.values()])
        elif isinstance(function, LoopContext) and arguments:
            arguments = (self._turns(arguments[0]),)
        result = super().call(context, function, *arguments, **options)
        return result if isinstance(result, range) else self._weighed(result)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        numbers = meaning(left), meaning(right)
        if operator == "*" or not any(isinstance(number, str) for number in numbers):
            left, right = numbers
        if operator == "**" and isinstance(left, int) and isinstance(right, int):
            self._check_bits((abs(left) - 1).bit_length() * right)
        elif operator == "*" and isinstance(left, int) != isinstance(right, int):
            times, repeated = (left, right) if isinstance(left, int) else (right, left)
            refuse_past(times * size_of(repeated))
        elif operator == "%" and isinstance(left, str):
            check_growth("format", left, [])
            refuse_past(left.count("%") * size_of(right))
        return self._weighed(self.binop_table[operator](left, right))

    def _load_template(self, name: str, globals: Any) -> Template:
        self._spend(10 * _STEPS_PER_CALL)
        return super()._load_template(name, globals)

    def compile(
        self,
        source: str | nodes.Template,
        name: str | None = None,
        filename: str | None = None,
        raw: Any = False,
        defer_init: bool = False,
    ) -> Any:
        tree = self.parse(source, name, filename) if isinstance(source, str) else source
        tree = Rewriter(self._watched).visit(tree)
        return super().compile(tree, name, filename, raw, defer_init)

    def _watched(self, node: nodes.Node) -> nodes.Node:
        """What is compiled in place of `node`."""
        return metered(node)

    def _metered(self, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        first = 1 if hasattr(function, "jinja_pass_arg") else 0

        @wraps(function)
        def counted(*given: Any, **options: Any) -> Any:
            subject, *arguments = given[first:]
            if isinstance(subject, Iterator):
                subject = list(self._turns(subject))
            if name not in ("default", "d", "length", "count", "first", "last"):
                self._spend(len(subject) // 10 if isinstance(subject, str) else 0)
                self._weighed(subject)
            check_growth(name, subject, [*arguments, *options.values()])
            return self._weighed(function(*given[:first], subject, *arguments, **options))

        return counted

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > self._timed_at + _STEPS_UNTIMED:
            self._timed_at = self._steps
            if self._steps > MAX_STEPS:
                raise LimitError(f"it takes more than {MAX_STEPS:,} steps")
            if thread_time() > self._deadline:
                raise LimitError(f"it takes more than {MAX_SECONDS} seconds")

    def _compared(self, left: Any, *rest: Any) -> Any:
        """`rest` holds signs and operands in turn."""
        for sign, right in zip(rest[::2], rest[1::2], strict=True):
            if isinstance(right, list | tuple):
                self._spend(size_of(right) // _CHARACTERS_PER_STEP)
            if not compare(sign, left, right):
                return False
            left = right
        return True

    def _turns(self, items: Iterable[Any]) -> Iterator[Any]:
        for item in items:
            self._spend(1)
            yield item

    def _weighed(self, value: Any) -> Any:
        if isinstance(value, int):
            self._check_bits(value.bit_length())
        elif not isinstance(value, float | Namespace):
            size = size_of(value)
            refuse_past(size)
            self._spend(1 + size // _CHARACTERS_PER_STEP)
        return value

    def _check_bits(self, bits: int) -> None:
        if bits > MAX_NUMBER_BITS:
            raise LimitError("it makes a number of more than a thousand digits")


class _Calculator(Sandbox):
    """In an expression, a number beside a blank or a word is a slip, and not more text."""

    def __init__(self) -> None:
        super().__init__()
        for name in ("int", "float"):
            self.filters[name] = with_numbers(self.filters[name], slice(1))

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        return super().call_binop(context, operator, number_or_text(left), number_or_text(right))

    def _compared(self, left: Any, *rest: Any) -> Any:
        if rest[0] in ORDERS:
            left, rest = number_or_text(left), tuple(map(number_or_text, rest))
        return super()._compared(left, *rest)


_CALCULATOR = _Calculator()


@lru_cache(maxsize=1024)  # Checks ask the same of every row, and compiling takes a millisecond.
def _compiled(expression: str) -> Callable[..., Any]:
    return _CALCULATOR.compile_expression(expression, undefined_to_none=False)


def evaluate(expression: str, names: Mapping[str, object], place: Place) -> Any:
    """The value of a designer's expression. Raises `KitError` if it has none."""
    if isinstance(names, Watched):  # Jinja copies them, which hides what it asks for.
        note_read(names.subject, *names_in(expression))
    try:
        _CALCULATOR.restart()
        value = _compiled(expression)(names)
        if isinstance(value, Undefined):
            value._fail_with_undefined_error()
        return list(value) if isinstance(value, Iterator) else number_or_text(value)
    except KitError:
        raise
    except Exception as problem:  # A designer's expression can raise anything.
        message = f'"{expression}" cannot be worked out: {problem}.'
        hint = f"Check the spelling. It can use: {', '.join(names)}."
        if isinstance(problem, UnknownNameError) and problem.owner is None:
            hint = did_you_mean(problem.name, names, hint)
        elif isinstance(problem, TemplateSyntaxError) and (slip := quoting_slip(problem)):
            message, hint = f'"{expression}" cannot be worked out: {slip[0]}.', slip[1]
        elif isinstance(problem, LimitError):
            hint = "Use smaller numbers."
        raise KitError(error("bad-expression", message, place, hint)) from problem


def quoting_slip(problem: TemplateSyntaxError) -> tuple[str, str] | None:
    """The reason and the remedy, where Jinja says only that a quotation mark is unexpected."""
    said = problem.message or ""
    if any(quote in said for quote in "‘’‚“”„«»´`"):
        return (
            "it has curly quotation marks",
            "Put straight quotes (') around text, not curly ones.",
        )
    if said.startswith(("unexpected char '\"'", 'unexpected char "\'"')):
        return (
            "a quotation mark is missing",
            "Put one before and one after each text, as in 'Unit'.",
        )
    return None
