"""Checks the declared rules before anyone plays: can the game be won, and by doing nothing?"""

from collections.abc import Callable, Iterator
from functools import partial
from math import ceil, inf

from generator.diagnostics import Finding, KitError, counted, error, note, warning
from generator.model.kit import Kit
from generator.model.names import sentence
from generator.play.declared import declared_game
from generator.play.engine.core import Engine
from generator.play.forecasts import Reach, idle_count, opening_attacks, reach
from generator.play.game import NOBODY, BanRule, CardRule, Game, Holding, Role, spaces_of
from generator.play.odds.declared import combat_rule
from generator.play.odds.rolls import roll_rule
from generator.play.odds.solve import OddsSolver
from generator.play.odds.wording import percent
from generator.play.rulings import kit_wording, rulings
from generator.play.standings import count_in_words
from generator.words import listed

FIRST_TURN_WIN = 0.25
"""From this chance up, a win with a player's first action is worth a warning."""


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
        return list(_game_errors(declared_game(kit)))
    except KitError as problem:
        return list(problem.findings)


def _game_findings(game: Game) -> Iterator[Finding]:
    yield from _game_errors(game)
    if not any(players_without_a_start(game)):
        yield from _first_turn_wins(game)
        yield from _idle_cards(game)
        yield from _idle_winner(game)


def _game_errors(game: Game) -> Iterator[Finding]:
    yield from [*players_without_a_start(game)] or _targets_out_of_reach(game)


def players_without_a_start(game: Game) -> Iterator[Finding]:
    engine = Engine(game)
    start = engine.start()
    for seat, player in enumerate(game.players):
        starts = sentence(game.does(player, "starts", "start"))
        if not engine.score(start, seat, "spaces"):
            message = f"{starts} with no {game.play.space_word}."
            hint = f"Write {player} as an owner in {game.play.map}."
            yield error("bad-play", message, game.play.place("players"), hint, player)
        elif game.elimination and not engine.score(start, seat, game.elimination):
            message = f"{starts} with no capital, and so would be out at once."
            hint = f'Give {player} a capital in {game.play.map}, or use elimination = "spaces".'
            yield error("bad-play", message, game.play.place("elimination"), hint, player)


def _targets_out_of_reach(game: Game) -> Iterator[Finding]:
    engine = Engine(game)
    for player, targets in game.targets.items():
        place = game.play.victory.origin.child("capture").place(player)
        who, names = game.called(player), listed(map(game.with_capital, targets))
        if engine.result_in(engine.seats[player], game.start):
            holds = game.does(player, "holds", "hold")
            message = sentence(f"{holds} {names} from the start, so the game is won already.")
            yield error("bad-play", message, place, "Name what the player must take.", player)
        elif reason := _out_of_reach(game, reach(game, player), targets):
            hint = "Add rounds, troops or a link, or choose another target."
            message = sentence(f"{who} cannot win by taking {names}: {reason}.")
            yield error("unreachable-victory", message, place, hint, player)


def _out_of_reach(game: Game, most: Reach, targets: tuple[str, ...]) -> str:
    """Why even perfect dice would not take all of `targets`; empty if they might."""
    if any(target not in most.distances for target in targets):
        return "no way leads there"
    distances = [most.distances[target] for target in targets if most.distances[target]]
    if not distances:
        return ""  # Cards may bring them all.
    if not most.per_turn:
        return "no step of the turn moves or attacks"
    steps = max(max(distances), min(distances) + len(distances) - 1)
    if (turns := ceil(steps / most.per_turn)) > game.rounds:
        return f"that takes {turns} turns or more, and the game has {counted(game.rounds, 'round')}"
    needed = (steps - 1) * most.garrison + 1
    if most.spare is not None and most.spare < needed:
        return f"that takes {needed} spare troops, and there are {most.spare}"
    return ""


def _first_turn_wins(game: Game) -> Iterator[Finding]:
    engine, solver = Engine(game), OddsSolver(game.combat)
    for player, origin, target, attackers, defenders in opening_attacks(game):
        seat = engine.seats[player]
        result = engine.result_in(seat, {**game.start, target: Holding(player, attackers)})
        if result and not engine.result_in(seat, game.start):
            chance = solver.odds(attackers, defenders).attacker_wins
            if chance >= FIRST_TURN_WIN:
                message = sentence(
                    f"{game.called(player)} can win with a first attack, from {origin} on "
                    f"{target}: it succeeds {percent(chance)}% of the time."
                )
                hint = f"Put a {game.play.space_word} between the two, or change their troops."
                place = game.play.victory.origin.child("capture").place(player)
                place = place if result.rule == "capture" else game.play.place("elimination")
                yield warning("first-turn-win", message, place, hint, player)


def _idle_cards(game: Game) -> Iterator[Finding]:
    for card in game.cards:
        place = game.play.cards[card.name].place()
        only_bans = card.bans and not (card.allies or card.adds or card.removes or card.dice)
        if only_bans and not any(_can_matter(game, ban) for ban in card.bans):
            message = f"{card.name} bans only what is out of reach for the whole game."
            hint = "Add a link that leads there, or let the card ban something else."
            yield warning("idle-card", message, place, hint, card.name)
        elif _lacks_a_neutral(game, card):
            message = f"{card.name} needs a neutral, and none of those that it can have is one."
            hint = f"A neutral is a {game.play.space_word} with troops and no owner."
            yield warning("idle-card", message, place, hint, card.name)


def _can_matter(game: Game, ban: BanRule) -> bool:
    if not ban.spaces or any(isinstance(name, Role) for name in ban.spaces):
        return True
    spaces = [space for name in ban.spaces for space in game.spaces_in(name)]
    players = game.players if isinstance(ban.player, Role) else [ban.player]
    return any(
        most.distances.get(space, inf) <= game.rounds * most.per_turn
        for most in (reach(game, player) for player in players)
        for space in spaces
    )


def _lacks_a_neutral(game: Game, card: CardRule) -> bool:
    if game.elimination == "capitals":
        return False  # Whoever is out leaves neutrals behind.
    areas = [ally.spaces for ally in card.allies if Role.TARGET not in ally.spaces]
    if card.target and card.target.kind == "neutral space":
        areas.append(card.target.among or tuple(game.start))
    neutrals = {space for space in spaces_of(game.start, NOBODY) if game.start[space].force.size}
    return any(all(neutrals.isdisjoint(game.spaces_in(name)) for name in area) for area in areas)


def _idle_winner(game: Game) -> Iterator[Finding]:
    count = idle_count(game)
    if count.winner:
        message = f"If nobody acts, {count_in_words(game, count)}."
        hint = "If the others are meant to have to attack, say so in an [[accept]] entry."
        yield note("idle-winner", message, game.play.victory.place("count"), hint, count.winner)
