"""Puts a build into its folder. The manifest is its record."""

import re
from collections.abc import Mapping
from pathlib import Path

from generator.diagnostics import Finding
from generator.export.folder import Listed, OutputFolder, Record, records_in
from generator.export.kit_mark import mark_of_manifest
from generator.export.manifest import MANIFEST_FILE, manifest_bytes
from generator.export.unprinted import Json

KEPT_MANIFEST = "before.json"
_BUILT = re.compile(rf"[^./\\]+\.pdf|{re.escape(KEPT_MANIFEST)}")


def write_build(
    path: Path,
    files: Mapping[str, bytes],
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


def builds_in(folder: Path) -> list[Record]:
    return records_in(folder, MANIFEST_FILE, _listed)


def _listed(manifest: Json) -> Listed:
    if not manifest["generator"].startswith("pnp-kit"):
        raise ValueError(manifest["generator"])
    files = manifest.get("earlier_files", {}) | manifest["files"]
    return Listed(
        mark_of_manifest(manifest),
        {name: {"sha256": sha256} for name, sha256 in files.items() if _BUILT.fullmatch(name)},
        not manifest["left_out"] and "in_play" not in manifest,
    )
