"""Simulated games."""

from tests.findings.case import error, warning
from tests.findings.cases.play import game
from tests.findings.inputs import sheet

MOTTO = "[facts]\nmotto = 1"

CASES = [
    error("too-many-games", "--games", game(rounds=200), "simulate --games 9000"),
    error("idle-fact", "--sweep", game(MOTTO), "simulate --sweep motto=1..2"),
    warning(
        "idle-fact",
        "--set",
        game(MOTTO),
        "simulate --set motto=2 --games 1 --bots random --cores 1",
    ),
    error("no-old-game", "old", sheet(), "build -o old", game(), "simulate --since old"),
]
