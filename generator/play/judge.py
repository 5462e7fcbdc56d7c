"""Replays a turn log, and stops at the first turn that breaks a rule."""

from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from generator.diagnostics import Finding, KitError, Place, counted, error, stops_build
from generator.load.tables import read_table
from generator.load.tables.reading import Reading
from generator.model.kit import Kit, TableSource
from generator.model.settings import KIT_FILE
from generator.model.table import Table
from generator.play.declared import declared_game
from generator.play.game import NOBODY, Game, Position, spaces_of
from generator.play.replay import Replay
from generator.play.turns import read_turns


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
    replay = Replay(game)
    for turn in turns:
        before = dict(replay.troops.position)
        try:
            replay.play(turn)
        except KitError as foul:
            findings += foul.findings
            heading = f"The log stops at row {turn.row.number}. The position before that turn:"
            lines = (heading, *_position_lines(game, before))
            return Verdict(lines, False, replay.played, bool(replay.result), replay.winner, before)
    position = replay.troops.position
    to_come = (
        f"The game is not over: {game.called(replay.player)} is next, in round {replay.round}."
    )
    lines = (
        f"The log keeps to the rules: {counted(replay.played, 'turn')}.",
        *_position_lines(game, position),
        replay.result or to_come,
    )
    return Verdict(lines, True, replay.played, bool(replay.result), replay.winner, position)


def _read_log(path: Path, findings: list[Finding]) -> Table:
    """Typed by hand, a row ends with its last entry. A cell that is needed is missed later."""
    found: list[Finding] = []
    # A filter that shows one player's turns takes no turn out of the game.
    source = TableSource(file=path.name, hidden_rows="print")
    reading = Reading(source, makes_pieces=False, expects_header=True)
    table = read_table(path.parent, reading, Place(path.name), found)
    findings += (f for f in (*found, *table.faults) if f.code != "ragged-row" or stops_build([f]))
    return table


def _position_lines(game: Game, position: Position) -> list[str]:
    lines = []
    for player in game.players:
        measures = game.play.victory.count or ("spaces",)
        score = (f"{game.measure_name(m)} {game.count(position, player, m)}" for m in measures)
        lines.append(f"  {player}: {', '.join(score)}")
        lines += (
            f"    {game.with_capital(s)}: {position[s].force}" for s in spaces_of(position, player)
        )
    if changed := [s for s in spaces_of(position, NOBODY) if position[s] != game.start[s]]:
        lines.append("  Nobody's, changed since the setup")
        lines += (f"    {game.with_capital(space)}: {position[space].force}" for space in changed)
    return lines
