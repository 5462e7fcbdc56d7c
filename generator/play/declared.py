"""Turns a kit's `[play]` section and its map into a `Game`."""

import re
from collections.abc import Mapping

from generator.diagnostics import KitError, Place, did_you_mean, error
from generator.model.kit import Kit
from generator.model.names import fold
from generator.model.neighbours import NeighbourList, is_neighbour_list, neighbour_list
from generator.model.play import Play, PlayCard
from generator.model.settings import KIT_FILE
from generator.model.table import Row, Table
from generator.play.game import NOBODY, BanRule, CardRule, Game, Holding
from generator.play.odds.amounts import Amounts
from generator.play.odds.battle import Rule, is_one_roll, require_within_limit
from generator.play.odds.declared import combat_rule
from generator.play.odds.forces import Force, find_unit, parse_force

MAX_PLAYERS = 20
MAX_ROUNDS = 200
MAX_GARRISON = 100
_NO_OWNER = {"", "-", "–", "—", "neutral", "none", "nobody"}


def declared_game(kit: Kit) -> Game:
    """Raises `KitError` with all that is wrong."""
    play = kit.settings.play
    if play is None:
        hint = "Declare the rules of play in a [play] section of kit.toml."
        raise KitError(error("no-play", "The kit has no rules to judge by.", Place(KIT_FILE), hint))
    return _Reader(kit, play).game()


class _Reader(Amounts):
    def __init__(self, kit: Kit, play: Play) -> None:
        super().__init__(kit)
        self.kit, self.play = kit, play
        self.players = [self._filled(name) for name in play.players]
        self.places: Mapping[str, str] = {}

    def game(self) -> Game:
        play = self.play
        rounds = self.whole(play, "rounds", 1, MAX_ROUNDS)
        garrison = self.whole(play, "garrison", 0, MAX_GARRISON)
        move_garrison = self.whole(play, "move_garrison", 0, MAX_GARRISON, default=garrison)
        players, combat, table = self._turn_order(), self._combat(), self._table()
        if table is None:
            raise KitError(*self.problems)
        spaces = neighbour_list(table)
        rows = {space.name: space.row for space in spaces.spaces if space.name}
        capital = self._column(table, "capital", "capitals" in play.victory.count)
        capitals = {name: row.get(capital) for name, row in rows.items() if row.get(capital)}
        self.places = {city: name for name, city in capitals.items()} | {n: n for n in rows}
        cards = tuple(map(self._card, play.cards.values()))
        targets = self._targets()
        tie, tie_place = play.victory.full_tie, play.victory.place("full_tie")
        tie_winner = NOBODY if fold(self._filled(tie)) == "draw" else self._player(tie, tie_place)
        start = self._start(table, rows, combat) if combat else {}
        self.finish()
        assert combat is not None
        exits = _exits(spaces)
        return Game(
            play, combat, players, rounds, garrison, move_garrison,
            exits, capitals, start, cards, targets, tie_winner,
        )  # fmt: skip

    def _filled(self, text: str) -> str:
        return re.sub(
            r"\{(\w+)\}", lambda fact: str(self.facts.get(fact[1], fact[0])), text
        ).strip()

    def _turn_order(self) -> tuple[str, ...]:
        players = self.players
        names = {fold(player) for player in players} - _NO_OWNER
        if not 2 <= len(names) == len(players) <= MAX_PLAYERS:
            hint = f'List 2 to {MAX_PLAYERS} different names, none of them "neutral".'
            message = "These cannot be the players."
            self.problems.append(error("bad-play", message, self.play.place("players"), hint))
        stated = self.play.first_player
        first = self._player(stated, self.play.place("first_player")) if stated else NOBODY
        at = players.index(first) if first else 0
        return (*players[at:], *players[:at])

    def _combat(self) -> Rule | None:
        try:
            combat = combat_rule(self.kit, named_at=self.play.place())
        except KitError as problem:
            self.problems += problem.findings
            return None
        if is_one_roll(combat):
            message = f'The combat "{combat.name}" ends after one roll.'
            hint = '[play] needs a combat that goes on until a side falls: fight = "to-the-end".'
            self.problems.append(error("bad-play", message, self.play.place("combat"), hint))
        return combat

    def _table(self) -> Table | None:
        name, place = self.play.map, self.play.place("map")
        table = self.kit.tables.get(name)
        if table and is_neighbour_list(table):
            return table
        is_unread = not table and name in self.kit.settings.tables
        if is_unread or name in self.kit.map_tables:
            return None  # The table has a finding of its own.
        if table:
            message, hint = f'"{name}" is not a neighbour list.', 'Give it a "neighbours" column.'
            self.problems.append(error("bad-play", message, place, hint))
        else:
            hint = did_you_mean(name, self.kit.tables, "Add the neighbour list under [tables].")
            self.problems.append(
                error("unknown-table", f'There is no table "{name}".', place, hint)
            )
        return None

    def _column(self, table: Table, usual: str, needed: bool) -> str | None:
        key = f"{usual}_column"
        stated: str = getattr(self.play, key)
        column = table.column(stated or usual)
        if column is None and (stated or needed):
            message = f'{table.file} has no column "{stated or usual}".'
            hint = did_you_mean(stated, table.columns, f'Add it, or name another with {key} = "…".')
            self.problems.append(error("missing-column", message, self.play.place(key), hint))
        return column

    def _player(self, typed: str, place: Place) -> str:
        name = self._filled(typed)
        if found := next((player for player in self.players if fold(player) == fold(name)), ""):
            return found
        hint = did_you_mean(name, self.players, f"The players are: {', '.join(self.players)}.")
        self.problems.append(error("unknown-player", f'"{name}" is not a player.', place, hint))
        return NOBODY

    def _spaces(self, typed: tuple[str, ...], place: Place) -> tuple[str, ...]:
        known = {fold(name): space for name, space in self.places.items()}
        names = [self._filled(name) for name in typed]
        for name in names:
            if fold(name) not in known:
                message = f'"{name}" is neither a {self.play.space_word} nor a capital.'
                hint = did_you_mean(name, self.places, f"Use a name from {self.play.map}.")
                self.problems.append(error("unknown-space", message, place, hint, name))
        return tuple(dict.fromkeys(known[fold(name)] for name in names if fold(name) in known))

    def _card(self, card: PlayCard) -> CardRule:
        bans = tuple(
            BanRule(
                self._player(ban.player, ban.place("player")),
                ban.action,
                self._spaces(ban.spaces, ban.place("spaces")),
                self.whole(ban, "lasts", 1, MAX_ROUNDS),
                ban.counted_in == "rounds",
            )
            for ban in card.bans
        )
        player = self._player(card.player, card.place("player"))
        return CardRule(card.key, player, self.whole(card, "uses", 1, MAX_ROUNDS), bans)

    def _targets(self) -> dict[str, tuple[str, ...]]:
        place = self.play.victory.origin.child("capture").place
        return {
            self._player(player, place(player)): self._spaces(spaces, place(player))
            for player, spaces in self.play.victory.capture.items()
            if spaces
        }

    def _start(self, table: Table, rows: Mapping[str, Row], combat: Rule) -> dict[str, Holding]:
        owner, troops = self._column(table, "owner", True), self._column(table, "troops", True)
        unit = self._column(table, "unit", False)
        start = {}
        for name, row in rows.items():
            is_owned = fold(row.get(owner)) not in _NO_OWNER
            player = self._player(row.get(owner), row.place(owner)) if is_owned else NOBODY
            try:
                start[name] = Holding(player, _starting_force(row, troops, unit, combat))
            except KitError as problem:
                self.problems += problem.findings
        return start


def _starting_force(row: Row, troops: str | None, unit: str | None, combat: Rule) -> Force:
    if row.get(troops) in ("", "0", "-", "–", "—"):
        return Force()
    units = combat.units
    if row.get(unit):
        own = find_unit(row.get(unit), units, row.place(unit))
        units = (own, *(other for other in units if other != own))
    force = parse_force(row.get(troops), units, row.place(troops))
    require_within_limit(combat, force, row.place(troops))
    return force


def _exits(spaces: NeighbourList) -> dict[str, tuple[str, ...]]:
    exits: dict[str, list[str]] = {space.name: [] for space in spaces.spaces}
    for link in spaces.links:
        if link.a and link.b:
            exits[link.a].append(link.b)
            exits[link.b] += [] if link.one_way else [link.a]
    return {name: tuple(neighbours) for name, neighbours in exits.items()}
