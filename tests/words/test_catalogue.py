"""The catalogue of fixed words: its gaps, plurals and lists, and that all of it is in use."""

import re
import tomllib

import pytest
from babel.lists import format_list

from generator.words import GAP, Catalogue, bundled_catalogue, entry_for, listed, say, speaking
from tests.support import REPOSITORY, build_kit, page_texts, write_kit

ENTRIES = bundled_catalogue().entries
SOURCE = "\n".join(
    file.read_text(encoding="utf-8")
    for pattern in ("generator/**/*.py", "templates/**/*.md", "templates/**/*.svg")
    for file in REPOSITORY.glob(pattern)
)


def test_no_entry_is_unused():
    """A key is written out, or put together as f"a.b_{c}", "a.b_" ~ c or entry_for("a", c)."""
    strings = re.findall(r"""["']([a-z_]+\.(?=[\w{])[\w-]*(?:\{.*?\}[\w-]*)*)["']( ~)?""", SOURCE)
    patterns = {
        ".+".join(map(re.escape, re.split(r"\{.*?\}", text))) + ".+" * bool(goes_on)
        for text, goes_on in strings
    }
    patterns |= {rf"{section}\..+" for section in re.findall(r'entry_for\("(\w+)"', SOURCE)}
    used = re.compile("|".join(patterns))
    assert [key for key in ENTRIES if not used.fullmatch(key)] == []


def test_each_key_that_is_said_has_an_entry():
    said = re.findall(r"""\bsay\(\s*["']([\w.-]+)["'](?! ~)""", SOURCE)
    assert len(said) > 100 and [key for key in said if key not in ENTRIES] == []


def test_a_section_stands_in_one_file():
    files = (REPOSITORY / "templates/words/en").glob("*.toml")
    sections = [name for file in files for name in tomllib.loads(file.read_text("utf-8"))]
    assert len(sections) == len(set(sections))


def test_entries_are_well_formed():
    for key, entry in ENTRIES.items():
        forms = {"other": entry} if isinstance(entry, str) else entry
        assert "other" in forms and all(f in ("one", "other") or f.isdigit() for f in forms), key
        assert not re.search("[{}]", GAP.sub("", " ".join(forms.values()))), key


@pytest.mark.parametrize("items", ["a", "ab", "abcd"])
@pytest.mark.parametrize(("joint", "style"), [("and", "standard"), ("or", "or")])
def test_english_lists_are_as_in_the_unicode_data(items, joint, style):
    assert listed(items, joint) == format_list(list(items), style, "en_GB")


def test_another_language_has_its_own_plurals_and_lists():
    forms = {"one": "{count} karta", "few": "{count} karty", "many": "{count} kart", "other": ""}
    entries = {"count.card": forms | {"0": "brak"}, "cover.named": "{Names:or}; {pieces}"}
    with speaking(Catalogue("pl", entries)):
        counts = [say(entry_for("count", "card"), count=n) for n in (0, 1, 3, 5, 22)]
        assert counts == ["brak", "1 karta", "3 karty", "5 kart", "22 karty"]
        assert say("cover.named", names=["a", "b"], pieces=["x", "y", "z"]) == "A lub b; x, y i z"
        assert say("count.sheet", count=22) == "22 sheets"
    assert say("count.card", count=3) == "3 cards"


def test_in_a_sheet_an_entry_is_markdown_and_its_gaps_stay_text(tmp_path):
    files = {
        "kit.toml": 'cover = false\n[components.page]\nkind = "sheet"\nfile = "page.md"',
        "page.md": '| A |\n|---|\n| {{ say("contents.needs", needs=["a | b", "<u>{count}"]) }} |',
    }
    build_kit(write_kit(tmp_path / "kit", files), tmp_path / "out", "--force")
    assert "You also need: a | b, <u>{count}" in page_texts(tmp_path / "out" / "kit.pdf")[0]
