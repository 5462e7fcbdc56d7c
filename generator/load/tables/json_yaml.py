"""Reads the lists of a JSON or YAML file as tables. Every value stays the text that was typed."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, ClassVar

import yaml

from generator.diagnostics import Finding, KitError, Place, WorkbookName, error, note, quoted
from generator.load.tables.cell_kinds import is_prose
from generator.load.tables.grid import CellGrid, GridRow
from generator.load.tables.limits import MAX_CELL_LENGTH, cell_too_long, check_extent, too_large
from generator.model.headers import header_role
from generator.model.table import column_key

_MOST_VALUES = 2_000_000
"""A few lines of YAML can repeat each other without end."""
_CUT_BY_A_HASH = re.compile(r"""(?<!["']) +(#(?:[0-9a-fA-F]{6}\b|[0-9]+))""")
_OPEN_TEXT = re.compile(r"""(?:^|[:,\[-]) *(?P<mark>["'])(?:(?!(?P=mark)).)*?(?=[ ,}\]]*$)""")
_MOST_GUESSES = 3
_DECK_KEYS = ("cards", "deck", "items", "pieces")


class _Entry(dict[str, Any]):
    line: int | None = None


class _YamlLoader(yaml.SafeLoader):
    """Keeps `no`, `007` and `1:30` as typed, where YAML would make false, 7 and 90 of them."""

    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {  # type: ignore[misc]
        first: [(tag, form) for tag, form in resolvers if tag.endswith((":null", ":merge"))]
        for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }


def _yaml_entry(loader: _YamlLoader, node: yaml.MappingNode) -> _Entry:
    keys = [key.value for key, _ in node.value if isinstance(key, yaml.ScalarNode)]
    if twice := _repeated(keys):
        raise yaml.MarkedYAMLError(problem=twice, problem_mark=node.start_mark)
    for _, value in node.value:
        end = value.end_mark
        if end.buffer and (cut := _CUT_BY_A_HASH.match(end.buffer, end.pointer)):
            problem = f'YAML takes "{cut[1]}" for a comment, unless the value is in quotes'
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=end)
    entry = _Entry({str(k): v for k, v in loader.construct_mapping(node, deep=True).items()})
    entry.line = node.start_mark.line + 1
    return entry


_YamlLoader.add_constructor("tag:yaml.org,2002:map", _yaml_entry)


def _json_entry(pairs: list[tuple[str, Any]]) -> _Entry:
    if twice := _repeated([key for key, _ in pairs]):
        raise ValueError(twice)
    return _Entry(pairs)


def _repeated(keys: Sequence[str]) -> str:
    twice = len(set(keys)) < len(keys) and next(key for key in keys if keys.count(key) > 1)
    return f'one entry has "{twice}" twice' if twice else ""


def structured_grids(
    text: str, file: str, is_json: bool, findings: list[Finding]
) -> list[CellGrid]:
    """A grid for each list in the file. Raises `KitError`."""
    remarks: list[str] = []
    try:
        lists = list(_lists(_parsed(text, file, is_json), "", remarks))
        if remarks:
            message = f"Left out beside the lists: {quoted(dict.fromkeys(remarks))}."
            findings.append(note("beside-table", message, Place(file)))
        reader = _ListReader(file)
        return [reader.grid(name, items, has_others=len(lists) > 1) for name, items in lists]
    except RecursionError:
        raise _unreadable("it is nested too deeply", Place(file)) from None


def _parsed(text: str, file: str, is_json: bool) -> object:
    try:
        return _loaded(text, is_json)
    except json.JSONDecodeError as problem:
        reason, line = problem.msg, problem.lineno or None
    except yaml.MarkedYAMLError as problem:
        mark = problem.problem_mark
        reason, line = problem.problem or "", mark.line + 1 if mark else None
    except (yaml.YAMLError, ValueError) as problem:
        raise _unreadable(str(problem).partition("\n")[0], Place(file)) from None
    raise _missing_quote(text, file, is_json) or _unreadable(reason, Place(file, line), text)


def _loaded(text: str, is_json: bool) -> object:
    if is_json and text.strip():
        as_typed: dict[str, Any] = dict.fromkeys(
            ("parse_int", "parse_float", "parse_constant"), str
        )
        return json.loads(text, object_pairs_hook=_json_entry, strict=False, **as_typed)
    documents = [each for each in yaml.load_all(text, _YamlLoader) if each is not None]
    return documents[0] if len(documents) == 1 else documents


def _missing_quote(text: str, file: str, is_json: bool) -> KitError | None:
    """An open text runs on, so the parser stumbles only on a later line, which is not at fault."""
    lines = text.split("\n")
    opened = ((at, found) for at, line in enumerate(lines) if (found := _OPEN_TEXT.search(line)))
    for at, found in islice(opened, _MOST_GUESSES):
        mended = lines[at][: found.end()] + found["mark"] + lines[at][found.end() :]
        with suppress(yaml.YAMLError, ValueError):
            _loaded("\n".join([*lines[:at], mended, *lines[at + 1 :]]), is_json)
            message = f"A quotation mark is missing: {lines[at].strip()[:80]}"
            hint = f"Put {found['mark']} where the text ends."
            return KitError(error("list-syntax", message, Place(file, at + 1), hint))
    return None


def _unreadable(reason: str, place: Place, text: str = "") -> KitError:
    lines = text.splitlines()[(place.line or 1) - 1 :]
    typed = lines[0].rstrip() if lines and place.line else ""
    if typed.lstrip().startswith("```"):
        hint = "Delete the lines of ``` around the list."
    elif "twice" in reason:
        hint = 'Give each key once. In YAML, each piece starts with "- ".'
    elif not typed.isprintable():
        hint = "It holds a tab or a no-break space. Type it again with plain spaces."
    elif place.file.lower().endswith(".json"):
        hint = "Check commas and brackets. JSON allows no comment, and no comma after a last item."
    else:
        hint = 'Check the indents. Put quotes around a text that has ": " or starts with a sign.'
    message = f"This cannot be read ({reason}): {typed.strip()[:80]}".rstrip(": ")
    return KitError(error("list-syntax", message, place, hint))


def _lists(value: object, name: str, remarks: list[str]) -> Iterator[tuple[str, Sequence[object]]]:
    """Each list of pieces, with its key. `remarks` gets the keys of what stands beside them."""
    if isinstance(value, list):
        if value and all(isinstance(item, dict) and _is_a_deck(item) for item in value):
            yield from _decks(value, name, remarks)
        else:
            yield name, value
    elif isinstance(value, dict) and value:
        if _are_columns(value):
            rows = zip(*value.values(), strict=True)
            yield name, [dict(zip(value, row, strict=True)) for row in rows]
        elif _holds_lists(value):
            for key, item in value.items():
                if isinstance(item, list) or _holds_pieces(item):
                    own = key in _DECK_KEYS and (value.get("name") or value.get("title") or name)
                    yield from _lists(item, own if own and isinstance(own, str) else key, remarks)
                else:
                    remarks.append(key)
        elif all(isinstance(item, dict) for item in value.values()):
            yield name, [_named(key, item) for key, item in value.items()]
        elif any(map(header_role, value)):
            yield name, [value]
        else:
            yield name, [{"name": key, "text": item} for key, item in value.items()]


def _decks(
    decks: list[_Entry], name: str, remarks: list[str]
) -> Iterator[tuple[str, Sequence[object]]]:
    """What a deck says of itself, such as its suit or copies, holds for each of its cards."""
    lists: dict[str, list[object]] = {}
    for deck in decks:
        own = [
            k for k, v in deck.items() if header_role(k) in ("title", "text") or _holds_pieces(v)
        ]
        shared = {key: value for key, value in deck.items() if key not in own}
        for key, items in _lists({key: deck[key] for key in own}, name, remarks):
            lists.setdefault(key, []).extend(_with(shared, item) for item in items)
    yield from lists.items()


def _with(shared: Mapping[str, object], item: object) -> object:
    if not isinstance(item, dict):
        return item
    entry = _Entry({**item, **{key: value for key, value in shared.items() if key not in item}})
    entry.line = getattr(item, "line", None)
    return entry


def _are_columns(entry: Mapping[str, Any]) -> bool:
    """As in `{name: [Ash, Elm], cost: [1, 2]}`."""
    are_plain = all(isinstance(each, list) and not _holds_pieces(each) for each in entry.values())
    return are_plain and _is_titled(entry) and len(set(map(len, entry.values()))) == 1


def _is_a_deck(entry: Mapping[str, object]) -> bool:
    return any(_holds_pieces(entry.get(key)) for key in _DECK_KEYS)


def _holds_lists(entry: Mapping[str, object]) -> bool:
    """And is not itself a piece, with a list of abilities."""
    inner = (item for value in entry.values() if isinstance(value, list) for item in value)
    has_titled = any(isinstance(item, dict) and _is_titled(item) for item in inner)
    if _is_a_deck(entry) or has_titled or _is_titled(entry):
        return _is_a_deck(entry) or has_titled
    are_lists = all(isinstance(value, list) for value in entry.values())
    return are_lists or any(map(_holds_pieces, entry.values()))


def _holds_pieces(value: object) -> bool:
    """A list of entries, entries by their names, or something that holds those."""
    if isinstance(value, list):
        return any(isinstance(item, dict) and _typed_braces(item) is None for item in value)
    if not isinstance(value, dict) or not value:
        return False
    if any(map(header_role, value)):
        return _is_a_deck(value)
    are_entries = all(isinstance(item, dict) for item in value.values())
    return are_entries or any(map(_holds_pieces, value.values()))


def _is_titled(entry: Mapping[str, object]) -> bool:
    return any(header_role(key) == "title" for key in entry)


def _named(key: str, entry: _Entry) -> _Entry:
    named = _Entry(entry if _is_titled(entry) else {"name": key, **entry})
    named.line = entry.line
    return named


def _typed_braces(entry: Mapping[str, object]) -> str | None:
    """YAML takes an icon such as `{coin}` for an entry with one empty key."""
    return f"{{{next(iter(entry))}}}" if list(entry.values()) == [None] else None


class _ListReader:
    def __init__(self, file: str) -> None:
        self._file, self._values = file, 0

    def grid(self, name: str, items: Sequence[object], has_others: bool) -> CellGrid:
        file = self._file
        if has_others:
            file = WorkbookName(file)
            file.sheet = name
        if items and all(isinstance(item, list) for item in items):
            rows = ([self._text(cell) for cell in item] for item in items if isinstance(item, list))
            records = [GridRow(number, row) for number, row in enumerate(rows, start=1) if any(row)]
            check_extent(file, len(items), max((len(row.cells) for row in records), default=0))
            return CellGrid(file, records, name)
        headers: dict[str, str] = {}
        entries = []
        for number, item in enumerate(items, start=1):
            cells: dict[str, str] = {}
            for key, text in self._cells(item if isinstance(item, dict) else {"name": item}):
                headers.setdefault(column_key(key), key)
                if cells.setdefault(column_key(key), text) != text:
                    raise _unreadable(f'one entry has "{key}" twice', Place(file, number))
            check_extent(file, number, len(headers))
            entries.append((getattr(item, "line", None) or number, cells))
        records = [GridRow(at, [cells.get(key, "") for key in headers]) for at, cells in entries]
        records = [GridRow(1, list(headers.values())), *(row for row in records if any(row.cells))]
        is_empty = not any(row.filled for row in records)
        return CellGrid(file, [] if is_empty else records, name, is_structured=True)

    def _cells(self, entry: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, str]]:
        """`stats: {attack: 2}` is the column "stats attack"."""
        if not prefix and len(entry) == 1:
            ((key, only),) = entry.items()
            if not header_role(key) and only is not None:  # As in "- Toad: Hop twice."
                entry = {"name": key, **(only if isinstance(only, dict) else {"text": only})}
        for key, value in entry.items():
            self._count()
            if isinstance(value, dict) and _typed_braces(value) is None:
                # Some programs wrap the whole piece, as in `fields: {name: Ash}`.
                is_wrapped = not prefix and _is_titled(value) and not _is_titled(entry)
                yield from self._cells(value, "" if is_wrapped else f"{prefix}{key} ")
            else:
                yield f"{prefix}{key}".strip(), self._text(value)

    def _text(self, value: object) -> str:
        self._count()
        if isinstance(value, dict):
            pairs = (f"{key}: {self._text(item)}" for key, item in value.items())
            text = _typed_braces(value) or ", ".join(pairs)
        elif isinstance(value, list):
            parts = list(filter(None, map(self._text, value)))
            text = ("\n" if any(map(is_prose, parts)) else ", ").join(parts)
        elif isinstance(value, bool):
            text = str(value).upper()
        else:
            text = "" if value is None else str(value)
        if len(text) > MAX_CELL_LENGTH:
            raise cell_too_long(Place(self._file))
        # JSON can spell half of a character.
        return text.encode(errors="replace").decode().strip()

    def _count(self) -> None:
        self._values += 1
        if self._values > _MOST_VALUES:
            raise too_large(f"The file has more than {_MOST_VALUES:,} values.", Place(self._file))
