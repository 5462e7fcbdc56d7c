"""An example that is added to the manual fails the suite until a test runs it."""

import ast
import re
from pathlib import Path

from tests.manual.examples import NOT_RUN, PAGES, blocks_of, commands

BLOCKS = [block for page in PAGES for block in blocks_of(page)]


def blocks_taken_by_tests():
    """Read from the source, so that the answer does not depend on which tests ran before."""
    for file in Path(__file__).parent.glob("test_*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            match node:
                case ast.Call(ast.Name("example"), [ast.Constant(page), ast.Constant(words)]):
                    yield from (block for block in blocks_of(page) if words in block.text)
                case ast.Call(ast.Name("blocks_of"), [ast.Constant(page)]):
                    yield from blocks_of(page)


def test_each_example_is_taken_by_a_test():
    taken = set(blocks_taken_by_tests())
    left = [f"{b.page}:{b.line}" for b in BLOCKS if b not in taken and commands(b.text)]
    assert left == [], "Run these in a test, by way of example(page, words)."


def test_each_exemption_is_still_needed():
    lines = [part.strip() for block in BLOCKS for part in re.split(r"\n|&&", block.text)]
    assert [rule for rule in NOT_RUN if not any(re.fullmatch(rule, line) for line in lines)] == []
