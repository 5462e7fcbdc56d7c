"""An area-conquest game with every name and number worked out, and a position in it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from generator.model.play import Measure, Play
from generator.play.odds.battle import Rule
from generator.play.odds.forces import Force, plural_of

NOBODY = ""


class Holding(NamedTuple):
    """A space of nobody is neutral if it has troops, and empty if not."""

    owner: str = NOBODY
    force: Force = Force()


Position = Mapping[str, Holding]


class BanRule(NamedTuple):
    player: str
    action: str
    spaces: tuple[str, ...]
    lasts: int
    in_rounds: bool


class CardRule(NamedTuple):
    name: str
    player: str
    uses: int
    bans: tuple[BanRule, ...]


@dataclass(frozen=True)
class Game:
    play: Play
    combat: Rule
    players: tuple[str, ...]
    """In the order of their turns."""
    rounds: int
    garrison: int
    move_garrison: int
    exits: Mapping[str, tuple[str, ...]]
    capitals: Mapping[str, str]
    """By space."""
    start: Position
    cards: tuple[CardRule, ...]
    targets: Mapping[str, tuple[str, ...]]
    """By player, the spaces that win at once."""
    full_tie_winner: str

    def called(self, player: str) -> str:
        """The player's name within a sentence."""
        return f"{self.play.article} {player}".strip()

    def outcome(self, winner: str) -> str:
        return f"{self.called(winner)} wins" if winner else "the game is a draw"

    def measure_name(self, measure: Measure) -> str:
        return plural_of(self.play.space_word) if measure == "spaces" else measure

    def with_capital(self, space: str) -> str:
        capital = self.capitals.get(space, space)
        return space if capital == space else f"{space} ({capital})"

    def spare(self, space: str) -> Force:
        """The troops that can attack from `space` at the start."""
        force = self.start[space].force
        return force.strongest(force.size - self.garrison)

    def distances(self, starts: Iterable[str]) -> dict[str, int]:
        """The fewest steps to each space that can be reached from any of `starts`."""
        found = dict.fromkeys(starts, 0)
        waiting = list(found)
        for space in waiting:
            for neighbour in self.exits[space]:
                if neighbour not in found:
                    found[neighbour] = found[space] + 1
                    waiting.append(neighbour)
        return found

    def count(self, position: Position, player: str, measure: Measure) -> int:
        held = spaces_of(position, player)
        if measure == "troops":
            return sum(position[space].force.size for space in held)
        return sum(measure == "spaces" or space in self.capitals for space in held)

    def has_captured(self, position: Position, player: str) -> bool:
        targets = self.targets.get(player, ())
        return bool(targets) and all(position[space].owner == player for space in targets)

    def counted_winner(self, position: Position) -> tuple[str, str]:
        """Who wins if the game ends in this position (nobody, in a draw), and by what."""
        leaders = list(self.players)
        for measure in self.play.victory.count:
            scores = {player: self.count(position, player, measure) for player in leaders}
            ranked = sorted(scores.values(), reverse=True)
            leaders = [player for player in leaders if scores[player] == ranked[0]]
            if len(leaders) == 1:
                return leaders[0], f"on {self.measure_name(measure)}, {ranked[0]} to {ranked[1]}"
        winner = self.full_tie_winner if self.full_tie_winner in leaders else NOBODY
        return winner, "on a full tie"


def spaces_of(position: Position, player: str) -> list[str]:
    return [space for space, holding in position.items() if holding.owner == player]
