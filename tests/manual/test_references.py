"""The manual names every command, option, key and public function, and its links lead somewhere."""

import re
from dataclasses import fields
from typing import get_args, get_type_hints

import pytest
import typer.main

from generator import pipeline
from generator.cli.app import app
from generator.model.kit import KitSettings
from generator.model.settings import Section
from tests.support import REPOSITORY

DOCS = {page.name: page.read_text(encoding="utf-8") for page in (REPOSITORY / "docs").glob("*.md")}
README = (REPOSITORY / "README.md").read_text(encoding="utf-8")
COMMANDS = typer.main.get_command(app).commands


def sections_within(annotation):
    if isinstance(annotation, type) and issubclass(annotation, Section):
        yield annotation
        parts = get_type_hints(annotation).values()
    else:
        parts = get_args(annotation)
    for part in parts:
        yield from sections_within(part)


def options_of(command):
    return {name for option in command.params for name in option.opts if name.startswith("-")}


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_is_listed_with_exactly_its_options(name):
    chapters = DOCS["commands.md"].split("\n## ")
    [own] = [chapter for chapter in chapters if re.match(rf"`pnp {name}\b", chapter)]
    shared = [c for c in chapters if c.startswith("For ") and f"`{name}`" in c]
    text = "\n".join([own, *shared])
    assert set(re.findall(r"`(--?[a-z][a-z-]*)", text)) == options_of(COMMANDS[name])


def test_each_key_of_the_kit_file_is_in_the_manual():
    code = " ".join(re.findall(r"```.*?```|`[^`\n]+`", "\n".join(DOCS.values()), re.S))
    words = set(re.findall(r"\w+", code))
    keys = {
        (section.__name__, field.name.rstrip("_"))
        for section in sections_within(KitSettings)
        for field in fields(section)
        if field.name != "origin"
    }
    assert len(keys) > 100
    assert {(section, key) for section, key in keys if key not in words} == set()


def test_each_public_name_is_in_the_manual():
    assert [name for name in pipeline.__all__ if f"`{name}" not in DOCS["python.md"]] == []


def test_the_readme_lists_every_page():
    assert [name for name in DOCS if f"(docs/{name})" not in README] == []


@pytest.mark.parametrize("page", ["README.md", *sorted(f"docs/{name}" for name in DOCS)])
def test_links_lead_somewhere(page):
    path = REPOSITORY / page
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", path.read_text(encoding="utf-8"), flags=re.S)
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)(?:#([^)]+))?\)", prose):
        target = path.parent / file if file else path
        assert target.exists(), file
        if anchor:
            without_addresses = re.sub(r"\]\(.*?\)", "", target.read_text(encoding="utf-8"))
            headings = re.findall(r"^#+ (.*)", without_addresses, re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
