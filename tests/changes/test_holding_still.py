"""A map keeps its layout: in a reprint, in the preview, and once it is pinned."""

import json
import math
from pathlib import Path

import networkx as nx
import pytest

from generator.pipeline import build, check, diff, load_kit, pin
from generator.pipeline.pinning import leave_for_pinning
from generator.preview.live import LivePreview
from tests.kinds.board.boards import region
from tests.support import edit, run_pnp, write_kit

TOML = 'title = "Test"\ncover = false\n[components.map]\nkind = "board"\ntable = "map.csv"\n'
CREW = '[components.crew]\nkind = "standees"\ntable = "crew.csv"\n'
GRID = nx.relabel_nodes(nx.grid_2d_graph(3, 3), lambda at: "ABC"[at[0]] + "abc"[at[1]] + "ton")


@pytest.fixture(autouse=True)
def in_the_kit(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(graph, keys=""):
    rows = "".join(f"{name},{'; '.join(graph[name])}\n" for name in graph)
    write_kit(Path(), {"kit.toml": TOML + keys, "map.csv": "name,neighbours\n" + rows})


def built(folder, **options):
    made = build(".", folder, **options)
    return json.loads((made.folder / "manifest.json").read_bytes())


def stands(manifest):
    return {space["name"]: space["stand"] for space in manifest["boards"][0]["spaces"]}


def unlinked(graph=GRID):
    return nx.restricted_view(graph, [], [("Aaton", "Abton")])


def with_a_new_space(graph=GRID):
    return nx.compose(graph, nx.Graph([("Newton", "Aaton"), ("Newton", "Abton")]))


@pytest.mark.parametrize("style", ["regions", "points"])
def test_each_edit_leaves_the_far_spaces_and_their_colours_as_they_were(style):
    keys, graph = f'style = "{style}"\n', GRID
    save(graph, keys)
    first = built("0")
    for number, change in enumerate([unlinked, with_a_new_space], start=1):
        save(graph := change(graph), keys)
        now = built(str(number), since=str(number - 1))
        for name in ("Caton", "Cbton", "Ccton", "Bcton"):
            before, after = (m["boards"][0]["layout"]["spaces"][name] for m in (first, now))
            assert stands(now)[name] == stands(first)[name]
            assert (after["tint"], after["labels"]) == (before["tint"], before["labels"])
    assert not diff("2").pieces


def test_a_renamed_space_keeps_its_land():
    save(GRID)
    before = built("old")["boards"][0]["spaces"][0]
    save(nx.relabel_nodes(GRID, {"Aaton": "Zug"}))
    after = built("new", since="old")["boards"][0]["spaces"][-1]
    assert (after["name"], after["stand"]) == ("Zug", before["stand"])
    assert (region(after) ^ region(before)).area < 0.02 * region(before).area


def test_a_tiled_map_keeps_its_seams_and_its_far_tiles():
    save(GRID, "size = [560, 400]\n")
    old = built("old")
    save(unlinked(), "size = [560, 400]\n")
    new = built("new", since="old")
    assert new["boards"][0]["layout"]["seams"] == old["boards"][0]["layout"]["seams"]
    assert 0 < len(new["changes"][0]["tiles"]) < len(old["pieces"][0]["tiles"]) - 1


@pytest.mark.parametrize(
    "table", ["name,neighbours\nAsh,Oak\nOak,Ash\n", "hex,terrain\n0101,wood\n0102,\n"]
)
def test_smaller_standees_leave_the_board_for_every_reprint_but_larger_ones_do_not(table):
    write_kit(
        Path(), {"kit.toml": TOML + CREW, "map.csv": table, "crew.csv": "name,height\nOwl,60\n"}
    )
    built("0")
    for number, (before, after) in enumerate([("60", "45"), ("45", "30")], start=1):
        edit(Path("crew.csv"), before, after)
        changes = built(str(number), since=str(number - 1))["changes"]
        assert "board" not in {change["kind"] for change in changes}
    edit(Path("crew.csv"), "30", "90")
    assert "board" in {piece.kind for piece in diff("2").pieces}


def test_a_full_build_gives_the_pinned_map_and_no_file_of_the_users_is_touched():
    save(GRID, 'style = "points"\n')
    built(None)
    save(unlinked(), 'style = "points"\n')
    own = {name: Path(name).read_bytes() for name in ("kit.toml", "map.csv")}
    reprint = built(None, since=f"output/{Path.cwd().name}")
    assert stands(built("afresh")) != stands(reprint)
    assert run_pnp("pin").exit_code == 0
    assert built("full")["pieces"][0]["digest"] == reprint["pieces"][0]["digest"]
    assert {name: Path(name).read_bytes() for name in own} == own
    Path("map.layout.toml").unlink()
    assert stands(built("again")) == stands(built("afresh"))


def test_a_route_board_from_a_json_file_can_be_pinned():
    links = [("Ash", 'Ö "k"', 2), ('Ö "k"', "Elm", 3), ("Elm", "Ash", 2), ("Elm", "Yew", 1)]
    rows = [dict(zip(("from", "to", "length"), link, strict=True)) for link in links]
    Path("rails.json").write_text(json.dumps(rows))
    build("rails.json", "old")
    assert [file.name for file in pin("rails.json").files] == ["rails.layout.toml"]
    assert not diff("old", "rails.json")
    Path("rails.json").write_text(json.dumps(rows[1:]))
    build("rails.json", "new")
    old, new = (json.loads(Path(name, "manifest.json").read_bytes()) for name in ("old", "new"))
    assert stands(new) == stands(old)


def test_a_space_can_be_moved_in_the_pinned_file_and_damage_is_one_error():
    save(nx.path_graph(["Ash", "Oak"]), 'style = "points"\nsize = [200, 200]\n')
    (file,) = pin(".").files
    line = next(line for line in file.read_text().splitlines() if line.startswith("at = "))
    edit(file, line, "at = [40, 160]")
    assert math.dist(stands(built("moved"))["Ash"][:2], (40, 160)) < 0.01
    edit(file, "at = [40, 160]", "at = [40]")
    assert [(f.code, f.place.file) for f in check(".")] == [("bad-layout", file.name)]


def test_the_preview_holds_the_map_through_a_slip_and_pin_takes_it_from_there():
    save(GRID, 'style = "points"\n')
    preview = LivePreview(lambda: load_kit("."), leave_for_pinning)

    def shown():
        preview.refresh()
        return stands({"boards": [preview.shown.proof.listings[0].map_entry]})

    first = shown()
    edit(Path("map.csv"), "\nCcton,", "\n,")
    shown()
    save(unlinked(), 'style = "points"\n')
    assert shown() == first
    assert pin(".").taken_from == "the preview"
    assert stands(built("full")) == first
