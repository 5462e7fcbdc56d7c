"""A change to each key of the rules, with words that it must take off the players' pages and
words that it must put there. `None` for the new words means that the build must stop."""

from typing import NamedTuple

ANTIPOPE, BAN = "play.cards.Antipope", "play.cards.Antipope.bans.0"
CRUSADE, BATTLE = "play.cards.Crusade", "combat.battle"
KNIGHT = f"{BATTLE}.units.knight"

# Keys that come into play only once the example has more rules, or another kind of combat.
WITH_MORE = {
    "play.turn": ["reinforce", "card", {"action": "attack", "times": 3}],
    "play.reinforcements": {"spaces_per_troop": 3, "at_least": 2, "bonus": {"Venice": 1}},
    CRUSADE: {
        "player": "Pope",
        "target": "neutral space",
        "allies": [{"lasts": 3}],
        "adds": [{"troops": 5}],
        "removes": [{"troops": 4, "spaces": "Poland"}],
        "dice": [{"add": 1}],
    },
}
WITH_HITS = {
    BATTLE: {"kind": "hits", "hits_on": 2, "fight": "to-the-end"},
    f"{BATTLE}.units": {"soldier": {"steps": 1}, "knight": {"steps": 2}},
    "combat.fixed-bonus": {"kind": "highest"},
}
WITH_ATTRITION = {
    BATTLE: {"kind": "attrition", "casualty_on": 2},
    f"{BATTLE}.units": {"soldier": {"sides": 6}, "knight": {"sides": 10}},
    "combat.fixed-bonus": {"kind": "highest"},
}
BASES = {"example": {}, "more": WITH_MORE, "hits": WITH_HITS, "attrition": WITH_ATTRITION}


class Mutation(NamedTuple):
    key: str
    value: object
    old: str = ""
    new: str | None = None
    also: dict | None = None


M = Mutation
MUTATIONS = {
    "example": [
        M("facts.rounds", 11, "after round 8", "8 9 10 11"),
        M("facts.emperor_troops", 61),
        M("facts.garrison", 3, "at least 1 troop", "leaves at least 3 troops"),
        M("facts.soldier_value", 3, "soldier 1", "combat values are 30 and 12"),
        M("facts.knight_value", 4, "knight 2", "combat values are 10 and 24"),
        M("facts.attacker_dice", 4, "3 dice", "up to 4 dice"),
        M("facts.defender_dice", 1, "defender up to 2", "defender up to 1"),
        M("facts.stronger_bonus", 3, "+1", "adds +3"),
        M("facts.double_bonus", 4, "+2", "adds +4"),
        M("facts.antipope_rounds", 1, "and the next", "Sicily for the rest of this round"),
        M("facts.leader_height", 90, "85 mm", "90 mm"),
        M("facts.order_height", 60, "65 mm", "60 mm"),
        M("facts.first_player", "Pope", "starts with the Emperor", "starts with the Pope"),
        M("play.map", "rulings"),
        M("play.players", ["Pope", "Emperor", "Louis"]),
        M("play.first_player", "Pope", "starts with the Emperor", "starts with the Pope"),
        M("play.rounds", 6, "7 8", "after round 6"),
        M("play.combat", "fixed-bonus", "anew", "once, before the first roll"),
        M("play.space_word", "land", "one realm of yours", "one land of yours"),
        M("play.article", "", "the Emperor", "followed by Pope"),
        M("play.owner_column", "order"),
        M("play.troops_column", "latitude"),
        M("play.unit_column", "order"),
        M("play.capital_column", "city"),
        M(
            "play.group_column",
            "unit",
            "Sicily during",
            "any realm of knight during",
            {f"{BAN}.spaces": "knight"},
        ),
        M("play.actions", 2, "one action", "up to 2 actions"),
        M("play.turn", ["card", "attack"], "Move:", "play one card; then make one attack"),
        M("play.reinforcements", {"at_least": 3}, "never replaced", "take 3 soldiers"),
        M("play.elimination", True, "", "holds no realm is out"),
        M("play.garrison", 0, "attacker leaves at least", "may send all"),
        M("play.move_garrison", 0, "move leaves at least", "may take every troop"),
        M("play.passing", False, "may pass", "may not pass"),
        M("play.retreat", "none", "gives up", "Nobody may give up"),
        M("play.retreat", "attacker", "cannot retreat without", "only the attacker may give up"),
        M("play.held_back", "lost", "held back retreat", "are lost too"),
        M("play.held_back", "forbidden", "Both sides say", "fights with all troops"),
        M("play.advance", "any", "all surviving", "the rest go back"),
        M(f"{ANTIPOPE}.player", "Pope", "Emperor may play", "Antipope goes to the Pope"),
        M(f"{ANTIPOPE}.uses", 2, "once in a game", "twice in a game"),
        M(f"{BAN}.player", "Emperor", "Pope may not", "The Emperor may not attack Sicily"),
        M(f"{BAN}.action", "move", "may not attack", "may not move to Sicily"),
        M(f"{BAN}.spaces", ["Lombardy"], "attack Sicily", "may not attack Lombardy"),
        M(f"{BAN}.lasts", "game", "this round", "Sicily for the rest of the game"),
        M(f"{BAN}.counted_in", "turns", "this round", "until their next 2 turns are over"),
        M(
            "play.victory.capture",
            {"Pope": ["Palermo"]},
            "Taking Church",
            "Taking Sicily (Palermo)",
        ),
        M("play.victory.count", ["spaces"], "most capitals", "most realms"),
        M("play.victory.full_tie", "draw", "the win goes to the Pope", "a draw"),
        M(f"{BATTLE}.kind", "hits"),
        M(
            f"{BATTLE}.like",
            "other",
            "6 sides",
            "8 sides",
            {"combat.other": {"kind": "highest", "sides": 8}},
        ),
        M(f"{BATTLE}.sides", 10, "6 sides", "3 dice with 10 sides"),
        M(f"{BATTLE}.attacker_dice", 2, "3 dice", "up to 2 dice"),
        M(f"{BATTLE}.defender_dice", 3, "defender up to 2", "defender up to 3"),
        M(f"{BATTLE}.dice", "always", "up to 3 dice", "however few units"),
        M(f"{BATTLE}.ties", "attacker", "to the defender", "The attacker wins a tie"),
        M(f"{BATTLE}.losses", "both", "Only the side", "2 soldiers and the defender 2 knights"),
        M(f"{BATTLE}.bonus", [], "bonus", "Read the dice"),
        M(f"{BATTLE}.bonus.0.add", -1, "+1", "adds −1"),
        M(f"{BATTLE}.bonus.0.side", "attacker", "defender adds +1", "attacker adds +1"),
        M(f"{BATTLE}.bonus.0.more_than", 1.5, "more combat value", "more than 1.5 times"),
        M(f"{BATTLE}.bonus.1.at_least", 3, "twice the value", "at least 3 times"),
        M(f"{BATTLE}.bonus_timing", "fixed", "anew", "once, before the first roll"),
        M(f"{BATTLE}.bonus_stacks", True, "Only the largest", "Bonuses add up"),
        M(f"{BATTLE}.bonus_capped", True, "may count for more", "never counts for more than 6"),
        M(f"{KNIGHT}.value", 5, "knight 2", "knight 5"),
        M(f"{KNIGHT}.dice", 2, "one die for each unit", "Each knight rolls 2 dice"),
        M(f"{KNIGHT}.steps", 2, "loses a unit", "falls to 2 losses"),
        M(f"{BATTLE}.units.soldier", {"plural": "foot"}, "soldiers", "50 foot"),
    ],
    "more": [
        M("play.turn.2.action", ["move", "attack"], "attack up to", "up to 3 actions"),
        M("play.turn.2.times", "any", "up to 3 times", "attack as often as you like"),
        M("play.reinforcements.spaces_per_troop", 1, "every 3 realms", "1 soldier for each realm"),
        M("play.reinforcements.at_least", 4, "at least 2", "at least 4 soldiers"),
        M(
            "play.reinforcements.bonus",
            {"Milan": 2},
            "hold Venice",
            "2 soldiers if you hold Lombardy",
        ),
        M("play.reinforcements.unit", "knight", "1 soldier for", "1 knight for every 3"),
        M(
            f"{CRUSADE}.target",
            "any space",
            "one neutral realm",
            "Choose one realm, whoever holds it",
            {f"{CRUSADE}.allies": []},
        ),
        M(f"{CRUSADE}.among", ["Baltic", "Cyprus"], "", "It must be Baltic or Cyprus"),
        M(f"{CRUSADE}.adjacent", True, "", "a neighbour of one of your realms"),
        M(f"{CRUSADE}.allies.0.spaces", "Cyprus", "It becomes", "Cyprus becomes your ally"),
        M(f"{CRUSADE}.allies.0.lasts", "game", "neutral again", "ally for the rest of the game"),
        M(f"{CRUSADE}.allies.0.counted_in", "rounds", "next 3 turns", "round and the next 2"),
        M(f"{CRUSADE}.adds.0.troops", 7, "Add 5", "Add 7 soldiers to that realm"),
        M(f"{CRUSADE}.adds.0.unit", "knight", "Add 5 soldiers", "Add 5 knights"),
        M(f"{CRUSADE}.adds.0.spaces", "self", "to that realm", "to each realm of yours"),
        M(f"{CRUSADE}.removes.0.troops", 1, "Remove 4", "Remove 1 troop from Poland"),
        M(f"{CRUSADE}.removes.0.leaves", 0, "always stays", "The last troop may go too"),
        M(f"{CRUSADE}.removes.0.spaces", "others", "from Poland", "each realm of your rivals"),
        M(f"{CRUSADE}.dice.0.player", "Emperor", "You add", "The Emperor will add 1"),
        M(f"{CRUSADE}.dice.0.side", "attacker", "next battle.", "next battle as the attacker"),
        M(f"{CRUSADE}.dice.0.add", -2, "You add", "You subtract 2 from each die"),
        M(f"{CRUSADE}.dice.0.extra", 1, "You add", "You roll 1 more die and add 1"),
        M(f"{CRUSADE}.dice.0.spaces", "Rome", "next battle.", "next battle for Church"),
        M(f"{CRUSADE}.dice.0.lasts", 2, "next battle", "your next 2 battles"),
        M(
            f"{CRUSADE}.dice.0.counted_in",
            "rounds",
            "next battle",
            "For the rest of this round, you",
        ),
    ],
    "hits": [
        M(f"{BATTLE}.sides", 8, "one d6", "dice with 8 sides"),
        M(f"{BATTLE}.hits_on", 3, "1–2", "A die hits on 1–3"),
        M(f"{BATTLE}.attacker_hits_on", 1, "A die hits", "The attacker hits on 1,"),
        M(f"{BATTLE}.defender_hits_on", 0, "A die hits", "the defender cannot hit"),
        M(f"{BATTLE}.aim", "high", "1–2", "hits on 2–6"),
        M(f"{BATTLE}.fight", "one-roll"),
        M(f"{KNIGHT}.steps", 3, "2 steps and", "knight, 3 steps and 3 dice"),
        M(f"{KNIGHT}.dice", 1, "2 steps and 2 dice", "knight, 2 steps and 1 die"),
    ],
    "attrition": [
        M(f"{BATTLE}.casualty_on", 1, "2 or less", "Each roll of 1 costs"),
        M(f"{BATTLE}.losses_capped", True, "", "no more units in one roll"),
        M(f"{KNIGHT}.sides", 12, "d10", "dice with 6 and 12 sides"),
    ],
}

# What is no rule of a game that is fought to the end, so that its players' pages do not say it.
NOT_FOR_PLAYERS = {
    "CombatSection.title",
    *("HitsCombat.winner", "Multiplier.name", "Multiplier.default"),
}
