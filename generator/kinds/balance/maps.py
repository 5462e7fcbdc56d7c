"""The board as heat maps: where the fighting is, and who holds what in the end."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence

from generator.kinds.balance.geometry import Geometry
from generator.kinds.balance.plots import attacks_per_game, contested, usual_holder
from generator.kinds.charts.axis import axis_for
from generator.kinds.charts.canvas import dark, muted
from generator.kinds.charts.data import HeatMap, Line, MapArea, MapLink, Series, Swatch, Value
from generator.model.colour import WHITE, mix
from generator.play.balance.answers import link_effects, link_name
from generator.play.balance.results import Balance, Border, Run
from generator.play.card_wording import space_words
from generator.play.number_words import number
from generator.play.odds.wording import paragraph
from generator.words import say

_HOTTEST = 0.9
"""Of the accent."""
_MOST_STEPS = 6
_HOLD = {0.1: 0.12, 0.4: 0.3, 0.75: 0.5}
_MOST_LINKS_MARKED = 120
_ROOM_FOR_BOTH = 24
"""Spaces that each have a name and a number."""
_TOLD_BY_HATCHING = 4
"""Players. Where there are more, the map has their numbers instead."""


def fighting_map(balance: Balance, geometry: Geometry, accent: str) -> HeatMap:
    run, attacks = balance.run, attacks_per_game(balance.run)
    ranks = {space: str(rank) for rank, space in enumerate(contested(attacks), 1)}
    steps = _steps([value.amount for value in attacks.values() if value.amount])

    def swatch(mean: float) -> Swatch:
        step = bisect_left(steps, mean - 1e-9)
        return Swatch(mix(dark(accent), WHITE, step and _HOTTEST * (step / len(steps[1:])) ** 1.2))

    areas = [
        MapArea(
            "" if geometry.is_crowded else space,
            geometry.rings[space],
            geometry.centres[space],
            swatch(value.amount),
            ranks.get(space, "") * geometry.is_crowded,
        )
        for space, value in attacks.items()
    ]
    key: list[tuple[Swatch | MapLink, str]] = [(swatch(0), say("report.never"))]
    key += ((swatch(step), say("report.up_to", number=number(step))) for step in steps[1:])

    def marked(link: Border) -> Sequence[Line]:
        """Across a shared border, it stops short of the names."""
        (x, y), (x2, y2) = (geometry.centres[space] for space in link)
        across = [(x + (x2 - x) * share, y + (y2 - y) * share) for share in (0.2, 0.8)]
        return geometry.routes.get(link) or [across]

    idle = [link for link, rate in run.crossed.items() if not rate.times]
    idle = idle if len(run.crossed) <= _MOST_LINKS_MARKED else []
    links = [MapLink(lines) for link, lines in geometry.routes.items() if link not in idle]
    if idle:
        links += (MapLink(marked(link), "unused") for link in idle)
        key.append((links[-1], say("report.idle_link")))
    effects = link_effects(balance.experiments) if balance.experiments else {}
    for link in [link for link, effect in effects.items() if effect.certainty == "clear"][:1]:
        links.append(MapLink(marked(link), "strong"))
        key.append((links[-1], say("report.deciding_link", link=link_name(link))))
    note = paragraph(
        say("report.not_printed") * (not geometry.is_printed),
        say("report.ranks") * geometry.is_crowded,
    )
    return HeatMap(
        areas, links, key, say("report.fighting", **space_words(run.game)), geometry.height, note
    )


def _steps(means: Sequence[float]) -> list[float]:
    """From 0. They are even, unless one hot spot would then leave all the rest alike."""
    if not means:
        return [0]
    even = axis_for([Series("", [*map(Value, means)])], _MOST_STEPS).ticks
    if sum(mean <= even[1] for mean in means) <= 0.6 * len(means):
        return even
    growing = [round(times * 10.0**power, 8) for power in range(-8, 8) for times in (1, 2, 5)]
    first, last = (bisect_left(growing, mean - 1e-9) for mean in (min(means), max(means)))
    return [0, *growing[first : last + 1][-_MOST_STEPS:]]


def ownership_map(run: Run, geometry: Geometry, colours: Mapping[str, str]) -> HeatMap:
    players = run.game.players
    numbers = {p: str(n) for n, p in enumerate(players, 1) if len(players) > _TOLD_BY_HATCHING}

    def swatch(player: str, share: float) -> Swatch:
        tint = max((tint for least, tint in _HOLD.items() if share >= least), default=0)
        pattern = 0 if numbers else players.index(player) + 1
        hatch = mix(dark(colours[player]), WHITE, 0.3 + 1.4 * tint)
        return (
            Swatch(mix(muted(colours[player]), WHITE, tint), pattern, hatch)
            if tint
            else Swatch(WHITE)
        )

    holders = {space: usual_holder(run, space) for space in run.game.start}
    areas = []
    for space in sorted(holders, key=lambda space: -run.held[space][holders[space]].times):
        holder = holders[space]
        own = swatch(holder, run.held[space][holder].share)
        name = "" if geometry.is_crowded or (numbers and len(holders) > _ROOM_FOR_BOTH) else space
        figure = numbers.get(holder, "") if own != Swatch(WHITE) else ""
        areas.append(MapArea(name, geometry.rings[space], geometry.centres[space], own, figure))
    key: list[tuple[Swatch | MapLink, str]] = [
        (swatch(p, 1), say("report.numbered", number=numbers[p], name=p) if numbers else p)
        for p in players
    ]
    key.append((Swatch(WHITE), say("report.nobody")))
    links = [MapLink(lines) for lines in geometry.routes.values()]
    return HeatMap(
        areas,
        links,
        key,
        say("report.ownership", **space_words(run.game)),
        geometry.height,
        say("report.ownership_note"),
    )
