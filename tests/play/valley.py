"""A small map for three players, on which a test tries rules of its own."""

from generator.pipeline import load_kit
from generator.play.judge import judge_log
from tests.play.rule_sets import kit_files
from tests.support import write_kit

MAP = """\
name,capital,group,owner,troops,neighbours
Ash,Ashby,West,Red,6,Birch; Elm; Fir
Birch,,West,Red,2,Ash; Cedar
Cedar,Cedarby,East,Blue,3,Birch; Dock; Elm
Dock,,East,Blue,4,Cedar; Gorse
Elm,Elmby,,Green,2,Ash; Cedar
Fir,,,,3 horses,Ash; Gorse
Gorse,,,,,Fir; Dock
"""
BATTLE = {"kind": "highest", "units": {"man": 1, "horse": 2}}
HEADER = "Player,Action,From,To,Troops,Attacker lost,Defender lost,Dice"


def valley(folder, combat=BATTLE, rows=MAP, **play):
    play = {"map": "map", "players": ["Red", "Blue", "Green"], "rounds": 4, **play}
    return load_kit(
        write_kit(folder, kit_files({"combat": {"battle": combat}, "play": play}, rows))
    )


def judged_text(kit, text):
    log, findings = kit.root / "game.csv", []
    log.write_text(text, encoding="utf-8")
    return judge_log(kit, log, findings), findings


def legal(kit, *rows):
    verdict, findings = judged_text(kit, "\n".join([HEADER, *rows]))
    assert findings == []
    return verdict


def foul(kit, *rows):
    """The code, column and message of what is wrong, which must be in the last row."""
    _, [finding] = judged_text(kit, "\n".join([HEADER, *rows]))
    assert finding.place.line == len(rows) + 1, finding
    return finding.code, finding.place.column, finding.message


def held(verdict, space):
    owner, force = verdict.position[space]
    return f"{owner}: {force}" if owner else str(force)


def passes(*players):
    return [f"{player},pass" for player in players]
