"""Tables and settings as newcomers write them, through the real command."""

import pytest

from tests.support import build_kit, check_json, page_texts, write_kit

DECK = '[components.deck]\nkind = "cards"\ntable = "c.csv"\n'
DOT = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63.5 88.9"><circle r="9"/></svg>'


def bare(folder, table):
    return write_kit(folder, {"c.csv": table}) / "c.csv"


def faults(path):
    return [(f["code"], f["line"]) for f in check_json(path) if f["severity"] != "note"]


def names(path, *flags):
    return [piece["name"] for piece in build_kit(path, path.parent / "out", *flags)["pieces"]]


def test_a_list_without_a_header_keeps_its_first_word(tmp_path):
    table = bare(tmp_path, "Apple\nBanana\nIce cream\n")
    assert names(table) == ["Apple", "Banana", "Ice cream"]
    assert faults(table) == [("no-header", 1)]
    assert names(table, "--title-column", "apple") == ["Banana", "Ice cream"]


@pytest.mark.parametrize("header", ["Name", "WORDS", "Question", "Begriff"])
def test_a_list_with_a_usual_header_does_not_print_it(tmp_path, header):
    table = bare(tmp_path, f"{header}\nApple\nBanana\n")
    assert (names(table), faults(table)) == (["Apple", "Banana"], [])


def test_commas_do_not_divide_a_list_of_sentences(tmp_path):
    prompts = ["What is your colour, and why?", "Name a fruit, quickly.", "Who won, you or me?"]
    names(bare(tmp_path, "\n".join(prompts)))
    (page,) = page_texts(tmp_path / "out" / "kit.pdf")
    assert [prompt for prompt in prompts if prompt not in page] == []


@pytest.mark.parametrize("table", ["Archer,Unit\nKnight,Unit\nFlood,Event\n", "Apple\nBanana\n"])
def test_a_kit_is_told_of_a_missing_header_too(tmp_path, table):
    assert faults(write_kit(tmp_path, {"kit.toml": DECK, "c.csv": table})) == [("no-header", 1)]


@pytest.mark.parametrize(
    "header",
    [
        "Стоимость,Тип,Название,Текст,Количество",
        "Κόστος,Τύπος,Όνομα,Κείμενο,ΠΟΣΌΤΗΤΑ",
        "Giá,Loại,Tên,Mô tả,Số lượng",
        "コスト,種類,名前,効果,枚数",
    ],
)
def test_columns_are_found_in_other_languages(tmp_path, header):
    table = bare(tmp_path, f"{header}\n2,Unit,Archer,Shoots,3\n")
    (note,) = (f["message"] for f in check_json(table) if f["code"] == "columns-taken")
    roles = zip(header.split(","), ("cost", "type", "title", "text", "count"), strict=True)
    assert all(f'"{column}" as the {role}' in note for column, role in roles)


def test_an_answer_is_no_title(tmp_path):
    assert names(bare(tmp_path, "Question,Answer\nWho wrote Emma?,Austen\n")) == ["Who wrote Emma?"]


def test_words_on_a_back_that_end_like_a_file_are_words(tmp_path):
    kit = write_kit(tmp_path, {"kit.toml": DECK, "c.csv": "name,back\nA,See example.org\n"})
    build_kit(kit, tmp_path / "out", "--strict")
    assert "See example.org" in page_texts(tmp_path / "out" / "deck.pdf")[1]


@pytest.mark.parametrize(
    ("template", "expected"),
    [('{% extends "bundled/cards/front.svg" %}', [("missing-file", 2)]), (DOT, [])],
)
def test_a_missing_picture_is_reported_if_the_template_would_show_it(tmp_path, template, expected):
    files = {"c.csv": "name,image\nA,gone.png\n", "own.svg": template}
    kit = write_kit(tmp_path, {"kit.toml": f'{DECK}template = "own.svg"', **files})
    assert faults(kit) == expected


def test_a_backslash_that_toml_takes_for_an_escape_still_names_the_file(tmp_path):
    settings = DECK + 'template = "art\\new.svg"\nback = "art\\back.svg"'
    files = {"c.csv": "name\nA\n", "art/new.svg": DOT, "art/back.svg": DOT}
    assert faults(write_kit(tmp_path, {"kit.toml": settings, **files})) == []


@pytest.mark.parametrize(
    ("settings", "hint"),
    [
        (DECK.replace("kind", "Kind"), 'Did you mean "kind"?'),
        (DECK + "landscape = True", "Write true or false, in small letters: landscape = true"),
        (DECK + "copies =\u00a02", "It holds a no-break space"),
    ],
)
def test_slips_in_the_settings_get_their_own_remedy(tmp_path, settings, hint):
    kit = write_kit(tmp_path, {"kit.toml": settings, "c.csv": "name\nA\n"})
    assert any(finding["hint"].startswith(hint) for finding in check_json(kit))


def test_a_stray_control_code_is_reported_at_its_line(tmp_path):
    table = bare(tmp_path, "name,text\nArcher,Shoots far\nKnight,Rides\x08 on\n")
    assert faults(table) == [("not-text", 3)]
