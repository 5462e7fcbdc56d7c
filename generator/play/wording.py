"""The rules of play in words. Sheets print them and the judge quotes them, from the same game."""

from generator.model.play import Measure
from generator.play.card_wording import CardWording, ban_lengths, card_text, space_words
from generator.play.forecasts import idle_count
from generator.play.game import BanRule, Game, StepRule, spaces_of
from generator.play.odds.wording import combat_wording, in_force, paragraph
from generator.words import say


def game_wording(game: Game) -> dict[str, str]:
    """Each rule under the name by which a ruling cites it."""
    return turn_wording(game) | battle_wording(game) | victory_wording(game)


def turn_wording(game: Game) -> dict[str, str]:
    words, (first, *others) = space_words(game), map(game.called, game.players)
    has_duty = any(step.is_duty for step in game.steps)
    passing = "turn.passing_but_duty" if has_duty else "turn.passing"
    no_passing = "turn.no_passing_but_duty" if has_duty else "turn.no_passing"
    allowed = {action for step in game.steps for action in step.actions}
    return in_force({
        "first_turn": say("turn.order", first=first, others=others),
        "one_action": _turn(game.steps),
        "passing": say(passing if game.play.passing else no_passing),
        "reinforcements": _reinforcements(game),
        "groups": _groups(game),
        "move": say("turn.move", **words) * ("move" in allowed),
        "move_garrison": say("turn.move_garrison", count=game.move_garrison, **words)
        * ("move" in allowed),
        "attack": say("turn.attack", **words) * ("attack" in allowed),
        "neighbours": say("grid.neighbours" if game.is_on_a_grid else "turn.neighbours", **words),
        "cards": paragraph(*listed_cards(game)),
        "ban_length": ban_lengths(game),
    })  # fmt: skip


def listed_cards(game: Game) -> list[str]:
    return [say("card.listed", rule=card_text(game, card)) for card in game.cards]


def banned(game: Game, ban: BanRule) -> str:
    return CardWording(game).ban(ban)


def _turn(steps: tuple[StepRule, ...]) -> str:
    if len(steps) == 1:
        [(actions, times)] = steps
        nouns = [say(f"turn.noun_{action}") for action in actions]
        return say("turn.free" if times else "turn.free_any", actions=nouns, count=times)
    key = "turn.steps_with_duty" if any(step.is_duty for step in steps) else "turn.steps"
    return say(key, steps=say("turn.between_steps").join(map(_step, steps)))


def _step(step: StepRule) -> str:
    if step.times == 1 or step.is_duty:
        return say("turn.step", deeds=[say(f"turn.once_{a}") for a in step.actions], count=1)
    if len(step.actions) > 1:
        nouns = [say(f"turn.noun_{action}") for action in step.actions]
        return say(
            "turn.choices" if step.times else "turn.choices_any", actions=nouns, count=step.times
        )
    verb = say(f"turn.verb_{step.actions[0]}")
    return say("turn.step" if step.times else "turn.step_any", deeds=verb, count=step.times)


def _reinforcements(game: Game) -> str:
    if (rule := game.reinforcements) is None:
        return ""
    words, least = space_words(game), rule.unit.counted(rule.at_least)
    bonuses = [
        say(
            "reinforce.for_space" if bonus.spaces == (bonus.name,) else "reinforce.for_group",
            troops=rule.unit.counted(bonus.troops),
            name=bonus.name,
        )
        for bonus in rule.bonuses
    ]
    if rule.spaces_per_troop:
        each = rule.unit.counted(1)
        basic = paragraph(
            say("reinforce.by_spaces", troops=each, count=rule.spaces_per_troop, **words),
            say("reinforce.at_least", troops=least) if rule.at_least else "",
        )
    else:
        basic = say("reinforce.fixed", troops=least) if rule.at_least or not bonuses else ""
    more = "reinforce.bonuses" if basic else "reinforce.only_bonuses"
    return paragraph(
        basic, say(more, bonuses=bonuses) if bonuses else "", say("reinforce.placing", **words)
    )


def _groups(game: Game) -> str:
    """Those that a rule names."""
    named = {bonus.name for bonus in game.reinforcements.bonuses} if game.reinforcements else set()
    for card in game.cards:
        named.update(card.target.among if card.target else ())
        for effects in (card.allies, card.adds, card.removes, card.bans, card.dice):
            named.update(*(effect.spaces for effect in effects))
    return paragraph(
        *(
            say("start.group", group=group, places=spaces, count=len(spaces), **space_words(game))
            for group, spaces in game.groups.items()
            if group in named and group not in game.start
        )
    )


def battle_wording(game: Game) -> dict[str, str]:
    play, words, combat = game.play, space_words(game), combat_wording(game.combat)
    commit = "battle.attacker_commits" if play.held_back == "forbidden" else "battle.both_commit"
    end = "battle.end" if play.retreat == "none" else "battle.end_or_retreat"
    change = say("battle.capital_changes" if game.capitals else "battle.space_changes", **words)
    has_new_troops = game.reinforcements or any(card.adds for card in game.cards)
    return in_force({
        "commit": paragraph(say(commit), say("battle.garrison", count=game.garrison, **words)),
        **combat,
        "battle_end": "" if "winner" in combat else say(end),
        "retreat": paragraph(
            say(f"battle.retreat_{play.retreat}"),
            say("battle.attackers_go", **words) * (play.retreat in ("both", "attacker")),
            say("battle.defenders_go", **words) * (play.retreat in ("both", "defender")),
        ),
        "held_back": say(f"battle.held_back_{play.held_back}", **words),
        "advance": paragraph(
            say(f"battle.advance_{play.advance}", change=change),
            "" if has_new_troops else say("battle.never_replaced"),
        ),
    })  # fmt: skip


def victory_wording(game: Game) -> dict[str, str]:
    measures = [_measure(game, measure) for measure in game.play.victory.count]
    equals = [say("victory.equal", measure=measure) for measure in measures]
    outcome = _outcome(game, game.full_tie_winner)
    if game.full_tie_winner and len(game.players) > 2:
        outcome = say("victory.winner_if_level", player=game.called(game.full_tie_winner))
    captures = (
        say(
            "victory.capture",
            player=game.called(player),
            places=[_place(game, space) for space in spaces],
            count=len(spaces),
        )
        for player, spaces in game.targets.items()
    )
    out = game.elimination and say(f"victory.out_{game.elimination}", **space_words(game))
    return in_force({
        "capture": paragraph(*captures),
        "elimination": out or "",
        "count": paragraph(
            say("victory.end", count=game.rounds),
            *(say("victory.most", measure=measure) for measure in measures[:1]),
            *(say("victory.tie_break", measure=measure) for measure in measures[1:]),
        ),
        "full_tie": say(
            "victory.level" if measures else "victory.uncounted", equals=equals, outcome=outcome
        ),
    })  # fmt: skip


def start_wording(game: Game) -> dict[str, str]:
    """What is so before the first turn."""
    starts = (
        say("start.player", player=game.called(player), holdings=holdings(game, player))
        for player in game.players
    )
    players = list(map(game.called, game.players))
    return {
        "players": say("start.players", count=len(players), players=players),
        "start": paragraph(*starts),
    }


def holdings(game: Game, player: str) -> list[str]:
    """At the start, each such as "5 knights in Cyprus (Nicosia)"."""
    return [
        say("start.holding", troops=str(game.start[space].force), place=_place(game, space))
        for space in spaces_of(game.start, player)
    ]


def idle_result(game: Game) -> str:
    winner, measure, (best, second) = idle_count(game)
    if measure is None:
        return say("victory.idle_tie", outcome=_outcome(game, winner))
    counted = {"measure": _measure(game, measure), "best": best, "second": second}
    return say("victory.idle", outcome=_outcome(game, winner), **counted)


def _outcome(game: Game, winner: str) -> str:
    return say("victory.winner", player=game.called(winner)) if winner else say("victory.draw")


def _measure(game: Game, measure: Measure) -> str:
    return space_words(game)["spaces"] if measure == "spaces" else say(f"victory.measure_{measure}")


def _place(game: Game, space: str) -> str:
    capital = game.other_name(space)
    return space if capital == space else say("space.with_capital", space=space, capital=capital)
