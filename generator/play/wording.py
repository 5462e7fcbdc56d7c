"""The rules of play in words. Sheets print them and the judge quotes them, from the same game."""

from generator.diagnostics import counted
from generator.model.names import sentence
from generator.play.game import BanRule, CardRule, Game
from generator.play.odds.wording import combat_wording, listed

_GIVING_UP = {"both": "either player", "attacker": "the attacker", "defender": "the defender"}


def game_wording(game: Game) -> dict[str, str]:
    return turn_wording(game) | battle_wording(game) | victory_wording(game)


def turn_wording(game: Game) -> dict[str, str]:
    space, (first, *others) = game.play.space_word, map(game.called, game.players)
    actions = listed(["a move", "an attack", *(["a card"] if game.cards else [])], "or")
    bans = [(card, ban) for card in game.cards for ban in card.bans]
    steps = {
        "first_turn": sentence(
            f"{first} takes the first turn of every round, then {', then '.join(others)}."
        ),
        "one_action": f"A turn is one action: {actions}.",
        "passing": "A player may pass, which uses up the turn."
        if game.play.passing
        else "A player who can act may not pass.",
        "move": f"Move: take troops from one {space} of yours to a neighbour that is yours "
        "or empty.",
        "move_garrison": f"A move leaves at least {counted(game.move_garrison, 'troop')} behind."
        if game.move_garrison
        else f"A move may take every troop. The {space} is then empty and belongs to nobody.",
        "attack": f"Attack: send troops from one {space} of yours against a neighbour that is "
        "neutral or another player's.",
        "neighbours": "Only the neighbour list says what is a neighbour.",
        "cards": " ".join(_card(game, card) for card in game.cards),
        "ban_length": " ".join(_ban_length(game, card, ban) for card, ban in bans),
    }
    return {name: text for name, text in steps.items() if text}


def _card(game: Game, card: CardRule) -> str:
    times = {1: "once", 2: "twice"}.get(card.uses, f"{card.uses} times")
    effects = listed(banned(game, ban) for ban in card.bans)
    use = f"Card: {game.called(card.player)} may play {card.name} {times} in a game."
    return f"{use} For a while, {effects}." if effects else use


def banned(game: Game, ban: BanRule) -> str:
    verb = "move to" if ban.action == "move" and ban.spaces else ban.action
    return f"{game.called(ban.player)} may not {verb} {listed(ban.spaces, 'or')}".strip()


def _ban_length(game: Game, card: CardRule, ban: BanRule) -> str:
    if ban.in_rounds:
        more = f" and {ban.lasts - 1} more" if ban.lasts > 1 else ""
        span = f"the round in which the card is played{more}"
    else:
        turns = "turn" if ban.lasts == 1 else f"{ban.lasts} turns"
        span = f"{game.called(ban.player)}'s next {turns} after the card is played"
    which = f" on {ban.action}s" if len(card.bans) > 1 else ""
    return f"The {card.name} ban{which} covers {span}."


def battle_wording(game: Game) -> dict[str, str]:
    play, space = game.play, game.play.space_word
    chooser = "The attacker says" if play.held_back == "forbidden" else "Both sides say"
    garrison = counted(game.garrison, "troop")
    fallen = "Neutrals fight with all that they have. If a player's fighting defenders all fall,"
    movers = "all surviving attackers move in"
    if play.advance == "any":
        movers = "one or more of the surviving attackers move in and the rest go back"
    capital = " and its capital change" if game.capitals else " changes"
    combat = combat_wording(game.combat)
    if "winner" not in combat:
        giving_up = "" if play.retreat == "none" else " or gives up"
        combat = {**combat, "battle_end": f"Roll until one side has fallen{giving_up}."}
    return {
        "commit": f"{chooser} how many troops fight. "
        + (
            f"The attacker leaves at least {garrison} behind."
            if game.garrison
            else f"The attacker may send all, which leaves the {space} empty."
        ),
        **combat,
        "retreat": _retreat(game),
        "held_back": {
            "retreat": f"{fallen} those held back retreat to one neighbour that the player owns, "
            "or are lost if there is none.",
            "lost": f"{fallen} those held back are lost too.",
            "forbidden": f"A defender fights with all troops of the {space}.",
        }[play.held_back],
        "advance": f"When the defender is gone, {movers}, and the {space}{capital} hands. "
        "Losses are never replaced, not even a neutral's.",
    }


def _retreat(game: Game) -> str:
    who, space = game.play.retreat, game.play.space_word
    if who == "none":
        return "Nobody may give up a battle."
    sentences = [
        f"After any roll, {'' if who == 'both' else 'only '}{_GIVING_UP[who]} may give up."
    ]
    if who != "defender":
        sentences.append(f"Attackers go back to the {space} that they came from.")
    if who != "attacker":
        sentences.append(
            f"A defending player takes all troops of the {space} to one neighbour that the "
            "player owns, and cannot retreat without one. Neutrals never retreat."
        )
    return " ".join(sentences)


def victory_wording(game: Game) -> dict[str, str]:
    measures = [game.measure_name(measure) for measure in game.play.victory.count]
    count = f"The game ends after round {game.rounds}."
    count += "".join(f" Whoever then has the most {name} wins." for name in measures[:1])
    count += "".join(f" In a tie, the most {name} win." for name in measures[1:])
    level = f"With {listed(f'equal {name}' for name in measures)}" if measures else "Then"
    steps = {
        "capture": " ".join(
            sentence(f"{game.called(player)} wins at once by taking ")
            + f"{listed(map(game.with_capital, spaces))}."
            for player, spaces in game.targets.items()
        ),
        "count": count,
        "full_tie": f"{level}, {game.outcome(game.full_tie_winner)}.",
    }
    return {name: text for name, text in steps.items() if text}
