"""The examples of simulated games, with only a few games each."""

from pathlib import Path

from tests.manual.examples import blocks_of, commands, run
from tests.support import page_texts


def test_the_commands():
    for block in blocks_of("balance.md"):
        for command in commands(block.text):
            run(command + " --games 2 --cores 1" * ("simulate" in command))

    assert "Is it fair?" in page_texts(Path("output/anno/balance.pdf"))[0]
    assert len(list(Path("games").iterdir())) == 2
