"""The parts of a kit that the bots know nothing of, since `[play]` leaves them out."""

from collections.abc import Iterator, Sequence

from generator.kinds.rows import entries
from generator.model.components import CutComponent
from generator.model.kit import Kit
from generator.model.names import fold, title_of
from generator.play.balance.answers import first_few
from generator.play.game import Game
from generator.words import say

_MOST_NAMED = 4


def unplayed_parts(kit: Kit, game: Game) -> list[str]:
    """Each is a few words, such as "the deck “Events”"."""
    settings = kit.settings
    combats = {key: each for key, each in settings.combat.items() if key != game.combat.name}
    sections = {"rolls": settings.rolls, "combats": combats, "variants": settings.variants}
    parts = list(_cards(kit, game))
    for what, declared in sections.items():
        if names := [title_of(key, each.title) for key, each in declared.items()]:
            parts.append(say(f"caveat.left_{what}", names=_quoted(names), count=len(names)))
    return first_few(parts, 2 * _MOST_NAMED)


def _cards(kit: Kit, game: Game) -> Iterator[str]:
    played = {fold(card.name) for card in game.cards}
    for deck in (spec for spec in kit.components(CutComponent) if spec.kind == "cards"):
        names = list(dict.fromkeys(entry.name for entry in entries(kit, deck, [])))
        left = [name for name in names if fold(name) not in played]
        if left and left == names:
            yield say("caveat.deck", deck=deck.heading)
        elif left:
            yield say("caveat.cards", names=_quoted(left), count=len(left))


def _quoted(names: Sequence[str]) -> list[str]:
    return first_few([say("caveat.quoted", name=name) for name in names], _MOST_NAMED)
