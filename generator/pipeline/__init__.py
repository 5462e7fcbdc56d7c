"""Runs the stages. `load_kit`, `check` and `build` are the public Python API."""

from generator.pipeline.building import Build, build
from generator.pipeline.checking import check
from generator.pipeline.loading import load_kit

__all__ = ["Build", "build", "check", "load_kit"]
