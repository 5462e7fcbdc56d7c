"""A whole kit in two languages: only its words differ."""

import io
import json
import subprocess

import pytest
from PIL import Image

from generator.pipeline import load_kit
from generator.preview.live import LivePreview
from generator.typeset.language import KitLanguage
from generator.words import speaking
from tests.support import (
    build_kit,
    check_json,
    edit,
    page_pixels,
    page_texts,
    run_pnp,
    write_kit,
)

TOML = """title = "Marsh"
"title (de)" = "Moor"
cover = false
[facts]
toll = 1.5
home = "Mill"
[keywords]
Poison = "bold"
[tables]
places = "places.csv"
deeds = "deeds.csv"
[components.rules]
kind = "sheet"
file = "rules.md"
[components.board]
kind = "board"
table = "places"
[components.cards]
kind = "cards"
table = "deeds"
where = "type != 'Draft'"
types = { Trap = { colour = "#0000ff" } }
[combat.fight]
kind = "highest"
units = { guard = 1 }
[play]
map = "places"
space_word = "isle"
players = ["Heron", "Otters"]
article = "the"
rounds = 2
[play.cards.Gift]
player = "Heron"
bans = [{ player = "Otters", spaces = ["Mill"], lasts = 2 }]
[setup]
pieces = [{ piece = "Gift", on = "Mill" }]
[[checks.rules]]
holds = "count('deeds', type='Spell') = 2"
[words.de]
Heron = { word = "Reiher", gender = "m" }
Otters = { word = "Otter", gender = "pl", dative = "Ottern" }
isle = { word = "Insel", plural = "Inseln", gender = "f" }
guard = { word = "Wache", plural = "Wachen" }
troops = "Truppen"
"""
FILES = {
    "kit.toml": TOML,
    "places.csv": """name,name (de),owner,troops,neighbours
Mill,Mühle am schwarzen Wasser,Heron,5,Ford; Reeds
Ford,Furt,,1,Mill; Reeds; Weir
Reeds,Schilf,,1,Mill; Ford
Weir,Wehr,Otters,4,Ford
""",
    "deeds.csv": """name,type,text,name (de),type (de),text (de)
Gift,Spell,Pay {toll} at the {home}.,Geschenk,Zauber,Zahle {toll}: {home}.
Poison,Spell,Poison lasts.,Gift,,Gift wirkt.
Pit,Trap,Wait.,Grube,Falle,Warte.
Idea,Draft,Later.,,,
""",
    "rules.md": "# Rules\n\nPlay the [[Gift]].",
    "rules.de.md": """# Regeln

Spiele <q>[[Poison]]</q> oder die [[Grube]]. {{ tables.places["Ford"].name }}: {{ facts.toll }}.
{% for row in tables.deeds if row.type == "Spell" %}{{ row.name | upper }} {% endfor %}

{{ tables.places | map(attribute="name") | sort | join("/") }}

{{ rule("first_turn", "move", "start", "cards.Gift") }}

::: table widths={{ 20.5 }},*
{{ table(tables.places, ["name", "troops"], ["Ort"]) }}
""",
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("marsh")
    kit = write_kit(folder / "marsh", FILES)
    english = build_kit(kit, folder / "en")
    return folder, english, build_kit(kit, folder / "de", "--lang", "de")


def text_of(pdf):
    return " ".join(page_texts(pdf))


def test_nothing_is_missed_and_the_checks_hold(built):
    kit = built[0] / "marsh"
    assert check_json(kit, "--lang", "de") == check_json(kit)
    assert {finding["severity"] for finding in check_json(kit)} <= {"note"}


def test_pieces_keep_their_ids_and_take_their_new_names(built):
    _, english, german = built
    assert [p["id"] for p in german["pieces"]] == [p["id"] for p in english["pieces"]]
    cards = {p["id"]: p["name"] for p in german["pieces"] if p["kind"] == "card"}
    assert cards == {"cards/gift": "Geschenk", "cards/poison": "Gift", "cards/pit": "Grube"}


def test_cards_print_one_language(built):
    german, english = (text_of(built[0] / code / "cards.pdf") for code in ("de", "en"))
    assert "Zahle 1,5: Mühle am schwarzen Wasser." in german and "Pay 1.5 at the Mill." in english
    assert german.casefold().count("zauber") == 2 and german.count("Geschenk") == 1
    assert "Moor · Karten · Seite 1" in german
    assert not [word for word in ("Spell", "Wait", "Pit") if word in german]
    assert not [word for word in ("Zauber", "Warte", "Grube") if word in english]


def test_types_keep_their_colours_and_emblems(tmp_path):
    """With types of a few letters and no other words, nearly every pixel must be the same."""
    text = "name,type,type (de)\nA,Fire,Eis\nB,Elf,Alb\nC,Spell,Land\n"
    file = write_kit(tmp_path, {"cards.csv": text}) / "cards.csv"
    build_kit(file, tmp_path / "en"), build_kit(file, tmp_path / "de", "--lang", "de")
    english, german = (page_pixels(tmp_path / code / "kit.pdf", dpi=50) for code in ("en", "de"))
    assert 0 < (english != german).any(axis=2).mean() < 0.01


def test_the_map_keeps_its_layout(built):
    folder, english, german = built
    (before,), (after,) = english["boards"], german["boards"]
    assert after["size"] == before["size"]
    for key in ("name", "outlines", "stand"):
        assert [s[key] for s in after["spaces"]] == [s[key] for s in before["spaces"]]
    printed = text_of(folder / "de/board-full-size.pdf")
    assert all(word in printed for word in ("Furt", "Schilf", "Reiher", "Grenze zwischen Nachbarn"))
    assert not [word for word in ("Ford", "Mill", "Heron", "Border") if word in printed]


@pytest.mark.parametrize(
    "sentence",
    [
        "Spiele „Gift“ oder die Grube. Furt: 1,5. GESCHENK GIFT",
        "Furt/Mühle am schwarzen Wasser/Schilf/Wehr",
        "In jeder Runde beginnt der Reiher, dann folgen die Otter.",
        "aus einer eigenen Insel in eine benachbarte, die dir gehört",
        "Die Otter beginnen mit diesen Truppen: 4 Wachen in Wehr.",
        "Der Reiher darf „Geschenk“ einmal pro Partie ausspielen.",
        "Die Otter dürfen Mühle am schwarzen Wasser nicht angreifen.",
        "Ort Truppen Mühle",
    ],
)
def test_a_sheet(built, sentence):
    assert sentence in text_of(built[0] / "de/rules.pdf")


def test_a_log_in_either_language_is_judged(built, tmp_path):
    logs = {
        "en.csv": "Round,Player,Action,From,To,Troops,Attacker lost,Defender lost\n"
        "1,Heron,attack,Mill,Ford,3 guards,0,1\n1,Otters,pass,,,,,\n2,Heron,Gift,,,,,\n",
        "de.csv": "Runde,Spieler,Aktion,Von,Nach,Truppen,Verluste Angriff,Verluste Abwehr\n"
        "1,Reiher,angreifen,Mühle,Furt,3 Wachen,0,1\n1,Otter,passen,,,,,\n2,Reiher,Geschenk,,,,,\n",
    }
    english, german = (
        run_pnp("check", built[0] / "marsh", "--lang", "de", "--log", write_kit(tmp_path, logs) / n)
        for n in logs
    )
    assert english.exit_code == german.exit_code == 0 and english.stdout == german.stdout


def test_a_build_in_another_language_is_not_compared(built):
    folder = built[0]
    assert "No changes" in run_pnp("diff", folder / "de", folder / "marsh", "--lang", "de").stdout
    result = run_pnp("build", folder / "marsh", "--since", folder / "de", "-o", folder / "again")
    assert result.exit_code == 1 and "Add --lang de" in result.output


@pytest.fixture
def birds(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    toml = 'cover = false\n[components.birds]\nkind = "cards"\ntable = "birds.csv"\n'
    toml += '"title (de)" = "Vögel"\n'
    rows = "name,text,name (de),text (de)\nOwl,Fly.,Eule,Flieg.\nJay,Call.,Häher,Ruf.\n"
    return write_kit(tmp_path / "wood", {"kit.toml": toml, "birds.csv": rows})


def test_each_language_has_its_own_folder(birds, tmp_path):
    for flags in ([], ["--lang", "de"], ["--lang", "en"]):
        assert run_pnp("build", birds, *flags).exit_code == 0
    assert sorted(path.name for path in (tmp_path / "output").iterdir()) == ["wood", "wood-de"]
    assert "Eule" in text_of("output/wood-de/kit.pdf") and "Owl" in text_of("output/wood/kit.pdf")


def test_in_one_folder_no_language_is_lost(birds, tmp_path):
    for flags in ([], ["--lang", "de"], [], ["--lang", "de"]):
        build_kit(birds, birds / "out", *flags)
        run_pnp("export", "svg", birds, "-o", tmp_path / "svg", *flags)
    texts = [text_of(file) for file in (birds / "out").glob("kit*.pdf")]
    assert sorted("Eule" in text for text in texts) == [False, True]
    assert len(list((tmp_path / "svg").glob("*owl*.svg"))) == 2


def test_the_key_language_is_the_default(birds, tmp_path):
    edit(birds / "kit.toml", "cover", 'language = "de"\ncover')
    run_pnp("build", birds), run_pnp("build", birds, "--lang", "en")
    assert "Eule" in text_of("output/wood/kit.pdf") and "Owl" in text_of("output/wood-en/kit.pdf")


def test_only_takes_either_name(birds, tmp_path):
    for name in ("Eule", "Owl"):
        manifest = build_kit(birds, tmp_path / name, "--lang", "de", "--only", name)
        assert [piece["id"] for piece in manifest["pieces"]] == ["birds/owl"]


def test_an_edit_to_a_translation_reprints_only_that_language(birds, tmp_path):
    build_kit(birds, tmp_path / "en"), build_kit(birds, tmp_path / "de", "--lang", "de")
    identity = ["-c", "user.name=A", "-c", "user.email=a@example.invalid"]
    for command in (["init", "-q"], ["add", "."], [*identity, "commit", "-qm", "First"]):
        subprocess.run(["git", *command], cwd=birds, check=True)
    edit(birds / "birds.csv", "Eule", "Kauz")
    assert "No changes" in run_pnp("diff", tmp_path / "en", birds).stdout
    for old in (tmp_path / "de", "HEAD"):
        changes = json.loads(run_pnp("diff", old, birds, "--lang", "de", "--format", "json").stdout)
        assert [piece["id"] for piece in changes["pieces"]] == ["birds/owl"]


def test_the_preview_follows_a_translation(birds):
    preview = LivePreview(lambda: load_kit(birds, language="de", facts={}))
    preview.refresh()
    edit(birds / "birds.csv", "Flieg.", "Gleite.")
    assert not preview.refresh().is_broken
    assert "Gleite. " in text_of(preview.shown.pdf()) and "Seite 1" in text_of(preview.shown.pdf())


def png(colour):
    file = io.BytesIO()
    Image.new("RGB", (400, 400), colour).save(file, "PNG")
    return file.getvalue()


def test_a_template_goes_by_the_original_and_prints_the_translation(birds, tmp_path):
    svg = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63.5 88.9">
      {% set loud = name | upper %}
      <image href="{{ name | lower }}.png" x="{{ 5.5 }}" y="55" width="20" height="20"/>
      <rect x="35" y="5" width="9" height="2" fill="{{ {'Owl': '#0000ff', 'Jay': 'grey'}[name] }}"/>
      <g font-size="4">
      <text x="9" y="12">{{ loud }}/{{ name[:2] ~ name[-1] }}/{{ "%s!" % name }}/{{ 2.5 }}</text>
      <text x="9" y="22">{{ "A" if name == "Owl" else "B" }}{{ text | length }}</text>
      <text x="9" y="32">{% for word in text.split(".") %}({{ word }}){% endfor %}</text>
      </g></svg>"""
    pictures = {"owl.png": png("red"), "owl.de.png": png("#00ff00"), "jay.png": png("grey")}
    write_kit(birds, {"a.svg": svg, **pictures})
    edit(birds / "kit.toml", "table", 'template = "a.svg"\ntable')
    build_kit(birds, tmp_path / "de", "--lang", "de", "--strict")
    assert "EULE/Eue/Eule!/2,5 A6 (Flieg)()" in text_of(tmp_path / "de/kit.pdf")
    colours = set(map(tuple, page_pixels(tmp_path / "de/kit.pdf", dpi=30).reshape(-1, 3)))
    assert {(0, 255, 0), (0, 0, 255)} <= colours and (255, 0, 0) not in colours


def test_a_templates_own_words_are_missed_until_it_has_a_translation(birds, tmp_path):
    svg = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63.5 88.9">
      <text x="9" y="12" font-size="4">Bird: {{ name }}, {{ text }}</text></svg>"""
    edit(write_kit(birds, {"a.svg": svg}) / "kit.toml", "table", 'template = "a.svg"\ntable')
    assert [(f["code"], f["file"]) for f in check_json(birds, "--lang", "de")] == [
        ("untranslated", "a.svg")
    ]
    write_kit(birds, {"a.de.svg": svg.replace("Bird", "Vogel")})
    build_kit(birds, tmp_path / "de", "--lang", "de", "--strict")
    assert "Vogel: Eule" in text_of(tmp_path / "de/kit.pdf")
    edit(birds / "a.de.svg", "{{ text", "{{ txet")
    found = check_json(birds, "--lang", "de")
    assert [f["file"] for f in found if f["code"] == "unknown-column"] == ["a.de.svg"]


def test_a_translated_picture_in_a_folder_is_no_card(tmp_path):
    write_kit(tmp_path, {"owl.png": png("red"), "owl.de.png": png("blue"), "jay.png": png("grey")})
    (table,) = load_kit(tmp_path).tables.values()
    assert [row.get("image") for row in table.rows] == ["jay.png", "owl.png"]


@pytest.mark.parametrize("own", ["rules.md", "rules.en.md"])
@pytest.mark.parametrize("other", ["rules.de.md", "rules_de.md", "Rules (DE).md"])
def test_the_ways_to_name_a_file(tmp_path, own, other):
    toml = f'cover = false\n[components.rules]\nkind = "sheet"\nfile = "{own}"'
    write_kit(tmp_path, {"kit.toml": toml, own: "Take turns.", other: "Reihum."})
    build_kit(tmp_path, tmp_path / "de", "--lang", "de", "--strict")
    assert "Reihum." in text_of(tmp_path / "de/kit.pdf")


def test_hyphens_follow_the_language(birds):
    for language, patterns in ((None, "en_US"), ("de", "de"), ("nl", "nl"), ("eu", "eu")):
        kit = load_kit(birds, language=language)
        with speaking(kit.catalogue):
            assert KitLanguage(kit).patterns_for("Wachstube") == patterns


def test_a_kit_that_is_written_in_german_misses_nothing(tmp_path):
    toml = """language = "de"
        [tables]\nkarte = "karte.csv"
        [components.rules]\nkind = "sheet"\nfile = "regeln.md"
        [combat.kampf]\nkind = "highest"
        [play]\nmap = "karte"\nrounds = 2\nspace_word = "Insel"\nplayers = ["Hexe", "Troll"]
        article = { Hexe = "die", Troll = "der" }\nvictory = { full_tie = "Troll" }
        [words.de]\nInsel = { plural = "Inseln", gender = "f" }
    """
    files = {
        "kit.toml": toml,
        "karte.csv": "name,owner,troops,neighbours\nRügen,Hexe,3,Sylt\nSylt,Troll,3,Rügen",
        "regeln.md": 'Die Regeln. {{ rule("first_turn", "full_tie") }}',
    }
    build_kit(write_kit(tmp_path, files), tmp_path / "out")
    assert "untranslated" not in [finding["code"] for finding in check_json(tmp_path)]
    text = text_of(tmp_path / "out/kit.pdf")
    assert "beginnt die Hexe" in text and "gleich viele Inseln, geht der Sieg an den Troll" in text


def test_nor_does_a_bare_table_in_german(tmp_path):
    write_kit(tmp_path, {"karten.csv": "name,text\nEule,Ziehe eine Karte und wirf die andere ab."})
    build_kit(tmp_path / "karten.csv", tmp_path / "out", "--lang", "de", "--strict")


def test_a_bare_map_keeps_its_size_however_long_its_names(tmp_path):
    ring = "ABCDEF"
    rows = [
        f"{a}x,Vereinigte {a}ländereien,{ring[n - 1]}x; {ring[n - 5]}x" for n, a in enumerate(ring)
    ]
    file = (
        write_kit(tmp_path, {"map.csv": "\n".join(["name,name (de),neighbours", *rows])})
        / "map.csv"
    )
    before, after = (
        build_kit(file, tmp_path / code, "--lang", code)["boards"][0] for code in ("en", "de")
    )
    assert after["size"] == before["size"]
    assert [s["outlines"] for s in after["spaces"]] == [s["outlines"] for s in before["spaces"]]
