"""Waits for saves."""

import time
from collections.abc import Iterator
from pathlib import Path

import watchfiles

from generator.preview.inputs import Inputs

_LOOK_ANYWAY = 1.0
"""Seconds. Network drives and synchronised folders do not announce every change."""
_LONGEST_GAP = 0.6
"""Seconds for which an editor may leave a file missing or empty while it saves."""
_QUIET_MS = 20


def saves(inputs: Inputs) -> Iterator[None]:
    """Yields whenever a file of the kit has new content. It never ends."""
    while True:
        folders = inputs.folders()
        for _ in _stirrings(folders):
            while _has_settled_changes(inputs):
                yield
            if inputs.folders() != folders:
                break


def _stirrings(folders: set[Path]) -> Iterator[object]:
    # Not recursively: a bare file may lie in a folder of a hundred thousand others.
    try:
        yield from watchfiles.watch(
            *folders,
            watch_filter=None,
            recursive=False,
            step=_QUIET_MS,
            debounce=10 * _QUIET_MS,
            rust_timeout=round(_LOOK_ANYWAY * 1000),
            yield_on_timeout=True,
        )
    except (OSError, RuntimeError):  # A folder is gone, or the system has no watches left.
        time.sleep(_LOOK_ANYWAY)
        yield None


def _has_settled_changes(inputs: Inputs) -> bool:
    deadline = time.monotonic() + _LONGEST_GAP
    while changes := inputs.changes():
        if all(stamp.content for stamp in changes.values()) or time.monotonic() > deadline:
            return True
        time.sleep(_QUIET_MS / 1000)
    return False
