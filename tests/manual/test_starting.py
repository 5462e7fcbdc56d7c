"""The examples of docs/install.md and docs/tutorial.md."""

from pathlib import Path

from tests.manual.examples import Print, blocks_of, commands, example, run, run_transcript, save
from tests.support import REPOSITORY, edit, page_texts


def test_help():
    [command] = commands(example("install.md", "--help"))
    assert "calibrate" in run(command).stdout


def test_the_tutorial_works_as_written(monkeypatch):
    Path("goose-post").mkdir()
    monkeypatch.chdir("goose-post")
    findings = {
        "$ pnp build letters.csv": ["columns-taken"],
        "$ pnp check places.csv": ["unknown-space"],
    }
    # What the text asks the reader to change before a command.
    edits = {
        "$ pnp build places.csv": ("places.csv", "Castel", "Castle"),
        "$ pnp diff output/goose-post": ("letters.csv", "less.,4,", "less.,3,"),
    }
    for block in blocks_of("tutorial.md"):
        language, _, file = block.info.partition(" file=")
        if language == "console":
            command = block.text.splitlines()[0]
            if command in edits:
                table, old, new = edits[command]
                edit(Path(table), old, new)
            run_transcript(block.text, findings.get(command, ()))
        else:
            save({file: block.text})
    assert "points 4" in Print("output/letters").text
    [board] = Print("output/places").manifest["boards"]
    routes = [{link["a"], link["b"]} for link in board["links"] if link["drawn"] == "route"]
    assert routes == [{"Harbour", "Island"}]
    assert "Move up to 2 steps." in page_texts(Path("output/goose-post/rules.pdf"))[0]
    cards = " ".join(page_texts(Path("reprint/kit.pdf"))[1:])
    assert cards.count("Seed parcel") == 2
    assert "Love letter" not in cards


def test_the_tutorials_picture_is_made_from_its_files():
    blocks = [block for block in blocks_of("tutorial.md") if " file=" in block.info]
    shown = {block.info.partition(" file=")[2]: block.text for block in blocks}
    shown["places.csv"] = shown["places.csv"].replace("Castel", "Castle")
    kit = REPOSITORY / "docs/pictures/kits/goose-post"
    assert {file: (kit / file).read_text(encoding="utf-8") for file in shown} == shown
