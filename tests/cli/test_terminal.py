"""The real process, on a terminal and in a pipe."""

import os
import subprocess
import sys
from contextlib import suppress

import pytest

from generator import __version__
from tests.support import REPOSITORY, write_kit

PNP = [sys.executable, "-m", "generator"]
_FORCING = ("FORCE_COLOR", "PY_COLORS", "GITHUB_ACTIONS", "TTY_COMPATIBLE", "TTY_INTERACTIVE")
ENVIRONMENT = {key: value for key, value in os.environ.items() if key not in _FORCING} | {
    "PYTHONPATH": str(REPOSITORY),
    "TERM": "xterm",
    "COLUMNS": "100",
}


def piped(*arguments, folder=None, **environment):
    return subprocess.run(
        [*PNP, *arguments],
        cwd=folder,
        env=ENVIRONMENT | environment,
        capture_output=True,
        text=True,
    )


@pytest.fixture
def folder(tmp_path):
    return write_kit(tmp_path, {"deck.csv": "name\n" + "".join(f"C{n}\n" for n in range(60))})


def test_a_piped_build_is_plain_and_ends_with_the_summary(folder):
    done = piped("build", "deck.csv", "-o", "out", folder=folder)
    assert done.stdout.splitlines() == [
        "60 pieces on 7 pages, 7 sheets of paper.",
        f"Print {os.path.join('out', 'kit.pdf')} at 100% (actual size).",  # noqa: PTH118
        "Beside it: deck.pdf, manifest.json",
    ]
    assert "\x1b" not in done.stderr and "Drawing" not in done.stderr


def test_a_terminal_shows_progress_and_then_the_summary(folder):
    pty = pytest.importorskip("pty", reason="this system has no pseudo-terminals")
    screen, terminal = pty.openpty()
    command, shown = [*PNP, "build", "deck.csv"], b""
    with subprocess.Popen(command, cwd=folder, env=ENVIRONMENT, stdout=terminal, stderr=terminal):
        os.close(terminal)
        with suppress(OSError):  # How Linux tells that the other end has closed.
            while part := os.read(screen, 65536):
                shown += part
    os.close(screen)
    progress, _, summary = shown.decode().rpartition("\x1b[2K")
    assert "Drawing Deck" in progress and "50/60" in progress and "Writing kit.pdf" in progress
    assert "60 pieces on 7 pages" in summary and "Drawing" not in summary


def test_the_version():
    assert piped("--version").stdout == f"pnp-kit {__version__}\n"


@pytest.mark.parametrize(("typed", "offered"), [("pnp di", "diff"), ("pnp build --sin", "--since")])
def test_completion(typed, offered):
    words = {"COMP_WORDS": typed, "COMP_CWORD": str(typed.count(" "))}
    assert piped(_PNP_COMPLETE="complete_bash", **words).stdout.split() == [offered]


@pytest.mark.parametrize("encoding", ["cp1252", "cp437"])
def test_a_console_that_is_not_utf8_gets_escapes_and_no_crash(tmp_path, encoding):
    write_kit(tmp_path, {"deck.csv": "name,cost\nŁan,1\n"})
    assert piped("build", "deck.csv", "-o", "out", folder=tmp_path).returncode == 0
    write_kit(tmp_path, {"deck.csv": "name,cost\nŁan,2\n"})
    done = piped("diff", "out", "deck.csv", folder=tmp_path, PYTHONIOENCODING=encoding)
    assert "  \\u0141an: cost 1 \\u2192 2" in done.stdout.splitlines()
