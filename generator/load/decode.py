"""Turns TOML values into the sections of `model.settings`, and reports all that does not fit."""

import math
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import MISSING, fields
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from generator.diagnostics import Finding, did_you_mean, error, suggesting
from generator.load.picture_files import is_picture_name
from generator.model.settings import Origin, Parsed, Section
from generator.model.table import column_key

S = TypeVar("S", bound=Section)

_WANTED = {
    str: 'text in quotes, such as "this"',
    int: "a whole number, without quotes",
    float: "a number, without quotes",
    bool: "true or false",
    tuple: "a list in square brackets",
    Mapping: "a section with keys of its own",
}
_ESCAPES = str.maketrans({"\b": "\\b", "\t": "\\t", "\n": "\\n", "\f": "\\f", "\r": "\\r"})
_FILE = re.compile(r"[^ .]+\S\.(md|ttf|otf|ttc|csv|tsv|xlsx|ods)", re.IGNORECASE)


class _UnfitError(Exception):
    """A value is unusable, and a finding already says so."""


def decode(section: type[S], value: object, origin: Origin, findings: list[Finding]) -> S | None:
    """The section, less any optional key or entry that is wrong; None if nothing can be saved."""
    try:
        decoded: S = _decode(section, value, origin, findings)
    except _UnfitError:
        return None
    return decoded


def _decode(wanted: Any, value: object, origin: Origin, findings: list[Finding]) -> Any:
    try:
        return _converted(wanted, value, origin, findings)
    except ValueError as remedy:
        key = next((key for key in reversed(origin.path) if isinstance(key, str)), origin.file)
        message = f'"{key}" cannot be {_shown(value)}.'
        findings.append(error("bad-value", message, origin.place(), str(remedy)))
        raise _UnfitError from None


def _converted(wanted: Any, value: object, origin: Origin, findings: list[Finding]) -> Any:
    outer, inner = get_origin(wanted), get_args(wanted)
    if outer is Annotated:
        base, *steps = inner
        if isinstance(steps[0], Parsed):
            value = steps.pop(0).parse(value)
        else:
            value = _converted(base, value, origin, findings)
        for step in steps:
            value = step(value)
        return value
    if outer in (Union, UnionType):
        return _converted(_chosen(inner, value, origin, findings), value, origin, findings)
    if outer is Literal:
        return _one_of(inner, value)
    if _is_section(wanted):
        return _section(wanted, value, origin, findings)
    if not _has_shape(wanted, value):
        raise ValueError(f"Write {_wanted(wanted)}.")
    if outer is tuple:
        return _sequence(inner, value, origin, findings)
    if isinstance(value, dict) and outer is Mapping:
        return _entries(value, lambda _: inner[1], origin, findings)
    return _with_backslashes(str(value)) if wanted is str else value


def _with_backslashes(text: str) -> str:
    r"""TOML reads "art\back.png" as holding a backspace, but it is a file's name from Windows."""
    if text.isprintable():
        return text
    typed = text.translate(_ESCAPES)
    is_picture = " " not in typed and is_picture_name(typed)
    return typed if is_picture or _FILE.fullmatch(text) else text


def _is_section(wanted: Any) -> bool:
    return get_origin(wanted) is None and issubclass(wanted, Section)


def _has_shape(wanted: Any, value: object) -> bool:
    outer = get_origin(wanted)
    if outer is Annotated:
        base, first, *_ = get_args(wanted)
        return isinstance(first, Parsed) or _has_shape(base, value)
    if outer in (Union, UnionType):
        return any(_has_shape(option, value) for option in get_args(wanted))
    if outer is Literal:
        return isinstance(value, type(get_args(wanted)[0]))
    if outer is tuple:
        return isinstance(value, list)
    if outer is Mapping or _is_section(wanted):
        return isinstance(value, dict)
    if wanted is float:
        return type(value) is int or (type(value) is float and math.isfinite(value))
    return wanted is object or type(value) is wanted


def _wanted(wanted: Any) -> str:
    outer = get_origin(wanted)
    if outer is Annotated:
        return _wanted(get_args(wanted)[0])
    if outer is Literal:
        return " or ".join(map(_shown, get_args(wanted)))
    return _WANTED.get(outer or wanted, _WANTED[Mapping])


def _chosen(options: tuple[Any, ...], value: object, origin: Origin, found: list[Finding]) -> Any:
    """The member of a union that `value` is meant as. Sections are told apart by `kind`."""
    options = tuple(option for option in options if option is not NoneType)
    if len(options) == 1:
        return options[0]
    fitting = [option for option in options if _has_shape(option, value)]
    if not fitting:
        raise ValueError(f"Write {', or '.join(dict.fromkeys(map(_wanted, options)))}.")
    if len(fitting) > 1 and isinstance(value, dict):
        by_kind = {option.kind: option for option in fitting}
        # Of two sections with one kind, one is for a component that names a table.
        by_kind |= {
            option.kind: option
            for option in fitting
            if ("table" in value) == ("table" in option.__dataclass_fields__)
        }
        if "kind" not in value:
            typed = next((key for key in value if did_you_mean(key, ["kind"])), None)
            choices = f"Its value is one of: {', '.join(by_kind)}."
            found.append(
                _unknown(typed, ["kind"], origin) if typed else _missing("kind", origin, choices)
            )
            raise _UnfitError
        kinds = Literal[tuple(by_kind)]  # type: ignore[valid-type]
        return by_kind[_decode(kinds, value["kind"], origin.child("kind"), found)]
    return fitting[0]


def _one_of(choices: tuple[object, ...], value: object) -> object:
    for choice in choices:
        if column_key(str(choice)) == column_key(str(value)):
            return choice
    listed = f"Use one of: {', '.join(map(str, choices))}."
    raise ValueError(did_you_mean(str(value), map(str, choices), listed))


def _sequence(inner: tuple[Any, ...], items: Any, origin: Origin, found: list[Finding]) -> Any:
    if inner[-1] is Ellipsis:
        return tuple(_entries(dict(enumerate(items)), lambda _: inner[0], origin, found).values())
    if len(items) != len(inner):
        raise ValueError(f"Write a list of {len(inner)} values.")
    pairs = enumerate(zip(inner, items, strict=True))
    return tuple(_decode(wanted, item, origin.child(i), found) for i, (wanted, item) in pairs)


def _entries(
    values: dict[Any, object], type_of: Callable[[Any], Any], origin: Origin, found: list[Finding]
) -> dict[Any, Any]:
    """Decodes each entry on its own, so that one run reports them all."""
    decoded = {}
    for key, value in values.items():
        try:
            decoded[key] = _decode(type_of(key), value, origin.child(key), found)
        except _UnfitError:
            continue
    return decoded


def _section(wanted: Any, value: object, origin: Origin, findings: list[Finding]) -> Section:
    if not isinstance(value, dict):
        if not hasattr(wanted, "SHORT_FOR"):
            raise ValueError(f"Write {_WANTED[Mapping]}.")
        short_for = wanted.__dataclass_fields__[wanted.SHORT_FOR]
        short: Section = wanted(
            origin=origin, **{short_for.name: _converted(short_for.type, value, origin, findings)}
        )
        return short
    # A trailing underscore lets a key be a Python keyword.
    declared = {f.name.rstrip("_"): f for f in fields(wanted) if f.name != "origin"}
    unknown = [_unknown(key, declared, origin) for key in value if key not in declared]
    findings += unknown
    known = {key: item for key, item in value.items() if key in declared}
    decoded = _entries(known, lambda key: declared[key].type, origin, findings)
    required = [k for k, f in declared.items() if f.default is f.default_factory is MISSING]
    suggested = {finding.hint for finding in unknown}
    absent = (key for key in required if key not in value)
    findings += (_missing(key, origin) for key in absent if suggesting(key) not in suggested)
    if any(key not in decoded for key in required):
        raise _UnfitError
    section: Section = wanted(origin=origin, **{declared[k].name: v for k, v in decoded.items()})
    return section


def _unknown(key: str, known: Collection[str], origin: Origin) -> Finding:
    hint = did_you_mean(key, known, f"The keys here are: {', '.join(known)}.")
    return error("unknown-key", f'{_title(origin)} has no key "{key}".', origin.place(key), hint)


def _missing(key: str, origin: Origin, more: str = "") -> Finding:
    hint = f'Add a line "{key} = …" there. {more}'.strip()
    return error("missing-key", f'{_title(origin)} needs "{key}".', origin.place(), hint)


def _title(origin: Origin) -> str:
    keys = [key for key in origin.path if isinstance(key, str)]
    return f"[{'.'.join(keys)}]" if keys else origin.file


def _shown(value: object) -> str:
    if isinstance(value, dict):
        return "a section"
    if isinstance(value, bool):
        return str(value).lower()
    return f'"{value}"' if isinstance(value, str) else str(value)
