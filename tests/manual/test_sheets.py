"""docs/sheets.md."""

import pdfplumber
import pytest

from tests.manual.examples import REALMS, Print, build, example, run

MM = 72 / 25.4


def sheet(markdown, more_keys=""):
    settings = '[tables]\nrealms = "realms.csv"\n' + example("sheets.md", "[components.rules]")
    return build(settings + more_keys, {"realms.csv": REALMS, "rules.md": markdown})


def test_a_sheet_bare_and_in_a_kit():
    in_a_kit = sheet(example("sheets.md", "# Low Tide"))
    run("pnp build rules.md")
    for built in (in_a_kit, Print("output/rules")):
        assert "2. Take one shell, or turn back. On a 6, the sea" in built.text
        assert "Scores Player Cockles Pearls Total" in built.text


def test_a_booklet():
    (piece,) = sheet("# Rules\n\nPlay.", 'fold = "booklet"').pieces.values()
    assert [placed["page"] for placed in piece["placements"]] == [1, 1, 2, 2]


def test_a_list_from_a_table():
    settings = '[tables]\nrealms = "realms.csv"\n' + example("sheets.md", "[components.rules]")
    files = {
        "realms.csv": "name,troops\nAsh,3\nElm,5\n",
        "rules.md": example("sheets.md", "{% for"),
    }
    assert "Ash starts with 3 troops. • Elm starts with 5 troops." in build(settings, files).text


def test_a_form():
    built = sheet(
        "::: table form height=9 widths=40,*,20\n| Realm | Captured by | Round |\n|---|---|:-:|\n"
        "{% for realm in tables.realms %}\n| {{ realm.name }} | | |\n{% endfor %}\n"
    )
    assert built.text.startswith("Realm Captured by Round Church Empire Sicily France")
    with pdfplumber.open(built.pdf) as pdf:
        words = {word["text"]: word for word in pdf.pages[0].extract_words()}
    assert (words["Sicily"]["top"] - words["Church"]["top"]) / MM == pytest.approx(2 * 9, abs=0.05)
    assert (words["Captured"]["x0"] - words["Realm"]["x0"]) / MM == pytest.approx(40, abs=0.05)
