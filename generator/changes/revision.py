"""A kit's files as git has stored them.

Only commands that read git's objects are used. Those run no hook, filter or diff program, and
they neither read nor write the work tree or the index.
"""

import os
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import NamedTuple

from generator.diagnostics import KitError, Place, error
from generator.load.files import MAX_FILE_BYTES, find_file

MAX_FILES = 20_000
MAX_BYTES = 500_000_000
_SECONDS = 120
_LINK = b"120000"
_NEVER_PART_OF_A_KIT = (".pdf", ".zip", ".psd", ".xcf", ".kra", ".ai", ".mp4", ".mov", ".blend")
# A partial clone would otherwise fetch what it lacks, through any program that it names.
_OFFLINE = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none", "GIT_TERMINAL_PROMPT": "0"}
_OTHER_REPOSITORY = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX")


class _Blob(NamedTuple):
    path: str
    id: bytes
    size: int
    is_link: bool


def copy_revision(root: Path, revision: str, target: Path) -> None:
    """Writes what the folder `root` held at `revision` into `target`. Raises `KitError`."""
    listing = _git(root, revision, "ls-tree", "-r", "-l", "-z", _tree(root, revision))
    blobs = list(_blobs(listing))
    if len(blobs) > MAX_FILES or sum(blob.size for blob in blobs) > MAX_BYTES:
        limits = f"{MAX_FILES:,} files or {MAX_BYTES // 1_000_000} MB"
        message = f"At this revision the kit's folder has more than {limits}."
        hint = "Compare with the output folder of an earlier build."
        raise KitError(error("revision-too-large", message, Place(revision), hint))
    asked = b"".join(blob.id + b"\n" for blob in blobs)
    stream, at, links = _git(root, revision, "cat-file", "--batch", given=asked), 0, {}
    try:
        for blob in blobs:
            at = stream.index(b"\n", at) + 1
            content, at = stream[at : at + blob.size], at + blob.size + 1
            (target / blob.path).parent.mkdir(parents=True, exist_ok=True)
            if blob.is_link:
                links[blob.path] = PurePosixPath(blob.path).parent / os.fsdecode(content)
            else:
                (target / blob.path).write_bytes(content)
        for path, linked in links.items():
            if original := find_file(target, str(linked)):
                shutil.copyfile(original, target / path)
    except (OSError, ValueError) as problem:
        raise _unreadable(revision, str(problem)) from None


def _tree(root: Path, revision: str) -> str:
    def unknown(why: str) -> KitError:
        message = f"There is no such folder or file, and {why}."
        hint = (
            "Name the folder that pnp build wrote, its manifest.json, "
            "or a git revision such as HEAD or a tag."
        )
        return KitError(error("unknown-revision", message, Place(revision), hint))

    if shutil.which("git") is None:
        raise unknown("git, which could look for a revision of this name, is not installed")
    try:
        _git(root, revision, "rev-parse", "--git-dir")
    except KitError as problem:
        if "not a git repository" not in problem.findings[0].message:
            raise
        raise unknown("the kit is not in a git repository") from None
    try:
        commit = ("--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")
        found = _git(root, revision, "rev-parse", *commit).decode().strip()
    except KitError:
        found = ""
    if not found.isalnum():
        raise unknown("git knows no revision of this name")
    return found


def _blobs(listing: bytes) -> Iterator[_Blob]:
    for line in filter(None, listing.split(b"\0")):
        details, _, name = line.partition(b"\t")
        mode, kind, blob, size = details.split()
        path = os.fsdecode(name)
        # Read as on Windows, which has more ways to leave a folder.
        parts = PureWindowsPath(path)
        stays_inside = not parts.anchor and ".." not in parts.parts
        is_usable = size.isdigit() and int(size) <= MAX_FILE_BYTES
        is_wanted = parts.suffix.lower() not in _NEVER_PART_OF_A_KIT
        if kind == b"blob" and stays_inside and is_usable and is_wanted:
            yield _Blob(path, blob, int(size), mode == _LINK)


def _git(root: Path, revision: str, *arguments: str, given: bytes = b"") -> bytes:
    command = ["git", "-C", str(root), "-c", "core.fsmonitor=false", *arguments]
    inherited = {key: value for key, value in os.environ.items() if key not in _OTHER_REPOSITORY}
    environment = inherited | _OFFLINE | {"LC_ALL": "C"}
    try:
        done = subprocess.run(
            command, input=given, capture_output=True, env=environment, timeout=_SECONDS
        )
    except (OSError, ValueError, subprocess.TimeoutExpired) as problem:
        raise _unreadable(revision, str(problem)) from None
    if done.returncode:
        raise _unreadable(revision, done.stderr.decode(errors="replace").partition("\n")[0])
    return done.stdout


def _unreadable(revision: str, why: str) -> KitError:
    message = f"This revision cannot be read from git: {why.rstrip('.')}."
    hint = "Compare with the output folder of an earlier build."
    return KitError(error("unreadable-revision", message, Place(revision), hint))
