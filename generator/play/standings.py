"""A state in words, for the console: the position, who is next, and who has won."""

from functools import partial

from generator.diagnostics import counted
from generator.model.names import sentence
from generator.play.engine.core import Engine
from generator.play.engine.state import State
from generator.play.forecasts import Count
from generator.play.game import NOBODY, Game, spaces_of
from generator.words import listed


def position_lines(engine: Engine, state: State) -> list[str]:
    game, position, lines = engine.game, engine.position(state), []
    for seat, player in enumerate(game.players):
        measures = game.play.victory.count or ("spaces",)
        score = (f"{game.measure_name(m)} {engine.score(state, seat, m)}" for m in measures)
        lines.append(f"  {player}: {'out' if engine.is_out(state, seat) else ', '.join(score)}")
        lines += (
            f"    {game.with_capital(s)}: {position[s].force}" for s in spaces_of(position, player)
        )
    if changed := [s for s in spaces_of(position, NOBODY) if position[s] != game.start[s]]:
        lines.append("  Nobody's, changed since the setup")
        lines += (f"    {game.with_capital(space)}: {position[space].force}" for space in changed)
    return lines


def whose_turn(engine: Engine, state: State) -> str:
    does = partial(engine.game.does, engine.name(engine.seat(state)))
    when = f"in round {engine.round(state.turn)}"
    if state.task:
        return f"{does('has', 'have')} {counted(state.task.reserve, 'troop')} left to place, {when}"
    if state.step or state.done:
        return f"{does('goes', 'go')} on, {when}"
    return f"{does('is', 'are')} next, {when}"


def result_in_words(engine: Engine, state: State) -> str:
    """Empty while the game goes on."""
    game, result = engine.game, engine.result(state)
    if result is None:
        return ""
    winner, round_ = engine.name(result.winner), engine.round(state.turn)
    wins = game.does(winner, "wins", "win")
    if result.rule == "capture":
        taken = listed(map(game.with_capital, game.targets[winner]))
        return sentence(f"{wins} in round {round_} by taking {taken}.")
    if result.rule == "elimination" and winner:
        return sentence(f"{wins} in round {round_} as the last player left.")
    if result.rule == "elimination":
        return f"No player is left in round {round_}, so the game is a draw."
    count = Count(winner, result.measure, result.scores)
    return f"After round {game.rounds}, {count_in_words(game, count)}."


def count_in_words(game: Game, count: Count) -> str:
    outcome = game.does(count.winner, "wins", "win") if count.winner else "the game is a draw"
    if count.measure is None:
        return f"{outcome} on a full tie"
    return (
        f"{outcome} on {game.measure_name(count.measure)}, {count.scores[0]} to {count.scores[1]}"
    )
