"""Jinja for kits that are not trusted: templates and expressions run only through here."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from jinja2 import StrictUndefined, Undefined
from jinja2.sandbox import ImmutableSandboxedEnvironment

from generator.diagnostics import KitError, Place, error


class Sandbox(ImmutableSandboxedEnvironment):
    def __init__(self, **options: Any) -> None:
        super().__init__(undefined=StrictUndefined, **options)


@cache
def _compiled(expression: str) -> Callable[..., Any]:
    return Sandbox().compile_expression(expression, undefined_to_none=False)


def evaluate(expression: str, names: Mapping[str, object], place: Place) -> Any:
    """The value of a designer's expression. Raises `KitError` if it has none."""
    try:
        value = _compiled(expression)(names)
        if isinstance(value, Undefined):
            value._fail_with_undefined_error()
    except Exception as problem:  # A designer's expression can raise anything.
        message = f'"{expression}" cannot be worked out: {problem}.'
        hint = f"Check the spelling. It can use: {', '.join(names)}."
        raise KitError(error("bad-expression", message, place, hint)) from problem
    return value
