"""An edition: what a manifest says is on the table, and what it was made from."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

from generator.export.inputs import PRINT_OPTIONS
from generator.export.unprinted import Json, Unprinted, Value
from generator.geometry import Size

T = TypeVar("T")


class Entry(NamedTuple):
    """A piece."""

    id: str
    kind: str
    name: str
    size: Size
    copies: int
    digest: str
    sides: tuple[str, ...]
    """The digests of the front and, if it is printed, the back."""
    tiles: Mapping[str, str]
    fields: Mapping[str, Value]
    stored: Json
    """As the manifest has it, without placements."""

    @property
    def component(self) -> str:
        return self.id.rpartition("/")[0]


class StoredTable(NamedTuple):
    file: str
    marks: list[tuple[Value, str]]
    """The name and the checksum of each row."""
    rows: list[dict[str, Value]] | None
    """None if the cells were not kept."""


class Edition(NamedTuple):
    pieces: list[Entry]
    """Without the generated first page."""
    left_out: frozenset[str]
    title: str
    version: str
    generator: str
    printing: Json
    options: Json
    """The part of `printing` that was given for that build alone."""
    facts: Mapping[str, Value]
    settings: Mapping[str, Value]
    sources: Mapping[str, str]
    tables: Mapping[str, StoredTable]
    stored: Json
    """The manifest."""


def edition(content: Json) -> Edition:
    """Raises `KeyError`, `TypeError` or `ValueError` if the manifest is not as we write it."""
    # A reprint's own pieces are only those that it printed.
    listed = list(map(_entry, _each(content["pieces"], dict)))
    if "in_play" in content:
        listed = list(map(_entry, _each(content["in_play"], dict)))
    printing = _typed(content["print"], dict)
    if not {"paper"} <= printing.keys() <= set(PRINT_OPTIONS):
        raise ValueError(printing)
    unprinted = _typed(content.get("unprinted", {}), dict)
    return Edition(
        [entry for entry in listed if entry.id != content["cover"]],
        frozenset(_each(content["left_out"], str)),
        _typed(content["title"], str),
        _typed(content["version"], str),
        _typed(content["generator"], str),
        printing,
        {key: printing[key] for key in _each(content["options"], str)},
        _values(content["facts"], unprinted.get("facts", {})),
        _values(content["settings"], unprinted.get("settings", {})),
        _texts(content["sources"]),
        {_typed(table["name"], str): _table(table) for table in _each(content["tables"], dict)},
        content,
    )


def _entry(piece: Json) -> Entry:
    digest = _typed(piece["digest"], str)
    if _typed(piece["copies"], int) < 1:
        raise ValueError(piece["copies"])
    return Entry(
        _typed(piece["id"], str),
        _typed(piece["kind"], str),
        _typed(piece["name"], str),
        Size(*map(float, _typed(piece["size"], list))),
        piece["copies"],
        digest,
        tuple(_each(piece.get("sides") or [digest], str)),
        _texts(piece.get("tiles", {})),
        _values(piece.get("fields", {}), piece.get("unprinted", {})),
        {key: value for key, value in piece.items() if key != "placements"},
    )


def _table(stored: Json) -> StoredTable:
    file = _typed(stored["file"], str)
    rows = {str(index): row for index, row in enumerate(_each(stored["rows"], list))}
    names = _values(
        {index: name for index, (name, _) in rows.items()}, stored.get("unprinted_names", {})
    )
    marks = [(names[index], _typed(mark, str)) for index, (_, mark) in rows.items()]
    listed = stored.get("cells", stored.get("printed_cells"))
    if listed is None:
        return StoredTable(file, marks, None)
    columns, unprinted = (
        _each(stored["columns"], str),
        _typed(stored.get("unprinted_cells", {}), dict),
    )
    cells = [
        _values(dict(zip(columns, row, strict=True)), unprinted.get(index, {}))
        for row, index in zip(_each(listed, list), rows, strict=True)
    ]
    return StoredTable(file, marks, cells)


def _values(shown: Any, checksums: Any) -> dict[str, Value]:
    """A manifest that was not written has its `Unprinted` values still among the others."""
    values: dict[str, Value] = {
        _typed(key, str): value if isinstance(value, Unprinted) else _typed(value, str)
        for key, value in _typed(shown, dict).items()
    }
    return values | {key: Unprinted(checksum) for key, checksum in _texts(checksums).items()}


def _typed(value: Any, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise TypeError(value)
    if isinstance(value, str):
        value.encode()  # JSON can spell half of a character, which nothing can print.
    return value


def _each(values: Any, kind: type[T]) -> list[T]:
    return [_typed(value, kind) for value in _typed(values, list)]


def _texts(value: Any) -> dict[str, str]:
    return {_typed(key, str): _typed(text, str) for key, text in _typed(value, dict).items()}
