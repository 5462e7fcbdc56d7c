"""A Record must behave as the frozen, keyword-only dataclass that it stands in for."""

from dataclasses import FrozenInstanceError, dataclass, field, replace

import pytest

from generator.model.record import Record


class Ours(Record):
    name: str
    count: int = 1
    tags: tuple = field(default_factory=tuple)
    line: int = field(default=0, compare=False, repr=False)


@dataclass(frozen=True, kw_only=True)
class Pythons:
    name: str
    count: int = 1
    tags: tuple = field(default_factory=tuple)
    line: int = field(default=0, compare=False, repr=False)


@pytest.mark.parametrize("kind", [Ours, Pythons])
def test_it_is_a_frozen_value(kind):
    pope = kind(name="Pope", line=3)
    assert repr(pope) == f"{kind.__name__}(name='Pope', count=1, tags=())"
    assert {pope, kind(name="Pope", line=4), replace(pope, count=2)} == {
        kind(name="Pope"),
        kind(name="Pope", count=2),
    }
    assert replace(pope, count=2).line == 3
    assert pope != type("Heir", (kind,), {})(name="Pope")
    with pytest.raises(FrozenInstanceError):
        pope.count = 2
    with pytest.raises(FrozenInstanceError):
        del pope.count
    for wrong in ({}, {"name": "Pope", "colour": "red"}):
        with pytest.raises(TypeError):
            kind(**wrong)
