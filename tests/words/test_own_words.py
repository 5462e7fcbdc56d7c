"""A kit adds a language, or changes any word."""

import tomllib

import pytest

from generator.pipeline import load_kit
from generator.words import bundled_catalogue
from tests.support import build_kit, check_json, page_texts, run_pnp, write_kit

DECK = '[components.birds]\nkind = "cards"\ntable = "birds.csv"\n'


def kit(folder, more="", top="cover = false\n", **files):
    rows = "name,name (fr),name (de)\nOwl,Hibou,Eule\n"
    return write_kit(folder, {"kit.toml": top + DECK + more, "birds.csv": rows, **files})


def printed(folder, *flags):
    build_kit(folder, folder / "out", *flags)
    return " ".join(page_texts(folder / "out/kit.pdf"))


def test_an_english_entry_is_changed(tmp_path):
    assert "leaf 1" in printed(kit(tmp_path, '[words.en]\nfooter.page = "leaf {number}"'))


def test_a_file_of_words_is_outranked_by_kit_toml(tmp_path):
    file = {"words.de.toml": '[footer]\npage = "S. {number}"\ncrop_marks = "Schnipp"'}
    text = printed(
        kit(tmp_path, '[words.de]\n"footer.page" = "Bl. {number}"', **file), "--lang", "de"
    )
    assert "Bl. 1" in text and "Schnipp" in text


@pytest.mark.parametrize("code", ["fr", "tlh"])
def test_a_new_language_is_whole_once_the_listed_lines_are_filled_in(tmp_path, code):
    kit(tmp_path, f'[words.{code}]\nOwl = "Hibou"', top="")
    (ours,) = (f for f in check_json(tmp_path, "--lang", code) if f["subject"] == "pnp-kit")
    assert ours["code"] == "untranslated" and "prints English" in ours["message"]
    lines = run_pnp("words", tmp_path, "--lang", code).stdout
    assert 'footer.page = "page {number}"' in lines and "legend." not in lines
    write_kit(tmp_path, {f"words.{code}.toml": lines.replace('"page {', '"feuille {')})
    assert "feuille 2" in printed(tmp_path, "--lang", code, "--strict")


@pytest.mark.parametrize("code", ["en", "de"])
def test_the_whole_list_reads_back_as_it_is(tmp_path, code):
    lines = run_pnp("words", kit(tmp_path), "--all", "--lang", code).stdout
    assert tomllib.loads(lines)["footer"]["page"] == bundled_catalogue(code).entries["footer.page"]
    loaded = load_kit(kit(tmp_path, **{"words.fr.toml": lines}), language="fr")
    assert loaded.findings == ()
    assert loaded.catalogue.entries == {
        **bundled_catalogue().entries,
        **bundled_catalogue(code).entries,
    }


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ('footer.pages = "x"', 'Did you mean "footer.page"?'),
        ('foter.page = "x"', 'Did you mean "footer.page"?'),
        ('footer.page = "Seite {Nummer}"', "It can use {number}."),
        ('footer.page = "Seite {number"', "a brace that belongs to no gap"),
        ('footer.page = "{number.real}"', "a brace that belongs to no gap"),
        ('footer.page = "{number:datif}"', "a form that no word has"),
        (f'footer.page = "{"{number}" * 9}"', "repeats a gap"),
        ("footer.page = 3", "Write text in quotes"),
        ('count.card.one = "Karte"', 'lacks the form "other"'),
        ('Owl = { word = "Eule", gendre = "f" }', 'Did you mean "gender"?'),
        ('page = "Blatt"', 'Did you mean "footer.page"?'),
    ],
)
def test_a_slip_is_told_at_its_line(tmp_path, line, told):
    found = check_json(kit(tmp_path, f"[words.de]\n{line}"), "--lang", "de")
    (finding,) = (f for f in found if f["code"] != "untranslated")
    assert (finding["file"], finding["line"]) == ("kit.toml", 6)
    assert told in f"{finding['message']} {finding['hint']}"
    assert check_json(tmp_path) == []


@pytest.mark.parametrize("code", ["dee", "Germna", "../de", "de,fr"])
def test_an_unknown_language_stops(tmp_path, code):
    assert [f["code"] for f in check_json(kit(tmp_path), "--lang", code)] == ["unknown-language"]


def test_keys_in_another_language(tmp_path):
    more = '"size (de)" = "tarot"\ntitle_de = "Vögel"\n[facts]\nn = { value = 1 }\n"n (de)" = 2'
    kit(tmp_path, more + '\n[components.birds_de]\nkind = "cards"\ntable = "birds.csv"')
    english, german = load_kit(tmp_path), load_kit(tmp_path, language="de")
    assert english.findings == german.findings == ()
    assert [c.title for c in german.settings.components.values()] == ["Vögel", ""]
    assert german.settings.components["birds"].size == (69.9, 120.7)
    assert (english.facts, german.facts) == ({"n": 1}, {"n": 2})
