"""Writes simulated games into a folder, where a person's own logs may lie too."""

import re
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from generator.diagnostics import KitError
from generator.export.folder import file_in_the_way, plain_file
from generator.export.output import write_files, writing_into

_NAME = re.compile(r"game-\d{4,}\.csv")
_SEAL = re.compile(rb"(?<=; check )[0-9a-f]{8}")
_BLANK_SEAL = b"0" * 8


def log_name(number: int) -> str:
    return f"game-{number:04}.csv"


def replaceable_logs(folder: Path, games: int) -> list[str]:
    """The unedited ones of an earlier run. Raises `KitError` if another file is in the way."""
    needed = set(map(log_name, range(1, games + 1)))
    with writing_into(folder):
        there = sorted(folder.iterdir()) if folder.exists() else []
        ours = {path.name for path in there if _NAME.fullmatch(path.name) and _is_sealed(path)}
    if in_the_way := next((p for p in there if p.name in needed and p.name not in ours), None):
        hint = "Move or rename it, or name another folder with --logs."
        raise KitError(file_in_the_way(in_the_way)._replace(hint=hint))
    return sorted(ours)


def write_logs(folder: Path, logs: Sequence[str], seed: int) -> None:
    files = {log_name(n): _with_note(log, seed) for n, log in enumerate(logs, start=1)}
    stale = [name for name in replaceable_logs(folder, len(logs)) if name not in files]
    with writing_into(folder):
        write_files(folder, files, stale)


def _with_note(log: str, seed: int) -> bytes:
    """The first row says that bots played it, with a checksum that shows it to be unchanged."""
    header, first, rest = log.split("\n", 2)
    note = f"Played by bots; seed {seed}; check {_BLANK_SEAL.decode()}"
    rest = rest.replace("\n", ",\n")
    # Without the mark of UTF-8, Excel garbles a name such as Kraków.
    encoding = "utf-8" if log.isascii() else "utf-8-sig"
    return _sealed(f"{header},Notes\n{first},{note}\n{rest}".encode(encoding))


def _sealed(content: bytes) -> bytes:
    seal = sha256(_SEAL.sub(_BLANK_SEAL, content, count=1)).hexdigest()[: len(_BLANK_SEAL)]
    return _SEAL.sub(seal.encode(), content, count=1)


def _is_sealed(path: Path) -> bool:
    content = path.read_bytes() if plain_file(path) else b""
    return bool(_SEAL.search(content)) and _sealed(content) == content
