"""Small games made up from a seed, and random play on the engine."""

import json
from random import Random

from generator.pipeline import load_kit
from generator.play.declared import declared_game
from generator.play.engine.core import Engine, allowed
from generator.play.engine.state import CHANCE
from tests.support import write_kit

COMBATS = [
    {"kind": "highest"},
    {"kind": "highest", "ties": "neither", "attacker_dice": 2, "dice": "always"},
    {"kind": "highest", "losses": "both", "units": {"foot": 1, "horse": 2}},
    {
        "kind": "highest",
        "ties": "both",
        "units": {"foot": 1, "horse": {"value": 2, "steps": 2}, "gun": {"value": 3, "dice": 2}},
        "bonus": [{"add": 1, "more_than": 1}],
    },
    {"kind": "hits", "hits_on": 2, "fight": "to-the-end", "units": {"foot": 1, "horse": 2}},
    {"kind": "attrition", "casualty_on": 2, "units": {"foot": 6, "horse": 10}},
]
TARGETS = ["none", "player", "own space", "rival space", "neutral space", "any space"]
TURNS = [
    ["reinforce", "card", {"action": "attack", "times": "any"}, "move"],
    [{"action": ["attack", "card"], "times": 2}, "move", "reinforce"],
    [{"action": ["reinforce", "move", "attack", "card"], "times": 2}],
    ["card", "reinforce", "move", "attack", "move"],
]


def toml(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{json.dumps(k)} = {toml(v)}" for k, v in value.items()) + " }"
    return f"[{', '.join(map(toml, value))}]" if isinstance(value, list) else json.dumps(value)


def kit_files(settings, rows):
    settings = {"tables": {"map": "map.csv"}, **settings}
    return {
        "kit.toml": "\n".join(f"{key} = {toml(value)}" for key, value in settings.items()),
        "map.csv": rows,
    }


def engine_of(folder, files):
    return Engine(declared_game(load_kit(write_kit(folder, files))))


def made_up_game(seed, plain=False):
    """A plain game has one action in a turn, and cards that only ban."""
    random = Random(seed)
    players = [f"Lord {chr(65 + n)}" for n in range(random.choice([2, 2, 3, 4, 18]))]
    spaces = [f"Land {n}x" for n in range(len(players) + random.randint(1, 5))]
    combat = random.choice(COMBATS)
    play = {
        "map": "map",
        "players": players,
        "first_player": random.choice(players),
        "rounds": random.randint(2, 7) if len(players) < 18 else 2,
        "garrison": random.choice([0, 1, 1, 2]),
        "move_garrison": random.choice([0, 1]),
        "passing": random.random() < 0.7,
        "retreat": random.choice(["both", "attacker", "defender", "none"]),
        "held_back": random.choice(["retreat", "retreat", "lost", "forbidden"]),
        "advance": random.choice(["all", "any"]),
        "victory": {
            "count": random.sample(["capitals", "spaces", "troops"], random.randint(1, 2)),
            "full_tie": random.choice(["draw", players[1]]),
            "capture": {players[0]: spaces[1:3]} if random.random() < 0.4 else {},
        },
        "cards": {
            name: _ban_card(random, players, spaces) if plain else _card(random, players, combat)
            for name in ("Truce", "Omen", "Attack")[: random.randint(not plain, 3)]
        },
    }
    if not plain:
        play |= _turn(random) | {"elimination": random.choice([False, True, True, "capitals"])}
    rows = _map(random, players, spaces, list(combat.get("units", ["unit"])))
    return kit_files({"combat": {"battle": combat}, "play": play}, rows)


def _map(random, players, spaces, units):
    links = {(n, random.randrange(n)) for n in range(1, len(spaces))}
    links |= {tuple(random.sample(range(len(spaces)), 2)) for _ in spaces}
    rows = ["name,capital,group,owner,troops,neighbours"]
    for n, space in enumerate(spaces):
        near = sorted({a + b - n for a, b in links if n in (a, b)})
        owner = players[n] if n < len(players) else random.choice(["", "", "", *players[:2]])
        kinds = random.sample(units, random.randint(1, len(units)))
        troops = "; ".join(f"{random.randint(1, 8 // len(kinds))} {unit}" for unit in kinds)
        capital = f"Town {n}x" if n < len(players) or random.random() < 0.5 else ""
        cells = [
            space,
            capital,
            ["North", "South"][n % 2],
            owner,
            troops * (random.random() < 0.85),
        ]
        rows.append(",".join([*cells, "; ".join(spaces[other] for other in near)]))
    return "\n".join(rows)


def _turn(random):
    reinforcements = random.choice(
        [{"at_least": 2}, {"spaces_per_troop": 2, "bonus": {"North": 2, "Town 0x": 1}}]
    )
    return random.choice(
        [
            {},
            {"actions": random.choice([2, 3])},
            {"reinforcements": reinforcements},
            *({"reinforcements": reinforcements, "turn": turn} for turn in TURNS),
        ]
    )


def _span(random, *more):
    return {"lasts": random.randint(1, 2), "counted_in": random.choice(["turns", "rounds", *more])}


def _ban_card(random, players, spaces):
    bans = [
        {
            "player": random.choice(players),
            "action": random.choice(["attack", "move"]),
            "spaces": random.sample(spaces, random.randint(0, 2)),
        }
        | _span(random)
        for _ in range(random.randint(0, 2))
    ]
    return {"player": random.choice(players[:2]), "uses": random.randint(1, 2), "bans": bans}


def _card(random, players, combat):
    target = random.choice(TARGETS)
    is_aimed = target != "none"
    where = ["target"] if is_aimed else [random.choice(["North", "self", "others", "Land 2x"])]
    whom = random.choice(["self", "others", "everyone", players[1]])
    whom = "target" if is_aimed and target != "neutral space" and random.random() < 0.6 else whom
    extra = random.randint(-1, 1) if combat["kind"] == "highest" else 0
    effects = {
        "adds": {"troops": 2, "spaces": where, "unit": random.choice([*combat.get("units", [""])])},
        "removes": {"troops": 3, "leaves": random.randint(0, 1), "spaces": where},
        "bans": {"player": whom, "action": random.choice(["attack", "move"]), "spaces": where}
        | _span(random),
        "dice": {"player": whom, "add": random.choice([-2, 1, 2]), "extra": extra, "spaces": where}
        | _span(random, "battles"),
    }
    if target in ("none", "neutral space"):
        effects["allies"] = {"spaces": where if is_aimed else ["South"]} | _span(random)
    card = {name: [effects[name]] for name in random.sample(sorted(effects), 2)}
    if random.random() < 0.2:
        card["bans"] = [{"player": whom, "action": "card"} | _span(random)]
    if is_aimed:
        card |= {"target": target, "adjacent": random.random() < 0.3}
    return card | {"player": random.choice(["any", players[0], players[:2]]), "uses": 2}


def playout(engine, random):
    """Each state of a random game with the action taken in it, and the last state."""
    state, steps = engine.start(), []
    while not engine.result(state):
        if engine.actor(state) == CHANCE:
            chances = engine.chances(state)
            [action] = random.choices(list(chances), list(chances.values()))
        else:
            actions = engine.actions(state)
            # The first is to fight on, so that not every other battle ends after one roll.
            action = actions[0] if random.random() < 0.3 else random.choice(actions)
        steps.append((state, action))
        state = allowed(engine.apply(state, action))
    return steps, state
