"""The examples of the page on routes."""

import math
from pathlib import Path

import pytest

from tests.manual.examples import Print, build, example, run, save


def test_the_table_of_links_prints_as_it_is():
    save({"routes.csv": example("routes.md", "from,to")})

    run("pnp build routes.csv -o built")

    (board,) = Print("built").manifest["boards"]
    assert sorted(len(link["spaces"]) for link in board["links"]) == [2, 2, 2, 3, 3, 3, 3, 3, 4]


def test_the_starter_builds_without_a_finding_and_its_coaches_fit_its_roads():
    run("pnp new moor --from routes")
    run("pnp build moor -o built")

    made = Print("built")
    (board,) = made.manifest["boards"]
    corners = board["links"][0]["spaces"][0]
    sides = [math.dist(corners[0], corners[1]), math.dist(corners[1], corners[2])]
    assert sides == pytest.approx(made.pieces["coaches/fox-coach"]["size"], abs=0.02)
    assert len(board["links"]) == len(Path("moor/roads.csv").read_text().splitlines()) - 1
    assert max(board["size"]) <= 266


def test_a_second_table_places_the_towns():
    files = {
        "routes.csv": example("routes.md", "from,to"),
        "towns.csv": example("routes.md", "name,x,y"),
    }
    settings = example("routes.md", "links =") + "route_space = [26, 9]"

    (board,) = build(settings, files).manifest["boards"]

    at = {space["name"]: space["stand"] for space in board["spaces"]}
    assert at["Ash"][0] < at["Cedar"][0] < at["Birch"][0]
    assert at["Ash"][1] < at["Cedar"][1] < at["Elm"][1]
    assert math.dist(*board["links"][0]["spaces"][0][:2]) == pytest.approx(26, abs=0.02)
