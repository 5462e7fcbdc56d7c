"""The results of simulated games as bars, columns and lines."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from generator.kinds.balance.story import deed_words
from generator.kinds.charts.data import Plot, Series, Value
from generator.play.balance.answers import (
    Effect,
    card_effects,
    edit_effects,
    link_effects,
    link_name,
    percentile,
    swept_name,
)
from generator.play.balance.rates import Rate
from generator.play.balance.results import Balance, Experiments, Run, Sweep
from generator.play.bots import BOT_NAMES
from generator.play.card_wording import space_words
from generator.play.game import NOBODY
from generator.play.number_words import number
from generator.play.odds.wording import paragraph
from generator.words import listed, say

Colours = Mapping[str, str]
_GREY = "#8a857e"
_FEW_PLAYERS = 4
_MOST_COLUMNS = 12
_MOST_SPACES = 10
_MOST_OPENINGS = 10
"""For all players together, unless that leaves one of them none."""
_LOW = 28


def wins(balance: Balance, colours: Colours) -> Plot:
    """A panel for each strength of bot."""
    run = balance.run
    ladder = dict(balance.experiments.ladder) if balance.experiments else {}
    runs = {say(f"bots.named_{bot}"): ladder[bot] for bot in BOT_NAMES if bot in ladder}
    runs[listed(say(f"bots.named_{bot}") for bot in dict.fromkeys(run.bots.values()))] = run
    has_draws, players = any(each.draws.times for each in runs.values()), run.game.players
    series = [
        _shares(
            say(
                "report.games_of",
                bots=name,
                count=len(each.played),
                number=number(len(each.played)),
            ),
            [_rate(each.wins[p], colours[p]) for p in players]
            + [_rate(each.draws, _GREY)] * has_draws,
        )._replace(mark=(1 - each.draws.share) / len(players))
        for name, each in runs.items()
    ]
    return Plot(
        "bars", [*players, *[say("report.draw")] * has_draws], series, note=say("report.wins_note")
    )


def since(before: Run, run: Run, colours: Colours) -> Plot:
    effects = {effect.player: effect for effect in edit_effects(before, run)}
    players = list(dict.fromkeys((*run.wins, *before.wins)))
    has_draws = bool(before.draws.times or run.draws.times)
    series = [
        _shares(
            say(f"report.wins_{name}"),
            [
                _rate(each.wins[p], colours.get(p, _GREY)) if p in each.wins else None
                for p in players
            ]
            + [_rate(each.draws, _GREY)] * has_draws,
        )
        for name, each in (("before", before), ("after", run))
    ]
    changes = _changes([*map(effects.get, players), *[None] * has_draws])
    labels = [*players, *[say("report.draw")] * has_draws]
    return Plot(
        "bars", labels, [*series, changes] if effects else series, note=say("report.change_note")
    )


def sweep(swept: Sweep, colours: Colours) -> Plot:
    runs = list(swept.runs.values())
    players = list(dict.fromkeys(player for run in runs for player in run.wins))

    def swing(player: str) -> float:
        shares = [run.wins[player].share for run in runs if player in run.wins]
        return max(shares) - min(shares)

    named = _named(sorted(players, key=swing, reverse=True))
    series = [
        Series(
            player,
            [_rate(run.wins[player]) if player in run.wins else None for run in runs],
            "percent",
            colours.get(player, ""),
            mark=1 / len(players),
            is_faint=player not in named,
        )
        for player in players
    ]
    if any(run.draws.share >= 0.05 for run in runs):
        series.append(
            Series(say("report.draw"), [_rate(run.draws) for run in runs], "percent", _GREY)
        )
    value = swept.nearest_to_even
    best = list(swept.runs).index(value), say("report.nearest", value=number(value))
    note = say("report.sweep_note_some" if len(named) < len(players) else "report.sweep_note")
    labels = [number(value) for value in swept.runs]
    return Plot(
        "lines", labels, series, axis=swept_name(swept), height=48, singled_out=best, note=note
    )


def endings(run: Run, colours: Colours) -> Plot:
    """With each one's winner, where the players are few."""
    is_few = len(run.wins) <= 2
    counts = Counter((one.ending, one.winner if is_few else NOBODY) for one in run.played)
    labels, values = [], []
    for (ending, winner), times in counts.most_common():
        words = say(f"report.ending_{ending}")
        labels.append(say("report.of_player", what=words, player=winner) if winner else words)
        values.append(_rate(Rate(times, len(run.played)), colours.get(winner, _GREY * is_few)))
    return Plot("bars", labels, [_shares("", values)], say("report.endings"))


def rounds(run: Run) -> Plot:
    lengths = [one.rounds for one in run.played]
    return _histogram(lengths, "rounds", min(1, *lengths), max(run.game.rounds, *lengths))


def lead_changes(run: Run) -> Plot:
    changes = [one.lead_changes for one in run.played]
    plot = _histogram(changes, "lead_changes", 0, max(3, *changes))
    return replace(plot, note=say("report.lead_note"))


def rolls(run: Run) -> Plot:
    counts = [one.rolls for one in run.played]
    plot = _histogram(counts, "rolls", min(counts), max(counts))
    return replace(plot, note=say("report.rolls_note", count=number(percentile(counts, 0.5))))


def attacks_per_game(run: Run) -> dict[str, Value]:
    """By space, the most attacked first: the mean, and its 95% interval."""
    sums, squares, games = Counter[str](), Counter[str](), len(run.played)
    for one in run.played:
        for space, count in Counter(e.target for e in one.events if e.deed == "attack").items():
            sums[space] += count
            squares[space] += count**2

    def mean(space: str) -> Value:
        amount = sums[space] / games
        variance = max(squares[space] - games * amount**2, 0) / max(games - 1, 1)
        margin = 1.96 * math.sqrt(variance / games)
        return Value(amount, (max(amount - margin, 0), amount + margin))

    return {space: mean(space) for space in sorted(run.game.start, key=lambda s: -sums[s])}


def contested(attacks: Mapping[str, Value]) -> list[str]:
    return [space for space, value in attacks.items() if value.amount][:_MOST_SPACES]


def usual_holder(run: Run, space: str) -> str:
    return max(run.held[space], key=lambda player: run.held[space][player].times)


def spaces(run: Run, colours: Colours, is_numbered: bool) -> Plot | None:
    attacks = attacks_per_game(run)
    names = contested(attacks)
    if not names:
        return None
    labels = [say("report.numbered", number=n, name=s) for n, s in enumerate(names, 1)]
    labels = labels if is_numbered else names
    series = [Series(say("report.attacked"), [attacks[space] for space in names])]
    if len(run.wins) == 2:
        for player in run.wins:
            held = [_rate(run.held[space][player], colours[player]) for space in names]
            series.append(_shares(say("report.held_by", player=run.game.called(player)), held))
    else:
        holders = [usual_holder(run, space) for space in names]
        rates = [run.held[space][holder] for space, holder in zip(names, holders, strict=True)]
        labels = [
            say("report.of_player", what=label, player=holder) if rate.times else label
            for label, holder, rate in zip(labels, holders, rates, strict=True)
        ]
        held = [_rate(rate, colours[holder]) for holder, rate in zip(holders, rates, strict=True)]
        series.append(_shares(say("report.held_by_usual"), held))
    return Plot("bars", labels, series, say("report.contested", **space_words(run.game)))


def cards(run: Run, experiments: Experiments | None) -> Plot | None:
    effects = card_effects(run, experiments) if experiments else {}
    names = list(dict.fromkeys((*effects, *run.cards)))
    played = _shares(say("report.played"), [_rate(run.cards[name]) for name in names], reach=1)
    return _trials(names, played, [effects.get(name) for name in names]) if names else None


def links(run: Run, experiments: Experiments) -> Plot | None:
    effects = link_effects(experiments)
    used = _shares(say("report.used"), [_rate(run.crossed[link]) for link in effects], reach=1)
    if not effects:
        return None
    plot, tried = (
        _trials([*map(link_name, effects)], used, [*effects.values()]),
        experiments.links_tried,
    )
    chosen = say("report.links_note", count=tried) * (tried > len(effects))
    return replace(plot, note=paragraph(chosen, plot.note))


def openings(run: Run, colours: Colours) -> Plot | None:
    each = min(4, max(1, _MOST_OPENINGS // len(run.wins)))
    usual = [opening for player in run.wins for opening in run.openings(player)[:each]]
    players = [opening.event.player for opening in usual]
    labels = [deed_words(opening.event) for opening in usual]
    if each == 1:
        pairs = zip(players, labels, strict=True)
        labels = [say("report.by_player", player=player, what=label) for player, label in pairs]
    series = [
        _shares(
            say("report.chosen"), [_rate(o.chosen, colours[o.event.player]) for o in usual], reach=1
        ),
        _shares(
            say("report.then_wins"),
            [_rate(o.wins, colours[o.event.player]) for o in usual],
            reach=1,
        ),
    ]
    headings = {players.index(player): player for player in players if each > 1}
    return (
        Plot(
            "bars",
            labels,
            series,
            headings=headings,
            one_scale=False,
            note=say("report.openings_note"),
        )
        if usual
        else None
    )


def scores(run: Run, colours: Colours) -> Plot:
    """In the typical game."""
    game, players = run.typical, run.game.players
    by_player = dict(zip(players, zip(*game.scores, strict=True), strict=True))
    named = _named(sorted(players, key=lambda p: (p != game.winner, -by_player[p][-1])))
    series = [
        Series(p, [*map(Value, by_player[p])], colour=colours[p], is_faint=p not in named)
        for p in players
    ]
    measure = run.game.play.victory.count[0]
    title = say(f"report.score_{measure}", **space_words(run.game))
    note = say("report.others_grey") * (len(named) < len(players))
    labels = [str(index) for index in range(len(game.scores))]
    return Plot("lines", labels, series, title, say("report.after_round"), _LOW, note=note)


def _named(ranked: Sequence[str]) -> Sequence[str]:
    """More lines than these could not be told apart."""
    return ranked[:_FEW_PLAYERS]


def _rate(rate: Rate, colour: str = "") -> Value:
    return Value(rate.share, (rate.low, rate.high), colour)


def _shares(name: str, values: Iterable[Value | None], reach: float = 0) -> Series:
    return Series(name, list(values), "percent", reach=reach)


def _changes(effects: Sequence[Effect | None]) -> Series:
    values = [
        e and Value(e.change.difference, (e.change.low, e.change.high), "", e.certainty != "clear")
        for e in effects
    ]
    return Series(say("report.change"), values, "points", mark=0, as_dots=True)


def _trials(names: Sequence[str], use: Series, effects: Sequence[Effect | None]) -> Plot:
    labels = [
        say("report.of_player", what=name, player=effect.player) if effect else name
        for name, effect in zip(names, effects, strict=True)
    ]
    if not any(effects):
        return Plot("bars", labels, [use])
    changes = (effect and effect.change for effect in effects)
    without = [c and _rate(c.after, _GREY)._replace(mark=c.before.share) for c in changes]
    series = [use, _shares(say("report.without"), without), _changes(effects)]
    return Plot(
        "bars",
        labels,
        series,
        one_scale=False,
        note=paragraph(say("report.trial_note"), say("report.change_note")),
    )


def _histogram(counts: Sequence[int], name: str, low: int, high: int) -> Plot:
    """Wide ranges go into classes of a round size."""
    steps = (times * 10**power for power in range(9) for times in (1, 2, 5))
    step = next(step for step in steps if math.ceil((high - low + 1) / step) <= _MOST_COLUMNS)
    first, games = low // step, Counter(count // step for count in counts)
    classes = range(first, high // step + 1)
    series = _shares("", [_rate(Rate(games[each], len(counts))) for each in classes])
    axis = say(f"report.axis_{name}")
    return Plot(
        "columns",
        [number(each * step) for each in classes],
        [series],
        say(f"report.title_{name}"),
        say("report.in_steps", axis=axis, step=number(step)) if step > 1 else axis,
        _LOW,
    )
