"""The record of an export: what each file shows, and which files are ours to replace."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from generator.diagnostics import Finding
from generator.export.output import checksum, write_files

RECORD_FORMAT = 1

Entry = dict[str, Any]


def write_export(
    folder: Path,
    kind: str,
    files: Mapping[str, bytes],
    entries: Mapping[str, Entry],
    is_whole: bool,
    findings: list[Finding],
) -> list[Path]:
    """Writes the files and then their record. Each kind of export has a record of its own.

    Only a whole export knows that an earlier file is stale; a partial one keeps them all.
    """
    name = f"pnp_export_{kind}.json"
    recorded, own = _read(folder / name)
    kept = {} if is_whole else recorded
    listed = kept | {
        file: {**entries.get(file, {}), "sha256": checksum(content)}
        for file, content in files.items()
    }
    earlier = {file: e["sha256"] for file, e in recorded.items() if is_whole or file in files}
    record = json.dumps({"format": RECORD_FORMAT, "files": listed}, indent=1) + "\n"
    return write_files(folder, {**files, name: record.encode("ascii")}, findings, earlier | own)


def _read(path: Path) -> tuple[dict[str, Entry], dict[str, str]]:
    """Its entries and its own checksum; neither if the file is not a record."""
    try:
        content = path.read_bytes()
        entries = json.loads(content)["files"]
        if all(isinstance(entry["sha256"], str) for entry in entries.values()):
            return entries, {path.name: checksum(content)}
    except (OSError, ValueError, LookupError, AttributeError, TypeError, RecursionError):
        pass
    return {}, {}
