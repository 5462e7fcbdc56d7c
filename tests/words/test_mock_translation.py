"""Each starter is translated into Cyrillic letters, going only by what pnp-kit reports as missing.

Then no Latin word may be left on its pieces, and its ids and findings must be as before.
"""

import csv
import re
import tomllib

import pytest

from generator.pipeline.word_list import all_entries
from tests.support import build_kit, check_json, page_texts, run_pnp, write_kit
from tests.words.test_no_english_is_left import MOCK, MOCKED

CODE = re.compile(r"(\{\{.*?\}\}|\{%.*?%\}|\{[^{}]*\}|\[\[.*?\]\]|\]\(.*?\)|^:::.*?$|<\w+>)", re.M)


def mocked(text):
    return "".join(p if at % 2 else p.translate(MOCK) for at, p in enumerate(CODE.split(text)))


def translate(kit):
    for finding in check_json(kit, "--lang", "ru"):
        file = kit / finding["file"]
        if finding["code"] == "untranslated" and file.suffix in (".md", ".svg"):
            text = file.read_text("utf-8")
            file.with_suffix(f".ru{file.suffix}").write_text(mocked(text), "utf-8")
        elif finding["code"] == "untranslated" and "olumn" in finding["message"]:
            with file.open(encoding="utf-8", newline="") as opened:
                rows = list(csv.DictReader(opened))
            for column in re.findall(r'"(.+?)"', finding["message"]):
                rows = [row | {f"{column} (ru)": mocked(row[column] or "")} for row in rows]
            with file.open("w", encoding="utf-8", newline="") as opened:
                csv.writer(opened).writerows([rows[0], *(row.values() for row in rows)])
    listed = tomllib.loads(run_pnp("words", kit, "--lang", "ru").stdout)
    with (kit / "words.ru.toml").open("a", encoding="utf-8") as opened:
        opened.writelines(f'\n"{word}" = "{mocked(word)}"' for word in listed)


@pytest.mark.parametrize("starter", ["hexes", "routes"])
def test_a_starter(tmp_path, starter):
    kit = tmp_path / "kit"
    run_pnp("new", kit, "--from", starter)
    title = tomllib.loads((kit / "kit.toml").read_text("utf-8"))["title"]
    lines = [*all_entries(MOCKED), f'"{title}" = "{mocked(title)}"']
    translate(write_kit(kit, {"words.ru.toml": "\n".join(lines)}))
    english = build_kit(kit, tmp_path / "en")
    russian = build_kit(kit, tmp_path / "ru", "--lang", "ru", "--strict")
    assert [p["id"] for p in russian["pieces"]] == [p["id"] for p in english["pieces"]]
    for before, after in zip(english["boards"], russian["boards"], strict=True):
        for old, new in zip(before["spaces"], after["spaces"], strict=True):
            # A town may give way a little to a longer name.
            assert new["stand"] == pytest.approx(old["stand"], abs=3)
    text = re.sub(r"[\w-]+\.(pdf|csv)", "", " ".join(page_texts(tmp_path / "ru/kit.pdf")))
    assert set(re.findall("[A-Za-z]{2,}", text)) == set()
