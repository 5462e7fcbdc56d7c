"""Runs the stages. What this module exports is the public Python API.

Each name is imported when it is first used, so that a command loads only its own stages.
"""

from importlib import import_module
from typing import TYPE_CHECKING

_HOMES = {
    "Build": "pipeline.building",
    "Changes": "changes.compare",
    "Edit": "changes.edits",
    "Export": "pipeline.export_job",
    "PieceChange": "changes.compare",
    "build": "pipeline.building",
    "check": "pipeline.checking",
    "diff": "pipeline.comparing",
    "export_png": "pipeline.exporting",
    "export_svg": "pipeline.exporting",
    "export_tts": "pipeline.exporting",
    "load_kit": "pipeline.loading",
}

if TYPE_CHECKING:
    from generator.changes.compare import Changes as Changes
    from generator.changes.compare import PieceChange as PieceChange
    from generator.changes.edits import Edit as Edit
    from generator.pipeline.building import Build as Build
    from generator.pipeline.building import build as build
    from generator.pipeline.checking import check as check
    from generator.pipeline.comparing import diff as diff
    from generator.pipeline.export_job import Export as Export
    from generator.pipeline.exporting import export_png as export_png
    from generator.pipeline.exporting import export_svg as export_svg
    from generator.pipeline.exporting import export_tts as export_tts
    from generator.pipeline.loading import load_kit as load_kit
else:
    __all__ = list(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"generator.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
