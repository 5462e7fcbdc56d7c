"""Reads the manifest of an earlier build."""

import json
from pathlib import Path

from generator.changes.edition import Edition, edition
from generator.diagnostics import Finding, KitError, Place, error
from generator.export.folder import MAX_RECORD_BYTES
from generator.export.manifest import MANIFEST_FILE, MANIFEST_FORMAT
from generator.load.decode import decode
from generator.model.paper import PrintSettings
from generator.model.settings import Origin

_NAME_A_BUILD = "Name the folder that pnp build wrote, its manifest.json, or a git revision."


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
