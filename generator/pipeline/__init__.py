"""Runs the stages. `load_kit`, `check`, `build` and `diff` are the public Python API."""

from generator.changes.compare import Changes, PieceChange
from generator.changes.edits import Edit
from generator.pipeline.building import Build, build
from generator.pipeline.checking import check
from generator.pipeline.comparing import diff
from generator.pipeline.loading import load_kit

__all__ = ["Build", "Changes", "Edit", "PieceChange", "build", "check", "diff", "load_kit"]
