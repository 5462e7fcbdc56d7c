"""Whatever rule of the example changes, its players' pages change to match or the build stops."""

import copy
import csv
import inspect
import json
import re
import tomllib
import typing
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from functools import cache

import pytest

from generator.diagnostics import stops_build
from generator.model.combat import Combat
from generator.model.face import Text
from generator.model.play import Play
from generator.model.settings import Section
from generator.pipeline import load_kit
from generator.pipeline.proof import make_proof
from generator.play.rulings import kit_wording
from tests.kits.mutations import BASES, MUTATIONS, NOT_FOR_PLAYERS
from tests.support import REPOSITORY, copy_example, edit

EXAMPLE = REPOSITORY / "data" / "anno-domini-1227"
SETTINGS = tomllib.loads((EXAMPLE / "kit.toml").read_text("utf-8"))
PLAYERS_PAGES = ("rules", "troop-slip", "feedback", "cards")
"""The neighbour list prints only its table."""
CASES = [(base, mutation) for base, mutations in MUTATIONS.items() for mutation in mutations]
with (EXAMPLE / "realms.csv").open(encoding="utf-8", newline="") as file:
    REALMS = [row["name"] for row in csv.DictReader(file)]


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(k)} = {as_toml(v)}" for k, v in value.items()) + "}"
    return f"[{', '.join(map(as_toml, value))}]" if isinstance(value, list) else json.dumps(value)


def mutated(folder, changes):
    """The example without its board, which takes seconds to lay out."""
    settings = copy.deepcopy(SETTINGS)
    del settings["components"]["board"]
    del settings["tables"]["rulings"]  # A ruling on a rule that is gone would stop the build.
    for path, value in changes.items():
        *way, last = (int(key) if key.isdigit() else key for key in path.split("."))
        section = settings
        for key in way:
            section = section[key]
        section[last] = copy.deepcopy(value)
    kit = copy_example(EXAMPLE.name, folder)
    if "Crusade" in settings["play"]["cards"]:
        edit(kit / "cards.csv", "\nAntipope,", "\nCrusade,,{rule.cards.Crusade},\nAntipope,")
    lines = (f"{key} = {as_toml(value)}" for key, value in settings.items())
    (kit / "kit.toml").write_text("\n".join(lines), "utf-8")
    return load_kit(kit)


def printed(kit, only=PLAYERS_PAGES):
    """The words on its pieces, without the spaces that depend on where lines end; its errors."""
    proof = make_proof(kit, only)
    faces = (face for drawn in proof.components for art in drawn.artworks for face in art.fronts)
    runs = (
        r for face in faces for text in face.layers if isinstance(text, Text) for r in text.runs
    )
    return squeezed("".join(r.text for r in runs)), [
        f for f in proof.findings() if stops_build([f])
    ]


def squeezed(text):
    return re.sub(r"[\s†]", "", text)


@pytest.fixture(scope="module")
def unchanged(tmp_path_factory):
    @cache
    def base(name):
        kit = mutated(tmp_path_factory.mktemp(name), BASES[name])
        text, errors = printed(kit)
        assert not errors
        return kit, text

    return base


@pytest.mark.parametrize(("base", "change"), CASES, ids=[f"{b}:{m.key}" for b, m in CASES])
def test_a_changed_key(base, change, unchanged, tmp_path):
    old_kit, before = unchanged(base)
    kit = mutated(tmp_path, {**BASES[base], **(change.also or {}), change.key: change.value})
    after, errors = printed(kit)
    if change.new is None:
        assert errors
        return
    assert not errors
    assert squeezed(change.new) in after
    assert squeezed(change.new) not in before or change.old
    if change.old:
        assert squeezed(change.old) in before
        assert squeezed(change.old) not in after
    old_rules = kit_wording(old_kit)
    for name, text in kit_wording(kit).items():
        if text != old_rules.get(name) and name not in ("cards", "ban_length"):
            assert squeezed(text) in after


def declared_keys(hint):
    """Such as "Ban.lasts", for each key that holds a value and not only further sections."""
    if not (isinstance(hint, type) and issubclass(hint, Section)):
        return {key for inner in typing.get_args(hint) for key in declared_keys(inner)}
    hints = typing.get_type_hints(hint)
    own = (field.name for field in fields(hint) if field.name != "origin")
    return {key for name in own for key in declared_keys(hints[name]) or [key_of(hint, name)]}


def key_of(section, name):
    owner = next(c for c in section.__mro__ if name in inspect.get_annotations(c))
    return "Combat.kind" if name == "kind" else f"{owner.__name__}.{name}"


def changed_keys(settings, change):
    section, found = settings, set()
    inner = list(change.value)[:1] if isinstance(change.value, dict) else []
    for name in (*change.key.split("."), *inner):
        if is_dataclass(section) and hasattr(section, name):
            found.add(key_of(type(section), name))
            section = getattr(section, name)
        elif isinstance(section, Mapping | tuple):
            section = section[int(name)] if name.isdigit() else section.get(name)
    return found


def test_no_key_is_forgotten(unchanged):
    changed = {key for base, m in CASES for key in changed_keys(unchanged(base)[0].settings, m)}
    assert (declared_keys(Play) | declared_keys(Combat)) - changed == NOT_FOR_PLAYERS
    assert {f"facts.{name}" for name in SETTINGS["facts"]} <= {m.key for _, m in CASES}


def rename_by_findings(kit, old, only):
    """As a designer would: change the name's own cell, and then each line that a finding names."""
    name = re.compile(rf"(?<!Latin )(?<!Southern )\b{old}\b")
    edit(kit / "realms.csv", f"\n{old},", "\nElbonia,")
    for _ in range(4):
        text, errors = printed(load_kit(kit), only)
        if not errors:
            return text, name
        for finding in errors:
            path = kit / finding.place.file
            lines = path.read_text("utf-8").split("\n")
            for number in {finding.place.line, *other_lines(finding)}:
                lines[number - 1] = name.sub("Elbonia", lines[number - 1])
            path.write_text("\n".join(lines), "utf-8")
    raise AssertionError(errors)


def other_lines(finding):
    more = re.search(
        r"(?:goes for|change it in) (?:row|line)s? ([\d, ]+)", finding.message + finding.hint
    )
    return map(int, re.findall(r"\d+", more[1])) if more else ()


@pytest.mark.parametrize("realm", REALMS)
def test_findings_lead_to_each_place_that_names_a_realm(realm, tmp_path):
    kit = copy_example(EXAMPLE.name, tmp_path)
    toml = (kit / "kit.toml").read_text("utf-8")
    if realm != "Sicily":  # One realm will do for the board and its anchors.
        edit(kit / "kit.toml", re.search(r"(?s)\[components\.board\].*?\n\n", toml)[0], "")
        (kit / "anchors.csv").unlink()
    text, name = rename_by_findings(kit, realm, ("rules", "feedback"))
    assert squeezed(realm) not in text.replace("SouthernFrance", "")
    named_in = {
        path.name
        for path in kit.rglob("*.*")
        # A city may be called as its realm was, and an anchor's row says what land it is.
        if name.search(re.sub(r"Elbonia,[^,]*,", "", path.read_text("utf-8")))
    }
    assert named_in <= {"example-game.csv"}


def test_a_card_of_the_rules_must_be_printed_under_its_name(tmp_path):
    kit = mutated(tmp_path, {"play.cards.Schism": SETTINGS["play"]["cards"]["Antipope"]})
    [finding] = printed(kit, ("rules",))[1]
    assert finding.code == "unknown-row" and "Schism" in finding.message


def test_a_player_without_a_realm_is_no_fault_of_the_rules_sheet(tmp_path):
    kit = mutated(tmp_path, {"play.players": ["Pope", "Emperor", "Louis"]})
    assert {finding.code for finding in printed(kit)[1]} == {"no-pieces", "bad-play"}
