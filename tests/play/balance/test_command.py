"""`pnp simulate`, on a game whose answers can be seen without playing it."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support import build_kit, edit, page_texts, run_pnp, write_kit

# Fox can only win by way of the Ford, which a Levy lets it force. Nobody can use the link to Tor.
KIT = """\
title = "The Ford"
[facts]
levy = 30
rounds = 7
motto = 3
[tables]
map = "map.csv"
[components.board]
kind = "board"
table = "map"
[combat.battle]
kind = "highest"
[play]
map = "map"
players = ["Hare", "Fox"]
first_player = "Fox"
rounds = "rounds"
[play.victory]
capture = { Fox = ["Burrow"] }
full_tie = "Hare"
[play.cards.Levy]
player = "Fox"
adds = [{ troops = "levy", spaces = ["Den"] }]
"""
MAP = """\
name,owner,troops,neighbours
Den,Fox,1,Ford
Ford,,6,Den; Burrow
Burrow,Hare,1,Ford; Tor
Tor,,40,Burrow
"""


@pytest.fixture(autouse=True)
def kit(tmp_path, monkeypatch):
    monkeypatch.chdir(write_kit(tmp_path / "ford", {"kit.toml": KIT, "map.csv": MAP}))


def simulate(*options, games=30):
    result = run_pnp("simulate", "--games", games, "--cores", 1, "--format", "json", *options)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def fox(outcome):
    return outcome["wins"]["Fox"]["share"]


def test_the_json_has_each_rate_with_its_interval():
    found = simulate("--seed", 5)

    assert (found["games"], found["seed"], list(found["wins"])) == (30, 5, ["Hare", "Fox"])
    assert found["wins"]["Fox"] == {"share": 1, "low": pytest.approx(0.8865, abs=1e-4), "high": 1}
    assert found["draws"]["share"] == 0
    assert found["cards"]["Levy"]["played"]["share"] == 1


def test_the_same_seed_gives_the_same_games_on_any_number_of_cores():
    def logs(folder, *options):
        simulate("--set", "levy=7", "--logs", folder, *options)
        return [path.read_text() for path in sorted(Path(folder).iterdir())]

    alone = logs("one")

    assert len(set(alone)) > 10
    assert logs("three", "--cores", 3) == alone
    assert logs("other", "--seed", 2) != alone


def test_bots_go_by_the_list_of_players_whoever_begins():
    assert simulate("--bots", "Random, search")["bots"] == {"Hare": "random", "Fox": "search"}


def test_each_log_is_judged_to_have_the_winner_that_was_counted():
    found = simulate("--set", "levy=7", "--logs", "logs", games=4)

    verdicts = [run_pnp("check", "--set", "levy=7", "--log", log) for log in Path("logs").iterdir()]

    assert [verdict.exit_code for verdict in verdicts] == [0] * 4
    assert sum("Fox wins" in verdict.stdout for verdict in verdicts) == round(4 * fox(found))


def test_logs_replace_earlier_ones_but_none_that_a_person_has_touched():
    simulate("--logs", "logs", games=5)
    edit(Path("logs/game-0004.csv"), "Played by bots", "Look at this one")
    Path("logs/friday.csv").write_text("mine")

    simulate("--logs", "logs", games=2)
    refused = run_pnp("simulate", "--games", 5, "--logs", "logs")

    names = ["friday.csv", "game-0001.csv", "game-0002.csv", "game-0004.csv"]
    assert sorted(path.name for path in Path("logs").iterdir()) == names
    assert (refused.exit_code, "file-in-the-way" in refused.stderr) == (1, True)
    assert "Look at this one" in Path("logs/game-0004.csv").read_text()


@pytest.mark.parametrize(
    ("sweep", "values", "even"),
    [("levy=1..11:5", [1, 6, 11], 6), ("ford=60..0:30", [0, 30, 60], 30)],
)
def test_a_sweep_finds_the_value_nearest_to_even(sweep, values, even):
    found = simulate("--sweep", sweep)["sweep"]

    shares = sorted(map(fox, found["values"]))
    assert [entry["value"] for entry in found["values"]] == values
    assert shares[0] < 0.1 < shares[1] < 0.8 < shares[2]
    assert found["nearest_to_even"] == even


def _as_a_build():
    build_kit(".", Path("../built"))
    return "../built"


def _as_a_copy():
    return shutil.copytree(".", "../copy")


def _as_a_revision():
    who = "-c", "user.name=x", "-c", "user.email=x@example.org"
    for command in (["init", "-q"], ["add", "."], [*who, "commit", "-qm", "First"]):
        subprocess.run(["git", *command], check=True)
    return "HEAD"


@pytest.mark.parametrize("keep", [_as_a_build, _as_a_copy, _as_a_revision])
@pytest.mark.parametrize(
    "edits",
    [
        [("kit.toml", "levy = 30", "levy = 1")],
        [("map.csv", "Ford,,6", "Ford,,90")],
        [
            ("map.csv", "Den; Burrow", "Den"),
            ("map.csv", "Ford; Tor", "Tor"),
            ("map.csv", "Tor,,40", "Tor,Hare,1"),
        ],
    ],
    ids=["fact", "troops", "link"],
)
def test_since_plays_the_game_before_and_after_an_edit(keep, edits):
    old = keep()
    for file, *change in edits:
        edit(Path(file), *change)

    found = simulate("--since", old, games=12)

    assert (fox(found["since"]), fox(found)) == (1, 0)
    assert {change["certainty"] for change in found["since"]["changes"]} == {"clear"}


def test_the_report_finds_the_card_and_the_link_that_decide():
    found = simulate("--report", "-o", "out")

    links = {(link["a"], link["b"]): link for link in found["links"]}
    assert found["cards"]["Levy"]["without"]["after"]["share"] == 0
    assert abs(links["Den", "Ford"]["without"]["difference"]) == 1
    assert links["Burrow", "Tor"]["used"]["share"] == 0
    assert list(found["ladder"]) == ["random", "greedy", "search"]
    text = " ".join(page_texts(Path("out/balance.pdf")))
    assert "Bots are not people" in text


def test_a_fact_that_is_not_played_is_not_taken_for_one_without_effect():
    result = run_pnp("simulate", "--games", 2, "--cores", 1, "--set", "motto=4")

    assert "idle-fact" in result.stderr


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--games 0", "--games"),
        ("--games 100001", "--games"),
        ("--games 100000 --set rounds=200", "at most 5,000 games"),
        ("--bots serch", 'Did you mean "search"'),
        ("--bots random,random,random", "Hare, Fox"),
        ("--sweep levy", "NAME=A..B"),
        ("--sweep levy=1..1000", "levy=1..1000:100"),
        ("--sweep levy=1..5:0", "2 to 25"),
        ("--sweep lewy=1..3", 'Did you mean "levy"'),
        ("--sweep rounds=0..3", "With rounds = 0"),
        ("--sweep Den=0..3", "from 1 up"),
        ("--sweep motto=1..3", "changes nothing"),
        ("-o out", "--report"),
    ],
)
def test_what_cannot_be_done_is_refused_before_any_game(options, said, monkeypatch):
    monkeypatch.setattr("generator.pipeline.simulating.runner", None)

    result = run_pnp("simulate", *options.split())

    assert result.exit_code in (1, 2)
    assert said in " ".join(result.stderr.replace("│", " ").split())
