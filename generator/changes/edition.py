"""An edition: what a manifest says is on the table, and what it was made from."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from generator.diagnostics import Finding, KitError, Place, error
from generator.export.folder import MAX_RECORD_BYTES
from generator.export.inputs import PRINT_OPTIONS
from generator.export.manifest import MANIFEST_FILE, MANIFEST_FORMAT
from generator.export.unprinted import Json, Unprinted, Value
from generator.geometry import Size
from generator.load.decode import decode
from generator.model.paper import PrintSettings
from generator.model.settings import Origin

T = TypeVar("T")
_NAME_A_BUILD = "Name the folder that pnp build wrote, its manifest.json, or a git revision."


class StoredPiece(NamedTuple):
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
    pieces: list[StoredPiece]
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
    rule_outline: Mapping[str, str]
    """Empty in the manifests of earlier versions."""
    sources: Mapping[str, str]
    tables: Mapping[str, StoredTable]
    stored: Json
    """The manifest."""
    layouts: Mapping[str, object] = {}
    """Of its maps, by component."""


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
        _texts(content.get("rule_sections", {})),
        _texts(content["sources"]),
        {_typed(table["name"], str): _table(table) for table in _each(content["tables"], dict)},
        content,
        layouts_in(content),
    )


def layouts_in(content: Json) -> dict[str, object]:
    """A reprint's own boards are only those that it printed."""
    if "layouts_in_play" in content:
        return _typed(content["layouts_in_play"], dict)
    boards = (board for board in _each(content.get("boards", []), dict) if "layout" in board)
    maps = {_typed(board["id"], str).rpartition("/")[0]: board["layout"] for board in boards}
    return {**_typed(content.get("layouts", {}), dict), **maps}


def _entry(piece: Json) -> StoredPiece:
    digest = _typed(piece["digest"], str)
    if _typed(piece["copies"], int) < 1:
        raise ValueError(piece["copies"])
    return StoredPiece(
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


def read_edition(path: Path) -> Edition:
    """`path` is an output folder or a manifest. Raises `KitError` if it is neither."""
    file = path / MANIFEST_FILE if path.is_dir() else path
    place = Place(str(file))
    if file != path and file.is_symlink():
        message = f"This {MANIFEST_FILE} is a link, which no build writes."
        raise KitError(error("no-manifest", message, place, "Name the file that you mean."))
    if not file.is_file():
        message = f"This is no earlier build: it has no {MANIFEST_FILE}."
        raise KitError(error("no-manifest", message, Place(str(path)), _NAME_A_BUILD))
    content = _json(file)
    stated = content.get("format") if isinstance(content, dict) else None
    if not isinstance(content, dict) or not isinstance(stated, int) or "pieces" not in content:
        raise _foreign(place)
    if stated > MANIFEST_FORMAT:
        message = f"The manifest has format {stated}; this pnp-kit reads up to {MANIFEST_FORMAT}."
        raise KitError(error("newer-manifest", message, place, "Update pnp-kit."))
    if not str(content.get("generator")).startswith("pnp-kit"):
        raise _foreign(place)
    try:
        found = edition(content)
    except (KeyError, TypeError, ValueError, OverflowError):
        raise _broken(place, "a part of it is missing or has been altered") from None
    faults: list[Finding] = []
    decode(PrintSettings, found.printing, Origin(), faults)
    if faults:
        raise _broken(place, "its print settings have been altered")
    return found


def is_reprint(folder: Path) -> bool:
    file = folder / MANIFEST_FILE
    try:
        content = _json(file) if file.is_file() and not file.is_symlink() else None
    except KitError:
        return False
    return isinstance(content, dict) and "in_play" in content


def _json(file: Path) -> object:
    place = Place(str(file))
    try:
        if file.stat().st_size > MAX_RECORD_BYTES:
            raise _broken(place, f"it is larger than {MAX_RECORD_BYTES // 1_000_000} MB")
        return json.loads(file.read_bytes())
    except OSError as problem:
        raise _broken(place, problem.strerror or str(problem)) from None
    except (ValueError, RecursionError):
        if file.suffix.lower() != ".json":
            raise _foreign(place) from None
        raise _broken(place, "it is cut short, or is no JSON") from None


def _foreign(place: Place) -> KitError:
    message = "This is not the manifest of a pnp-kit build."
    return KitError(error("foreign-manifest", message, place, _NAME_A_BUILD))


def _broken(place: Place, why: str) -> KitError:
    hint = "Compare with another build or a git revision, or print the whole kit again."
    return KitError(error("broken-manifest", f"The manifest cannot be read: {why}.", place, hint))
