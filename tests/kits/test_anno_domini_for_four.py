"""The example, extended as a designer would: two more players, and three cards with targets."""

from pathlib import Path

from tests.manual.examples import Print, run, run_transcript, save
from tests.support import edit

ADDED = {
    "kit.toml": """
[play.cards.Crusade]
player = "Pope"
target = "own space"
adds = [{ troops = 5, unit = "knight" }]
dice = [{ side = "attacker", add = 1 }]

[play.cards.Excommunication]
player = "Pope"
target = "player"
removes = [{ troops = 3 }]
bans = [{ player = "target", action = "attack", spaces = "self", lasts = 2 }]

[play.cards.Alliance]
player = "any"
target = "neutral space"
among = ["Southern France", "Baltic", "Cyprus"]
allies = [{ lasts = 3, counted_in = "rounds" }]
""",
    "standees.csv": """\
Louis,{leader_height},#2a4f9e,,
Henry,{leader_height},#a3262a,,
""",
    "markers.csv": """\
Louis,fleur-de-lys,#2a4f9e,10,
Henry,lion,#a3262a,10,
""",
    "troops.csv": """\
Louis 1,,1,fleur-de-lys,#2a4f9e,15
Louis 5,,5,fleur-de-lys,#2a4f9e,12
Henry 1,,1,lion,#a3262a,15
Henry 5,,5,lion,#a3262a,12
""",
    "cards.csv": """\
Crusade,A call to arms,{rule.cards.Crusade},templar-shield
Excommunication,"Bell, book and candle",{rule.cards.Excommunication},candle-flame
Alliance,An order takes your side,{rule.cards.Alliance},shaking-hands
""",
}
LOG = """\
Round,Player,Action,From,To,Troops,Attacker lost,Defender lost
1,Emperor,Alliance,,Baltic,,,
1,Louis,attack,France,England,49,21,36
1,Pope,Crusade,,Church,,,
2,Emperor,attack,Empire,Poland,20,6,12
2,Louis,Alliance,,Southern France,,,
2,Pope,attack,Church,Sicily,"5 knights, 20 soldiers",3,15
3,Emperor,pass,,,,,
3,Louis,attack,Southern France,Aragon,4,1,3
3,Pope,Excommunication,,Emperor,,,
"""
# Henry is out before his first turn. The alliance ends with round 3, so the Baltic is neutral
# again, less the knights that the Excommunication cost the Emperor.
VERDICT = """\
$ pnp build second --strict
$ pnp check second --log second.csv
The log keeps to the rules: 9 turns.
    Aragon (Zaragoza): 3 knights
  Henry: out
    Sicily (Palermo): 5 knights, 17 soldiers
    Baltic (Riga): 1 knight
The game is not over: the Emperor is next, in round 4.
"""


def test_it_prints_and_its_log_is_judged(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("pnp new second --from anno-domini-1227")
    kit = Path("second")
    edit(kit / "realms.csv", "Paris,50,soldier,", "Paris,50,soldier,Louis")
    edit(kit / "realms.csv", "London,36,soldier,", "London,36,soldier,Henry")
    players = 'players = ["Pope", "Emperor", "Louis", "Henry"]\nelimination = true\n'
    edit(kit / "kit.toml", 'players = ["Pope", "Emperor"]\n', players)
    for name, more in ADDED.items():
        (kit / name).write_text((kit / name).read_text("utf-8") + more, "utf-8")
    save({"second.csv": LOG})

    run_transcript(VERDICT)

    printed = Print("output/second")
    for player in ("pope", "emperor", "louis", "henry"):
        pieces = {f"standees/{player}", f"markers/{player}", f"troops/{player}-5"}
        assert pieces <= printed.pieces.keys()
    assert "the Louis" not in printed.text
