"""Follows the tutorial step by step, and runs the manual's other examples."""

import re
import shlex

import pytest

from tests.support import REPOSITORY, edit, page_texts, run_pnp, write_kit

DOCS = REPOSITORY / "docs"


def code_blocks(page):
    """Each block's language, the file that it is to be saved as, and its text."""
    text = page.read_text(encoding="utf-8")
    return re.findall(r"^```(\w+)(?: file=(\S+))?\n(.*?)^```", text, re.M | re.S)


def run_console(block):
    """Runs each `$ pnp` line. The lines below it must be part of what it prints."""
    for step in block.split("$ pnp ")[1:]:
        command, *expected = step.splitlines()
        result = run_pnp(*shlex.split(command))
        shows_an_error = any("  error  " in line for line in expected)
        assert result.exit_code == (1 if shows_an_error else 0), result.output
        assert "  warning  " not in result.output
        for line in expected:
            assert line in result.output


def test_the_tutorial_works_as_written(tmp_path, monkeypatch):
    folder = tmp_path / "goose-post"
    folder.mkdir()
    monkeypatch.chdir(folder)
    for language, file, block in code_blocks(DOCS / "tutorial.md"):
        if language == "console":
            run_console(block)
        elif language == "diff":
            old, new = (line[1:] for line in block.splitlines())
            edit(folder / file, old, new)
        else:
            write_kit(folder, {file: block})
    assert "Move up to 2 steps." in page_texts(folder / "output/goose-post/rules.pdf")[0]
    cards = " ".join(page_texts(folder / "reprint/kit.pdf")[1:])
    assert cards.count("Seed parcel") == 2
    assert "Love letter" not in cards


@pytest.mark.parametrize(
    "page",
    [
        page.name
        for page in sorted(DOCS.glob("*.md"))
        if page.name != "tutorial.md" and "```console" in page.read_text(encoding="utf-8")
    ],
)
def test_a_terminal_example_prints_what_it_shows(tmp_path, monkeypatch, page):
    monkeypatch.chdir(tmp_path)
    for language, _, block in code_blocks(DOCS / page):
        if language == "console":
            run_console(block)


def test_the_python_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    [(_, _, program)] = code_blocks(DOCS / "python.md")
    exec(program, {})
    assert "5 pieces in standees" in capsys.readouterr().out
    assert "Hospitallers" in page_texts(tmp_path / "standees" / "kit.pdf")[0]
