"""The examples of docs/languages.md."""

from pathlib import Path

from tests.manual.examples import Print, build, commands, example, run, save
from tests.support import copy_example, page_texts


def test_two_languages():
    save({"birds.csv": example("languages.md", "Habicht")})
    run("pnp build birds.csv", {"columns-taken"})
    run(example("languages.md", "pnp build birds.csv"), {"columns-taken"})
    assert "Draw 2 cards." in Print("output/birds").text
    german = Print("output/birds-de").text
    assert "Ziehe 2 Karten." in german and "Hunter" not in german and "Seite 1" in german
    (command,) = commands(example("languages.md", "pnp words"))
    assert 'footer.page = "page {number}"' in run(command).stdout


def test_nouns():
    kit = copy_example("anno-domini-1227", Path())
    with (kit / "kit.toml").open("a", encoding="utf-8") as file:
        file.write("\n" + example("languages.md", "Provinz"))
    run(f"pnp build {kit} --lang de --only rules -o de", {"untranslated"})
    text = " ".join(page_texts("de/kit.pdf"))
    assert "aus einer eigenen Provinz" in text and "dem Heiligen Reich" in text


def test_an_entry_is_changed():
    toml = '[components.rules]\nkind = "sheet"\nfile = "rules.md"\n' + example(
        "languages.md", "[words.en]"
    )
    assert "sheet 1" in build(toml, {"rules.md": "Take turns."}).text
