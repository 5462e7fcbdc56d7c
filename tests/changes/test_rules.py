"""Declared rules that have changed while the designer's own text has not followed."""

import json
import shutil
import subprocess

import pytest

from generator.export.unprinted import checksum_of
from generator.pipeline import load_kit
from generator.preview.live import LivePreview
from tests.changes.harbour import diff_json
from tests.support import REPOSITORY, build_kit, edit, page_texts, run_pnp, write_kit

REFEREE = '[components.umpire]\nkind = "sheet"\nfile = "umpire.md"\n'
TOML = f"""title = "Fens"
[facts]
seasons = 6
guards = 1
truce = 2
starter = "Heron"
tax = 3
[tables]
fens = "fens.csv"
[components.guide]
kind = "sheet"
file = "guide.md"
[components.deck]
kind = "cards"
table = "deck.csv"
{REFEREE}
[combat.skirmish]
kind = "highest"
ties = "defender"
attacker_dice = 3
units = {{ eel = 1, pike = 2 }}
bonus = [{{ more_than = 1, add = 1 }}, {{ at_least = 3, add = 2 }}]
[rolls.flood]
dice = 2
at_least = 9
[play]
map = "fens"
players = ["Heron", "Otter"]
first_player = "{{starter}}"
rounds = "seasons"
garrison = "guards"
retreat = "both"
victory.count = ["troops", "spaces"]
[play.cards."St. Mist"]
player = "Otter"
bans = [{{ player = "Heron", spaces = ["Reed"], lasts = "truce" }}]
"""
FENS = """name,owner,troops,neighbours
Ash,Heron,6,Mere; Reed
Mere,,2,Ash; Reed; Zyxmoor
Reed,Otter,5,Ash; Mere
Zyxmoor,,1,Mere
"""
FILES = {
    "kit.toml": TOML,
    "fens.csv": FENS,
    "deck.csv": "name,text\nSt. Mist,Reed is safe for {truce} turns.\n",
    "guide.md": "# Fens\n\nTies go to the defender. Pay {{ facts.tax }}.\n\n"
    "{{ referee.rules.retreat }}\n",
    "umpire.md": '{% extends "sheets/referee.md" %}\n{% block odds %}{% endblock %}\n'
    "{% block log %}{% endblock %}",
}
TIES = ('ties = "defender"', 'ties = "attacker"')
TIES_TOLD = "ties under [combat.skirmish]: defender → attacker"
RETREAT = ('retreat = "both"', 'retreat = "none"')


@pytest.fixture(scope="module")
def first_fens(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fens")
    build_kit(write_kit(folder / "fens", FILES), folder / "old")
    return folder / "old"


@pytest.fixture
def old(first_fens, tmp_path):
    return shutil.copytree(first_fens, tmp_path / "old")


@pytest.fixture
def kit(tmp_path):
    return write_kit(tmp_path / "fens", FILES)


def named(old, kit):
    return [rule["text"] for rule in diff_json(old, kit)["rules"]]


def without_referee(kit, tmp_path):
    edit(kit / "kit.toml", REFEREE, "")
    build_kit(kit, tmp_path / "plain")
    return tmp_path / "plain"


def test_a_rule_that_only_the_referee_sheet_follows_is_named_with_its_sentences(old, kit):
    edit(kit / "kit.toml", *TIES)
    found = diff_json(old, kit)
    assert [piece["id"] for piece in found["pieces"]] == ["umpire/umpire"]
    (rule,) = found["rules"]
    assert (rule["key"], rule["before"], rule["after"]) == (
        "combat.skirmish.ties",
        "defender",
        "attacker",
    )
    assert "defender" in rule["was"] and "attacker" in rule["now"] and "tie" in rule["now"].lower()
    lines = run_pnp("diff", old, kit).stdout.splitlines()
    at = lines.index("Check your own text: no players' sheet or card follows this rule")
    assert lines[at + 1 : at + 3] == [f"  {TIES_TOLD}", f"    Was: {rule['was']}"]


@pytest.mark.parametrize(
    ("before", "after", "told"),
    [
        ("seasons = 6", "seasons = 7", "seasons under [facts]: 6 → 7"),
        ('starter = "Heron"', 'starter = "Otter"', "starter under [facts]: Heron → Otter"),
        ('rounds = "seasons"', 'rounds = "seasons + 2"', "rounds under [play]: 6 → 8"),
        ("[play]", "[play]\npassing = false", "passing under [play]: yes → no"),
        ("[play]", "[play]\nactions = 2", "actions under [play]: default → 2"),
        ("attacker_dice = 3", "attacker_dice = 2", "attacker_dice under [combat.skirmish]: 3 → 2"),
        ("eel = 1", "eel = 3", "value under [combat.skirmish.units.eel]: 1 → 3"),
        ("pike = 2", "pike = 2, carp = 4", "[combat.skirmish.units.carp] added"),
        ("add = 2", "add = 3", "add under [combat.skirmish.bonus.2]: 2 → 3"),
        ("{ more_than = 1, add = 1 }, ", "", "bonus under [combat.skirmish] changed"),
        ("bonus = ", "#", "bonus under [combat.skirmish] removed"),
        ('"troops", "spaces"', '"spaces"', "count under [play.victory]: troops, spaces → spaces"),
        ("at_least = 9", "at_least = 8", "at_least under [rolls.flood]: 9 → 8"),
        ("[rolls.flood]\ndice = 2\nat_least = 9\n", "", "[rolls.flood] removed"),
        (
            '["Reed"]',
            '["Reed", "Mere"]',
            "spaces under [play.cards.St. Mist.bans.1]: Reed → Reed, Mere",
        ),
        (TOML[TOML.index('[play.cards."St') :], "", "[play.cards.St. Mist] removed"),
    ],
)
def test_each_sort_of_edit_is_told_in_its_own_words(old, kit, before, after, told):
    edit(kit / "kit.toml", before, after)
    assert named(old, kit) == [told]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        RETREAT,  # The guide prints it.
        ("truce = 2", "truce = 3"),  # The card prints it.
        ("tax = 3", "tax = 4"),  # No rule uses it.
        ('rounds = "seasons"', "rounds = 6"),
        ('ties = "defender"\n', ""),
        ("attacker_dice = 3", 'attacker_dice = "tax"\nsides = 6\ntitle = "Scuffle"'),
    ],
)
def test_there_is_no_false_alarm(old, kit, before, after):
    edit(kit / "kit.toml", before, after)
    assert named(old, kit) == []


def test_of_two_rules_only_the_one_that_is_not_followed_is_named(old, kit):
    edit(kit / "kit.toml", *TIES)
    edit(kit / "kit.toml", *RETREAT)
    assert named(old, kit) == [TIES_TOLD]


def test_a_sheet_that_changed_for_another_reason_hides_nothing(old, kit):
    edit(kit / "kit.toml", *TIES)
    edit(kit / "kit.toml", "tax = 3", "tax = 4")
    edit(kit / "guide.md", "# Fens", "# The Fens")
    found = diff_json(old, kit)
    assert [rule["text"] for rule in found["rules"]] == [TIES_TOLD]
    assert found["pieces"][0]["text"] == "Guide: tax 3 → 4; guide.md changed"


def test_a_rule_that_parts_from_the_fact_on_a_card_is_named(old, kit):
    edit(kit / "kit.toml", 'lasts = "truce"', "lasts = 4")
    assert named(old, kit) == ["lasts under [play.cards.St. Mist.bans.1]: 2 → 4"]


def test_another_kind_of_combat_is_named_though_it_states_no_key(tmp_path):
    toml = '[components.guide]\nkind = "sheet"\nfile = "guide.md"\n[combat.duel]\n'
    kit = write_kit(tmp_path / "duel", {"kit.toml": toml + 'kind = "highest"', "guide.md": "Duel"})
    build_kit(kit, tmp_path / "old")
    edit(kit / "kit.toml", '"highest"', '"hits"\nhits_on = 2')
    assert named(tmp_path / "old", kit) == ["[combat.duel] changed"]


@pytest.mark.parametrize(("reader", "expected"), [("players", []), ("referee", [TIES_TOLD])])
def test_a_sheet_can_say_whom_it_is_for(kit, tmp_path, reader, expected):
    edit(kit / "kit.toml", '"umpire.md"', f'"umpire.md"\nreader = "{reader}"')
    if reader == "referee":
        (kit / "umpire.md").write_text("{{ referee.rules.compare }}")
    build_kit(kit, tmp_path / "old")
    edit(kit / "kit.toml", *TIES)
    assert named(tmp_path / "old", kit) == expected


def test_a_renamed_space_is_named_unless_a_changed_piece_has_the_new_name(old, kit):
    for file in ("kit.toml", "fens.csv"):
        (kit / file).write_text((kit / file).read_text().replace("Reed", "Sedge"))
    assert named(old, kit) == ["spaces under [play.cards.St. Mist.bans.1]: Reed → Sedge"]
    edit(kit / "deck.csv", "Reed", "Sedge")
    assert named(old, kit) == []


def test_with_no_referee_sheet_nothing_is_printed_and_the_rule_is_still_named(kit, tmp_path):
    old = without_referee(kit, tmp_path)
    edit(kit / "kit.toml", *TIES)
    assert diff_json(old, kit)["pieces"] == []
    result = run_pnp("build", kit, "--since", old, "-o", tmp_path / "reprint")
    assert result.exit_code == 0 and not (tmp_path / "reprint").exists()
    assert TIES_TOLD in result.stdout and "No printed changes" in result.stdout


def test_the_cover_of_a_reprint_names_it_once(old, kit, tmp_path):
    edit(kit / "kit.toml", *TIES)
    now = diff_json(old, kit)["rules"][0]["now"]
    build_kit(kit, tmp_path / "reprint", "--since", old)
    cover = page_texts(tmp_path / "reprint" / "kit.pdf")[0]
    assert "Check your own text" in cover and TIES_TOLD in cover and f"Now: {now}" in cover
    assert named(tmp_path / "reprint", kit) == []


def test_a_name_that_is_not_on_paper_stays_off_the_cover_and_the_manifest(kit, tmp_path):
    old = without_referee(kit, tmp_path)
    edit(kit / "kit.toml", '["Reed"]', '["Zyxmoor"]')
    edit(kit / "kit.toml", "tax = 3", "tax = 4")
    assert named(old, kit) == ["spaces under [play.cards.St. Mist.bans.1]: Reed → Zyxmoor"]
    manifest = build_kit(kit, tmp_path / "reprint", "--since", old)
    cover = page_texts(tmp_path / "reprint" / "kit.pdf")[0]
    assert "spaces under [play.cards.St. Mist.bans.1] changed" in cover
    assert "Zyxmoor" not in cover + json.dumps(manifest)
    edit(kit / "kit.toml", '["Zyxmoor"]', '["Reed"]')
    told = named(tmp_path / "reprint", kit)
    assert told == ["spaces under [play.cards.St. Mist.bans.1] changed to Reed"]


def test_a_manifest_without_the_outline_of_the_rules_serves(old, kit):
    manifest = json.loads((old / "manifest.json").read_text())
    del manifest["rule_sections"]
    (old / "manifest.json").write_text(json.dumps(manifest))
    assert named(old, kit) == []
    edit(kit / "kit.toml", *TIES)
    edit(kit / "kit.toml", *RETREAT)
    assert named(old, kit) == [TIES_TOLD]


@pytest.mark.parametrize(("is_kept_back", "told"), [(False, ": 7 → 8"), (True, " changed to 8")])
def test_a_sum_is_worked_out_unless_it_is_only_a_checksum(kit, tmp_path, is_kept_back, told):
    edit(kit / "kit.toml", '"seasons"', '"seasons + 1"')
    manifest = build_kit(kit, tmp_path / "old")
    if is_kept_back:
        del manifest["settings"]["play.rounds"]
        manifest["unprinted"]["settings"]["play.rounds"] = checksum_of("play.rounds", "seasons + 1")
        (tmp_path / "old" / "manifest.json").write_text(json.dumps(manifest))
    edit(kit / "kit.toml", "+ 1", "+ 2")
    edit(kit / "kit.toml", *RETREAT)
    assert named(tmp_path / "old", kit) == [f"rounds under [play]{told}"]


def test_the_stored_manifest_of_the_first_format_raises_no_alarm():
    stored = REPOSITORY / "tests" / "formats" / "1"
    assert named(stored / "manifest.json", stored / "kit") == []


@pytest.mark.parametrize("value", ["-1", "[[[, no", "9" * 5000], ids=len)
def test_altered_rules_in_a_manifest_end_in_no_traceback(old, kit, value):
    manifest = json.loads((old / "manifest.json").read_text())
    keys = [*manifest["settings"], "play.nonsense", "combat.skirmish.bonus.9.add", "rolls"]
    manifest["settings"] |= dict.fromkeys(keys, value)
    (old / "manifest.json").write_text(json.dumps(manifest))
    assert named(old, kit)


def test_a_git_revision_serves(kit):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for command in (["init", "-q"], ["add", "."], [*identity, "commit", "-qm", "First"]):
        subprocess.run(["git", *command], cwd=kit, check=True)
    edit(kit / "kit.toml", *TIES)
    edit(kit / "kit.toml", *RETREAT)
    assert named("HEAD", kit) == [TIES_TOLD]


def test_the_preview_names_it_though_no_piece_changes(kit):
    edit(kit / "kit.toml", REFEREE, "")
    preview = LivePreview(lambda: load_kit(kit))
    preview.refresh()
    edit(kit / "kit.toml", *TIES)
    (news,) = preview.refresh().news
    assert (news["kind"], news["name"]) == ("rule", TIES_TOLD)
    edit(kit / "kit.toml", *RETREAT)
    assert [news["name"] for news in preview.refresh().news] == ["Guide"]


def test_a_piece_is_given_only_the_rules_that_it_prints_as_reasons(kit, tmp_path):
    edit(kit / "deck.csv", "Reed is safe for {truce} turns.", "{rule.compare}")
    build_kit(kit, tmp_path / "old")
    edit(kit / "kit.toml", *TIES)
    edit(kit / "kit.toml", *RETREAT)
    reasons = {p["name"]: p["reasons"] for p in diff_json(tmp_path / "old", kit)["pieces"]}
    assert reasons["St. Mist"] == ["combat.skirmish.ties defender → attacker"]
    assert reasons["Guide"] == ["play.retreat both → none"]
