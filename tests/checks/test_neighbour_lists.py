"""Map checks need no declaration, and one slip gives one finding."""

import random
from itertools import pairwise
from pathlib import Path

import networkx
import pytest

from generator.checks.checker import check_kit
from generator.model.kit import Kit, KitSettings
from generator.model.table import Row, Table

NAMES = ["Ashby", "Brook", "Cliff", "Dunes", "Elmet", "Fells", "Glade", "Heath", "Inlet"]


def checked(rows):
    table = Table(
        "map.csv",
        ("Name", "Neighbors"),
        tuple(
            Row("map.csv", number, {"Name": name, "Neighbors": "; ".join(others)})
            for number, (name, others) in enumerate(rows, start=2)
        ),
    )
    findings = []
    check_kit(Kit("map", Path(), KitSettings(), {"map": table}), findings)
    return findings


def random_map(seed):
    graph = networkx.connected_watts_strogatz_graph(len(NAMES), 4, 0.4, seed=seed)
    return [[NAMES[node], [NAMES[other] for other in graph[node]]] for node in graph]


def misspell_a_neighbour(rows, at):
    rows[at][1][0] += "x"
    return "unknown-space", at


def write_nonsense(rows, at):
    rows[at][1][0] = "Qq"
    return "unknown-space", at


def lose_a_separator(rows, at):
    rows[at][1][:2] = [" ".join(rows[at][1][:2])]
    return "unknown-space", at


def rename_a_row(rows, at):
    rows[at][0] = "Zenith"
    return "unknown-space", at


def blank_a_name(rows, at):
    rows[at][0] = ""
    return "blank-name", at


def repeat_a_name(rows, at):
    other = (at + 4) % len(rows)
    rows[at][0] = rows[other][0]
    return "duplicate-space", max(at, other)


def repeat_a_row(rows, at):
    rows.append(rows[at])
    return "duplicate-space", len(rows) - 1


def delete_a_row(rows, at):
    name, _ = rows.pop(at)
    return "unknown-space", next(n for n, (_, others) in enumerate(rows) if name in others)


def empty_a_list(rows, at):
    rows[at][1] = []
    return "one-way-link", at


def forget_a_neighbour(rows, at):
    return "one-way-link", NAMES.index(rows[at][1].pop())


@pytest.mark.parametrize(
    "slip",
    [
        misspell_a_neighbour,
        write_nonsense,
        lose_a_separator,
        rename_a_row,
        blank_a_name,
        repeat_a_name,
        repeat_a_row,
        delete_a_row,
        empty_a_list,
        forget_a_neighbour,
    ],
)
def test_one_slip_gives_one_finding(slip):
    for seed in range(40):
        rows = random_map(seed)
        assert checked(rows) == []
        code, at = slip(rows, seed % len(rows))
        assert [(f.code, f.place.line) for f in checked(rows)] == [(code, at + 2)], seed


def test_an_island_group_is_one_warning_even_when_it_is_listed_first():
    rows = [("Isle", ["Rock"]), ("Rock", ["Isle"]), *random_map(1)]

    [finding] = checked(rows)

    assert (finding.code, finding.severity, finding.place.line) == (
        "unreachable-space",
        "warning",
        2,
    )
    assert '"Isle" and "Rock"' in finding.message


def test_a_race_track_of_one_way_links_is_reachable_in_any_row_order():
    rows = [(a, [f"{b} (one-way)"]) for a, b in pairwise(NAMES)]
    rows.append((NAMES[-1], []))
    random.Random(1).shuffle(rows)

    assert checked(rows) == []


def test_five_thousand_unknown_neighbours_are_each_reported():
    rows = [(f"Space {n}", [f"Nowhere {n}"]) for n in range(5000)]

    assert [f.place.line for f in checked(rows)] == list(range(2, 5002))


def test_a_list_without_a_column_of_names_is_one_finding():
    rows = tuple(Row("map.csv", n, {"neighbours": "Ashby; Brook"}) for n in (2, 3))
    findings = []

    table = Table("map.csv", ("neighbours",), rows)
    check_kit(Kit("map", Path(), KitSettings(), {"map": table}), findings)

    assert [(f.code, f.place.line) for f in findings] == [("blank-name", 1)]
