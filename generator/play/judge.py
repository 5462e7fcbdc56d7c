"""Replays a turn log, and stops at the first turn that breaks a rule."""

import re
from collections import Counter
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from generator.diagnostics import Finding, KitError, Place, counted, error, stops_build
from generator.load.tables import read_table
from generator.load.tables.grid import Reading
from generator.model.kit import Kit, TableSource
from generator.model.names import sentence
from generator.model.settings import KIT_FILE
from generator.model.table import Table, parse_number
from generator.play.declared import declared_game
from generator.play.game import NOBODY, BanRule, Game, Position, spaces_of
from generator.play.moves import Troops
from generator.play.odds.wording import listed
from generator.play.turn_log import (
    ACTION,
    BATTLE_COLUMNS,
    DETAIL_COLUMNS,
    DICE,
    PLAYER,
    ROUND,
    TO,
    Turn,
    meanings,
    read_turns,
)
from generator.play.wording import banned

_ACTIONS = {"move": "moves", "attack": "attacks", "card": "card", "pass": "passes"}
"""Each with the form that follows a player's name."""


class Verdict(NamedTuple):
    lines: tuple[str, ...] = ()
    """The result and the position, in words."""
    legal: bool = False
    turns: int = 0
    """How many were played by the rules."""
    finished: bool = False
    winner: str = NOBODY
    position: Position = MappingProxyType({})
    """After the last legal turn."""


def judge_log(kit: Kit, path: Path, findings: list[Finding]) -> Verdict:
    # A key that cannot be read is left out, and the verdict would be that of other rules.
    if stops_build(finding for finding in kit.findings if finding.place.file == KIT_FILE):
        return Verdict((f"The log is not judged while {KIT_FILE} has errors.",))
    try:
        game = declared_game(kit)
        if not path.is_file():
            hint = "Name it from the folder that you are in, or give its whole path."
            raise KitError(error("missing-file", f'There is no log "{path}".', Place(), hint))
        path = path.resolve()  # The log is the user's own file, and may lie anywhere.
        table = _read_log(path, findings)
        turns = read_turns(table, game, findings)
    except KitError as problem:
        findings += (finding for finding in problem.findings if finding not in findings)
        return Verdict(("The log is not judged.",))
    replay = Replay(game)
    for turn in turns:
        before = dict(replay.troops.position)
        try:
            replay.play(turn)
        except KitError as foul:
            findings += foul.findings
            heading = f"The log stops at row {turn.row.number}. The position before that turn:"
            lines = (heading, *_position_lines(game, before))
            return Verdict(lines, False, replay.played, bool(replay.result), replay.winner, before)
    position = replay.troops.position
    to_come = (
        f"The game is not over: {game.called(replay.player)} is next, in round {replay.round}."
    )
    lines = (
        f"The log keeps to the rules: {counted(replay.played, 'turn')}.",
        *_position_lines(game, position),
        replay.result or to_come,
    )
    return Verdict(lines, True, replay.played, bool(replay.result), replay.winner, position)


def _read_log(path: Path, findings: list[Finding]) -> Table:
    """Typed by hand, a row ends with its last entry. A cell that is needed is missed later."""
    found: list[Finding] = []
    # A filter that shows one player's turns takes no turn out of the game.
    source = TableSource(file=path.name, hidden_rows="print")
    reading = Reading(source, makes_pieces=False, expects_header=True)
    table = read_table(path.parent, reading, Place(path.name), found)
    findings += (f for f in (*found, *table.faults) if f.code != "ragged-row" or stops_build([f]))
    return table


def _position_lines(game: Game, position: Position) -> list[str]:
    lines = []
    for player in game.players:
        measures = game.play.victory.count or ("spaces",)
        score = (f"{game.measure_name(m)} {game.count(position, player, m)}" for m in measures)
        lines.append(f"  {player}: {', '.join(score)}")
        lines += (
            f"    {game.with_capital(s)}: {position[s].force}" for s in spaces_of(position, player)
        )
    if changed := [s for s in spaces_of(position, NOBODY) if position[s] != game.start[s]]:
        lines.append("  Nobody's, changed since the setup")
        lines += (f"    {game.with_capital(space)}: {position[space].force}" for space in changed)
    return lines


class _BanInForce(NamedTuple):
    card: str
    ban: BanRule
    last_round: int


class Replay:
    """A game under way: whose turn it is, which cards are spent, and whether a turn is legal."""

    def __init__(self, game: Game) -> None:
        self.game, self.troops = game, Troops(game)
        self.played = 0
        self.result, self.winner = "", NOBODY
        self._uses: Counter[str] = Counter()
        self._bans: list[_BanInForce] = []
        self._cards = {card.name: card for card in game.cards}

    @property
    def round(self) -> int:
        return self.played // len(self.game.players) + 1

    @property
    def player(self) -> str:
        return self.game.players[self.played % len(self.game.players)]

    def play(self, turn: Turn) -> None:
        """Raises `KitError` if the turn is not legal."""
        self._check_order(turn)
        action, card = self._action(turn)
        if action == "pass":
            self._require_blank(turn, "A pass", DETAIL_COLUMNS)
            if not self.game.play.passing and self._can_act():
                message = sentence(f"{self.game.called(self.player)} passes, but could act.")
                hint = self.troops.rule("passing")
                raise KitError(error("log-no-passing", message, turn.place(ACTION), hint))
        elif action == "card":
            self._play_card(turn, card)
        else:
            self._check_bans(turn, action)
            if action == "move":
                self._require_blank(turn, "A move", BATTLE_COLUMNS)
            (self.troops.move if action == "move" else self.troops.attack)(turn, self.player)
        self._end_turn()

    def _check_order(self, turn: Turn) -> None:
        game, rule = self.game, self.troops.rule
        if self.result:
            message = f"The game is already over. {self.result}"
            hint = rule("capture", "count")
            raise KitError(error("log-game-over", message, turn.place(ROUND), hint))
        players = {player: player for player in game.players}
        player = turn.name(PLAYER, players, "player") if turn.text(PLAYER) else self.player
        stated_round = turn.number(ROUND)
        if player != self.player or stated_round not in (None, self.round):
            due = f"{game.called(self.player)} is next, in round {self.round}"
            typed = game.called(player) if player != self.player else f"round {stated_round}"
            place = turn.place(PLAYER if player != self.player else ROUND)
            message = sentence(f"{due}; the log has {typed}.")
            hint = rule("first_turn", "one_action")
            raise KitError(error("log-turn-order", message, place, hint))

    def _action(self, turn: Turn) -> tuple[str, str]:
        """The kind of action, and the card if the cell names one. A blank cell is worked out."""
        text = turn.text(ACTION)
        if not text:
            if not turn.filled(*DETAIL_COLUMNS):
                return "pass", ""
            is_move = self.troops.is_open(self.troops.space(turn, TO), self.player)
            return "move" if is_move else "attack", ""
        actions = {
            spelling: name
            for name, verb in _ACTIONS.items()
            for spelling in (name, verb)
            if self._cards or name != "card"
        }
        cards = {
            spelling: name
            for name in self._cards
            for spelling in (name, f"card {name}", f"{name} card", f"play {name}", f"plays {name}")
        }
        for known in (actions, cards):  # "A" is an attack, whatever the cards are called.
            if len(found := meanings(text, known)) == 1:
                return (found[0], "") if known is actions else ("card", found[0])
        words = re.findall(r"\w{3,}", text)
        if len({m for word in words for m in meanings(word, actions | cards) if word != "and"}) > 1:
            message, hint = f'"{text}" is more than one action.', self.troops.rule("one_action")
            raise KitError(error("log-one-action", message, turn.place(ACTION), hint))
        return turn.name(ACTION, actions | cards, "action"), ""

    def _require_blank(self, turn: Turn, action: str, columns: tuple[str, ...]) -> None:
        filled = [
            column for column in turn.filled(*columns) if parse_number(turn.text(column)) != 0
        ]
        if filled := filled or ([DICE] if turn.dice else []):
            message = f'{action} is the whole turn, yet "{filled[0]}" is filled in.'
            hint = self.troops.rule("one_action")
            raise KitError(error("log-one-action", message, turn.place(filled[0]), hint))

    def _play_card(self, turn: Turn, name: str) -> None:
        game, names = self.game, {name: name for name in self._cards}
        own = [card.name for card in game.cards if card.player == self.player] or list(names)
        if name or (len(own) == 1 and not meanings(turn.text(TO), names)):
            card = self._cards[name or own[0]]
        else:
            card = self._cards[turn.name(TO if turn.text(TO) else ACTION, names, "card")]
        # "To" may name the card, or a space that the card protects.
        to_fits = card.name in meanings(turn.text(TO), names) or (
            turn.text(TO) and any(self.troops.space(turn, TO) in ban.spaces for ban in card.bans)
        )
        self._require_blank(
            turn, "A card", tuple(c for c in DETAIL_COLUMNS if c != TO or not to_fits)
        )
        place, hint = turn.place(ACTION), self.troops.rule("cards")
        if card.player != self.player:
            message = f"{card.name} is not {game.called(self.player)}'s card."
            raise KitError(error("log-not-your-card", message, place, hint))
        if self._uses[card.name] >= card.uses:
            raise KitError(error("log-card-spent", f"{card.name} has left the game.", place, hint))
        self._uses[card.name] += 1
        for ban in card.bans:
            has_had_turn = game.players.index(ban.player) <= game.players.index(self.player)
            last_round = self.round + ban.lasts - 1 + (has_had_turn and not ban.in_rounds)
            self._bans.append(_BanInForce(card.name, ban, last_round))

    def _ban_on(self, action: str, target: str) -> _BanInForce | None:
        for in_force in reversed(self._bans):
            ban = in_force.ban
            applies = (ban.player, ban.action) == (self.player, action)
            if applies and self.round <= in_force.last_round and target in (ban.spaces or [target]):
                return in_force
        return None

    def _check_bans(self, turn: Turn, action: str) -> None:
        if in_force := self._ban_on(action, self.troops.space(turn, TO)):
            ban = banned(self.game, in_force.ban)
            message = f"{in_force.card} is in play: {ban} until after round {in_force.last_round}."
            hint = self.troops.rule("ban_length")
            raise KitError(error("log-banned", message, turn.place(TO), hint))

    def _can_act(self) -> bool:
        game, position = self.game, self.troops.position
        for space in spaces_of(position, self.player):
            for target in game.exits[space]:
                is_move = self.troops.is_open(target, self.player)
                garrison = game.move_garrison if is_move else game.garrison
                spare = position[space].force.size - garrison
                if spare > 0 and not self._ban_on("move" if is_move else "attack", target):
                    return True
        return any(c.player == self.player and self._uses[c.name] < c.uses for c in game.cards)

    def _end_turn(self) -> None:
        game, position = self.game, self.troops.position
        if game.has_captured(position, self.player):
            self.winner = self.player
            taken = listed(map(game.with_capital, game.targets[self.player]))
            self.result = sentence(
                f"{game.called(self.player)} wins in round {self.round} by taking {taken}."
            )
        self.played += 1
        if not self.result and self.round > game.rounds:
            self.winner, how = game.counted_winner(position)
            self.result = f"After round {game.rounds}, {game.outcome(self.winner)} {how}."
