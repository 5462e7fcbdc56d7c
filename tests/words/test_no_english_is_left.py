"""Prints in a mock language of Cyrillic letters. The kit's own words all start with "zz"."""

import re

import pytest
from pypdf import PdfReader

from generator.pipeline.word_list import all_entries
from generator.words import GAP, Catalogue, bundled_catalogue, speaking
from tests.support import build_kit, edit, page_texts, run_pnp, write_kit

LATIN, CYRILLIC = "abcdefghijklmnopqrstuvwxyz", "абсдефгһіјклмнопярѕтувшхчз"
MOCK = str.maketrans(LATIN + LATIN.upper(), CYRILLIC + CYRILLIC.upper())
# Paper, axes, dice and tiles; a name's first letters; files; keys that are to be typed.
SAME_IN_ANY_LANGUAGE = r"[dxy]|[A-F]|(?i:zz\w*)|csv|md|offset_[xy]"

TOML = """language = "ru"
title = "Zzgame"
version = "2"
needs = ["zzdice", "zzpen"]
[facts]
zzrounds = 3
zzflag = { value = true, supplied = true }
[tables]
zzmap = "zzmap.csv"
rulings = "zzrulings.csv"
[components.zzguide]
kind = "sheet"
file = "zzguide.md"
copies = 2
[components.zzjudge]
kind = "sheet"
file = "zzjudge.md"
[components.zzboard]
kind = "board"
table = "zzmap"
size = [380, 270]
track = "zzrounds"
owner_colours = true
number_column = "zztroops"
supplied = "Zzall"
[components.zzfigures]
kind = "standees"
table = "zzfigures.csv"
[components.zzdeck]
kind = "cards"
table = "zzdeck.csv"
back = "plain"
[components.zztokens]
kind = "counters"
table = "zztokens.csv"
shape = "round"
[combat.zzfight]
kind = "highest"
units = { zzman = { plural = "zzmen" }, zzhorse = { value = 2, plural = "zzhorses" } }
bonus = [{ more_than = 1, add = 1 }]
[combat.zzshots]
kind = "hits"
hits_on = 2
[combat.zzwear]
kind = "attrition"
units = { zzship = 6 }
casualty_on = 1
[rolls.zzluck]
dice = 2
at_least = 8
[play]
map = "zzmap"
players = ["Zzred", "Zzblue"]
troops_column = "zztroops"
rounds = "zzrounds"
actions = 2
elimination = true
reinforcements = { spaces_per_troop = 2, at_least = 1 }
victory = { capture = { Zzred = ["Zzc"] }, count = ["capitals", "spaces", "troops"] }
[play.cards.Zzpeace]
player = "Zzblue"
target = "neutral space"
bans = [{ player = "Zzred", spaces = ["Zzc"], lasts = 2 }]
allies = [{ lasts = 2 }]
adds = [{ troops = 2 }]
dice = [{ add = 1 }]
"""
FILES = {
    "kit.toml": TOML,
    "zzmap.csv": """name,owner,capital,zztroops,terrain,neighbours
Zza,Zzred,Zzatown,5,,Zzb; Zzd (Sea)
Zzb,,Zzbtown,2,zzwood,"Zza; Zzc; Zzd (zzpass, one-way)"
Zzc,Zzblue,Zzctown,4,,Zzb
Zzd,,Zzdtown,1,,Zza (Sea)
""",
    "zzrulings.csv": "topic,rule,ruling\nZztopic,retreat,Zzso\n",
    "zzfigures.csv": "name,colour,base\nZzred,red,tent\nZzblue,blue,cross\nZzgrey,grey,tab\n",
    "zzdeck.csv": "name,text,count\nZzpeace,Zztext,1\nZzwar,Zzmore {zzflag},2\n",
    "zztokens.csv": "name,count\nZzone,2\nZztwo,1\n",
    "zzguide.md": "# Zzguide\n\n> [!NOTE]\n> Zznote\n\n::: tip\nZztip\n:::\n\n"
    "![Zzart](https://example.org/zz.png) {{ facts.zzrounds }}\n\n"
    "{% for name in ('combat.zzshots', 'combat.zzwear', 'rolls.zzluck', 'example') %}"
    "{{ rule(name) }}\n\n{% endfor %}",
    "zzjudge.md": '{% extends "sheets/referee.md" %}',
}


def mocked(entry):
    if not isinstance(entry, str):
        return {form: mocked(text) for form, text in entry.items()}
    gaps = iter(GAP.finditer(entry))
    return re.sub("\0", lambda _: next(gaps)[0], GAP.sub("\0", entry).translate(MOCK))


MOCKED = Catalogue("ru", {key: mocked(entry) for key, entry in bundled_catalogue().entries.items()})
FILES["words.ru.toml"] = "\n".join(all_entries(MOCKED))


def english_in(pdf):
    reader = PdfReader(pdf)
    texts = [*page_texts(pdf), reader.metadata.title, *(mark.title for mark in reader.outline)]
    assert set("".join(texts)) & set(CYRILLIC)
    words = re.findall(r"[A-Za-z][A-Za-z_]*", re.sub(r"kit[a-z-]*\.pdf", "", " ".join(texts)))
    return {word for word in words if not re.fullmatch(SAME_IN_ANY_LANGUAGE, word)}


@pytest.mark.parametrize("backs", ["duplex", "fold", "stacked"])
def test_a_whole_kit(tmp_path, backs):
    build_kit(write_kit(tmp_path / "kit", FILES), tmp_path / "out", "--backs", backs)
    assert english_in(tmp_path / "out" / "kit.pdf") == set()


def test_a_reprint(tmp_path):
    kit = write_kit(tmp_path / "kit", FILES)
    build_kit(kit, tmp_path / "old")
    edit(kit / "kit.toml", "zzrounds = 3", "zzrounds = 4")
    edit(kit / "kit.toml", "lasts = 2 }]\nadds", "lasts = 3 }]\nadds")
    edit(kit / "zzmap.csv", "Zzctown,4", "Zzctown,6")
    edit(kit / "zzmap.csv", "; Zzd (Sea)", "")
    edit(kit / "zzmap.csv", "Zza (Sea)", "")
    edit(kit / "zzdeck.csv", "Zzwar,Zzmore {zzflag},2", "Zzstrife,Zzmore {zzflag},3")
    edit(kit / "zztokens.csv", "Zzone,2\nZztwo,1", "Zzone,3")
    edit(kit / "zzguide.md", "Zznote", "Zzremark")
    build_kit(kit, tmp_path / "reprint", "--since", tmp_path / "old")
    keys = {"lasts", "play", "cards", "allies"}
    assert english_in(tmp_path / "reprint" / "kit.pdf") == keys


def test_the_printer_test(tmp_path):
    with speaking(MOCKED):
        run_pnp("calibrate", "-o", tmp_path)
    assert english_in(tmp_path / "calibration.pdf") == set()


def test_the_sheet_of_icons(tmp_path):
    with speaking(MOCKED):
        run_pnp("icons", "hourglass", "--sheet", "-o", tmp_path)
    assert all(
        "hourglass" in word or word == "empty" for word in english_in(tmp_path / "icons.pdf")
    )
