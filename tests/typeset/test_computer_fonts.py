"""Scripts that only a font of the computer has. The computer here is a folder of test fonts."""

import shutil
from pathlib import Path

import pdfplumber
import pytest

from generator.typeset.computer_fonts import font_folders
from tests.support import build_kit, check_json, write_kit
from tests.typeset.setting import TEST_FONTS


@pytest.fixture
def computer(tmp_path, monkeypatch):
    folder = write_kit(
        tmp_path / "computer", {"a/damaged.ttf": b"ttcf" + b"\xff" * 40, "e.otf": b""}
    )
    shutil.copy(TEST_FONTS / "regions.ttc", folder / "a" / "Regions.TTC")
    monkeypatch.setenv("PNP_FONT_FOLDERS", str(folder))
    return folder


def deck(folder, *rows):
    return write_kit(folder / "kit", {"deck.csv": "\n".join(["name,text", *rows])}) / "deck.csv"


def fonts_by_letter(table, folder):
    build_kit(table, folder / "out", "--strict")
    with pdfplumber.open(folder / "out" / "kit.pdf") as pdf:
        return {c["text"]: c["fontname"].partition("+")[2] for c in pdf.pages[0].chars}


def with_code(table, code):
    return [finding for finding in check_json(table) if finding["code"] == code]


def test_a_font_of_the_computer_is_used_and_named_once(tmp_path, computer):
    table = deck(tmp_path, "日本,Aの**語**", "カード,の")
    fonts = fonts_by_letter(table, tmp_path)

    assert [fonts[c] for c in "の語日A"] == [
        "BarsJP",
        "BarsJP-Bold",
        "BarsJP-Bold",
        "SourceSans3-Regular",
    ]
    (named,) = with_code(table, "computer-font")
    assert (named["severity"], named["subject"], named["file"]) == ("note", "Bars JP", "deck.csv")
    assert str(computer) not in (tmp_path / "out" / "manifest.json").read_text("utf-8")


@pytest.mark.parametrize(
    ("other", "font"), [("の", "BarsJP"), ("骑", "BarsSC"), ("騎對", "BarsTC"), ("한", "BarsKR")]
)
def test_the_rest_of_the_kit_tells_the_region(tmp_path, computer, other, font):
    assert fonts_by_letter(deck(tmp_path, "A,本", f"B,{other}"), tmp_path)["本"] == font


def test_each_text_of_a_kit_in_two_languages_has_its_own_region(tmp_path, computer):
    fonts = fonts_by_letter(deck(tmp_path, "A,本の", "B,日骑"), tmp_path)
    assert (fonts["本"], fonts["日"]) == ("BarsJP", "BarsSC")


@pytest.mark.parametrize("sign", ["市", "\ue000"], ids=["placeholder", "private"])
def test_what_no_font_has_is_one_error_for_the_whole_run(tmp_path, computer, sign):
    (missing,) = with_code(
        deck(tmp_path, *(f"{sign}{n},{sign}" for n in range(30))), "missing-glyph"
    )
    assert (missing["severity"], missing["line"]) == ("error", 2)
    assert "deck.csv:3 (text)" in missing["message"]
    assert "[fonts.NAME]" in missing["hint"]


def test_a_font_that_forbids_embedding_is_passed_over(tmp_path, computer):
    shutil.copy(TEST_FONTS / "restricted.ttf", computer / "a" / "Regions.TTC")
    assert len(with_code(deck(tmp_path, "A,日"), "missing-glyph")) == 1


def test_a_kit_that_needs_none_does_not_look(tmp_path, monkeypatch):
    monkeypatch.delattr("generator.typeset.computer_fonts.font_folders")
    assert "🎲" in fonts_by_letter(deck(tmp_path, "Łódź,🎲\u3000★\u2003שלום"), tmp_path)


@pytest.mark.parametrize(
    ("platform", "folders"),
    [
        ("win32", ["W/Fonts", "L/Microsoft/Windows/Fonts"]),
        ("darwin", ["/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts"]),
        (
            "linux",
            ["/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"],
        ),
    ],
)
def test_each_system_has_its_folders(monkeypatch, platform, folders):
    for name in ("PNP_FONT_FOLDERS", "XDG_DATA_DIRS", "XDG_DATA_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("WINDIR", "W")
    monkeypatch.setenv("LOCALAPPDATA", "L")
    assert {Path(name).expanduser() for name in folders} <= set(font_folders(platform))
