"""Which columns translate which, and what each language then sees."""

import openpyxl
import pytest

from generator.pipeline import load_kit
from tests.support import build_kit, check_json, page_texts, write_kit


def rows_of(path, language=None, **options):
    (table,) = load_kit(path, language=language, **options).tables.values()
    return [dict(row.cells) for row in table.rows]


def deck(folder, text, **more):
    return write_kit(folder, {"cards.csv": text, **more}) / "cards.csv"


def told(path, *flags):
    found = check_json(path, *flags)
    return [
        (f["code"], f["file"], f["line"], f["column"]) for f in found if f["severity"] != "note"
    ]


@pytest.mark.parametrize(
    "header",
    [
        *("text (de)", "Text(DE)", "text [de]", "text_de", "text-de", "text.de", "text:de"),
        *("text de", "textDe", "text@de", "Text - DE", "de_text", "DE: Text", "[de] text"),
        *("text (German)", "Text (Deutsch)", "German text", "text (de-DE)", "text_de_DE"),
        *("text (ger)", "text（de）"),
    ],
)
def test_the_ways_to_head_a_column(tmp_path, header):
    file = deck(tmp_path, f"name,text,{header}\nOwl,Fly.,Flieg.\nJay,Call.,Ruf.\n")
    assert rows_of(file)[0] == {"name": "Owl", "text": "Fly."}
    assert rows_of(file, "de")[0] == {"name": "Owl", "text": "Flieg."}
    assert rows_of(file, "fr") == rows_of(file)


@pytest.mark.parametrize(
    "columns",
    [
        {"card": "Owl", "card_id": "owl-one"},
        {"card": "Owl", "card no": "4"},
        {"cost": "3", "cost (pt)": "4"},
        {"range": "3", "range (km)": "4"},
        {"hero": "Ann", "is hero": "yes"},
        {"word (en)": "owl", "word (de)": "Eule"},
        {"English": "owl", "German": "Eule"},
    ],
)
def test_what_only_looks_like_a_language(tmp_path, columns):
    file = deck(tmp_path, f"name,{','.join(columns)}\nOwl,{','.join(columns.values())}\n")
    assert rows_of(file, header_row=1) == [{"name": "Owl", **columns}]


@pytest.mark.parametrize("language", ["de", "DE", "de-AT", "de_DE.UTF-8", "German", "Deutsch"])
def test_the_ways_to_name_a_language(tmp_path, language):
    assert rows_of(deck(tmp_path, "name,name (de)\nOwl,Eule\n"), language) == [{"name": "Eule"}]


def test_a_region_falls_back_on_its_language_and_then_on_the_plain_column(tmp_path):
    text = "name,name (de),name (de-CH)\nStreet,Straße,Strasse\nOwl,Eule,\nJay,,\n"
    assert [r["name"] for r in rows_of(deck(tmp_path, text), "de-CH")] == ["Strasse", "Eule", "Jay"]


def test_with_no_plain_column_english_takes_its_place(tmp_path):
    file = deck(tmp_path, "name_de,name_en,cost\nEule,Owl,1\n")
    assert (rows_of(file), rows_of(file, "de")) == (
        [{"name": "Owl", "cost": "1"}],
        [{"name": "Eule", "cost": "1"}],
    )
    ids = build_kit(file, tmp_path / "out", "--lang", "de")["pieces"]
    assert [(piece["id"], piece["name"]) for piece in ids] == [("cards/owl", "Eule")]


def test_a_translation_changes_nothing_in_the_kits_own_language(tmp_path):
    plain = "name,text,count{}\nOwl,Fly.,2{}\nOwl,Call.,1{}\n"
    faulty = plain.format(",text (de),count (de)", ",{nix} ☃ <b>,viele", f",{'lang ' * 900},")
    before = build_kit(deck(tmp_path / "a", plain.format("", "", "")), tmp_path / "a/out")
    after = build_kit(file := deck(tmp_path / "b", faulty), tmp_path / "b/out")
    assert after["pieces"] == before["pieces"] and after["files"] == before["files"]
    assert check_json(file) == check_json(tmp_path / "a/cards.csv")


def test_a_column_that_is_asked_for_by_name_stays(tmp_path):
    toml = 'cover = false\n[components.a]\nkind = "cards"\ntable = "cards.csv"\ntemplate = "a.svg"'
    svg = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63.5 88.9">
        <text x="9" y="20" font-size="4">{{ name }} = {{ name_de }}</text></svg>"""
    file = deck(tmp_path, "name,name_de\nOwl,Eule\n", **{"kit.toml": toml, "a.svg": svg})
    build_kit(tmp_path, tmp_path / "out")
    assert "Owl = Eule" in page_texts(tmp_path / "out/kit.pdf")[0]
    assert rows_of(file, show=["name_de"]) == [{"name": "Owl", "name_de": "Eule"}]


def test_a_fault_is_told_at_the_translated_cell(tmp_path):
    file = deck(tmp_path, f"name,text,name (de),text (de)\nOwl,Fly.,Eule,{'lang ' * 900}\n")
    assert told(file, "--lang", "de") == [("text-overflow", "cards.csv", 2, "text (de)")]


def test_what_is_untranslated_is_told_once_for_each_column(tmp_path):
    rows = "".join(f"Bird {n},Vogel {n},Fly.,,Old lore,{n},broadsword,To do\n" for n in range(3))
    head = "name,name (de),text,text (de),flavour,cost,icon,notes\nOwl,Eule,Hunt.,Jage.,,1,,\n"
    found = [
        f
        for f in check_json(deck(tmp_path, head + rows), "--lang", "de")
        if f["severity"] != "note"
    ]
    assert [f["message"] for f in found] == [
        'This column is not translated into German: "flavour".',
        '"text" is not translated into German in rows 3, 4, 5.',
    ]


def test_a_usual_header_is_translated_but_never_a_cell(tmp_path):
    file = deck(tmp_path, "name,name (de),type,cost,attack\nOwl,Eule,Attack,1,2\n")
    build_kit(file, tmp_path / "out", "--lang", "de")
    text = page_texts(tmp_path / "out/kit.pdf")[0]
    assert "Kosten" in text and "Angriff" not in text


def test_a_number_that_was_changed_in_one_language_only(tmp_path):
    text = (
        "name,name (de),text,text (de)\nOwl,Eule,Draw 3.,Ziehe 2.\nJay,Häher,Draw 1.,Ziehe eine.\n"
    )
    assert told(deck(tmp_path, text), "--lang", "de") == [
        ("stale-translation", "cards.csv", 2, "text (de)")
    ]


def test_a_translated_copy_of_the_table(tmp_path):
    text = "name,cost\nOwl,1\nJay,2\n"
    file = deck(tmp_path, text, **{"cards.de.csv": "name;cost\nEule;1\nHäher;2\n"})
    assert [row["name"] for row in rows_of(file, "de")] == ["Eule", "Häher"]
    for out_of_step in ("name,cost\nHäher,2\nEule,1\n", "name,cost\nEule,1\n", "a,b\nx,y\nz,w\n"):
        deck(tmp_path, text, **{"cards.de.csv": out_of_step})
        assert "bad-translation" in [code for code, *_ in told(file, "--lang", "de")]
        assert told(file) == []
    deck(tmp_path, "id,name\n1,Owl\n2,Jay\n3,Tit\n", **{"cards.de.csv": "id,name\n2,Häher\n1,Eule"})
    assert [row["name"] for row in rows_of(file, "de")] == ["Eule", "Häher", "Tit"]


def test_a_translated_sheet_is_no_deck_of_its_own(tmp_path):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, names in (("Birds", ["Owl", "Jay"]), ("Birds (de)", ["Eule", "Häher"])):
        sheet = book.create_sheet(title)
        for row in (["name", "cost"], *([name, 1] for name in names)):
            sheet.append(row)
    book.save(file := tmp_path / "game.xlsx")
    assert [[row["name"] for row in rows_of(file, code)] for code in (None, "de")] == [
        ["Owl", "Jay"],
        ["Eule", "Häher"],
    ]
