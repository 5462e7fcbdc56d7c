"""Runs the stages. What this module exports is the public Python API."""

from generator.changes.compare import Changes, PieceChange
from generator.changes.edits import Edit, RuleChange
from generator.pipeline.building import Build, build, check
from generator.pipeline.comparing import diff
from generator.pipeline.export_job import Export
from generator.pipeline.exporting import export_eps, export_png, export_svg, export_tts
from generator.pipeline.loading import load_kit
from generator.pipeline.pinning import Pinned, pin

__all__ = [
    "Build",
    "Changes",
    "Edit",
    "Export",
    "PieceChange",
    "Pinned",
    "RuleChange",
    "build",
    "check",
    "diff",
    "export_eps",
    "export_png",
    "export_svg",
    "export_tts",
    "load_kit",
    "pin",
]
