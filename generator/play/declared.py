"""Turns a kit's `[play]` section and its map into a `Game`."""

from collections.abc import Mapping

from generator.diagnostics import KitError, Place, did_you_mean, error
from generator.model.capitals import Capitals
from generator.model.columns import hidden_columns, without_columns
from generator.model.grid import Grid, GridTable, cell_name
from generator.model.kit import Kit
from generator.model.names import fold
from generator.model.neighbours import NeighbourList, is_neighbour_list, map_of
from generator.model.play import Deed, TurnStep
from generator.model.settings import KIT_FILE
from generator.model.table import Row, Table
from generator.play.declared_cards import card_rule
from generator.play.declared_names import PlayNames
from generator.play.game import (
    MAX_ACTIONS,
    MAX_ROUNDS,
    MAX_TROOPS,
    NOBODY,
    Game,
    GroupBonus,
    Holding,
    ReinforcementRule,
    StepRule,
)
from generator.play.odds.battle import Rule, is_one_roll, require_within_limit
from generator.play.odds.declared import combat_rule
from generator.play.odds.forces import Force, find_unit, parse_force

MAX_PLAYERS = 20
MAX_GARRISON = 100
_BLANKS = {"", "-", "–", "—"}
_NO_TROOPS = {*_BLANKS, "0"}
_NO_OWNER = {*_BLANKS, "neutral", "none", "nobody"}


def declared_game(kit: Kit) -> Game:
    """Raises `KitError` with all that is wrong."""
    play = kit.settings.play
    if play is None:
        hint = "Declare the rules of play in a [play] section of kit.toml."
        raise KitError(error("no-play", "The kit has no rules to judge by.", Place(KIT_FILE), hint))
    return _Reader(kit, play).game()


class _Reader(PlayNames):
    def game(self) -> Game:
        play = self.play
        rounds = self.whole(play, "rounds", 1, MAX_ROUNDS)
        garrison = self.whole(play, "garrison", 0, MAX_GARRISON)
        move_garrison = self.whole(play, "move_garrison", 0, MAX_GARRISON, default=garrison)
        players, combat, spaces = self._turn_order(), self._combat(), self._map()
        if spaces is None:
            raise KitError(*self.problems)
        table = spaces.table
        rows = {space.name: space.row for space in spaces.spaces if space.name}
        needs_capitals = "capitals" in (*play.victory.count, play.elimination)
        capital, group = (
            self._column(table, "capital", needs_capitals),
            self._column(table, "group"),
        )
        cell_names, column = _cell_names(table, rows), Capitals(table, capital)
        capitals = {
            name: column.name(row) or cell_names.get(name, name)
            for name, row in rows.items()
            if column.has_one(row)
        }
        self.groups = _groups({name: row.get(group) for name, row in rows.items()})
        self.name_spaces(rows, capitals, cell_names)
        cards = tuple(card_rule(self, card, combat) for card in play.cards.values())
        targets = self._targets()
        tie, tie_place = play.victory.full_tie, play.victory.place("full_tie")
        tie_winner = NOBODY if fold(self.filled(tie)) == "draw" else self.player(tie, tie_place)
        start = self._start(table, rows, combat) if combat else {}
        steps, reinforcements = self._steps(), self._reinforcements(combat)
        articles = self._articles()
        self.finish()
        assert combat is not None
        return Game(
            play, combat, players, rounds, garrison, move_garrison, _exits(spaces), capitals,
            start, cards, targets, tie_winner, self.groups, steps, reinforcements,
            "spaces" if play.elimination is True else play.elimination or None, articles,
            tuple(self.players), isinstance(table, GridTable), cell_names, self.places,
        )  # fmt: skip

    def _turn_order(self) -> tuple[str, ...]:
        players = self.players
        names = {fold(player) for player in players} - _NO_OWNER
        if not 2 <= len(names) == len(players) <= MAX_PLAYERS:
            hint = f'List 2 to {MAX_PLAYERS} different names, none of them "neutral".'
            self.fault("These cannot be the players.", self.play.place("players"), hint)
        stated = self.play.first_player
        first = self.player(stated, self.play.place("first_player")) if stated else NOBODY
        at = players.index(first) if first else 0
        return (*players[at:], *players[:at])

    def _articles(self) -> dict[str, str]:
        stated, place = self.play.article, self.play.origin.child("article").place
        if isinstance(stated, str):
            return dict.fromkeys(self.players, stated)
        return {self.player(player, place(player)): word for player, word in stated.items()}

    def _combat(self) -> Rule | None:
        try:
            combat = combat_rule(self.kit, named_at=self.play.place())
        except KitError as problem:
            self.problems += problem.findings
            return None
        if is_one_roll(combat):
            message = f'The combat "{combat.name}" ends after one roll.'
            hint = '[play] needs a combat that goes on until a side falls: fight = "to-the-end".'
            self.fault(message, self.play.place("combat"), hint)
        return combat

    def _map(self) -> NeighbourList | None:
        name, place = self.play.map, self.play.place("map")
        table = self.kit.tables.get(name)
        listed = map_of(self.kit, table) if table else None
        # Any two columns may look like links, but a game also needs a row for each space.
        if listed and (
            is_neighbour_list(listed.table)
            or listed.table is not table
            or name in self.kit.map_tables
        ):
            return listed
        is_unread = not table and name in self.kit.settings.tables
        if is_unread or name in self.kit.map_tables:
            return None  # The table has a finding of its own.
        if table:
            message, hint = f'"{name}" is not a neighbour list.', 'Give it a "neighbours" column.'
            self.fault(message, place, hint)
        else:
            hint = did_you_mean(name, self.kit.tables, "Add the neighbour list under [tables].")
            self.problems.append(
                error("unknown-table", f'There is no table "{name}".', place, hint)
            )
        return None

    def _column(self, table: Table, usual: str, needed: bool = False) -> str | None:
        key = f"{usual}_column"
        stated: str = getattr(self.play, key)
        column = table.column(stated or usual)
        if column is None and (stated or needed):
            message = f'{table.file} has no column "{stated or usual}".'
            hint = did_you_mean(stated, table.columns, f'Add it, or name another with {key} = "…".')
            self.problems.append(error("missing-column", message, self.play.place(key), hint))
        return column

    def _targets(self) -> dict[str, tuple[str, ...]]:
        place = self.play.victory.origin.child("capture").place
        return {
            self.player(player, place(player)): self.spaces(spaces, place(player))
            for player, spaces in self.play.victory.capture.items()
            if spaces
        }

    def _steps(self) -> tuple[StepRule, ...]:
        play = self.play
        if play.turn and play.actions is not None:
            hint = 'Keep one of them. In "turn", each step has its own "times".'
            self.fault('[play] has both "actions" and "turn".', play.place("actions"), hint)
        free: tuple[Deed, ...] = ("move", "attack", "card") if play.cards else ("move", "attack")
        actions = self.count_or("any", play, "actions", MAX_ACTIONS)
        steps = [*map(self._step, play.turn)] or [StepRule(free, actions)]
        named = {action for step in steps for action in step.actions}
        if play.cards and "card" not in named:
            hint = 'Add "card" to the turn, as a step of its own or as a choice in one.'
            self.fault("No step of the turn lets a player play a card.", play.place("turn"), hint)
        if play.reinforcements and "reinforce" not in named:
            steps.insert(0, StepRule(("reinforce",), 1))
        return tuple(steps)

    def _step(self, step: TurnStep) -> StepRule:
        actions = (step.action,) if isinstance(step.action, str) else step.action
        rule = StepRule(
            tuple(dict.fromkeys(actions)), self.count_or("any", step, "times", MAX_ACTIONS)
        )
        if not actions:
            self.fault("This step has no action.", step.place("action"), 'Name one: "attack".')
        if "card" in actions and not self.play.cards:
            hint = 'Declare one under [play.cards], or take "card" out of the turn.'
            self.fault("The turn has a card, but the game has none.", step.place("action"), hint)
        if "reinforce" in actions and not self.play.reinforcements:
            hint = "Add a section [play.reinforcements], with a line such as at_least = 3."
            self.fault("Nothing says how many troops reinforce.", step.place("action"), hint)
        if "reinforce" in actions and (rule.times is None or (rule.is_duty and rule.times > 1)):
            hint = 'Make "reinforce" a step of its own, without "times".'
            self.fault("This step reinforces again and again.", step.place("times"), hint)
        return rule

    def _reinforcements(self, combat: Rule | None) -> ReinforcementRule | None:
        section = self.play.reinforcements
        if section is None:
            return None
        if section.spaces_per_troop is None and not section.at_least and not section.bonus:
            hint = 'Give "spaces_per_troop", "at_least" or "bonus".'
            self.fault("These reinforcements bring no troops.", section.place(), hint)
        bonuses, groups = [], {fold(name): name for name in self.groups}
        for typed, stated in section.bonus.items():
            place = section.origin.child("bonus").place(typed)
            troops = int(self.worked_out(stated, typed, place, 0, MAX_TROOPS, whole=True))
            if group := groups.get(fold(self.filled(typed))):
                bonuses.append(GroupBonus(group, self.groups[group], troops))
            else:
                bonuses += (GroupBonus(s, (s,), troops) for s in self.spaces((typed,), place))
        return ReinforcementRule(
            self.whole(section, "spaces_per_troop", 1, MAX_TROOPS),
            self.whole(section, "at_least", 0, MAX_TROOPS),
            tuple(bonuses),
            self.unit(section.unit, section.place("unit"), combat),
        )

    def _start(self, table: Table, rows: Mapping[str, Row], combat: Rule) -> dict[str, Holding]:
        owner, troops = self._column(table, "owner", True), self._column(table, "troops", True)
        unit = self._column(table, "unit")
        start = {}
        for name, row in rows.items():
            is_owned = fold(row.get(owner)) not in _NO_OWNER
            player = self.player(row.get(owner), row.place(owner)) if is_owned else NOBODY
            try:
                start[name] = Holding(player, _starting_force(row, troops, unit, combat))
            except KitError as problem:
                self.problems += problem.findings
        if isinstance(table, GridTable):
            self._refuse_stranded(table.grid, troops)
        return start

    def _refuse_stranded(self, grid: Grid, troops: str | None) -> None:
        for cell in sorted(grid.impassable):
            row = grid.rows[cell]
            if row.get(troops) not in _NO_TROOPS:
                message = f"{grid.names[cell]} is impassable, so its troops could not play."
                hint = 'Start them elsewhere, or take its terrain out of "impassable".'
                self.fault(message, row.place(troops), hint)


def _cell_names(table: Table, rows: Mapping[str, Row]) -> dict[str, str]:
    """Those that a grid prints beside its numbers."""
    if not isinstance(table, GridTable):
        return {}
    hidden = hidden_columns(table, table.keys)
    names = {space: cell_name(without_columns(row, hidden)) for space, row in rows.items()}
    return {space: name for space, name in names.items() if name}


def _starting_force(row: Row, troops: str | None, unit: str | None, combat: Rule) -> Force:
    if row.get(troops) in _NO_TROOPS:
        return Force()
    units = combat.units
    if row.get(unit):
        own = find_unit(row.get(unit), units, row.place(unit))
        units = (own, *(other for other in units if other != own))
    force = parse_force(row.get(troops), units, row.place(troops))
    require_within_limit(combat, force, row.place(troops))
    return force


def _groups(cells: Mapping[str, str]) -> dict[str, tuple[str, ...]]:
    """A space may be in several groups, with semicolons between them."""
    spellings: dict[str, str] = {}
    groups: dict[str, list[str]] = {}
    for space, cell in cells.items():
        for name in map(str.strip, cell.split(";")):
            if name not in _BLANKS:
                groups.setdefault(spellings.setdefault(fold(name), name), []).append(space)
    return {name: tuple(dict.fromkeys(spaces)) for name, spaces in groups.items()}


def _exits(spaces: NeighbourList) -> dict[str, tuple[str, ...]]:
    exits: dict[str, list[str]] = {space.name: [] for space in spaces.spaces}
    for link in spaces.links:
        if link.a and link.b:
            exits[link.a].append(link.b)
            exits[link.b] += [] if link.one_way else [link.a]
    return {name: tuple(dict.fromkeys(neighbours)) for name, neighbours in exits.items()}
