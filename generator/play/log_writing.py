"""Writes a game that was played on the engine as a turn log that the judge accepts."""

import csv
import io
from collections.abc import Iterable, Iterator

from generator.play.engine.armies import minus
from generator.play.engine.core import Engine, allowed
from generator.play.engine.state import END_TURN, NONE, Action, Army, PlayCard, Refusal, State, Task
from generator.play.turn_log import (
    ACTION,
    ATTACKER_LOST,
    DEFENDER_LOST,
    DEFENDERS,
    DICE,
    FROM,
    MOVED_IN,
    PLAYER,
    RETREAT,
    ROUND,
    TO,
    TROOPS,
    action_spellings,
    log_columns,
    meanings,
)

Cells = dict[str, str | int]


def written_log(engine: Engine, actions: Iterable[Action]) -> str:
    """As CSV. `actions` are all that were applied from the start, the results of rolls too."""
    text, columns = io.StringIO(), [c for c in log_columns(engine.game) if c != DICE]
    writer = csv.DictWriter(text, columns, lineterminator="\n")
    writer.writeheader()
    for cells in _rows(engine, actions):
        writer.writerow({column: _as_text(str(cell)) for column, cell in cells.items()})
    return text.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet must not take a name for a formula. The judge ignores the apostrophe."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell


def _rows(engine: Engine, actions: Iterable[Action]) -> Iterator[Cells]:
    state = engine.start()
    for action in actions:
        after = allowed(engine.apply(state, action))
        if cells := _completed(engine, state, action, after):
            yield {
                ROUND: engine.round(state.turn),
                PLAYER: engine.name(engine.seat(state)),
                **cells,
            }
        state = after


def _completed(engine: Engine, state: State, action: Action, after: State) -> Cells:
    """The row of the action that this step completes, if it does."""
    task = state.task
    if isinstance(action, PlayCard):
        return _card(engine, action)
    if action == END_TURN:  # After other rows, the next player's row says that.
        return {} if state.step or state.done else {ACTION: "pass"}
    if task is None or (after.task and after.task.phase != "reserve"):
        return {}
    assert isinstance(action, int)
    pool = engine.choice(state).pool
    army = engine.choice(state).picking(task.picked, action)
    assert not isinstance(army, Refusal)
    if task.phase == "place":
        return {ACTION: "reinforce", TO: engine.spaces[task.target], TROOPS: sum(army)}
    route: Cells = {FROM: engine.spaces[task.origin], TO: engine.spaces[task.target]}
    if task.phase == "move":
        return {ACTION: "move", **route, TROOPS: _troops(engine, army, pool)}
    moved_in: Cells = {} if army == pool else {MOVED_IN: _troops(engine, army, pool)}
    return {ACTION: "attack", **route, **_battle(engine, state, task), **moved_in}


def _card(engine: Engine, action: PlayCard) -> Cells:
    card = engine.game.cards[action.card]
    is_clear = not meanings(card.name, action_spellings(engine.game))
    cells: Cells = {ACTION: card.name if is_clear else f"play {card.name}"}
    if card.target:
        cells[TO] = (engine.players if card.target.kind == "player" else engine.spaces)[
            action.target
        ]
    return cells


def _battle(engine: Engine, state: State, task: Task) -> Cells:
    attacking, defending = engine.survivors(state)
    cells: Cells = {
        TROOPS: _troops(engine, task.attackers, state.armies[task.origin]),
        ATTACKER_LOST: sum(minus(task.attackers, attacking)),
        DEFENDER_LOST: sum(minus(task.defenders, defending)),
    }
    if task.defenders != state.armies[task.target]:
        cells[DEFENDERS] = _troops(engine, task.defenders, state.armies[task.target])
    if task.refuge != NONE:
        cells[RETREAT] = engine.spaces[task.refuge]
    return cells


def _troops(engine: Engine, army: Army, pool: Army) -> str | int:
    return str(engine.force(army)) if sum(map(bool, pool)) > 1 else sum(army)
