"""Checks the declared rules before anyone plays: can the game be won, and by doing nothing?"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from generator.diagnostics import Finding, KitError, counted, error, note, warning
from generator.model.kit import Kit
from generator.model.names import sentence
from generator.play.declared import declared_game
from generator.play.game import BanRule, Game, Holding, spaces_of
from generator.play.odds.declared import combat_rule
from generator.play.odds.forces import Force
from generator.play.odds.rolls import roll_rule
from generator.play.odds.solve import OddsSolver
from generator.play.odds.wording import listed, percent
from generator.play.rulings import kit_wording, rulings

FIRST_TURN_WIN = 0.25
"""From this chance up, a win with a player's first action is worth a warning."""


class Opening(NamedTuple):
    """An attack with all that can be spared, from the starting position."""

    player: str
    origin: str
    target: str
    attackers: Force
    defenders: Force


def opening_attacks(game: Game) -> Iterator[Opening]:
    for player in game.players:
        for origin in spaces_of(game.start, player):
            attackers = game.spare(origin)
            for target in game.exits[origin] if attackers.size else ():
                if game.start[target].owner != player and game.start[target] != Holding():
                    yield Opening(player, origin, target, attackers, game.start[target].force)


def check_play(kit: Kit, findings: list[Finding]) -> None:
    found: list[Finding] = []
    checks: list[Callable[[], object]] = [
        *(partial(combat_rule, kit, name) for name in kit.settings.combat),
        *(partial(roll_rule, kit, name) for name in kit.settings.rolls),
        lambda: rulings(kit, kit_wording(kit), found),
    ]
    if kit.settings.play:
        checks.append(lambda: found.extend(_game_findings(declared_game(kit))))
    for check in checks:
        try:
            check()
        except KitError as problem:
            found += problem.findings
    # A cell that a table's own checks have faulted needs no second finding.
    faulted = {f.place for f in findings if f.severity == "error" and f.place.column}
    findings += dict.fromkeys(finding for finding in found if finding.place not in faulted)


def play_errors(kit: Kit) -> list[Finding]:
    """What makes `[play]` unplayable. It works out no odds, so it can run for each variant."""
    try:
        return list(_game_errors(declared_game(kit))) if kit.settings.play else []
    except KitError as problem:
        return list(problem.findings)


def _game_findings(game: Game) -> Iterator[Finding]:
    yield from _game_errors(game)
    if all(spaces_of(game.start, player) for player in game.players):
        yield from _first_turn_wins(game)
        yield from _idle_cards(game)
        yield from _idle_winner(game)


def _game_errors(game: Game) -> Iterator[Finding]:
    homeless = [player for player in game.players if not spaces_of(game.start, player)]
    for player in homeless:
        message = sentence(f"{game.called(player)} starts with no {game.play.space_word}.")
        hint = f"Write {player} as an owner in {game.play.map}."
        yield error("bad-play", message, game.play.place("players"), hint, player)
    if not homeless:
        yield from _targets_out_of_reach(game)


def _targets_out_of_reach(game: Game) -> Iterator[Finding]:
    for player, targets in game.targets.items():
        place = game.play.victory.origin.child("capture").place(player)
        who, names = game.called(player), listed(map(game.with_capital, targets))
        if game.has_captured(game.start, player):
            message = sentence(f"{who} holds {names} from the start, and so has won already.")
            yield error("bad-play", message, place, "Name what the player must take.", player)
        elif reason := _out_of_reach(game, player, targets):
            hint = "Add rounds, troops or a link, or choose another target."
            message = sentence(f"{who} cannot win by taking {names}: {reason}.")
            yield error("unreachable-victory", message, place, hint, player)


def _out_of_reach(game: Game, player: str, targets: tuple[str, ...]) -> str:
    """Why even perfect dice would not take all of `targets`; empty if they might."""
    own = spaces_of(game.start, player)
    distances = game.distances(own)
    if any(target not in distances for target in targets):
        return "no way leads there"
    steps = [distances[target] for target in targets if distances[target]]
    turns = max(max(steps), min(steps) + len(steps) - 1)
    if turns > game.rounds:
        return f"that takes {turns} turns or more, and the game has {counted(game.rounds, 'round')}"
    garrison = min(game.garrison, game.move_garrison)
    spare = sum(max(0, game.start[space].force.size - garrison) for space in own)
    needed = (turns - 1) * garrison + 1
    return f"that takes {needed} spare troops, and there are {spare}" if spare < needed else ""


def _first_turn_wins(game: Game) -> Iterator[Finding]:
    solver = OddsSolver(game.combat)
    for player, origin, target, attackers, defenders in opening_attacks(game):
        if game.has_captured(game.start, player):
            continue
        if game.has_captured({**game.start, target: Holding(player)}, player):
            chance = solver.odds(attackers, defenders).attacker_wins
            if chance >= FIRST_TURN_WIN:
                message = sentence(
                    f"{game.called(player)} can win with a first attack, from {origin} on "
                    f"{target}: it succeeds {percent(chance)}% of the time."
                )
                hint = f"Put a {game.play.space_word} between the two, or change their troops."
                place = game.play.victory.origin.child("capture").place(player)
                yield warning("first-turn-win", message, place, hint, player)


def _idle_cards(game: Game) -> Iterator[Finding]:
    for card in game.cards:
        if card.bans and not any(_can_matter(game, ban) for ban in card.bans):
            message = f"{card.name} bans only what is out of reach for the whole game."
            hint = "Add a link that leads there, or let the card ban something else."
            yield warning("idle-card", message, game.play.cards[card.name].place(), hint, card.name)


def _can_matter(game: Game, ban: BanRule) -> bool:
    distances = game.distances(spaces_of(game.start, ban.player))
    in_reach = {space for space, steps in distances.items() if steps <= game.rounds}
    return not ban.spaces or not in_reach.isdisjoint(ban.spaces)


def idle_result(game: Game) -> str:
    winner, how = game.counted_winner(game.start)
    return f"If nobody acts, {game.outcome(winner)} {how}."


def _idle_winner(game: Game) -> Iterator[Finding]:
    winner, _ = game.counted_winner(game.start)
    if winner:
        hint = "If the others are meant to have to attack, say so in an [[accept]] entry."
        yield note("idle-winner", idle_result(game), game.play.victory.place("count"), hint, winner)
