"""Each player of `[play]` has pieces, if the kit prints pieces for its players at all."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from generator.checks.inspection import listed
from generator.diagnostics import Finding, KitError, error
from generator.model.colour import colour_in
from generator.model.kit import Kit
from generator.model.names import fold
from generator.model.piece import Piece
from generator.model.table import column_key

_OWNER_COLUMNS = ("player", "owner", "side", "faction", "team", "house")
_COLOUR_COLUMNS = ("colour", "color")
"""A red piece may well be Red's, but red hearts do not show that players have pieces."""
_PLAYING_PIECES = {
    *("", "army", "armie", "troop", "unit", "soldier", "leader", "player", "team"),
    *("pawn", "meeple", "piece", "marker", "counter", "token", "standee", "figure", "flag"),
}
"""Without a final "s". So the empty word is the end of "Red's"."""


class Lack(NamedTuple):
    finding: Finding
    components: list[str]


def player_names(kit: Kit) -> Sequence[str]:
    """There are none where `[play]` makes no sense, which has findings of its own."""
    if not kit.settings.play:
        return ()
    from generator.play.declared import declared_game  # Late, as in `checker`.

    try:
        return declared_game(kit).players
    except KitError:
        return ()


def players_without_pieces(
    kit: Kit, players: Sequence[str], pieces: Sequence[Piece], needed: Sequence[str] | None
) -> dict[str, Lack]:
    """`needed` are the components that must serve everyone. Without it, any one piece will do."""
    if not players or kit.settings.play is None:
        return {}
    owners = _Owners(players)
    named: dict[str, set[str]] = {}
    served: dict[str, set[str]] = {}
    is_certain = False
    for piece in pieces:
        component = piece.id.rpartition("/")[0]
        counts = piece.on_table in ("token", "figure") if needed is None else component in needed
        if counts:
            stated = owners.named_in(component, *_cells(piece, _OWNER_COLUMNS))
            whose = stated | owners.named_in(piece.name)
            if stated or any(not _only_describes(player, piece.name) for player in whose):
                is_certain = True
            named.setdefault(component, set()).update(whose)
            by_colour = owners.named_in(*_cells(piece, _COLOUR_COLUMNS))
            served.setdefault(component, set()).update(whose, by_colour)
    if needed is not None:
        lacks = {p: [c for c in needed if p not in served.get(c, ())] for p in players}
    else:
        # Among many players, one with a figure of their own shows nothing about the others.
        having = len(set().union(*named.values()))
        is_usual = having >= 2 or (is_certain and len(players) == 2)
        without = [p for p in players if is_usual and not any(p in s for s in served.values())]
        lacks = {player: [c for c, whose in named.items() if whose] for player in without}
    otherwise = 'If not every player needs them, shorten "each_player" under [setup].'
    if needed is None:
        otherwise = "If that is as meant, write each_player = [] under [setup]."
    place, found = kit.settings.play.place("players"), {}
    for player, components in lacks.items():
        if components:
            where = listed(components, "or")
            message = f'The player "{player}" has no pieces in {where}.'
            hint = f'Add rows with "{player}" in their names, or in a column "player". {otherwise}'
            found[player] = Lack(error("no-pieces", message, place, hint, player), components)
    return found


class _Owners:
    """A piece is a player's by its name, by its component's, or by a column such as `owner`."""

    def __init__(self, players: Sequence[str]) -> None:
        self._players = {_words(player): player for player in players}
        # The longest first, so that "Henry II" is not taken for "Henry".
        names = "|".join(map(re.escape, sorted(self._players, key=len, reverse=True)))
        self._named = re.compile(rf"(?<![^\W\d])({names})s?(?![^\W\d])(?!(?<=\d)\d)")

    def named_in(self, *texts: str) -> set[str]:
        return {self._players[name] for t in texts for name in self._named.findall(_words(t))}


def _only_describes(player: str, name: str) -> bool:
    """Whether the player's name may just be the colour of a thing, as in "Red dragon"."""
    others = set(re.findall(r"[^\W\d]+", _words(name))) - set(_words(player).split())
    is_playing_piece = any(word.removesuffix("s") in _PLAYING_PIECES for word in others)
    return bool(others and colour_in(player)) and not is_playing_piece


def _cells(piece: Piece, columns: Sequence[str]) -> list[str]:
    return [cell for column, cell in piece.fields.items() if column_key(column) in columns]


def _words(text: str) -> str:
    return fold(re.sub(r"[-_]", " ", text))
