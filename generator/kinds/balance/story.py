"""One typical game, told in a sentence and a table."""

from itertools import pairwise

from generator.play.balance.results import Event, Run
from generator.play.number_words import number
from generator.play.odds.wording import paragraph
from generator.words import say, translated

_MOST_ROWS = 18


def deed_words(event: Event) -> str:
    """Without numbers."""
    entry = "card_on" if event.deed == "card" and event.target else event.deed
    return say(f"story.do_{entry}", origin=event.origin, target=event.target, card=event.card)


def story_summary(run: Run) -> str:
    game = run.typical
    ending = say(
        f"story.ends_{game.ending}" if game.winner else "story.ends_drawn",
        round=game.rounds,
        player=game.winner and run.game.called(game.winner),
    )
    return paragraph(say("story.which", number=number(game.number)), ending)


def story_rows(run: Run) -> tuple[list[tuple[str, ...]], bool]:
    """Its actions, and whether those are all. Of a long game, the weightiest of each stretch."""
    events = run.typical.events
    kept = list(events)
    if len(events) > _MOST_ROWS:
        ends = [(len(events) - 1) * part // (_MOST_ROWS - 1) for part in range(_MOST_ROWS)]
        kept = [*(max(events[a:b], key=_weight) for a, b in pairwise(ends)), events[-1]]
    rows = [
        (str(event.round), translated(event.player), deed_words(event), _outcome(event))
        for event in kept
    ]
    return [*rows], len(kept) == len(events)


def _weight(event: Event) -> tuple[bool, int, bool, int]:
    losses = event.attacker_lost + event.defender_lost
    return event.taken, losses, event.deed == "card", event.troops


def _outcome(event: Event) -> str:
    if event.deed != "attack":
        return say("story.troops", count=event.troops) if event.troops else ""
    return say(
        "story.taken" if event.taken else "story.held",
        troops=event.troops,
        defenders=event.defenders,
        lost=event.attacker_lost,
        killed=event.defender_lost,
    )
