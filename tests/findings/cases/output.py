"""Printing, writing files, comparing builds, exports and the live preview."""

import errno
import os
import socket
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

from PIL import Image

from generator.pipeline import build, export_png
from tests.findings.case import error, note, warning
from tests.findings.inputs import OWL, RULES, board, counters, deck, sheet, standees

BUILD = "build -o out"
TWO_BIRDS = deck(f"{OWL}Jay,2")
CHANGED = {"cards.csv": "name,cost\nOwl,5\nJay,2"}
ODD_DECK = '[components.odd]\nkind = "cards"\ntable = "cards.csv"\nsize = "80 x 80"'
WITH_RULES = deck(f"{OWL}Jay,2", RULES) | {"rules.md": "Take turns."}
SECOND_DECK = '[components.more]\nkind = "cards"\ntable = "cards.csv"\n'
OTHER_KIT = {"../other/birds.csv": "name\nFox"}
PRESET = "export png --preset game-crafter"


def git(*arguments, given=""):
    identity = "-c", "user.name=Ada", "-c", "user.email=ada@example.invalid"
    environment = {key: value for key, value in os.environ.items() if not key.startswith("GIT_")}
    environment |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    command = ["git", *identity, *arguments]
    output = subprocess.check_output(command, input=given.encode(), env=environment)
    return output.decode().strip()


def commit(_):
    git("init", "--quiet")
    git("add", "--all")
    git("commit", "--quiet", "--allow-empty", "--message", "Playtest")


def commit_too_many_files(_):
    git("init", "--quiet")
    blob = git("hash-object", "-w", "--stdin")
    tree = git("mktree", given="".join(f"100644 blob {blob}\t{n}.txt\n" for n in range(20_001)))
    git("update-ref", "HEAD", git("commit-tree", tree, "-m", "Playtest"))


def linked_output(_):
    Path("../elsewhere").mkdir()
    Path("output").symlink_to("../elsewhere")


def open_in_a_viewer(stack):
    """Windows does not let kit.pdf be replaced then."""
    real_replace = os.replace

    def refusing(source, target):
        if Path(target).name == "kit.pdf":
            raise PermissionError(errno.EACCES, "Access is denied", str(source), None, str(target))
        real_replace(source, target)

    stack.enter_context(patch("os.replace", refusing))


def watch_on_a_taken_port(stack):
    listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
    return f"watch --no-open --port {listener.getsockname()[1]}"


def failing_library(stack):
    stack.enter_context(patch("uharfbuzz.shape", side_effect=RuntimeError("broken")))


def interrupt_the_wait_for_a_save(stack):
    stack.enter_context(patch("watchfiles.watch", side_effect=KeyboardInterrupt))


def without_cairo(stack):
    stack.enter_context(patch.dict(sys.modules, {"cairosvg.surface": None}))


def remove_the_picture_during_a_build(_):
    Image.effect_noise((600, 600), 50).save("owl.png")
    build(progress=lambda doing, *_: doing == "Writing kit.pdf" and Path("owl.png").unlink())


CASES = [
    # Printing
    error("paper-too-small", "kit.toml:5", deck(toml="[print]\nmargins = 90")),
    error("piece-too-large", "kit.toml:4", deck(toml='size = "250 x 250"')),
    error("too-many-pages", "kit.toml:4", sheet(toml="copies = 3001")),
    error(
        "too-many-tiles",
        "kit.toml:4",
        board(toml='size = [3000, 3000]\nstyle = "points"\n[print]\npaper = "120 x 120"'),
    ),
    error(
        "mixed-backs", "kit.toml:8", deck(toml=f'backs = "duplex"\n{SECOND_DECK}backs = "stacked"')
    ),
    warning(
        "assembly-not-shown",
        "standees.csv:2",
        standees(toml='height = 20\n[print]\npaper = "68 x 150"'),
    ),
    # Writing files
    error("cannot-write", "cards.csv/out", deck(), "build -o cards.csv/out"),
    error("output-locked", "out/kit.pdf", TWO_BIRDS, BUILD, CHANGED, open_in_a_viewer, BUILD),
    error("file-in-the-way", "out/kit.pdf", deck(), {"out/kit.pdf": "My own."}, BUILD),
    error("linked-output", "output", deck(), linked_output, "build"),
    warning(
        "edited-output", "out/kit.pdf", deck(), BUILD, {"out/kit.pdf": "With my notes."}, BUILD
    ),
    note("kept-output", "out", OTHER_KIT, "build ../other/birds.csv -o out", deck(), BUILD),
    error("would-overwrite", "mine", {"mine/kit.toml": ""}, "new mine"),
    # Comparing builds
    error("no-manifest", "out", deck(), {"out/notes.txt": ""}, "diff out"),
    error(
        "broken-manifest", "old.json", deck(), {"old.json": '{"format": 1, "pie'}, "diff old.json"
    ),
    error("foreign-manifest", "old.json", deck(), {"old.json": '{"name": "app"}'}, "diff old.json"),
    error(
        "newer-manifest",
        "old.json",
        deck(),
        {"old.json": '{"format": 99, "generator": "pnp-kit 9", "pieces": []}'},
        "diff old.json",
    ),
    error("unknown-revision", "playtest-3", deck(), commit, "diff playtest-3"),
    error("unreadable-revision", "HEAD", deck(), commit, {".git/config": "[core"}, "diff HEAD"),
    error("revision-too-large", "HEAD", deck(), commit_too_many_files, "diff HEAD"),
    error("no-kit-at-revision", "HEAD", commit, deck(), "diff HEAD"),
    warning(
        "errors-at-revision", "HEAD", deck("name,count\nOwl,many"), commit, deck(), "diff HEAD"
    ),
    error(
        "other-kit",
        "out",
        OTHER_KIT,
        "build ../other/birds.csv -o out",
        deck(),
        "build --since out",
    ),
    error(
        "two-builds",
        "out",
        TWO_BIRDS,
        BUILD,
        CHANGED,
        f"{BUILD} --only Owl",
        "build --since out",
        also=["partial-build"],
    ),
    warning("partial-build", "out", TWO_BIRDS, f"{BUILD} --only Owl", "diff out"),
    note("other-options", "out", deck(), BUILD, deck(toml='[print]\npaper = "letter"'), "diff out"),
    note(
        "moved-rows",
        "cards.csv",
        WITH_RULES,
        BUILD,
        {"cards.csv": "name,cost\nJay,2\nOwl,1"},
        "diff out",
    ),
    note(
        "earlier-reprint",
        "out/reprint",
        TWO_BIRDS,
        BUILD,
        CHANGED,
        f"{BUILD} --since out",
        TWO_BIRDS,
        f"{BUILD} --since out",
    ),
    # Exports
    # The command refuses such an option as wrong usage, so only Python sees this finding.
    error("bad-export-option", "--dpi", deck(), lambda _: export_png(".", "out", dpi=9)),
    # At 2400 dpi, 150 × 150 mm are 201 million pixels, and 120 × 120 mm are 129 million.
    error(
        "image-too-large", "cards.csv:2", deck(toml='size = "150 x 150"'), "export png --dpi 2400"
    ),
    error(
        "export-too-large",
        "--dpi",
        deck("name\n" + "\n".join(f"Owl {n}" for n in range(78)), 'size = "120 x 120"'),
        "export png --dpi 2400",
    ),
    error("missing-cairo", "eps", deck(), without_cairo, "export eps"),
    error(
        "picture-changed",
        "owl.png",
        deck("name,image\nOwl,owl.png"),
        remove_the_picture_during_a_build,
    ),
    error("preset-needs-cards", "kit.toml:1", counters(), "export png --preset makeplayingcards"),
    note("preset-cards-only", "kit.toml:4", WITH_RULES, PRESET),
    error("preset-size", "kit.toml:4", deck(toml='size = "80 x 80"'), PRESET),
    note("preset-size", "kit.toml:7", deck(toml=ODD_DECK), PRESET),
    note("preset-size-near", "kit.toml:4", deck(toml='size = "mini-american"'), PRESET),
    note("preset-no-back", "kit.toml:1", deck(), PRESET),
    # Live preview
    error("port-taken", "--port", deck(), interrupt_the_wait_for_a_save, watch_on_a_taken_port),
    error(
        "preview-failed",
        "",
        deck("name\nA word that no other test sets"),
        failing_library,
        interrupt_the_wait_for_a_save,
        "watch --no-open --port 0",
        status=0,
    ),
]
