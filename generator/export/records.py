"""Puts a build or an export into its folder, with the record of which files are ours."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from generator.diagnostics import Finding
from generator.export.folder import (
    MAX_RECORD_BYTES,
    Listed,
    OutputFolder,
    OutputRecord,
    plain_file,
    records_in,
)
from generator.export.kit_mark import KitMark, mark_of_manifest
from generator.export.manifest import MANIFEST_FILE, manifest_bytes
from generator.export.output import checksum
from generator.export.spool import FileContent
from generator.export.unprinted import Json, sealed

KEPT_MANIFEST = "before.json"
_BUILT = re.compile(rf"[^./\\]+\.pdf|{re.escape(KEPT_MANIFEST)}")
RECORD_FORMAT = 1
_EXPORTED = re.compile(r"[^./\\]+_[^./\\]+\.(png|svg|eps|pdf|json)|copies(-selected)?\.csv")


def write_build(
    path: Path,
    files: Mapping[str, FileContent],
    manifest: Json,
    findings: list[Finding],
    *,
    is_at_home: bool,
    is_whole: bool,
) -> list[Path]:
    """A partial build removes nothing, and sets aside what it needs of a whole one."""
    kit = mark_of_manifest(manifest)
    folder = OutputFolder(
        path,
        MANIFEST_FILE,
        builds_in(path),
        lambda listed: listed.kit is not None and kit.is_same_kit(listed.kit, is_at_home),
        spares_whole=not is_whole,
    )
    if not is_whole and (left := folder.left_over(files)):
        manifest = manifest | {"earlier_files": {name: e["sha256"] for name, e in left.items()}}
    return folder.write({**files, MANIFEST_FILE: manifest_bytes(manifest)}, findings, is_whole)


def builds_in(folder: Path) -> list[OutputRecord]:
    return records_in(folder, MANIFEST_FILE, _listed_in_manifest)


def _listed_in_manifest(manifest: Json) -> Listed:
    if not manifest["generator"].startswith("pnp-kit"):
        raise ValueError(manifest["generator"])
    files = manifest.get("earlier_files", {}) | manifest["files"]
    return Listed(
        mark_of_manifest(manifest),
        {name: {"sha256": sha256} for name, sha256 in files.items() if _BUILT.fullmatch(name)},
        not manifest["left_out"] and "in_play" not in manifest,
    )


def record_name(kind: str) -> str:
    return f"pnp_export_{kind}.json"


def export_record(folder: Path, kind: str) -> Json:
    """Empty if the folder has none that can be read."""
    with suppress(OSError, ValueError, RecursionError):
        file = plain_file(folder / record_name(kind))
        if file and file.stat().st_size <= MAX_RECORD_BYTES:
            return record if isinstance(record := json.loads(file.read_bytes()), dict) else {}
    return {}


def write_export(
    path: Path,
    kind: str,
    files: Mapping[str, FileContent],
    entries: Mapping[str, Json],
    findings: list[Finding],
    *,
    kit: KitMark,
    manifest: Json,
    is_at_home: bool,
    is_whole: bool,
) -> list[Path]:
    """Writes the files and then their record. Each kind of export has a record of its own.

    Only a whole export knows that an earlier file is stale; a partial one keeps them all.
    The record is a `manifest` too, so that a later run can tell what has changed since.
    """

    def is_own(listed: Listed) -> bool:
        if listed.kit is None:
            return any("_" in name for name in listed.files.keys() & files.keys())
        return kit.is_same_kit(listed.kit, is_at_home)

    name = record_name(kind)
    # Faces are renewed one by one, but a saved object of a few pieces would replace that of all.
    spares_whole = kind == "tts" and not is_whole
    folder = OutputFolder(
        path, name, records_in(path, name, _listed_in_record), is_own, spares_whole
    )
    listed = ({} if is_whole else folder.left_over(files)) | {
        file: {**entries.get(file, {}), "sha256": checksum(content)}
        for file, content in files.items()
    }
    record = {"format": RECORD_FORMAT, "files": listed, "kit": kit._asdict(), "whole": is_whole}
    written = (json.dumps(record | sealed(manifest) | record, indent=1) + "\n").encode("ascii")
    return folder.write({**files, name: written}, findings, removes=is_whole)


def _listed_in_record(record: Json) -> Listed:
    entries = record["files"]
    if not all(isinstance(entry["sha256"], str) for entry in entries.values()):
        raise TypeError(entries)
    mark = None
    if kit := record.get("kit"):
        tables, pieces = (list(map(str, kit[key])) for key in ("tables", "pieces"))
        mark = KitMark(str(kit["title"]), tables, pieces, dict(kit.get("source", {})))
    return Listed(
        mark,
        {name: entry for name, entry in entries.items() if _EXPORTED.fullmatch(name)},
        bool(record.get("whole", True)),
    )
