"""A frozen, keyword-only dataclass whose methods are written once.

`@dataclass` compiles six methods for each class. For the forty sections of `kit.toml`, that took
longer than drawing fifty cards, in every run.
"""

from dataclasses import MISSING, Field, FrozenInstanceError, dataclass, field, fields
from typing import Any, ClassVar, dataclass_transform


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(field,))
class Record:
    """A subclass needs no decorator. `fields` and `replace` work on it."""

    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]
    _fields: ClassVar[tuple[Field[Any], ...]]

    def __init_subclass__(cls) -> None:
        dataclass(cls, init=False, repr=False, eq=False, kw_only=True)
        cls._fields = fields(cls)

    def __init__(self, **given: object) -> None:
        for each in self._fields:
            value = given.pop(each.name, each.default)
            if value is MISSING:
                if each.default_factory is MISSING:
                    raise TypeError(f"{type(self).__name__} needs {each.name}")
                value = each.default_factory()
            self.__dict__[each.name] = value
        if given:
            raise TypeError(f"{type(self).__name__} has no {', '.join(given)}")

    def __setattr__(self, name: str, value: object) -> None:
        raise FrozenInstanceError(name)

    def __delattr__(self, name: str) -> None:
        raise FrozenInstanceError(name)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._compared() == other._compared()

    def __hash__(self) -> int:
        return hash(self._compared())

    def __repr__(self) -> str:
        shown = (f"{each.name}={getattr(self, each.name)!r}" for each in self._fields if each.repr)
        return f"{type(self).__name__}({', '.join(shown)})"

    def _compared(self) -> tuple[object, ...]:
        return tuple([getattr(self, each.name) for each in self._fields if each.compare])
