"""Small kits of any size, and results for them that are made up instead of played."""

from random import Random

from generator.pipeline import load_kit
from generator.play.balance.results import (
    Balance,
    Event,
    Experiments,
    PlayedGame,
    Run,
    trial,
)
from generator.play.bots import BOT_NAMES
from generator.play.declared import declared_game
from tests.support import write_kit

COLOURS = ("Red", "Blue")


def grid_kit(folder, columns=2, rows=2, players=COLOURS, cards=(), board=None, more=""):
    """Spaces in a grid. `board` has further keys for the printed board; None prints none."""
    cells = [(x, y) for y in range(rows) for x in range(columns)]
    step = (len(cells) - 1) // (len(players) - 1)
    owners = dict(zip(cells[::step], players, strict=False))
    lines = ["name,x,y,owner,troops,neighbours"]
    for x, y in cells:
        near = [(a, b) for a, b in cells if abs(a - x) + abs(b - y) == 1]
        names = "; ".join(f"Zz{a}x{b}" for a, b in near)
        owner = owners.get((x, y), "")
        lines.append(f"Zz{x}x{y},{x},{y},{owner},{8 if owner else 1},{names}")
    toml = f"""title = "Zzgame"
{more}
[tables]
map = "map.csv"
[combat.zzfight]
kind = "highest"
[play]
map = "map"
players = {list(players)}
rounds = 6
"""
    for index, card in enumerate(cards):
        toml += f"[play.cards.'{card}']\nplayer = '{players[index % len(players)]}'\n"
        toml += "target = 'own space'\nadds = [{ troops = 2 }]\n"
    if board is not None:
        toml += f'[components.board]\nkind = "board"\ntable = "map"\n{board}\n'
    return load_kit(write_kit(folder, {"kit.toml": toml, "map.csv": "\n".join(lines)}))


def run_with(game, wins, bot="search", seed=1):
    """`wins` are the games won by each player, and then those that are drawn."""
    random, played = Random(seed), []
    for winner, games in zip((*game.players, ""), wins, strict=False):
        played += (_game(game, len(played) + 1, winner, random) for _ in range(games))
    return Run(game, dict.fromkeys(game.players, bot), tuple(played))


def _game(game, number, winner, random):
    """The players spread out from their homes at random."""
    owners = {space: holding.owner for space, holding in game.start.items()}
    unplayed, events, leaders = list(game.cards), [], [""]
    scores = [tuple([*owners.values()].count(player) for player in game.players)]
    for round_ in range(1, random.randint(2, game.rounds) + 1):
        for player in game.players:
            card = next((c for c in unplayed if player in c.players), None)
            if card and random.random() < 0.3:
                unplayed.remove(card)
                events.append(Event(round_, player, "card", card=card.name))
            own = [space for space, owner in owners.items() if owner == player]
            routes = [(a, b) for a in own for b in game.exits[a] if owners[b] != player]
            for a, b in random.sample(routes[:8], min(len(routes), 1 + len(owners) // 100)):
                taken, lost = random.random() < 0.7, random.randint(0, 4)
                events.append(
                    Event(round_, player, "attack", a, b, "", 7, 3, lost, 3, taken, lost + 2)
                )
                owners[b] = player if taken else owners[b]
        scores.append(tuple([*owners.values()].count(player) for player in game.players))
        leaders.append(game.players[scores[-1].index(max(scores[-1]))])
    ending = random.choice(("capture", "count", "count")) if winner else "full_tie"
    return PlayedGame(
        number, winner, ending, *map(tuple, (events, leaders, scores, owners.values()))
    )


def balance_of(kit, games=40):
    """With every experiment. The first player owes a lead to the first card and link."""
    game = declared_game(kit)

    def run(lead, bot="search", seed=1):
        random, weights = Random(seed), [lead, *[1] * (len(game.players) - 1), 0.05]
        winners = random.choices(range(len(weights)), weights, k=games)
        return run_with(game, [*map(winners.count, range(len(weights)))], bot, seed)

    main, even, same = run(3), run(0.7, seed=2), run(3, seed=3)
    links = sorted(main.crossed, key=lambda link: -main.crossed[link].times)[:4]
    cards, without = (
        {name: trial(main, same if index else even) for index, name in enumerate(names)}
        for names in (main.cards, links)
    )
    ladder = dict(zip(BOT_NAMES, (run(1, "random"), run(2, "greedy"), main), strict=True))
    return Balance(main, 1, Experiments(ladder, cards, without, len(links)))
