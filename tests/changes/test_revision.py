import os
import shutil
import subprocess

import openpyxl
import pytest

from generator.changes import revision
from tests.changes.harbour import codes, content_of, fronts, told
from tests.export.kits import export
from tests.support import build_kit, edit, write_kit

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")


@pytest.fixture(autouse=True)
def own_git(monkeypatch, tmp_path):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    subprocess.run(["git", "-C", folder, *identity, *arguments], check=True, capture_output=True)


def commit(folder):
    git(folder, "init")
    git(folder, "add", "--all")
    git(folder, "commit", "-m", "Save")


def test_a_revision_of_a_kit_in_a_subfolder(kit, tmp_path):
    commit(tmp_path)
    git(tmp_path, "tag", "playtest")
    edit(kit / "deck.csv", "All boats", "Some boats")
    commit(tmp_path)
    edit(kit / "rules.md", "Mind", "Pay")
    assert told("HEAD", kit) == ["Rules: rules.md changed"]
    assert told("playtest", kit) == ["Rules: rules.md changed", "Storm: text changed"]
    manifest = build_kit(kit, tmp_path / "new", "--since", "HEAD~1", "--paper=letter", "--low-ink")
    assert fronts(manifest) == {"rules/rules": 1, "deck/storm": 1}


def test_a_revision_of_one_sheet_of_a_bare_workbook(tmp_path):
    def save(cost):
        book = openpyxl.Workbook()
        book.active.append(["Ideas"])
        cards = book.create_sheet("Cards")
        for row in (["name", "cost"], ["Gull", cost], ["Net", 1]):
            cards.append(row)
        book.save(tmp_path / "deck.xlsx")

    save(1)
    commit(tmp_path)
    save(2)
    assert told("HEAD", tmp_path / "deck.xlsx", "--sheet", "Cards") == ["Gull: cost 1 → 2"]


def test_reading_a_revision_runs_no_hook_or_filter_and_changes_no_file(kit):
    write_kit(kit, {".gitattributes": "* filter=own diff=own export-ignore\n"})
    commit(kit)
    for key in ("filter.own.smudge", "filter.own.clean", "diff.own.textconv", "core.fsmonitor"):
        git(kit, "config", key, "touch ran; cat")
    write_kit(kit, {".git/hooks/post-checkout": "#!/bin/sh\ntouch ran\n"})
    (kit / ".git/hooks/post-checkout").chmod(0o755)
    edit(kit / "deck.csv", "All boats", "Some boats")
    before = content_of(kit)
    assert told("HEAD", kit) == ["Storm: text changed"]
    assert content_of(kit) == before


@pytest.mark.skipif(os.name == "nt", reason="links need special rights on Windows")
def test_a_stored_link_is_followed_only_inside_the_kit(kit, tmp_path):
    (kit / "coins.csv").rename(kit / "money.csv")
    (kit / "coins.csv").symlink_to("money.csv")
    commit(kit)
    assert told("HEAD", kit) == codes("HEAD", kit) == []
    (kit / "money.csv").rename(tmp_path / "money.csv")
    (kit / "money.csv").symlink_to(tmp_path / "money.csv")
    commit(kit)
    (kit / "money.csv").unlink()
    shutil.copy(tmp_path / "money.csv", kit)
    assert codes("HEAD", kit) == ["errors-at-revision"]


@pytest.mark.parametrize("name", ["v9", "HEAD~5", "output/harbour", "HEAD:deck.csv", "", "x" * 300])
def test_an_unknown_revision_is_a_finding(kit, name):
    assert codes(name, kit, status=1) == ["unknown-revision"]
    commit(kit)
    assert codes(name, kit, status=1) == ["unknown-revision"]


def test_without_git_a_revision_is_a_finding(kit, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert codes("HEAD", kit, status=1) == ["unknown-revision"]


def test_a_revision_from_before_the_kit(kit, tmp_path):
    write_kit(tmp_path, {".gitignore": "harbour\n"})
    commit(tmp_path)
    assert codes("HEAD", kit, status=1) == ["no-kit-at-revision"]


def test_a_revision_past_the_limit_is_refused(kit, monkeypatch):
    commit(kit)
    monkeypatch.setattr(revision, "MAX_FILES", 3)
    assert codes("HEAD", kit, status=1) == ["revision-too-large"]


def test_a_damaged_repository_is_a_finding(kit):
    commit(kit)
    write_kit(kit, {".git/config": "[core"})
    assert codes("HEAD", kit, status=1) == ["unreadable-revision"]


def test_a_revision_of_a_bare_list_without_a_header(tmp_path):
    write_kit(tmp_path, {"words.csv": "Gull\nTern\nPuffin\n"})
    commit(tmp_path)
    assert told("HEAD", tmp_path / "words.csv") == []
    edit(tmp_path / "words.csv", "Gull\n", "")
    assert told("HEAD", tmp_path / "words.csv") == ["Gull: removed"]


def test_an_export_since_a_revision_has_the_changed_card_as_a_whole_export_has_it(tmp_path):
    kit = write_kit(tmp_path / "kit", {"deck.csv": "name,text\nStorm,All boats.\nCalm,None.\n"})
    commit(kit)
    edit(kit := kit / "deck.csv", "All boats", "Some boats")
    files = export("svg", kit, tmp_path / "new", "--since", "HEAD")
    assert [name for name in files if "front" in name] == ["deck_storm_front.svg"]
    assert files.items() <= export("svg", kit, tmp_path / "whole").items()
