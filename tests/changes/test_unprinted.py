"""What is not on paper is in no file that leaves the kit, and comparisons are still right."""

import json
import zlib

import pytest

from tests.changes.harbour import content_of, diff_json, png, told
from tests.support import build_kit, edit, page_texts, run_pnp, write_kit

TOML = """title = "Inquest"
[facts]
rounds = 4
host = "Lady Wren"
ending = "Zzending"
[tables]
plot = "plot.csv"
rooms = "rooms.csv"
[components.rules]
kind = "sheet"
file = "rules.md"
[components.clues]
kind = "cards"
table = "clues.csv"
size = "mini-american"
hide = ["notes", "batch"]
where = "batch != 'Zzbatch'"
[components.pawns]
kind = "counters"
table = "pawns.csv"
template = "pawn.svg"
"""
PAWN = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {{ width }} {{ height }}">
<!-- {{ remark }} -->{% if low_ink %}<text>{{ remark }}</text>{% endif %}
{% if motive %}<circle cx="3" cy="3" r="{{ motive | length / 9 }}"/>{% endif %}
{% for pip in range(row.speed | int) %}<circle cx="{{ 3 + 2 * pip }}" cy="13" r="0.5"/>{% endfor %}
<text x="2" y="9" font-size="3">{{ row.rank | upper }}</text></svg>"""
FILES = {
    "kit.toml": TOML,
    "rules.md": "# Rules\n\n{host} waits.\n\n"
    "{% for room in tables.rooms if room.open == 'yes' %}\n- {{ room.name }}: {{ room.doors }}\n"
    "{% endfor %}",
    "plot.csv": "name,twist\nZzact,Zztwist\n",
    "rooms.csv": "name,doors,open,hides\nHall,2,yes,Zzknife\nZzcrypt,907,Zzlater,Zzbody\n",
    "clues.csv": "name,notes,cost,count,batch\nKey,Zzbrass,1,1,a\nKey,Zziron,2,1,a\n"
    "Rope,Zzlong,3,1,a\nZzcut,,1,0,a\nZzdraft,,1,1,Zzbatch\n",
    "pawns.csv": "name,remark,motive,rank,speed\nGuest,Zzone,Zzgreed,Sir,1\nGuest,Zztwo,,Dame,2\n",
    "pawn.svg": PAWN,
}


@pytest.fixture
def kit(tmp_path):
    return write_kit(tmp_path / "inquest", FILES)


def secrets_in(folder):
    """Every private word here begins with "Zz"."""
    found = []
    for name, content in content_of(folder).items():
        if not name.endswith(".png"):
            text = " ".join(page_texts(content)) if name.endswith(".pdf") else content.decode()
            found += [name] * ("zz" in text.lower() or str(folder.parent) in text)
        found += [name] * ("zz" in name)
    return found


def fields(manifest):
    return {piece["id"]: piece["fields"] for piece in manifest["pieces"] if "fields" in piece}


def one_deck(tmp_path, table, keys="", *flags, **files):
    toml = f'cover = false\n[components.deck]\nkind = "cards"\ntable = "deck.csv"\n{keys}'
    kit = write_kit(tmp_path / "deck", {"kit.toml": toml, "deck.csv": table, **files})
    return fields(build_kit(kit, tmp_path / "out", *flags))


def test_no_command_lets_an_unprinted_word_out(kit, tmp_path):
    out = tmp_path / "out"
    build_kit(kit, out)
    build_kit(kit, out / "only", "--only", "Rope")
    for flags in (["svg"], ["png", "--dpi=20"], ["tts", "--url=https://example.org/inquest"]):
        assert run_pnp("export", flags[0], kit, "-o", out, *flags[1:]).exit_code == 0
    assert secrets_in(out) == []


def test_what_prints_stays_readable(kit, tmp_path):
    manifest = build_kit(kit, tmp_path / "out")
    assert fields(manifest)["clues/key-2"] == {"name": "Key", "cost": "2", "count": "1"}
    assert fields(manifest)["pawns/guest-dame"] == {"name": "Guest", "rank": "Dame", "speed": "2"}
    assert manifest["facts"] == {"rounds": "4", "host": "Lady Wren"}
    rooms = next(table for table in manifest["tables"] if table["name"] == "rooms")
    assert [row[:2] for row in rooms["printed_cells"]] == [["Hall", "2"], ["", ""]]


def test_namesakes_that_differ_only_in_a_hidden_cell_get_a_checksum(tmp_path):
    found = one_deck(tmp_path, "name,role\nGuest,spy\nGuest,cook\n", 'hide = ["role"]')
    assert set(found) == {f"deck/guest-{zlib.crc32(role):08x}" for role in (b"spy", b"cook")}


def test_cells_that_give_a_look_stay_readable(tmp_path):
    table = "name,colour,icon,image\nElm,228833,sun,\nAsh,,,ash\n"
    assert one_deck(tmp_path, table, **{"art/ash.png": png("red")}) == {
        "deck/elm": {"name": "Elm", "colour": "228833", "icon": "sun"},
        "deck/ash": {"name": "Ash", "image": "ash"},
    }


def test_a_hidden_answer_is_not_given_away_by_standing_among_the_choices(tmp_path):
    table = "name,text,solution,points\nCapital,Oslo or Bergen? Score 2.,Oslo,2\n"
    found = one_deck(tmp_path, table, 'hide = ["solution", "points"]')
    assert found["deck/capital"].keys() == {"name", "text"}


def own_front(tmp_path, table, content, keys=""):
    front = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63.5 88.9">{content}</svg>'
    return one_deck(tmp_path, table, f'template = "a.svg"\n{keys}', **{"a.svg": front})


def test_a_hidden_number_that_a_template_only_tests_stays_a_checksum(tmp_path):
    dot = '{% if worth > 500 %}<circle cx="20" cy="20" r="5"/>{% endif %}'
    found = own_front(tmp_path, "name,worth\nVase,907\n", dot, 'hide = ["worth"]')
    assert found == {"deck/vase": {"name": "Vase"}}


@pytest.mark.parametrize("unseen", ['fill="none"', 'fill-opacity="0"', 'opacity="0"'])
def test_invisible_words_cannot_be_copied_out_of_the_pdf(tmp_path, unseen):
    text = f'<text x="8" y="20" font-size="4" {unseen}>{{{{ solution }}}}</text>'
    own_front(tmp_path, "name,solution\nRiddle,Zzegg\n", text)
    assert secrets_in(tmp_path / "out") == []


def test_a_fact_is_not_given_away_by_being_the_name_of_a_card(kit, tmp_path):
    edit(kit / "kit.toml", "Zzending", "Rope")
    assert "ending" not in build_kit(kit, tmp_path / "out")["facts"]


@pytest.mark.parametrize(("backs", "is_told"), [("duplex", True), ("none", False)])
def test_a_back_counts_only_if_it_is_printed(tmp_path, backs, is_told):
    found = one_deck(tmp_path, "name,back\nRiddle,An echo\n", "", "--backs", backs)
    assert ("back" in found["deck/riddle"]) == is_told


@pytest.mark.parametrize(
    ("file", "before", "after", "expected"),
    [
        ("clues.csv", "Zzlong", "Zzshort", []),
        ("clues.csv", "Zzlong,3", "Zzshort,4", ["Rope: cost 3 → 4"]),
        ("clues.csv", "Zziron,2", "Zzlead,5", ["Key (cost 5): cost 2 → 5"]),
        ("pawns.csv", "Dame,2", "Dame,3", ["Guest (rank Dame): speed 2 → 3"]),
        ("pawns.csv", "Zzgreed", "Zzjealousy", ["Guest (rank Sir): motive changed"]),
        ("rooms.csv", "Hall,2,yes,Zzknife", "Hall,3,yes,Zzaxe", ["Rules: Hall: 2 → 3 (doors)"]),
        ("kit.toml", "Lady Wren", "Lord Tit", ["Rules: host Lady Wren → Lord Tit"]),
    ],
)
def test_a_diff_gives_the_values_that_print(kit, tmp_path, file, before, after, expected):
    build_kit(kit, tmp_path / "old")
    edit(kit / file, before, after)
    assert told(tmp_path / "old", kit) == expected


def test_an_unprinted_edit_is_still_seen(kit, tmp_path):
    build_kit(kit, tmp_path / "old")
    edit(kit / "plot.csv", "Zztwist", "Zzturn")
    edit(kit / "kit.toml", "Zzending", "Zzend")
    found = diff_json(tmp_path / "old", kit)
    edits = [(e["text"], e["before"], e["after"], e["unprinted"]) for e in found["edits"]]
    assert edits == [
        ("ending changed", None, "Zzend", True),
        ("Zzact: twist changed", None, "Zzturn", True),
    ]


def test_moved_unprinted_rows_are_no_edit(kit, tmp_path):
    write_kit(kit, {"plot.csv": "name,twist\nZza,1\nZzb,2\n"})
    build_kit(kit, tmp_path / "old")
    write_kit(kit, {"plot.csv": "name,twist\nZzb,3\nZza,1\n"})
    assert [e["text"] for e in diff_json(tmp_path / "old", kit)["edits"]] == ["Zzb: twist changed"]


def with_every_cell(folder):
    """Rewrites the manifest as the first release wrote it: all as typed, also in ids."""
    manifest = json.loads((folder / "manifest.json").read_bytes())
    del manifest["unprinted"]
    manifest["facts"]["ending"] = "Zzending"
    manifest["settings"]["components.clues.where"] = "batch != 'Zzbatch'"
    rows = {}
    for table in manifest["tables"]:
        columns, *cells = (line.split(",") for line in FILES[table["file"]].splitlines())
        filled = [{c: text for c, text in zip(columns, row, strict=True) if text} for row in cells]
        rows[table["file"].removesuffix(".csv")] = filled
        marks = (zlib.crc32(json.dumps(sorted(row.items())).encode()) for row in filled)
        table["rows"] = [[r[0], f"{mark:08x}"] for r, mark in zip(cells, marks, strict=True)]
        table |= {"cells": cells} if table.pop("printed_cells", None) else {}
        for key in ("unprinted_names", "unprinted_cells"):
            table.pop(key, None)
    for piece in manifest["pieces"] + manifest.get("in_play", []):
        if piece.pop("unprinted", None):
            part, shown = piece["id"].partition("/")[0], piece["fields"].items()
            row = piece["fields"] = next(row for row in rows[part] if shown <= row.items())
            if row["name"] != "Rope":
                piece["id"] = f"{part}/{row['name']}-{row.get('notes') or row['remark']}".lower()
    write_kit(folder, {"manifest.json": json.dumps(manifest)})


def test_a_manifest_with_every_cell_gives_no_false_change(kit, tmp_path):
    build_kit(kit, tmp_path / "old")
    with_every_cell(tmp_path / "old")
    assert diff_json(tmp_path / "old", kit) == {
        "pieces": [],
        "edits": [],
        "rules": [],
        "findings": [],
    }


@pytest.mark.parametrize("has_every_cell", [False, True])
@pytest.mark.parametrize("flags", [[], ["--only", "Rope"]])
def test_a_reprint_passes_nothing_unprinted_on(kit, tmp_path, has_every_cell, flags):
    old, new = tmp_path / "old", tmp_path / "new"
    build_kit(kit, old)
    if has_every_cell:
        with_every_cell(old)
    edit(kit / "clues.csv", "Key,Zziron,2,1,a\nRope,Zzlong,3", "Rope,Zzshort,4")
    edit(kit / "pawns.csv", "Zzgreed", "Zzjealousy")
    edit(kit / "rooms.csv", "2,yes,Zzknife\nZzcrypt", "3,yes,Zzaxe\nZztomb")
    edit(kit / "plot.csv", "Zztwist", "Zzturn")
    edit(kit / "kit.toml", "Zzending", "Zzend")
    build_kit(kit, new, "--since", old, *flags)
    assert "cost 3 → 4" in page_texts(new / "kit.pdf")[0]
    assert secrets_in(new) == []


def test_the_manifest_that_a_reprint_keeps_is_sealed_too(kit, tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    build_kit(kit, old)
    edit(kit / "kit.toml", "Lady Wren", "Lord Tit")
    build_kit(kit, new, "--since", old)
    with_every_cell(new)
    edit(kit / "rooms.csv", "Hall,2", "Hall,3")
    build_kit(kit, new, "--since", new)
    assert secrets_in(new) == []
    assert told(new / "before.json", kit) == ["Rules: Hall: 2 → 3 (doors)"]


def test_a_reprint_keeps_the_values_of_what_it_does_not_print(kit, tmp_path):
    build_kit(kit, tmp_path / "old")
    edit(kit / "clues.csv", "Zzlong,3", "Zzlong,4")
    build_kit(kit, tmp_path / "new", "--since", tmp_path / "old")
    edit(kit / "rooms.csv", "Hall,2", "Hall,3")
    assert told(tmp_path / "new", kit) == ["Rules: Hall: 2 → 3 (doors)"]
