"""Every code that the source can report is in the reference, and is provoked by a case."""

import ast
import pkgutil
import re
import shlex
from collections import defaultdict
from contextlib import ExitStack
from importlib import import_module

import pytest

from generator.diagnostics import KitError
from tests.findings import cases
from tests.support import REPOSITORY, run_pnp, write_kit

CASES = [
    case
    for group in pkgutil.iter_modules(cases.__path__, f"{cases.__name__}.")
    for case in getattr(import_module(group.name), "CASES", ())
]
SEVERITIES = ("error", "warning", "note")
HEADING = re.compile(r"^(?:(\S.*)  )?(error|warning|note)  ([a-z-]+)$", re.MULTILINE)


def follow(steps, folder):
    """Takes the steps of a case, and returns the output and exit status of its last command."""
    result = None
    with ExitStack() as stack:
        for step in steps:
            assert result is None or result.exit_code == 0, result.output
            result = None
            if callable(step):
                try:
                    step = step(stack)
                except KitError as problem:
                    headings = (f"{f.place}  {f.severity}  {f.code}" for f in problem.findings)
                    return "\n".join(headings), 1
            if isinstance(step, dict):
                write_kit(folder, {name: c() if callable(c) else c for name, c in step.items()})
            elif step:
                result = run_pnp(*shlex.split(step))
        result = result or run_pnp("check")
    return result.output, result.exit_code


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.code}-{case.severity}")
def test_the_input_gives_the_finding(case, tmp_path, monkeypatch):
    folder = tmp_path.resolve() / "game"
    folder.mkdir()
    monkeypatch.chdir(folder)

    shown, status = follow(case.steps, folder)

    found = HEADING.findall(shown)
    places = [place for place, *kind in found if kind == [case.severity, case.code]]
    faults = {(severity, code) for _, severity, code in found if severity != "note"}
    assert places == [case.place], shown
    assert {code for _, code in faults - {(case.severity, case.code)}} == set(case.also), shown
    assert status == case.status, shown


def severities_of(function, aliases):
    """For `error`, for `error if … else warning`, or for a name that stands for such a choice."""
    match function:
        case ast.IfExp(_, one, other):
            return severities_of(one, {}) | severities_of(other, {})
        case ast.Name(name) if name in SEVERITIES:
            return {name}
        case ast.Name(name) if name in aliases:
            return severities_of(aliases[name], {})
    return set()


@pytest.fixture(scope="module")
def reported():
    """Each code in the source, with its severities."""
    found = defaultdict(set)
    for file in (REPOSITORY / "generator").rglob("*.py"):
        aliases = {}
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            match node:
                case ast.Assign([ast.Name(name)], ast.IfExp() | ast.Constant() as value):
                    aliases[name] = value
                case ast.Call(ast.Attribute(attr="foul" | "_slip"), [ast.Constant(code), *_]):
                    found[code].add("error")  # Of a row of a turn log, or of a grid.
                case ast.Call(called, [code, *_]) if severities := severities_of(called, aliases):
                    code = aliases.get(code.id, code) if isinstance(code, ast.Name) else code
                    if isinstance(code, ast.Constant):
                        found[code.value] |= severities
                    else:
                        assert file.name in ("log_row.py", "grid.py"), ast.unparse(node)
    return dict(found)


def test_each_code_has_a_case_for_each_severity(reported):
    wanted = {(code, severity) for code in reported for severity in reported[code]}

    assert {case.code for case in CASES} == reported.keys()
    assert wanted - {(case.code, case.severity) for case in CASES} == set()


def stated_severities(meaning):
    """A row begins with "Note:" or "Error or warning:", say, unless it is just an error."""
    mark = re.match(r"((?:error|warning|note)(?: or \w+)*): ", meaning.lower())
    return set(mark[1].split(" or ")) if mark else {"error"}


def test_the_reference_has_each_code_once_with_its_severity_and_no_other(reported):
    manual = (REPOSITORY / "docs" / "findings.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (`.+?`) \| (\S.*) \|$", manual, re.MULTILINE)
    listed = [
        (code.strip("`"), stated_severities(meaning))
        for codes, meaning in rows
        for code in codes.split(", ")
    ]

    assert dict(listed) == reported
    assert len(listed) == len(reported)
