"""Targets, effects and durations of cards, and what is said of ones that make no sense."""

import pytest

from generator.checks.play import check_play
from generator.play.declared import declared_game
from generator.play.engine.core import Engine, allowed
from generator.play.engine.state import END_TURN, Attack, PlayCard
from tests.play.rule_sets import toml
from tests.play.valley import BATTLE, MAP, foul, held, legal, passes, valley
from tests.support import check_json, write_kit

ROUND = passes("Blue", "Green", "Red")
"""After a turn of Red's."""
LEVY = [{"troops": 1}]


def with_card(folder, card, **play):
    return valley(folder, cards={"Omen": {"player": "Red", **card}}, **play)


@pytest.mark.parametrize(
    ("card", "targets"),
    [
        ({"target": "own space"}, "Ash Birch"),
        ({"target": "rival space"}, "Cedar Dock Elm"),
        ({"target": "rival space", "adjacent": True}, "Cedar Elm"),
        ({"target": "neutral space"}, "Fir"),
        ({"target": "any space", "among": ["East", "Gorse", "Ashby"]}, "Ash Cedar Dock Gorse"),
        ({"target": "player"}, "Blue Green"),
        ({"target": "player", "among": ["Red", "Green"]}, "Green"),
    ],
)
def test_what_can_be_chosen(tmp_path, card, targets):
    engine = Engine(declared_game(with_card(tmp_path, card | {"adds": LEVY})))
    names = engine.players if card["target"] == "player" else engine.spaces
    plays = [a for a in engine.actions(engine.start()) if isinstance(a, PlayCard)]
    assert [names[play.target] for play in plays] == targets.split()


def test_a_target_must_be_named_and_fit(tmp_path):
    kit = with_card(tmp_path, {"target": "player", "removes": LEVY}, elimination=True)
    assert foul(kit, "Red,Omen")[:2] == ("log-missing-cell", "To")
    assert foul(kit, "Red,card,,Dock")[:2] == ("log-unknown-name", "To")
    out = ["Red,attack,Ash,Elm,5,0,2", "Blue,pass"]
    assert foul(kit, *out, "Red,Omen,,Green") == (
        "log-bad-target",
        "To",
        "Omen cannot be played on Green.",
    )


def test_each_holder_has_their_own_uses(tmp_path):
    kit = with_card(tmp_path, {"player": ["Red", "Blue"]})
    both = ["Red,Omen", "Blue,Omen"]
    assert foul(kit, *both, "Green,Omen")[0] == "log-not-your-card"
    assert foul(kit, *both, "Green,pass", "Red,Omen")[2] == "Red has used up Omen."
    legal(with_card(tmp_path, {"player": "any"}), *both, "Green,Omen")


def test_added_troops_join_whoever_is_there(tmp_path):
    adds = [{"troops": 2, "unit": "horse", "spaces": ["Elm", "Fir", "Gorse"]}]
    verdict = legal(with_card(tmp_path, {"adds": adds}), "Red,Omen")
    assert [held(verdict, space) for space in ("Elm", "Fir", "Gorse")] == [
        "Green: 2 horses, 2 men",
        "5 horses",
        "Red: 2 horses",
    ]


def test_the_weakest_are_removed_down_to_what_is_left(tmp_path):
    adds = [{"troops": 1, "unit": "horse", "spaces": "Dock"}]
    card = {"target": "player", "adds": adds, "removes": [{"troops": 3}]}
    verdict = legal(with_card(tmp_path, card), "Red,Omen,,Blue")
    assert (held(verdict, "Cedar"), held(verdict, "Dock")) == (
        "Blue: 1 man",
        "Blue: 1 horse, 1 man",
    )
    card = {"removes": [{"troops": 4, "leaves": 0, "spaces": "others"}]}
    verdict = legal(with_card(tmp_path, card, elimination=True), "Red,Omen")
    assert (verdict.winner, held(verdict, "Fir")) == ("Red", "3 horses")


@pytest.mark.parametrize(
    ("span", "banned_in"),
    [
        ({"lasts": 2}, [2, 3]),
        ({"lasts": 2, "counted_in": "rounds"}, [2]),
        ({"lasts": "game"}, [2, 3, 4]),
    ],
)
def test_how_long_a_ban_lasts(tmp_path, span, banned_in):
    ban = {"player": "target", "spaces": "self", **span}
    kit = with_card(tmp_path, {"player": "Green", "target": "rival space", "bans": [ban]})
    for round_ in (2, 3, 4):
        rows = [
            *passes("Red", "Blue"),
            "Green,Omen,,Birch",
            *passes("Red", "Blue", "Green") * (round_ - 2),
        ]
        legal(kit, *rows, "Red,attack,Ash,Fir,1,1,0")
        if round_ in banned_in:
            assert "Red may not attack Elm" in foul(kit, *rows, "Red,attack,Ash,Elm,1,1,0")[2]
        else:
            legal(kit, *rows, "Red,attack,Ash,Elm,1,1,0")


def test_bans_on_reinforcing_and_on_cards(tmp_path):
    bans = [
        {"player": "Blue", "action": "reinforce", "spaces": "Cedar"},
        {"player": "Green", "action": "reinforce"},
        {"player": "others", "action": "card"},
    ]
    kit = with_card(tmp_path, {"player": "any", "bans": bans}, reinforcements={"at_least": 1})
    rows = ["Red,reinforce,,Ash,1", ",Omen"]
    assert foul(kit, *rows, "Blue,reinforce,,Cedar,1")[:2] == ("log-banned", "To")
    rows += ["Blue,reinforce,,Dock,1"]
    assert foul(kit, *rows, ",Omen")[:2] == ("log-banned", "Action")
    assert legal(kit, *rows, "Green,pass").turns == 3


def first_roll(kit):
    """The chances when Red has played the card and attacks Elm's one defender with one man."""
    engine = Engine(declared_game(kit))
    state = engine.start()
    for action in (PlayCard(0), END_TURN, END_TURN, Attack(0, 4), 1, 1):
        state = allowed(engine.apply(state, action))
    return engine.chances(state)


@pytest.mark.parametrize(
    ("change", "wins"),
    [
        ({"add": 1}, 21 / 36),
        ({"add": 1, "side": "defender"}, 15 / 36),
        ({"add": 1, "spaces": "East"}, 15 / 36),
        ({"add": 1, "counted_in": "rounds"}, 15 / 36),
        ({"add": 1, "counted_in": "turns"}, 21 / 36),
        ({"add": 1, "player": "others"}, 10 / 36),
        ({"extra": 1}, 125 / 216),
        ({"extra": 1, "player": "Green"}, 55 / 216),
        ({"extra": -2}, 15 / 36),
    ],
)
def test_changed_dice_change_the_chances(tmp_path, change, wins):
    assert first_roll(with_card(tmp_path, {"dice": [change]}))[0, 1] == pytest.approx(wins)


@pytest.mark.parametrize(
    ("combat", "wins"),
    [
        ({"kind": "hits", "hits_on": 2, "fight": "to-the-end"}, 3 / 6 * 4 / 6),
        ({"kind": "hits", "hits_on": 5, "aim": "high", "fight": "to-the-end"}, 3 / 6 * 4 / 6),
        ({"kind": "attrition", "casualty_on": 2, "units": {"man": 6, "horse": 8}}, 5 / 6 * 2 / 6),
    ],
)
def test_what_is_added_helps_in_every_kind_of_combat(tmp_path, combat, wins):
    combat = {"units": {"man": 1, "horse": 1}} | combat
    kit = with_card(tmp_path, {"dice": [{"add": 1}]}, combat=combat)
    assert first_roll(kit)[0, 1] == pytest.approx(wins)


def test_the_judge_reads_dice_by_the_card_for_so_many_battles(tmp_path):
    kit = with_card(tmp_path, {"dice": [{"add": 1, "extra": 1}]}, actions="any")
    assert foul(kit, "Red,Omen", ",attack,Ash,Elm,1,,,4 v 44")[0] == "log-impossible-dice"
    rows = ["Red,Omen", ",attack,Ash,Elm,1,0,2,44 v 44"]
    assert held(legal(kit, *rows, ",attack,Birch,Cedar,1,1,0,4 v 44"), "Elm") == "Red: 1 man"


def test_an_ally_serves_for_its_time(tmp_path):
    kit = with_card(tmp_path, {"target": "neutral space", "allies": [{"lasts": 1}]})
    rows = ["Red,Omen,,Fir", *passes("Blue", "Green")]
    assert held(legal(kit, *rows), "Fir") == "Red: 3 horses"
    verdict = legal(kit, *rows, "Red,move,Fir,Gorse,1")
    assert (held(verdict, "Fir"), held(verdict, "Gorse")) == ("2 horses", "Red: 1 horse")


def test_an_ally_that_was_lost_and_won_back_stays(tmp_path):
    kit = with_card(tmp_path, {"allies": [{"spaces": "Fir", "lasts": 1}]}, actions=2)
    taken = ["Red,Omen", "Blue,move,Dock,Gorse,3", ",attack,Gorse,Fir,2,0,3", "Green,pass"]
    verdict = legal(kit, *taken, "Red,attack,Ash,Fir,5,0,2", "Blue,pass")
    assert held(verdict, "Fir") == "Red: 5 men"


def test_an_ally_for_good_counts_for_victory(tmp_path):
    card = {"allies": [{"spaces": ["Fir", "Elm"]}]}
    verdict = legal(with_card(tmp_path, card), "Red,Omen", *ROUND * 3)
    assert (held(verdict, "Fir"), held(verdict, "Elm")) == ("Red: 3 horses", "Green: 2 men")
    kit = with_card(tmp_path, card, victory={"capture": {"Red": "Fir"}})
    assert legal(kit, "Red,Omen").lines[-1] == "Red wins in round 1 by taking Fir."


def test_a_card_that_finds_no_neutral_is_idle(tmp_path):
    findings = []
    check_play(
        with_card(tmp_path, {"target": "neutral space", "among": "East", "allies": [{}]}), findings
    )
    assert [finding.code for finding in findings] == ["idle-card"]


CARD = 'cards.Omen.player = "Red"\n'
AIMED = CARD + 'cards.Omen.target = "player"\n'
ADDING = AIMED + "cards.Omen.adds = [{ troops = 1 }]\n"


@pytest.mark.parametrize(
    ("lines", "code", "said"),
    [
        ('turn = ["move"]\nactions = 2', "bad-play", "both"),
        ("actions = 0", "bad-amount", "from 1 to 100"),
        ('turn = ["atack"]', "bad-value", 'Did you mean "attack"?'),
        ('turn = ["attacks", "move"]', "bad-value", 'Did you mean "attack"?'),
        ('turn = [{ action = "attack", times = "many" }]', "bad-amount", '"any"'),
        ("turn = [{ action = [] }]", "bad-play", "no action"),
        ('turn = ["reinforce", "move"]', "bad-play", "[play.reinforcements]"),
        ('turn = ["card", "move"]', "bad-play", "the game has none"),
        (CARD + 'turn = ["move"]', "bad-play", "No step"),
        ("reinforcements = {}", "bad-play", "no troops"),
        ("reinforcements = { bonus = { Wast = 1 } }", "unknown-space", 'Did you mean "West"?'),
        ("reinforcements = { bonus = { West = -1 } }", "bad-amount", '"West" cannot be -1'),
        ('reinforcements = { at_least = 1, unit = "tank" }', "unknown-unit", "man, horse"),
        ('elimination = "always"', "bad-value", "spaces, capitals"),
        ('article = { Rod = "the" }', "unknown-player", 'Did you mean "Red"?'),
        ('group_column = "continent"', "missing-column", "continent"),
        ("cards.Omen.player = []", "bad-play", "Nobody holds"),
        (CARD + "cards.Omen.adds = [{ troops = 1 }]", "bad-play", "Omen has none"),
        (CARD + "cards.Omen.adjacent = true", "bad-play", "Omen has none"),
        (CARD + "cards.Omen.dice = [{}]", "bad-play", "changes no dice"),
        (CARD + 'cards.Omen.bans = [{ player = "othres" }]', "unknown-player", '"others"'),
        (CARD + 'cards.Omen.bans = [{ player = "Red", lasts = "ever" }]', "bad-amount", '"game"'),
        (CARD + 'cards.Omen.target = "player"', "bad-play", "No effect"),
        (AIMED + "cards.Omen.allies = [{}]", "bad-play", "Only a neutral"),
        (ADDING + 'cards.Omen.among = "Ash"', "unknown-player", "Ash"),
    ],
)
def test_what_makes_no_sense_is_one_error_at_its_line(tmp_path, lines, code, said):
    settings = f"""tables.map = "map.csv"
components.page = {{ kind = "sheet", file = "page.md" }}
combat.battle = {toml(BATTLE)}
[play]
map = "map"
players = ["Red", "Blue", "Green"]
rounds = 4
{lines}"""
    [found] = check_json(
        write_kit(tmp_path, {"kit.toml": settings, "map.csv": MAP, "page.md": "Text"})
    )
    assert (found["code"], found["line"]) == (code, settings.count("\n") + 1)
    assert said in f"{found['message']} {found['hint']}"
