"""The turn log: its columns, and what is typed into them."""

import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from generator.diagnostics import Finding, KitError, Place, did_you_mean, error, warning
from generator.model.table import Row, Table, column_key, parse_number
from generator.play.game import Game
from generator.play.odds.combat_kinds import HighestRule
from generator.words import say, translated

ROUND, PLAYER, ACTION, FROM, TO = "Round", "Player", "Action", "From", "To"
TROOPS, DEFENDERS = "Troops", "Defenders"
ATTACKER_LOST, DEFENDER_LOST = "Attacker lost", "Defender lost"
MOVED_IN, RETREAT, DICE = "Moved in", "Retreat to", "Dice"
BATTLE_COLUMNS = (DEFENDERS, ATTACKER_LOST, DEFENDER_LOST, MOVED_IN, RETREAT, DICE)
DETAIL_COLUMNS = (FROM, TO, TROOPS, *BATTLE_COLUMNS)
COLUMNS = (ROUND, PLAYER, ACTION, *DETAIL_COLUMNS)
_OTHER_HEADERS = {
    ATTACKER_LOST: ("attacker losses", "attackers lost"),
    DEFENDER_LOST: ("defender losses", "defenders lost"),
    RETREAT: ("retreat",),
}
_ACTIONS = {
    "move": ("moves",),
    "attack": ("attacks",),
    "card": (),
    "pass": ("passes",),
    "reinforce": ("reinforces", "reinforcements"),
    "end": ("ends", "end turn", "end of turn"),
}
_REMARKS = {"note", "notes", "comment", "comments", "remarks"}
_ROWS_FOR_ANY_NUMBER = 3
_BLANKS = {"-", "–", "—", "/", "n/a"}


def log_columns(game: Game) -> tuple[str, ...]:
    """The columns of the printed log: those that this game's rules can need."""
    play = game.play
    needed = {
        DEFENDERS: play.held_back != "forbidden",
        MOVED_IN: play.advance == "any",
        RETREAT: play.retreat in ("both", "defender") or play.held_back == "retreat",
        DICE: isinstance(game.combat, HighestRule),
    }
    return tuple(column for column in COLUMNS if needed.get(column, True))


def column_head(column: str) -> str:
    """As the log prints it. The judge reads that, and the English head too."""
    return say(f"log.column_{column.lower().replace(' ', '_')}")


def action_spellings(game: Game) -> dict[str, str]:
    """From what may stand under Action to the action, for those that this game has."""
    has = {
        "card": bool(game.cards),
        "reinforce": bool(game.reinforcements),
        "end": not game.has_single_actions,
    }
    return {
        spelling: name
        for name, others in _ACTIONS.items()
        for spelling in (name, *others, say(f"log.action_{name}"))
        if has.get(name, True)
    }


def card_spellings(game: Game) -> dict[str, str]:
    return {
        spelling: name
        for name in (card.name for card in game.cards)
        for spelling in (name, f"card {name}", f"{name} card", f"play {name}", f"plays {name}")
    }


def rows_per_turn(game: Game) -> int:
    """About how many rows a turn needs on the printed log."""
    return sum(2 if step.is_duty else step.times or _ROWS_FOR_ANY_NUMBER for step in game.steps)


class Turn(NamedTuple):
    """One action of a turn."""

    row: Row
    headers: Mapping[str, str]
    """Each column's header as typed."""
    dice_rows: list[Row]
    """Its own row, and the rows below it that hold only more dice."""

    def text(self, column: str) -> str:
        return _text(self.row, self.headers.get(column))

    def place(self, column: str) -> Place:
        return self.row.place(self.headers.get(column, column))

    def filled(self, *columns: str) -> list[str]:
        return [column for column in columns if self.text(column)]

    @property
    def dice(self) -> list[tuple[str, Place]]:
        header = self.headers.get(DICE)
        return [(_text(r, header), r.place(header)) for r in self.dice_rows if _text(r, header)]

    def number(self, column: str) -> int | None:
        text = self.text(column)
        number = parse_number(text)
        if text and not (isinstance(number, int) and number >= 0):
            message, hint = f'"{text}" is not a count.', "Write a whole number, such as 3."
            raise KitError(error("log-bad-cell", message, self.place(column), hint))
        return None if number is None else int(number)

    def name(self, column: str, known: Mapping[str, str], what: str) -> str:
        """What the cell names among `known`, from spelling to meaning. It must name something."""
        text = self.text(column)
        if not text:
            message, hint = f'"{column}" is blank.', f"Write the {what} there."
            raise KitError(error("log-missing-cell", message, self.place(column), hint))
        found = meanings(text, known)
        if len(found) == 1:
            return found[0]
        if found:
            message, hint = f'"{text}" could be {" or ".join(found)}.', "Write more of the name."
        else:
            message = f'There is no {what} "{text}".'
            names = ", ".join(dict.fromkeys(known.values()))
            hint = did_you_mean(text, known, f"Use one of: {names}.")
        raise KitError(error("log-unknown-name", message, self.place(column), hint))


def _text(row: Row, header: str | None) -> str:
    text = row.get(header)
    return "" if text in _BLANKS else text


def _plain(name: str) -> str:
    """Without letter case, accents and punctuation."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(re.findall(r"[^\W_]+", bare)).removeprefix("the ")


def meanings(text: str, known: Mapping[str, str]) -> list[str]:
    """What `text` can stand for: a name in full, or else the start of one."""
    # A log on a translated form has the names that the players saw.
    known = {**known, **{str(translated(name)): meaning for name, meaning in known.items()}}
    if text in known:
        return [known[text]]
    typed, names = _plain(text), [(_plain(name), meaning) for name, meaning in known.items()]
    found = [meaning for name, meaning in names if typed and name == typed]
    found = found or [meaning for name, meaning in names if typed and name.startswith(typed)]
    found = found or [meaning for name, meaning in names if _abbreviates(typed, name)]
    return list(dict.fromkeys(found))


def _abbreviates(typed: str, name: str) -> bool:
    """As `n sea` does `north sea`."""
    starts, words = typed.split(), name.split()
    return len(starts) == len(words) > 1 and all(map(str.startswith, words, starts))


def read_turns(table: Table, game: Game, findings: list[Finding]) -> list[Turn]:
    """Rows at the end that hold only a round and a player, as printed, were not played."""
    found = {
        column: table.column(column, column_head(column), *_OTHER_HEADERS.get(column, ()))
        for column in COLUMNS
    }
    headers = {column: header for column, header in found.items() if header}
    expected = f"The columns are: {', '.join(log_columns(game))}."
    # Beside the other side's losses, a blank is 0. A lost column must not be read so.
    losses = (ATTACKER_LOST, DEFENDER_LOST)
    needed = (FROM, TO, TROOPS, *(() if headers.keys().isdisjoint(losses) else losses))
    if missing := [column for column in needed if column not in headers]:
        message = "The log has no column " + " or ".join(f'"{c}"' for c in missing) + "."
        raise KitError(error("log-missing-column", message, table.place, expected))
    for header in table.columns:
        is_read = header in headers.values() or column_key(header) in _REMARKS
        if not is_read and any(row.get(header) for row in table.rows):
            message = f'The column "{header}" is not read.'
            hint = did_you_mean(header, COLUMNS, expected)
            findings.append(warning("log-unknown-column", message, table.place, hint))
    turns: list[Turn] = []
    for row in table.rows:
        turn = Turn(row, headers, [row])
        filled = turn.filled(*COLUMNS)
        if turns and filled == [DICE]:
            turns[-1].dice_rows.append(row)
        elif filled:
            turns.append(turn)
    while turns and not (turns[-1].filled(ACTION, *DETAIL_COLUMNS) or turns[-1].dice):
        turns.pop()
    return turns
