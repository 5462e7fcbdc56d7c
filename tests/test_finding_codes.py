"""Every code that the source can report is in the reference, and is expected by some test."""

import ast
import re
from collections import defaultdict

import pytest

from tests.support import REPOSITORY

SEVERITIES = ("error", "warning", "note")


def nodes_in(folder):
    for file in sorted((REPOSITORY / folder).rglob("*.py")):
        yield from ast.walk(ast.parse(file.read_text(encoding="utf-8")))


@pytest.fixture(scope="module")
def reported():
    """Each code, with its severities."""
    found = defaultdict(set)
    for node in nodes_in("generator"):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in SEVERITIES:
            assert isinstance(node.args[0], ast.Constant), ast.unparse(node)
            found[node.args[0].value].add(node.func.id)
    return dict(found)


def test_the_reference_has_each_code_once_with_its_severity_and_no_other(reported):
    manual = (REPOSITORY / "docs" / "findings.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `([^`]+)` \| ([a-z ]+) \| \S.* \|$", manual, re.MULTILINE)

    assert {code: set(severity.split(" or ")) for code, severity in rows} == reported
    assert len(rows) == len(reported)


def test_each_code_is_named_by_a_test(reported):
    named = {node.value for node in nodes_in("tests") if isinstance(node, ast.Constant)}

    assert sorted(reported.keys() - named) == []
