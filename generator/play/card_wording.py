"""A card of `[play]` in words. Its effect speaks to whoever plays it, as a card's text does."""

from collections.abc import Iterator

from generator.play.game import (
    WHOLE_GAME,
    AddRule,
    AllyRule,
    Area,
    BanRule,
    CardRule,
    DiceRule,
    Game,
    RemoveRule,
    Role,
)
from generator.play.odds.combat_kinds import HighestRule
from generator.play.odds.forces import plural_of
from generator.play.odds.wording import paragraph
from generator.words import noun_for, say


def space_words(game: Game) -> dict[str, str]:
    """For the gaps `space` and `spaces`."""
    word = game.play.space_word
    if word == "space":
        return {"space": say("space.word", count=1), "spaces": say("space.word", count=2)}
    return {
        gap: noun_for("space.word", word, plural_of(word), count)
        for gap, count in (("space", 1), ("spaces", 2))
    }


class CardWording:
    def __init__(self, game: Game, card: CardRule | None = None) -> None:
        """Without a card, it serves for an effect whose players and spaces are all named."""
        self._game, self._words = game, space_words(game)
        self._target = card.target if card else None
        self._chooses_player = bool(self._target and self._target.kind == "player")

    def effect(self, card: CardRule) -> str:
        return paragraph(
            *self._choice(),
            *map(self._ally, card.allies),
            *map(self._addition, card.adds),
            *map(self._removal, card.removes),
            *(say("card.ban", ban=self.ban(b), duration=duration(b, b.player)) for b in card.bans),
            *map(self._dice, card.dice),
        )

    def ban(self, ban: BanRule) -> str:
        """Such as "the Pope may not attack Sicily"."""
        key = f"{ban.action}_{'at' if ban.spaces and ban.action != 'card' else 'anywhere'}"
        places = self._places(ban.spaces, "any")
        return say(f"ban.no_{key}", player=self._whom(ban.player), places=places)

    def _say(self, key: str, /, **gaps: object) -> str:
        return say(key, **self._words, **gaps)

    def _choice(self) -> Iterator[str]:
        if (target := self._target) is None:
            return
        yield self._say(f"card.choose_{target.kind.replace(' ', '_')}")
        if target.among and self._chooses_player:
            yield say("card.among", choices=map(self._game.called, target.among))
        elif target.among:
            yield say("card.among", choices=self._places(target.among, "any"))
        if target.adjacent:
            yield self._say(
                "card.adjacent_player" if self._chooses_player else "card.adjacent_space"
            )

    def _whom(self, player: str) -> str:
        if player is Role.TARGET and not self._chooses_player:
            return self._say("whom.owner")
        if isinstance(player, Role):
            return say(f"whom.role_{player.name.lower()}")
        return self._game.called(player)

    def _is_one_space(self, name: str) -> bool:
        if isinstance(name, Role):
            return name is Role.TARGET and not self._chooses_player
        return name in self._game.start

    def _places(self, area: Area, which: str) -> list[str]:
        """Single spaces come first: in "any space of North or Ash", Ash would seem a group."""

        def place(name: str) -> str:
            if self._is_one_space(name):
                return self._say("where.chosen") if name is Role.TARGET else name
            kind = name.name.lower() if isinstance(name, Role) else "group"
            if which == "all":
                return self._say("where.all_group", group=name)
            key = f"where.any_{kind}" if which == "any" else f"where.each_{kind}"
            return self._say(key, group=name)

        return [place(name) for name in sorted(area, key=self._is_one_space, reverse=True)]

    def _shares(self, key: str, troops: str, area: Area) -> list[str]:
        """Such as "2 armies each to Ash and Elm", then "2 armies to each space of yours"."""
        singles = tuple(filter(self._is_one_space, area))
        parts = [singles, *((name,) for name in area if name not in singles)]
        return [
            say(key, troops=troops, places=self._places(part, "each"), count=len(part))
            for part in parts
            if part
        ]

    def _only_once(self, area: Area) -> str:
        """Where one space can be in two parts of `area`."""
        roles = [name for name in area if isinstance(name, Role)]
        named = [s for name in area if name not in roles for s in self._game.spaces_in(name)]
        are_apart = set(area) == {Role.SELF, Role.OTHERS} or len(area) == 1
        may_overlap = not are_apart and (roles or len(set(named)) < len(named))
        return self._say("card.only_once") if may_overlap else ""

    def _ally(self, ally: AllyRule) -> str:
        key = "card.ally_chosen" if ally.spaces == (Role.TARGET,) else "card.ally_named"
        places = self._places(ally.spaces, "all")
        count = sum(1 if self._is_one_space(name) else 2 for name in ally.spaces)
        return paragraph(
            say(key, places=places, count=count, duration=duration(ally, Role.SELF)),
            "" if ally.lasts == WHOLE_GAME else say("card.ally_ends"),
        )

    def _addition(self, addition: AddRule) -> str:
        shares = self._shares("card.add_to", str(addition.force), addition.spaces)
        may_be_any = self._target is not None and self._target.kind == "any space"
        is_held = all(
            isinstance(name, Role) and not (name is Role.TARGET and may_be_any)
            for name in addition.spaces
        )
        return paragraph(
            say("card.add", shares=shares),
            self._only_once(addition.spaces),
            "" if is_held else self._say("card.add_elsewhere"),
        )

    def _removal(self, removal: RemoveRule) -> str:
        troops = say("card.troops", count=removal.troops)
        return paragraph(
            say("card.remove", shares=self._shares("card.remove_from", troops, removal.spaces)),
            self._only_once(removal.spaces),
            say("card.weakest_first") if len(self._game.combat.units) > 1 else "",
            say("card.leaves", count=removal.leaves),
        )

    def _dice(self, dice: DiceRule) -> str:
        if isinstance(self._game.combat, HighestRule):
            add = "dice_change.add" if dice.add > 0 else "dice_change.subtract"
        else:
            add = "dice_change.better" if dice.add > 0 else "dice_change.worse"
        extra = "dice_change.more" if dice.extra > 0 else "dice_change.fewer"
        changes = [say(key, count=abs(n)) for key, n in ((extra, dice.extra), (add, dice.add)) if n]
        is_counted = dice.counted_in == "battles" and dice.lasts != WHOLE_GAME
        battles = say("dice_change.every")
        if is_counted:
            battles = say(f"dice_change.next_{_whose(dice.player)}", count=dice.lasts)
        if dice.spaces:
            battles = say(
                "dice_change.at", battles=battles, places=self._places(dice.spaces, "any")
            )
        if dice.side != "both":
            battles = say(f"dice_change.as_{dice.side}", battles=battles)
        gaps = {"player": self._whom(dice.player), "changes": changes, "battles": battles}
        if is_counted:
            return say("card.dice_you" if dice.player is Role.SELF else "card.dice_they", **gaps)
        return say("card.dice_for_a_while", duration=duration(dice, dice.player), **gaps)


def _whose(player: str) -> str:
    return "your" if player is Role.SELF else "their"


def duration(effect: AllyRule | BanRule | DiceRule, player: str) -> str:
    """`player` is the one whose turns are counted."""
    if effect.lasts == WHOLE_GAME:
        return say("duration.game")
    if effect.counted_in == "rounds":
        return say("duration.rounds", count=effect.lasts - 1)
    return say(f"duration.turns_{_whose(player)}", count=effect.lasts)


def card_use(game: Game, card: CardRule) -> str:
    key = "card.use_several" if len(card.players) > 1 else "card.use"
    return say(
        "card.use_all" if len(card.players) == len(game.players) else key,
        players=map(game.called, card.players),
        card=card.name,
        times=say("card.times", count=card.uses),
    )


def card_effect(game: Game, card: CardRule) -> str:
    return CardWording(game, card).effect(card)


def card_text(game: Game, card: CardRule) -> str:
    return paragraph(card_use(game, card), card_effect(game, card))


def ban_lengths(game: Game) -> str:
    return paragraph(
        *(
            say(
                "card.ban_length",
                card=card.name,
                ban=CardWording(game, card).ban(ban),
                duration=duration(ban, ban.player),
            )
            for card in game.cards
            for ban in card.bans
        )
    )
