"""Feeds a turn log to the engine, row by row: whose turn a row is, and which action it means."""

import re
from typing import get_args

from generator.diagnostics import KitError, counted
from generator.model.cells import other_spellings
from generator.model.names import sentence
from generator.model.play import Deed
from generator.model.table import parse_number
from generator.play.card_wording import card_text
from generator.play.engine.core import Engine
from generator.play.engine.state import END_TURN, NONE, PlayCard, Refusal, Reinforce, State
from generator.play.game import BanRule, CardRule, Role
from generator.play.log_row import LogRow
from generator.play.moves import attacked, moved
from generator.play.standings import result_in_words, whose_turn
from generator.play.turn_log import (
    ACTION,
    BATTLE_COLUMNS,
    DETAIL_COLUMNS,
    DICE,
    FROM,
    PLAYER,
    ROUND,
    TO,
    TROOPS,
    Turn,
    action_spellings,
    card_spellings,
    meanings,
)
from generator.play.wording import banned, game_wording
from generator.words import listed

_MOST_TARGETS_NAMED = 12


class Replay:
    def __init__(self, engine: Engine) -> None:
        self.engine, self.game = engine, engine.game
        self.state = engine.start()
        """After the last legal row."""
        self.turns = 0
        self._last = NONE
        """The turn to which the last row belonged."""
        self._is_named = False
        """Whether a row of that turn named its player."""
        game = engine.game
        self._wording = game_wording(game)
        self._names = {game.with_capital(space): space for space in game.start} | {**game.places}
        if game.is_on_a_grid:  # A spreadsheet saves 0302 as 302.
            self._names |= {typed: s for s in game.start for typed in other_spellings(s)}
        self._cards = {card.name: card for card in game.cards}
        self._actions, self._card_actions = action_spellings(game), card_spellings(game)

    def play(self, turn: Turn) -> None:
        """Raises `KitError` if the row is not legal."""
        row = LogRow(turn, self.engine, self._names, self._wording)
        if self._is_under_way and self._starts_another_turn(row):
            self._go_on(self._passed(row, PLAYER if turn.text(PLAYER) else ROUND))
        elif self._closes_a_closed_turn(row):
            return
        self._check_order(row)
        action, card = self._action(row)
        self._is_named = bool(turn.text(PLAYER)) or (self._is_named and self._is_under_way)
        self._last = self.state.turn
        if action == "reinforce":
            self._go_on(self._reinforced(row))
        elif action == "card":
            self._go_on(self._card_played(row, card))
        elif action == "move":
            self._check_bar(row, "move", row.space(TO))
            self._require_blank(row, "A move", BATTLE_COLUMNS)
            self._go_on(moved(row, self.state))
        elif action == "attack":
            self._check_bar(row, "attack", row.space(TO))
            self._go_on(attacked(row, self.state))
        elif action:
            self._require_blank(row, "A pass", DETAIL_COLUMNS)
            self._go_on(self._passed(row, ACTION))

    def close(self) -> None:
        """The end of the log ends its last turn, if that may end."""
        after = self.engine.apply(self.state, END_TURN) if self._is_under_way else None
        if isinstance(after, State):
            self._go_on(after)

    def _go_on(self, state: State) -> None:
        self.turns += bool(state.result) or state.turn != self.state.turn
        self.state = state

    @property
    def _is_under_way(self) -> bool:
        return self._last == self.state.turn and not self.state.result

    def _may_be_of(self, row: LogRow, turn: int) -> bool:
        """Whether nothing under Player and Round says that the row is of another turn."""
        seat = turn % len(self.engine.players)
        is_player = not row.turn.text(PLAYER) or row.seat(PLAYER) == seat
        return is_player and row.turn.number(ROUND) in (None, self.engine.round(turn))

    def _starts_another_turn(self, row: LogRow) -> bool:
        if not self._may_be_of(row, self.state.turn):
            return True
        if self._is_named or row.turn.filled(PLAYER):
            return False
        # In a log without players, a turn ends where it has no room for the next action.
        action = self._action(row)[0]
        refusal = next(
            (self.engine.bar(self.state, d) for d in get_args(Deed) if d == action), None
        )
        if refusal and refusal.reason == "no such step":
            return True
        return action in get_args(Deed) and self.engine.actions(self.state) == [END_TURN]

    def _closes_a_closed_turn(self, row: LogRow) -> bool:
        """A referee may write "end" below a turn that has ended by itself, or leave rows unused."""
        turn = row.turn
        if self.game.has_single_actions or self._last == NONE or self._is_under_way:
            return False
        if turn.filled(*DETAIL_COLUMNS) or not self._may_be_of(row, self._last):
            return False
        action = self._action(row)[0]
        return action in ("", "end") or (action == "pass" and bool(turn.text(PLAYER)))

    def _check_order(self, row: LogRow) -> None:
        engine, state, turn = self.engine, self.state, row.turn
        if state.result:
            message = f"The game is already over. {result_in_words(engine, state)}"
            raise row.foul(
                "log-game-over", message, ROUND, row.rule("capture", "elimination", "count")
            )
        if self._may_be_of(row, state.turn):
            return
        seat = row.seat(PLAYER) if turn.text(PLAYER) else engine.seat(state)
        stated_round, is_due = turn.number(ROUND), seat == engine.seat(state)
        if engine.is_out(state, seat):
            message = sentence(f"{row.does(seat, 'is', 'are')} out of the game.")
            raise row.foul("log-turn-order", message, PLAYER, row.rule("elimination"))
        typed = f"round {stated_round}" if is_due else row.called(seat)
        message = sentence(f"{whose_turn(engine, state)}; the log has {typed}.")
        if (
            not self.game.has_single_actions
            and self._last != NONE
            and self._may_be_of(row, self._last)
        ):
            message = (
                f"The turn of {row.called(self._last % len(engine.players))} is over. {message}"
            )
        hint = row.rule("first_turn", "one_action")
        raise row.foul("log-turn-order", message, ROUND if is_due else PLAYER, hint)

    def _action(self, row: LogRow) -> tuple[str, str]:
        """The kind of action, and the card if the cell names one. A blank cell is worked out."""
        turn, actions, cards = row.turn, self._actions, self._card_actions
        text = turn.text(ACTION)
        if not text:
            if not turn.filled(*DETAIL_COLUMNS):
                return "pass" if self.game.has_single_actions else "", ""
            if self.game.reinforcements and not turn.filled(FROM, *BATTLE_COLUMNS):
                return "reinforce", ""
            return self.engine.deed_towards(self.state, row.space(TO)), ""
        for known in (actions, cards):  # "A" is an attack, whatever the cards are called.
            if len(found := meanings(text, known)) == 1:
                return (found[0], "") if known is actions else ("card", found[0])
        words = re.findall(r"\w{3,}", text)
        if len({m for word in words for m in meanings(word, actions | cards) if word != "and"}) > 1:
            message = f'"{text}" is more than one action.'
            raise row.foul("log-one-action", message, ACTION, self._one_to_a_row(row))
        return turn.name(ACTION, actions | cards, "action"), ""

    def _one_to_a_row(self, row: LogRow) -> str:
        is_rule = self.game.has_single_actions
        return row.rule("one_action") if is_rule else "Give each action a row of its own."

    def _require_blank(self, row: LogRow, action: str, columns: tuple[str, ...]) -> None:
        turn = row.turn
        filled = [c for c in turn.filled(*columns) if parse_number(turn.text(c)) != 0]
        if filled := filled or ([DICE] if turn.dice else []):
            whole = "turn" if self.game.has_single_actions else "row"
            message = f'{action} is the whole {whole}, yet "{filled[0]}" is filled in.'
            hint = self._one_to_a_row(row)
            hint += "" if self.game.has_single_actions else " If this is only one, empty that cell."
            raise row.foul("log-one-action", message, filled[0], hint)

    def _passed(self, row: LogRow, column: str) -> State:
        after = self.engine.apply(self.state, END_TURN)
        if isinstance(after, Refusal):
            raise self._turn_foul(row, after, "", column)
        return after

    def _check_bar(self, row: LogRow, deed: Deed, space: int) -> None:
        if refusal := self.engine.bar(self.state, deed, space):
            raise self._turn_foul(row, refusal, deed, TO if refusal.ban else ACTION)

    def _turn_foul(self, row: LogRow, refusal: Refusal, deed: str, column: str) -> KitError:
        """For a refusal that is about the turn, not about the troops or the card."""
        engine, hint = self.engine, row.rule(refusal.rule)
        seat = engine.seat(self.state)
        if effect := refusal.ban:
            assert isinstance(effect.rule, BanRule)
            ban = effect.rule._replace(player=engine.name(effect.player))
            if any(isinstance(name, Role) for name in ban.spaces):
                ban = ban._replace(spaces=(engine.spaces[row.space(column)],))
            span = f"until after round {engine.round(effect.last_turn)}"
            span = span if ban.lasts else "for the rest of the game"
            card = self.game.cards[effect.card]
            message = f"{card.name} is in play: {banned(self.game, ban)} {span}."
            return row.foul("log-banned", message, column, f"Rule: {card_text(self.game, card)}")
        if refusal.rule == "passing":
            message = sentence(f"{row.does(seat, 'passes', 'pass')}, but could act.")
            return row.foul("log-no-passing", message, column, hint)
        if refusal.rule == "reinforcements":
            due = counted(refusal.number, "troop")
            message = f"{row.does(seat, 'has', 'have')} {due} to place first."
            if not refusal.number:
                message = f"{row.does(seat, 'gets', 'get')} no reinforcements now."
            return row.foul("log-reinforcements", sentence(message), column, hint)
        what = "play a card" if deed == "card" else deed
        message = sentence(f"{row.called(seat)} cannot {what} at this point of the turn.")
        return row.foul("log-wrong-step", message, column, hint)

    def _reinforced(self, row: LogRow) -> State:
        engine, turn = self.engine, row.turn
        column = FROM if turn.filled(FROM, TO) == [FROM] else TO  # There is only one space to name.
        space = row.space(column)
        others = tuple(c for c in DETAIL_COLUMNS if c not in (column, TROOPS))
        self._require_blank(row, "A reinforcement", others)
        state = engine.apply(self.state, Reinforce(space))
        if isinstance(state, Refusal):
            if state.reason == "not yours":
                raise row.not_held(self.state, space, column, state)
            raise self._turn_foul(row, state, "reinforce", column if state.ban else ACTION)
        pool = engine.choice(state).pool
        army = row.army(TROOPS, pool, "The reserve")
        after = engine.choose(state, army)
        if isinstance(after, Refusal):
            has = row.does(engine.seat(state), "has", "have")
            message = sentence(f"{has} {engine.force(pool)} to place, not {engine.force(army)}.")
            raise row.foul("log-reinforcements", message, TROOPS, row.rule(after.rule))
        return after

    def _card_meant(self, row: LogRow, name: str) -> CardRule:
        turn, names = row.turn, {name: name for name in self._cards}
        player = self.engine.name(self.engine.seat(self.state))
        own = [card for card in self.game.cards if player in card.players] or self.game.cards
        if name:
            return self._cards[name]
        if len(own) == 1 and (own[0].target or not meanings(turn.text(TO), names)):
            return own[0]
        card = self._cards[turn.name(TO if turn.text(TO) else ACTION, names, "card")]
        if card.target:
            hint = f'Write {card.name} under "{ACTION}", and its target under "{TO}".'
            raise row.foul("log-missing-cell", f"{card.name} needs a target.", TO, hint)
        return card

    def _card_played(self, row: LogRow, name: str) -> State:
        engine, card = self.engine, self._card_meant(row, name)
        if card.target and not row.turn.text(TO):
            hint = f'Write its target under "{TO}".'
            raise row.foul("log-missing-cell", f"{card.name} needs a target.", TO, hint)
        to_fits = card.target or (row.turn.text(TO) and self._is_about(row, card))
        self._require_blank(
            row, "A card", tuple(c for c in DETAIL_COLUMNS if c != TO or not to_fits)
        )
        number = self.game.cards.index(card)
        after = engine.apply(self.state, PlayCard(number))
        if card.target and isinstance(after, Refusal) and after.reason == "wrong target":
            target = row.seat(TO) if card.target.kind == "player" else row.space(TO)
            after = engine.apply(self.state, PlayCard(number, target))
        if isinstance(after, State):
            return after
        seat, hint = engine.seat(self.state), f"Rule: {card_text(self.game, card)}"
        if after.reason == "not your card":
            message = sentence(f"{row.does(seat, 'does', 'do')} not have the card {card.name}.")
            raise row.foul("log-not-your-card", message, ACTION, hint)
        if after.reason == "spent":
            gone = f"{card.name} has left the game."
            used_up = sentence(f"{row.does(seat, 'has', 'have')} used up {card.name}.")
            message = used_up if card.players[1:] else gone
            raise row.foul("log-card-spent", message, ACTION, hint)
        if after.reason == "wrong target":
            raise self._target_foul(row, number, hint)
        raise self._turn_foul(row, after, "card", ACTION)

    def _is_about(self, row: LogRow, card: CardRule) -> bool:
        """Where there is no choice, "To" may name the card, or a space that it concerns."""
        if card.name in meanings(row.turn.text(TO), {name: name for name in self._cards}):
            return True
        names = [name for name in card.named_spaces if not isinstance(name, Role)]
        spaces = [space for name in names for space in self.engine.numbers_in(name)]
        return bool(card.bans or spaces) and row.space(TO) in spaces

    def _target_foul(self, row: LogRow, number: int, rule: str) -> KitError:
        engine, card = self.engine, self.game.cards[number]
        names = engine.players if card.target and card.target.kind == "player" else engine.spaces
        chosen = row.seat(TO) if names is engine.players else row.space(TO)
        possible = [
            names[action.target]
            for action in engine.actions(self.state)
            if isinstance(action, PlayCard) and action.card == number
        ]
        if len(possible) <= _MOST_TARGETS_NAMED:
            rule += f" It can now be played on {listed(possible, 'or') or 'nothing'}."
        return row.foul(
            "log-bad-target", f"{card.name} cannot be played on {names[chosen]}.", TO, rule
        )
