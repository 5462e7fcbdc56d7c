"""The parts from which the sections of `kit.toml` are declared.

A section is a frozen dataclass: its fields are the keys, and their types say what is allowed.
`Annotated[T, f]` passes the typed value through `f`, which raises `ValueError` with the remedy.
`load.decode` reads any such class, so a new key needs nothing but its field.
"""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, NamedTuple

from generator.diagnostics import Place
from generator.geometry import MM_PER_INCH
from generator.model.table import parse_number

KIT_FILE = "kit.toml"
KeyPath = tuple[str | int, ...]


class Origin(NamedTuple):
    """Where a section stands in its file."""

    file: str = KIT_FILE
    path: KeyPath = ()
    lines: Mapping[KeyPath, int] = {}
    """0 for a key that was given as an option."""

    def child(self, key: str | int) -> "Origin":
        return self._replace(path=(*self.path, key))

    def place(self, key: str = "") -> Place:
        """The line of `key`, or else of the nearest thing around it."""
        path = (*self.path, key) if key else self.path
        around = (path[:length] for length in range(len(path), 0, -1))
        return Place(self.file, next((self.lines[p] for p in around if p in self.lines), 0) or None)


@dataclass(frozen=True, kw_only=True)
class Section:
    origin: Origin = field(default=Origin(), compare=False, repr=False)

    @property
    def key(self) -> str:
        """The section's own name: `troops` for `[components.troops]`."""
        return str(self.origin.path[-1]) if self.origin.path else ""

    def place(self, key: str = "") -> Place:
        return self.origin.place(key)

    def states(self, key: str) -> bool:
        """Whether the key was typed, even if with its default."""
        return (*self.origin.path, key) in self.origin.lines


def setting_words(key: str, value: str | int | list[str], section: tuple[str, str] | None) -> str:
    """For a hint: the line for that section of `kit.toml`, or without one the option."""
    if section is None:
        values = map(str, value if isinstance(value, list) else [value])
        typed = (each if re.fullmatch(r"[\w.-]+", each) else f'"{each}"' for each in values)
        return " ".join(f"--{key.replace('_', '-')} {each}" for each in typed)
    group, name = section
    name = name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else json.dumps(name, ensure_ascii=False)
    return f"{key} = {json.dumps(value, ensure_ascii=False)} under [{group}.{name}]"


def between(low: float, high: float) -> Callable[[float], float]:
    def checked(value: float) -> float:
        if not low <= value <= high:
            raise ValueError(f"Use a number from {low:g} to {high:g}.")
        return value

    return checked


_UNITS = {"": 1.0, "mm": 1.0, "cm": 10.0, "in": MM_PER_INCH, "inch": MM_PER_INCH, '"': MM_PER_INCH}
_LENGTH = re.compile(r'([-+\d.,]+)(?:\s*/\s*([1-9]\d*))?\s*(mm|cm|inch|in|"|)')


def millimetres(value: object) -> float:
    """A number of millimetres, or text with a unit: `"2.5 cm"`, `"5/8 in"`."""
    match = _LENGTH.fullmatch(str(value).strip().lower())
    amount = parse_number(match[1]) if match else None
    if match is None or amount is None:
        raise ValueError('Give millimetres, such as 16, or a length such as "5/8 in".')
    return amount / int(match[2] or 1) * _UNITS[match[3]]


class Parsed(NamedTuple):
    """In `Annotated`, marks a function that takes the TOML value as it is, whatever its type."""

    parse: Callable[[object], object]


Length = Annotated[float, Parsed(millimetres)]
