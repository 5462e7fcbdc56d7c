"""The results of simulated games, for programs."""

from collections import Counter
from typing import Any

from generator.play.balance.answers import Effect, card_effects, edit_effects, link_effects
from generator.play.balance.rates import Rate
from generator.play.balance.results import Balance, Run

Json = dict[str, Any]


def balance_json(balance: Balance) -> Json:
    run, experiments = balance.run, balance.experiments
    endings = Counter(one.ending for one in run.played)
    found = {
        **_outcome(run),
        "seed": balance.seed,
        "bots": dict(run.bots),
        "endings": {e: Rate(n, len(run.played)).as_json() for e, n in sorted(endings.items())},
        "cards": {name: {"played": rate.as_json()} for name, rate in run.cards.items()},
    }
    if experiments:
        found["ladder"] = {bot: _outcome(other) for bot, other in experiments.ladder.items()}
        for name, effect in card_effects(run, experiments).items():
            found["cards"][name]["without"] = _effect(effect)
        effects = link_effects(experiments)
        found["links"] = [
            {"a": link[0], "b": link[1], "used": rate.as_json()}
            | ({"without": _effect(effects[link])} if link in effects else {})
            for link, rate in run.crossed.items()
        ]
    if sweep := balance.sweep:
        values = [{"value": value, **_outcome(other)} for value, other in sweep.runs.items()]
        found["sweep"] = {
            "fact": sweep.fact,
            "values": values,
            "nearest_to_even": sweep.nearest_to_even,
        }
    if before := balance.before:
        found["since"] = _outcome(before) | {"changes": [*map(_effect, edit_effects(before, run))]}
    return found


def _outcome(run: Run) -> Json:
    wins = {player: run.wins[player].as_json() for player in run.game.listed_players}
    return {"games": len(run.played), "wins": wins, "draws": run.draws.as_json()}


def _effect(effect: Effect) -> Json:
    player, change, certainty = effect
    rates = {"before": change.before.as_json(), "after": change.after.as_json()}
    return {"player": player, **rates, **change.as_json(), "certainty": certainty}
