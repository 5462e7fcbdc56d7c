"""Lets bots play a kit's game, as it is and with other rules."""

import os
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from generator.changes.old_game import old_game
from generator.checks.accept import unaccepted
from generator.checks.inspection import Inspection
from generator.checks.neighbours import check_neighbour_lists
from generator.checks.play import players_without_a_start
from generator.diagnostics import Finding, KitError, Place, counted, did_you_mean, error, warning
from generator.load.facts import OPTION, fact_named, set_facts, with_facts
from generator.model.kit import Kit
from generator.model.names import fold
from generator.model.reads import recording
from generator.model.settings import KIT_FILE
from generator.pipeline.comparing import Old, earlier_edition, kit_at
from generator.pipeline.game_logs import replaceable_logs, write_logs
from generator.pipeline.loading import load_kit
from generator.pipeline.proof import Progress, unwatched
from generator.play.balance.experiments import experiments
from generator.play.balance.results import Balance, Run, Sweep
from generator.play.balance.runs import Order, runner
from generator.play.bots import BotName
from generator.play.declared import declared_game
from generator.play.game import Game, Holding
from generator.play.odds.battle import require_within_limit
from generator.play.odds.forces import Force

MAX_TURNS = 2_000_000
"""In all games of a command, without the report's experiments. Their records must fit in memory."""
_TO_PLAY_A_FACT = "To let it count, name it in [play] or [combat]."


class SweepValues(NamedTuple):
    fact: str
    values: Sequence[int | float]


def simulate(
    kit: Kit,
    findings: list[Finding],
    *,
    games: int,
    seed: int,
    bots: Sequence[BotName] = ("search",),
    sweep: SweepValues | None = None,
    since: Old | None = None,
    with_experiments: bool = False,
    logs: Path | None = None,
    cores: int | None = None,
    progress: Progress = unwatched,
) -> Balance:
    """Raises `KitError`, and does so before the first game wherever it can."""
    with recording() as reads:
        game = playable_game(kit)
    findings += (
        warning("idle-fact", _not_played(name), Place(OPTION), _TO_PLAY_A_FACT)
        for name in set_facts(kit)
        if name not in reads.facts
    )
    by_player = _by_player(bots, kit, game)
    fact, swept = _swept_games(kit, game, sweep) if sweep else ("", {})
    before = None if since is None else _earlier_game(since, kit)
    _refuse_too_many(games, [game, *swept.values(), *filter(None, [before])])
    if logs:
        replaceable_logs(logs, games)

    numbers, written = range(1, games + 1), list[str]()
    with runner(seed, cores, progress) as playing:
        [run] = playing.runs(
            "Playing", [Order(game, by_player, numbers, written if logs else None)]
        )

        def played(doing: str, others: Sequence[Game]) -> list[Run]:
            new = [other for other in others if other != game]
            orders = [Order(other, _alike(by_player, other), numbers) for other in new]
            runs = iter(playing.runs(doing, orders))
            return [run if other == game else next(runs) for other in others]

        by_value = played(f"Playing each value of {fact}", list(swept.values()))
        balance = Balance(
            run,
            seed,
            experiments(run, playing) if with_experiments else None,
            Sweep(fact, dict(zip(swept, by_value, strict=True))) if sweep else None,
            played("Playing the earlier game", [before])[0] if before else None,
        )
    if logs:
        write_logs(logs, written, seed)
    return balance


def playable_game(kit: Kit) -> Game:
    """Slips that only the print would show do not stop a game."""
    found = list(kit.findings)
    if not any(f.severity == "error" and f.place.file == KIT_FILE for f in found):
        if kit.settings.play is None:
            hint = "Declare its rules in a [play] section. For a deck, try pnp odds --draw."
            message = "This has no game for bots to play."
            raise KitError(error("no-play", message, Place(kit.settings.origin.file), hint))
        check_neighbour_lists(Inspection(kit, found))
    _stop_at_errors(kit, found)
    game = declared_game(kit)
    _stop_at_errors(kit, list(players_without_a_start(game)))
    return game


def _stop_at_errors(kit: Kit, found: Sequence[Finding]) -> None:
    if errors := [finding for finding in unaccepted(kit, found) if finding.severity == "error"]:
        raise KitError(*dict.fromkeys(errors))


def _not_played(fact: str) -> str:
    return f'The fact "{fact}" changes nothing in the game that the bots play.'


def _by_player(bots: Sequence[BotName], kit: Kit, game: Game) -> dict[str, BotName]:
    if len(bots) not in (1, len(game.players)):
        message = f"{counted(len(bots), 'bot')} are named for {len(game.players)} players."
        hint = f"Name one for all, or one for each of {', '.join(game.listed_players)}."
        raise KitError(error("bad-value", message, Place("--bots"), hint))
    return {player: bots[n % len(bots)] for n, player in enumerate(game.listed_players)}


def _alike(bots: Mapping[str, BotName], other: Game) -> dict[str, BotName]:
    """A player who has another name there gets the bot of the same place in the list."""
    listed = list(bots.values())
    return {p: bots.get(p, listed[n % len(listed)]) for n, p in enumerate(other.listed_players)}


def _swept_games(kit: Kit, game: Game, sweep: SweepValues) -> tuple[str, dict[int | float, Game]]:
    """The name is that of a fact, or else that of a space whose troops are to vary."""
    typed, values = sweep
    space = next((space for name, space in game.places.items() if fold(name) == fold(typed)), "")
    if fold(typed) in map(fold, kit.facts):
        space = ""
    name, games = space or _swept_fact(kit, game, typed), {}
    for value in values:
        try:
            if space:
                games[value] = _with_troops(game, space, value)
            else:
                games[value] = playable_game(with_facts(kit, {name: value}))
        except KitError as problem:
            first = problem.findings[0]
            place = Place("--sweep") if first.place.file == OPTION else first.place
            message = f"With {name} = {value}: {first.message}"
            raise KitError(first._replace(message=message, place=place)) from None
    if all(game == games[values[0]] for game in games.values()):
        raise KitError(error("idle-fact", _not_played(name), Place("--sweep"), _TO_PLAY_A_FACT))
    return name, games


def _swept_fact(kit: Kit, game: Game, typed: str) -> str:
    try:
        return fact_named(kit, typed)
    except KitError as problem:
        usual = problem.findings[0]
        message = f'"{typed}" is neither a fact nor a {game.play.space_word}.'
        hint = did_you_mean(typed, [*kit.facts, *game.places], usual.hint)
        finding = usual._replace(message=message, place=Place("--sweep"), hint=hint)
        raise KitError(finding) from None


def _with_troops(game: Game, space: str, troops: int | float) -> Game:
    """Of a mixed force, it is the number of the weakest unit."""
    owner, force = game.start[space]
    if troops != int(troops) or troops < bool(owner):
        hint = f"Sweep whole numbers from {int(bool(owner))} up."
        raise KitError(error("bad-value", "A space cannot start so.", Place("--sweep"), hint))
    unit = force.groups[-1][0] if force.groups else game.combat.units[0]
    force = Force.of({**dict(force.groups), unit: int(troops)})
    require_within_limit(game.combat, force, Place("--sweep"))
    return replace(game, start={**game.start, space: Holding(owner, force)})


def _earlier_game(old: Old, kit: Kit) -> Game:
    """`old` is another folder of the kit, an earlier build, or a git revision."""
    place = Place(str(old))
    is_there = bool(os.fspath(old)) and os.path.lexists(old)
    if is_there and not (Path(old, KIT_FILE).is_file() or Path(old).name == KIT_FILE):
        return old_game(earlier_edition(old, kit, [], unwatched), kit, place)
    with nullcontext(load_kit(old)) if is_there else kit_at(os.fspath(old), kit) as then:
        try:
            return playable_game(then)
        except KitError as problem:
            first = problem.findings[0]
            message = f"That game cannot be played. {first.place}: {first.message}"
            hint = "Name a version that has [play], and no errors in it or in its map."
            raise KitError(error("no-old-game", message, place, hint)) from None


def _refuse_too_many(games: int, rules: Sequence[Game]) -> None:
    turns = sum(game.rounds * len(game.players) for game in rules)
    if games * turns > MAX_TURNS:
        message = (
            f"That would be {games * turns:,} turns; at most {MAX_TURNS:,} are played at once."
        )
        hint = f"Ask for at most {MAX_TURNS // turns:,} games" + ", or fewer values" * (
            len(rules) > 2
        )
        raise KitError(error("too-many-games", message, Place("--games"), f"{hint}."))
