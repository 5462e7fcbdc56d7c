"""Kits and manifests that users have stored keep opening, whole. Never edit the folders here."""

import json
from pathlib import Path

import pytest

from generator.export.manifest import MANIFEST_FORMAT
from generator.model.kit import KIT_FORMAT
from tests.support import build_kit, run_pnp

STORED = sorted(path.parent for path in Path(__file__).parent.glob("*/manifest.json"))
each_format = pytest.mark.parametrize("stored", STORED, ids=lambda folder: folder.name)


def pieces_in(manifest):
    return {piece["id"]: (piece["kind"], piece["copies"]) for piece in manifest["pieces"]}


def test_each_format_number_has_a_stored_example():
    newest = max(KIT_FORMAT, MANIFEST_FORMAT)
    assert {int(folder.name) for folder in STORED} == set(range(1, newest + 1))


@each_format
def test_a_stored_kit_builds_every_piece_that_it_had(stored, tmp_path):
    then = json.loads((stored / "manifest.json").read_bytes())
    assert pieces_in(build_kit(stored / "kit", tmp_path)) == pieces_in(then)


@each_format
def test_a_stored_manifest_serves_as_the_earlier_build(stored):
    result = run_pnp("diff", stored / "manifest.json", stored / "kit", "--format", "json")
    changes = json.loads(result.stdout)
    assert (result.exit_code, changes["findings"], changes["edits"]) == (0, [], [])
    # A later release may draw a piece differently, but it loses and invents none.
    assert {piece["change"] for piece in changes["pieces"]} <= {"changed"}
