"""Replays a turn log, and stops at the first turn that breaks a rule."""

from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from generator.diagnostics import Finding, KitError, Place, counted, error, stops_build
from generator.load.tables import read_table
from generator.load.tables.grid import Reading
from generator.model.kit import Kit, TableSource
from generator.model.settings import KIT_FILE
from generator.model.table import Table
from generator.play.declared import declared_game
from generator.play.engine.core import Engine
from generator.play.game import NOBODY, Position
from generator.play.replay import Replay
from generator.play.standings import position_lines, result_in_words, whose_turn
from generator.play.turn_log import read_turns


class Verdict(NamedTuple):
    lines: tuple[str, ...] = ()
    """The result and the position, in words."""
    legal: bool = False
    turns: int = 0
    """How many were played by the rules."""
    finished: bool = False
    winner: str = NOBODY
    position: Position = MappingProxyType({})
    """After the last legal turn."""


def judge_log(kit: Kit, path: Path, findings: list[Finding]) -> Verdict:
    # A key that cannot be read is left out, and the verdict would be that of other rules.
    if stops_build(finding for finding in kit.findings if finding.place.file == KIT_FILE):
        return Verdict((f"The log is not judged while {KIT_FILE} has errors.",))
    try:
        game = declared_game(kit)
        if not path.is_file():
            hint = "Name it from the folder that you are in, or give its whole path."
            raise KitError(error("missing-file", f'There is no log "{path}".', Place(), hint))
        path = path.resolve()  # The log is the user's own file, and may lie anywhere.
        table = _read_log(path, findings)
        turns = read_turns(table, game, findings)
    except KitError as problem:
        findings += (finding for finding in problem.findings if finding not in findings)
        return Verdict(("The log is not judged.",))
    engine = Engine(game)
    replay = Replay(engine)
    for turn in turns:
        try:
            replay.play(turn)
        except KitError as foul:
            findings += foul.findings
            what = "turn" if game.has_single_actions else "row"
            heading = f"The log stops at row {turn.row.number}. The position before that {what}:"
            return _verdict(replay, False, heading)
    replay.close()
    state = replay.state
    last = result_in_words(engine, state) or f"The game is not over: {whose_turn(engine, state)}."
    return _verdict(
        replay, True, f"The log keeps to the rules: {counted(replay.turns, 'turn')}.", last
    )


def _verdict(replay: Replay, legal: bool, heading: str, *closing: str) -> Verdict:
    engine, state = replay.engine, replay.state
    lines, result = (heading, *position_lines(engine, state), *closing), engine.result(state)
    winner = engine.name(result.winner) if result else NOBODY
    return Verdict(lines, legal, replay.turns, bool(result), winner, engine.position(state))


def _read_log(path: Path, findings: list[Finding]) -> Table:
    """Typed by hand, a row ends with its last entry. A cell that is needed is missed later."""
    found: list[Finding] = []
    # A filter that shows one player's turns takes no turn out of the game.
    source = TableSource(file=path.name, hidden_rows="print")
    reading = Reading(source, makes_pieces=False, expects_header=True)
    table = read_table(path.parent, reading, Place(path.name), found)
    findings += (f for f in (*found, *table.faults) if f.code != "ragged-row" or stops_build([f]))
    return table
