"""What simulated games show, in plain sentences: for the report, and for the console."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple, TypeVar

from generator.play.balance.noise import Certainty, certainty, questions_about, uneven_players
from generator.play.balance.rates import Change, Rate
from generator.play.balance.results import Balance, Border, Experiments, Run, Sweep, Trial, trial
from generator.play.number_words import hundredths, number, percentage, points
from generator.play.odds.wording import paragraph
from generator.words import say

K = TypeVar("K")
Fairness = Literal["fair", "nearly", "unfair", "unsure", "drawn", "unlike_bots"]

SECONDS_PER_ROLL = 10
_SLIGHT = 0.1
"""Of an even share: between two sides, 45 to 55% of the decided games."""
_SURE_WITHIN = 0.2
_MOST_SPELT_OUT = 3
_MOST_NAMED = 6


class Answer(NamedTuple):
    question: str
    verdict: str
    details: str


class Effect(NamedTuple):
    """What a trial does to the player that it concerns most."""

    player: str
    change: Change
    certainty: Certainty


def answers(balance: Balance, unplayed: Sequence[str] = ()) -> list[str]:
    """A paragraph for each question, and one on what bots cannot tell."""
    return [paragraph(*answer) for answer in (*questions(balance), caveat(balance, unplayed))]


def questions(balance: Balance) -> list[Answer]:
    run, experiments = balance.run, balance.experiments
    found = (
        _fairness(run, experiments),
        balance.before and _since(balance.before, run),
        balance.sweep and _sweep(balance.sweep),
        _cards(run, experiments) if run.game.cards else None,
        experiments and _borders(run, experiments),
        _length(run),
    )
    return [answer for answer in found if answer]


def caveat(balance: Balance, unplayed: Sequence[str]) -> Answer:
    """`unplayed` names the parts of the kit that `[play]` leaves out."""
    is_perfect = balance.run.is_solved and {*balance.run.bots.values()} == {"search"}
    details = paragraph(
        say("caveat.people"),
        say("caveat.solved" if is_perfect else "caveat.skill"),
        say("caveat.card_play") if balance.run.game.cards and not is_perfect else "",
        say("caveat.rules"),
        say("caveat.unplayed", parts=unplayed) if unplayed else "",
        say("caveat.advice"),
    )
    return Answer("", say("caveat.verdict"), details)


def with_interval(rate: Rate) -> str:
    low, high = hundredths(rate.low), hundredths(rate.high)
    return say("answer.rate", share=percentage(rate.share), low=low, high=high)


def first_few(names: Sequence[str], most: int = _MOST_NAMED) -> list[str]:
    if len(names) <= most + 1:
        return list(names)
    return [*names[:most], say("answer.more", count=number(len(names) - most))]


def link_name(link: Border) -> str:
    return say("answer.link", a=link[0], b=link[1])


def swept_name(sweep: Sweep) -> str:
    return say("sweep.troops", name=sweep.fact) if _is_of_troops(sweep) else sweep.fact


def _is_of_troops(sweep: Sweep) -> bool:
    """Whether it names a space, and not a fact."""
    return len({run.game.start.get(sweep.fact) for run in sweep.runs.values()}) > 1


def percentile(values: Iterable[int], share: float) -> int:
    ordered = sorted(values)
    return ordered[min(int(share * len(ordered)), len(ordered) - 1)]


def fairness(run: Run) -> Fairness:
    decided, even = len(run.played) - run.draws.times, 1 / len(run.wins)
    if len(set(run.bots.values())) > 1:
        return "unlike_bots"
    if not decided:
        return "drawn"
    shares = [Rate(rate.times, decided) for rate in run.wins.values()]
    if any(uneven_players(run)):
        is_slight = all(abs(rate.share / even - 1) <= _SLIGHT + 1e-9 for rate in shares)
        return "nearly" if is_slight else "unfair"
    ends = (end for rate in shares for end in (rate.low, rate.high))
    return "fair" if all(abs(end / even - 1) <= _SURE_WITHIN for end in ends) else "unsure"


def card_effects(run: Run, experiments: Experiments) -> dict[str, Effect]:
    """On a player who can play the card. The largest come first."""
    holders = {card.name: card.players for card in run.game.cards}
    return _effects({
        name: Trial({p: change for p, change in tried.wins.items() if p in holders[name]})
        for name, tried in experiments.without_card.items()
    })  # fmt: skip


def link_effects(experiments: Experiments) -> dict[Border, Effect]:
    return _effects(experiments.without_link)


def edit_effects(before: Run, after: Run) -> list[Effect]:
    """For each player of both games."""
    changes = trial(before, after).wins
    among = questions_about(len(changes))
    return [Effect(player, change, certainty(change, among)) for player, change in changes.items()]


def _effects(trials: Mapping[K, Trial]) -> dict[K, Effect]:
    among = sum(questions_about(len(tried.wins)) for tried in trials.values())

    def effect(tried: Trial) -> Effect:
        each = [Effect(p, change, certainty(change, among)) for p, change in tried.wins.items()]
        # Between two sides, figures are easiest to compare if all are those of the first.
        return min(each, key=lambda e: _rank(e)[: 1 if len(each) == 2 else 2])

    effects = {name: effect(tried) for name, tried in trials.items()}
    return dict(sorted(effects.items(), key=lambda item: _rank(item[1])))


def _rank(effect: Effect) -> tuple[int, float]:
    return ("clear", "doubtful", "noise").index(effect.certainty), -abs(effect.change.difference)


def _moved(run: Run, effect: Effect) -> str:
    """Such as "wins for the Pope go from 40% (36–44) to 52% (48–56), a change of …"."""
    change = effect.change
    return say(
        f"answer.moved_{effect.certainty}",
        player=run.game.called(effect.player),
        before=with_interval(change.before),
        after=with_interval(change.after),
        change=points(change.difference),
        low=points(change.low),
        high=points(change.high),
    )


def _wins(run: Run) -> str:
    ranked = sorted(run.wins, key=lambda player: -run.wins[player].times)
    shares = [
        say("fair.share", rate=with_interval(run.wins[p]), player=run.game.called(p))
        for p in ranked
    ]
    return paragraph(
        say("fair.wins", shares=shares)
        if len(shares) <= _MOST_SPELT_OUT + 1
        else say("fair.range", most=shares[0], least=shares[-1]),
        say("fair.draws", rate=with_interval(run.draws)) if run.draws.times else "",
    )


def _favour(run: Run) -> str:
    ahead, behind = ([*map(run.game.called, players)] for players in uneven_players(run))
    if ahead:
        return say("fair.favours", players=first_few(ahead, _MOST_SPELT_OUT))
    if behind:
        return say("fair.is_hard_on", players=first_few(behind[::-1], _MOST_SPELT_OUT))
    return say("fair.favours_nobody")


def _fairness(run: Run, experiments: Experiments | None) -> Answer:
    verdict = fairness(run)
    ladder = experiments.ladder if experiments else {}
    others = {bot: other for bot, other in ladder.items() if {bot} != set(run.bots.values())}
    ahead, behind = uneven_players(run)

    def differs(other: Run) -> bool:
        """Fewer games may hide an edge, so only a sure sign of another one counts."""
        its_ahead, its_behind = uneven_players(other)
        if verdict == "unlike_bots" or not (ahead or behind):
            return bool(its_ahead or its_behind)
        return (
            bool({*its_ahead} & {*behind} or {*its_behind} & {*ahead}) or fairness(other) == "fair"
        )

    skill = [
        say("fair.other_bots", bots=say(f"bots.named_{bot}"), favour=_favour(other))
        for bot, other in others.items()
        if differs(other)
    ]
    noise = say("fair.noise") if verdict in ("fair", "unsure") else ""
    details = paragraph(_wins(run), noise, *skill)
    return Answer(say("fair.question"), say(f"fair.is_{verdict}", favour=_favour(run)), details)


def _since(before: Run, run: Run) -> Answer:
    effects = sorted(edit_effects(before, run), key=_rank)
    if not effects:
        return Answer(
            say("since.question"), say("since.other_players"), say("since.was", wins=_wins(before))
        )
    if len(effects) == 2 and effects[0].certainty == effects[1].certainty:
        effects = [max(effects, key=lambda effect: effect.change.difference)]
    first = effects[0]
    way = "up" if first.change.difference > 0 else "down"
    verdict = say(
        f"since.goes_{way}" if first.certainty == "clear" else f"since.is_{first.certainty}",
        player=run.game.called(first.player),
    )
    told = [first, *(e for e in effects[1:_MOST_SPELT_OUT] if e.certainty == "clear")]
    sentences = [say("since.moved", moved=_moved(run, effect)) for effect in told]
    if first.certainty == "clear" and not _is_as_even(before, run):
        is_evener = run.unevenness < before.unevenness
        sentences.append(say("since.evener" if is_evener else "since.less_even"))
    return Answer(say("since.question"), verdict, paragraph(*sentences))


def _is_as_even(one: Run, other: Run) -> bool:
    """Whether the best players of both win alike, within noise."""
    best = (max(run.wins.values(), key=lambda rate: rate.share) for run in (one, other))
    return Change(*best).is_noise


def _sweep(sweep: Sweep) -> Answer:
    best = sweep.nearest_to_even
    run, values = sweep.runs[best], list(sweep.runs)
    alike = [number(v) for v in values if v != best and _is_as_even(run, sweep.runs[v])]
    if alike and len(alike) == len(values) - 1:
        rivals = say("sweep.all_alike")
    else:
        rivals = say("sweep.alike", values=first_few(alike)) if alike else ""
    is_unfair = fairness(run) == "unfair"
    at_the_end = is_unfair and best in (values[0], values[-1]) and len(alike) < len(values) - 1
    details = paragraph(
        _wins(run),
        say("sweep.still", favour=_favour(run)) if is_unfair else "",
        rivals,
        say("sweep.go_on") if at_the_end else "",
    )
    ends = {"first": number(values[0]), "last": number(values[-1])}
    verdict = say("sweep.verdict", value=number(best), **ends)
    entry = "sweep.question_of_troops" if _is_of_troops(sweep) else "sweep.question"
    return Answer(say(entry, name=sweep.fact), verdict, details)


def _cards(run: Run, experiments: Experiments | None) -> Answer:
    ranked = sorted(run.cards, key=lambda name: -run.cards[name].times)
    idle = [name for name in ranked if not run.cards[name].times]

    def never(told: Sequence[str]) -> str:
        rest = [name for name in idle if name not in told]
        return say("cards.never", cards=first_few(rest)) if rest else ""

    def played(name: str) -> str:
        entry = "cards.idle" if name in idle else "cards.played"
        return say(entry, card=name, rate=with_interval(run.cards[name]))

    if not (experiments and experiments.without_card):
        used = [name for name in ranked if name not in idle]
        shares = [say("cards.share", card=n, rate=with_interval(run.cards[n])) for n in used]
        details = paragraph(say("cards.shares", shares=shares) if used else "", never(()))
        return Answer(say("cards.played_question", count=len(ranked)), "", details)
    effects = card_effects(run, experiments)
    by = {
        c: [n for n, e in effects.items() if e.certainty == c]
        for c in ("clear", "doubtful", "noise")
    }
    level = next(level for level, names in by.items() if names)
    told = list(effects) if len(effects) <= 2 else by["clear"][:2] or list(effects)[:1]
    sentences = [
        paragraph(played(name), say("cards.without", moved=_moved(run, effects[name])))
        for name in told
    ]
    for rest_level, names in by.items():
        if rest := [name for name in names if name not in told]:
            sentences.append(
                say(f"cards.rest_{rest_level}", cards=first_few(rest), count=len(rest))
            )
    count = len(effects)
    verdict = say(
        f"cards.all_{level}" if len(by[level]) == count else f"cards.some_{level}",
        count=count,
        some=len(by[level]),
    )
    question = say("cards.question", count=count, card=next(iter(effects)))
    return Answer(question, verdict, paragraph(*sentences, never(told)))


def _borders(run: Run, experiments: Experiments) -> Answer:
    effects, links = link_effects(experiments), len(run.crossed)
    idle = sum(not rate.times for rate in run.crossed.values())
    never = say("borders.never", count=idle, links=links)
    if not effects:
        return Answer(say("borders.question"), say("borders.untried"), never)
    (link, first), *others = effects.items()
    also = [link_name(other) for other, effect in others if effect.certainty == "clear"]
    tried = (
        say("borders.tried", count=experiments.links_tried)
        if experiments.links_tried < links - idle
        else ""
    )
    details = paragraph(
        say("borders.without", link=link_name(link), moved=_moved(run, first)),
        say("borders.also", links=first_few(also, _MOST_SPELT_OUT), count=len(also))
        if also
        else "",
        tried,
        never,
    )
    verdict = say(f"borders.is_{first.certainty}", a=link[0], b=link[1])
    return Answer(say("borders.question"), verdict, details)


def _length(run: Run) -> Answer:
    last, most = percentile((one.rounds for one in run.played), 0.5), run.game.rounds
    rolls = [one.rolls for one in run.played]
    usual, games = percentile(rolls, 0.5), len(run.played)
    endings = [
        say(f"length.by_{ending}", rate=with_interval(Rate(times, games)))
        for ending, times in Counter(one.ending for one in run.played).most_common()
    ]
    low, high = percentile(rolls, 0.1), percentile(rolls, 0.9)
    minutes = round(usual * SECONDS_PER_ROLL / 60)
    unit, time = ("minutes", minutes) if minutes < 120 else ("hours", round(minutes / 60))
    details = paragraph(
        say("length.spread", low=number(low), high=number(high)) if low < high else "",
        say(f"length.in_{unit}", seconds=SECONDS_PER_ROLL, count=time) if time else "",
        say("length.endings", endings=endings),
        say("length.lead", rate=with_interval(run.rate(lambda one: one.lead_changes > 0))),
    )
    verdict = say(
        "length.verdict",
        rounds=say("length.rounds" if last < most else "length.all_rounds", count=last, most=most),
        rolls=say("length.rolls", count=usual, number=number(usual)),
    )
    return Answer(say("length.question"), verdict, details)
