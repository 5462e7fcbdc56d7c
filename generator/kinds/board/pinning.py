"""The layout that a map keeps to: that of an earlier build, or the one pinned in the kit."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from hashlib import sha256
from pathlib import PurePosixPath

from generator.diagnostics import Finding, KitError, Place, error
from generator.kinds.board.keys import MAX_SPACES, Board
from generator.kinds.board.layout import Layout, stored
from generator.load.decode import decode
from generator.load.files import find_file, read_text
from generator.load.toml import parse_toml
from generator.model.kit import Kit
from generator.model.names import file_stem
from generator.model.settings import Origin

ENDING = ".layout.toml"
_HEADER = """\
# Written by pnp pin. Every build keeps the map as it lies here, except near an edit.
# To move a space, change its "at": millimetres from the left, and from the top.
# To have the map arranged anew, delete this file.
"""
_AGAIN = 'Undo your edit of it, or delete it and run "pnp pin" again.'


def pin_file(kit: Kit, spec: Board, to_write: bool = False) -> str:
    """Named after the table, so that it serves a bare file and a kit alike.

    Where boards share a name, each adds its own. A pin outlives the coming and going of the other.
    """

    def stem(board: Board) -> str:
        return PurePosixPath(kit.tables[board.table].file.replace("\\", "/")).stem

    plain, own = stem(spec) + ENDING, f"{stem(spec)}.{file_stem(spec.key)}{ENDING}"
    is_shared = sum(stem(b).casefold() == stem(spec).casefold() for b in kit.components(Board)) > 1
    return own if find_file(kit.root, own) or (is_shared and to_write) else plain


def layout_to_keep(
    kit: Kit, spec: Board, earlier: object, findings: list[Finding]
) -> Layout | None:
    """`earlier` is as a manifest holds it. It counts, unless the kit was pinned anew since."""
    pinned, faults = _pinned(kit, spec, findings), list[Finding]()
    last = None if earlier is None else decode(Layout, earlier, Origin(), faults)
    if last is None or faults or len(last.spaces) > MAX_SPACES:
        return pinned
    if pinned:
        return last if last.pin == pinned.pin else pinned
    # Another seed, or a deleted pin, asks for another map.
    return last if last.seed == spec.seed and not last.pin else None


def _pinned(kit: Kit, spec: Board, findings: list[Finding]) -> Layout | None:
    name = pin_file(kit, spec)
    if not find_file(kit.root, name):
        return None
    faults: list[Finding] = []
    try:
        values, origin = parse_toml(read_text(kit.root, name, Place(name), faults), name)
        layout = decode(Layout, values, origin, faults)
    except KitError as problem:
        layout, faults = None, list(problem.findings)
    faults = [fault for fault in faults if fault.severity == "error"]
    if layout is None or faults or len(layout.spaces) > MAX_SPACES:
        why, place = (f" {faults[0].message}", faults[0].place) if faults else ("", Place(name))
        findings.append(
            error("bad-layout", f"The pinned layout cannot be read.{why}", place, _AGAIN)
        )
        return None
    return replace(layout, pin=checksum(stored(layout)))


def checksum(value: object) -> str:
    return sha256(json.dumps(value).encode()).hexdigest()[:12]


def pin_text(layout: Mapping[str, object]) -> str:
    """From a layout as it is stored. JSON writes these values just as TOML does."""

    def written(value: object) -> str:
        return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")

    def section(path: str, values: Mapping[str, object]) -> Iterator[str]:
        plain = {k: v for k, v in values.items() if not isinstance(v, Mapping)}
        lines = (
            f"{k if k.isidentifier() and k.isascii() else written(k)} = {written(v)}"
            for k, v in plain.items()
        )
        if plain:
            yield "\n".join([*([f"[{path}]"] if path else []), *lines, ""])
        for key, value in values.items():
            if isinstance(value, Mapping):
                yield from section(f"{path}.{written(key)}" if path else key, value)

    own = {key: value for key, value in layout.items() if key not in ("pin", "is_adrift")}
    return "\n".join([_HEADER, *section("", own)])
