"""Odds, rules of play and turn logs."""

from tests.findings.case import error, note, warning
from tests.findings.inputs import sheet

COMBAT = '[combat.battle]\nkind = "highest"\n'
HORDES = '[combat.battle]\nkind = "hits"\nhits_on = 3\nunits = { horde = { steps = 1, dice = 10 } }'
MAP = """\
name,neighbours,owner,troops
Ash,Birch,Red,1
Birch,Ash; Cedar,Red,5
Cedar,Birch; Elm,Blue,3
Elm,Cedar,Blue,2
"""
TRUCE = '[play.cards.Truce]\nplayer = "Red"\nbans = [{ player = "Blue", action = "attack" }]\n'
LEVY = "reinforcements = { at_least = 2 }"
PLAGUE = '[play.cards.Plague]\nplayer = "any"\ntarget = "rival space"\nremoves = [{ troops = 1 }]\n'
ATTACK = "From,To,Troops,Attacker lost,Defender lost"


def game(toml="", *, players='"Red", "Blue"', rounds=2, rows=MAP):
    """`[play]` takes lines 4 to 7, with the players in line 6. `toml` goes on from line 8."""
    play = f'[play]\nmap = "map"\nplayers = [{players}]\nrounds = {rounds}\n{toml}\n'
    return sheet(toml=f'{play}{COMBAT}[tables]\nmap = "map.csv"\n') | {"map.csv": rows}


def log(turns, toml="", **more):
    """Steps that judge `turns` as a log of that game."""
    return game(toml, **more), {"log.csv": turns}, "check --log log.csv"


def actions(*turns):
    return "Action,From,To,Troops\n" + "\n".join(turns)


CASES = [
    # Odds
    error("no-combat", "kit.toml", sheet(), "odds --attack 2 --defend 1"),
    error("unknown-combat", "kit.toml:6", sheet(toml=f'{COMBAT}like = "siege"')),
    error("unknown-roll", "kit.toml", sheet(toml=COMBAT), "odds --roll weather"),
    error("bad-combat", "kit.toml:6", sheet(toml=f'{COMBAT}like = "battle"')),
    error("bad-amount", "kit.toml:6", sheet(toml=f"{COMBAT}sides = 21")),
    error("bad-force", "rules.md:2", sheet('Odds:\n{{ referee.odds("2.5", 1).draw }}', COMBAT)),
    error(
        "unknown-unit", "rules.md:2", sheet('Odds:\n{{ referee.odds("2 elves", 1).draw }}', COMBAT)
    ),
    error("force-too-large", "rules.md:2", sheet("Odds:\n{{ referee.odds(501, 1).draw }}", COMBAT)),
    error(
        "odds-limit",
        "rules.md:2",
        sheet("{{ referee.odds(2, 2).draw }}\n{{ referee.odds(500, 500).draw }}", HORDES),
    ),
    error(
        "odds-table-too-large",
        "rules.md:2",
        sheet('Odds:\n{{ referee.odds_table("battle", range(1, 42), [1]) }}', COMBAT),
    ),
    # Rules of play
    error("no-play", "kit.toml", sheet(), {"log.csv": actions("pass,,,")}, "check --log log.csv"),
    error("bad-play", "kit.toml:6", game(players='"Red", "Blue", "Green"')),
    error("missing-column", "kit.toml:8", game('troops_column = "armies"')),
    error("unknown-player", "kit.toml:8", game('first_player = "Green"')),
    error(
        "unknown-rule",
        "rulings.csv:2 (rule)",
        sheet(toml=f'{COMBAT}[tables]\nrulings = "rulings.csv"'),
        {"rulings.csv": "topic,rule\nRain,weather"},
    ),
    error(
        "unreachable-victory",
        "kit.toml:9",
        game('[play.victory]\ncapture = { Red = ["Elm"] }', rounds=1),
    ),
    warning("first-turn-win", "kit.toml:9", game('[play.victory]\ncapture = { Red = ["Cedar"] }')),
    warning(
        "idle-card",
        "kit.toml:8",
        game(
            '[play.cards.Wall]\nplayer = "Red"\nbans = [{ player = "Blue", spaces = ["Ash"] }]',
            rounds=1,
        ),
    ),
    note("idle-winner", "kit.toml:9", game('[play.victory]\ncount = ["troops"]')),
    # Turn logs
    error("log-missing-column", "log.csv:1", *log("From,To\nBirch,Ash")),
    warning("log-unknown-column", "log.csv:1", *log("From,To,Troops,Mood\nBirch,Ash,1,grim")),
    error("log-missing-cell", "log.csv:2 (Troops)", *log(actions("move,Birch,Ash,"))),
    error("log-bad-cell", "log.csv:2 (Dice)", *log("From,To,Troops,Dice\nBirch,Cedar,1,lucky")),
    error("log-unknown-name", "log.csv:2 (To)", *log(actions("move,Birch,Oak,1"))),
    error("log-turn-order", "log.csv:2 (Player)", *log("Player,From,To,Troops\nBlue,Cedar,Elm,1")),
    error(
        "log-game-over",
        "log.csv:4 (Round)",
        *log("Round,Action,From,To,Troops\n1,pass,,,\n1,pass,,,\n2,pass,,,", rounds=1),
    ),
    error("log-one-action", "log.csv:2 (Action)", *log(actions("move and attack,Birch,Ash,1"))),
    error("log-no-passing", "log.csv:2 (Action)", *log(actions("pass,,,"), "passing = false")),
    error("log-not-owner", "log.csv:2 (From)", *log(actions("move,Cedar,Birch,1"))),
    error("log-not-neighbour", "log.csv:2 (To)", *log(actions("attack,Birch,Elm,1"))),
    error("log-wrong-target", "log.csv:2 (To)", *log(actions("move,Birch,Cedar,1"))),
    error("log-too-few-troops", "log.csv:2 (Troops)", *log(actions("move,Birch,Ash,6"))),
    error("log-no-garrison", "log.csv:2 (Troops)", *log(actions("move,Birch,Ash,5"))),
    error(
        "log-held-back",
        "log.csv:2 (Defenders)",
        *log(f"{ATTACK},Defenders\nBirch,Cedar,4,0,2,2", 'held_back = "forbidden"'),
    ),
    # Four against three compare two dice, so one loss in all cannot be.
    error(
        "log-impossible-losses", "log.csv:2 (Attacker lost)", *log(f"{ATTACK}\nBirch,Cedar,4,1,0")
    ),
    error(
        "log-impossible-dice",
        "log.csv:2 (Dice)",
        *log("From,To,Troops,Dice\nBirch,Cedar,1,654 v 11"),
    ),
    error(
        "log-wrong-losses",
        "log.csv:2 (Defender lost)",
        *log(f"{ATTACK},Dice\nBirch,Cedar,4,0,1,654 v 11"),
    ),
    error(
        "log-bad-retreat",
        "log.csv:2 (Retreat to)",
        *log(f"{ATTACK},Retreat to\nBirch,Cedar,4,0,2,Ash"),
    ),
    error(
        "log-bad-advance", "log.csv:2 (Moved in)", *log(f"{ATTACK},Moved in\nBirch,Cedar,4,0,3,1")
    ),
    error("log-not-your-card", "log.csv:3 (Action)", *log(actions("pass,,,", "Truce,,,"), TRUCE)),
    error(
        "log-card-spent",
        "log.csv:4 (Action)",
        *log(actions("Truce,,,", "pass,,,", "Truce,,,"), TRUCE),
    ),
    error("log-reinforcements", "log.csv:2 (Troops)", *log(actions("reinforce,,Ash,3"), LEVY)),
    error(
        "log-wrong-step",
        "log.csv:2 (Action)",
        *log(actions("move,Birch,Ash,1"), 'turn = ["attack"]'),
    ),
    error("log-bad-target", "log.csv:2 (To)", *log(actions("Plague,,Ash,"), PLAGUE)),
    error("log-banned", "log.csv:3 (To)", *log(actions("Truce,,,", "attack,Cedar,Birch,2"), TRUCE)),
]
