"""The example kit, built by the real command and measured in the PDF."""

import csv
import json
import os
import re
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from pypdf import PdfReader

from tests.support import (
    REPOSITORY,
    build_kit,
    check_json,
    copy_example,
    edit,
    page_pixels,
    page_texts,
)

KIT = REPOSITORY / "data" / "anno-domini-1227"
PAPERS = {"a4": [210, 297], "letter": [215.9, 279.4]}
HEIGHTS = {"Pope": 85, "Emperor": 85, "Templars": 65, "Teutonic Order": 65, "Hospitallers": 65}


class Built:
    def __init__(self, kit, folder, *flags):
        self.manifest = build_kit(kit, folder, *flags)
        self.folder, self.pdf = folder, folder / "kit.pdf"

    def pieces(self, kind):
        return [piece for piece in self.manifest["pieces"] if piece["kind"] == kind]

    def text(self, component):
        return " ".join(page_texts(self.folder / f"{component}.pdf"))


@pytest.fixture(scope="module")
def builds(tmp_path_factory):
    return {p: Built(KIT, tmp_path_factory.mktemp(p), "--paper", p, "--strict") for p in PAPERS}


@pytest.fixture(params=PAPERS)
def built(request, builds):
    assert builds[request.param].manifest["paper"] == PAPERS[request.param]
    return builds[request.param]


@pytest.fixture
def a4(builds):
    return builds["a4"]


def realms():
    with (KIT / "realms.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_each_drawn_standee_face_has_its_height(built):
    dpi = 600
    per_mm = dpi / 25.4
    standees = built.pieces("standee")
    assert {piece["name"] for piece in standees} == set(HEIGHTS)
    [page] = {placed["page"] for piece in standees for placed in piece["placements"]}
    pixels = page_pixels(built.pdf, page, dpi)
    for piece in standees:
        front, back = sorted(piece["placements"], key=lambda placed: placed["side"] == "back")
        assert (front["side"], back["side"]) == ("front", "back")
        x, y, width, _ = front["box"]
        # The two faces meet head to head, and each ends in a coloured band at the white base.
        strip = pixels[:, round((x + 1) * per_mm) : round((x + width - 1) * per_mm)].astype(int)
        top = round((back["box"][1] - 3) * per_mm)
        strip = strip[top : round((y + HEIGHTS[piece["name"]] + 3) * per_mm)]
        band = np.median(strip[-round(3.6 * per_mm)], axis=0)
        rows = np.flatnonzero((np.abs(strip - band).max(axis=2) < 4).mean(axis=1) > 0.2)
        fold = y * per_mm - top
        assert (rows[-1] + 1 - fold) / per_mm == pytest.approx(HEIGHTS[piece["name"]], abs=0.2)
        assert (fold - rows[0]) / per_mm == pytest.approx(HEIGHTS[piece["name"]], abs=0.2)


def test_the_first_page_has_a_bar_of_100_mm(built):
    dpi = 300
    dark = page_pixels(built.pdf, 1, dpi).max(axis=2) < 90
    lengths = set()
    for row in dark:
        edges = np.flatnonzero(np.diff(row.astype(int), prepend=0, append=0))
        lengths.update((edges[1::2] - edges[::2]) * 25.4 / dpi)
    assert any(abs(length - 100) < 0.4 for length in lengths)


def test_the_first_page_names_the_pages_that_are_two_sided(built):
    [card] = built.pieces("card")
    front, back = (placed["page"] for placed in card["placements"])
    assert (front % 2, back) == (1, front + 1)
    assert f"Pages {front}–{back} must be two-sided" in page_texts(built.pdf)[0]


def test_every_copy_has_a_place_on_the_paper(built):
    pages = PdfReader(built.pdf).pages
    for piece in built.manifest["pieces"]:
        sides = Counter(placed["side"] for placed in piece["placements"])
        if piece["kind"] not in ("board", "sheet"):
            assert sides["front"] == piece["copies"]
        assert sides["front"] > 0
        for placed in piece["placements"]:
            paper = [float(n) * 25.4 / 72 for n in pages[placed["page"] - 1].mediabox[2:]]
            x, y, width, height = placed["box"]
            assert min(x, y, paper[0] - x - width, paper[1] - y - height) >= 5


def test_the_board_shows_every_realm_on_at_most_nine_sheets(built):
    [board] = built.pieces("board")
    assert len(board["placements"]) <= 9
    text = built.text("board-full-size")
    assert len(realms()) == 18
    for realm in realms():
        assert realm["name"] in text
        assert realm["capital"] in text


def test_the_board_and_the_neighbour_list_follow_the_table(a4):
    listed, text = set(), a4.text("neighbours")
    for realm in realms():
        assert realm["neighbours"].replace("; ", " · ") in text
        for entry in realm["neighbours"].split("; "):
            pair = frozenset((realm["name"], entry.removesuffix(" (Sea)")))
            listed.add((pair, "sea" if entry.endswith("(Sea)") else "land"))
    [board] = a4.manifest["boards"]
    assert {(frozenset((k["a"], k["b"])), k["kind"]) for k in board["links"]} == listed


def test_the_figures_of_the_source_are_kept_and_the_rest_is_marked():
    troops = {r["name"]: r["troops"] for r in realms() if "troops" not in r["supplied"]}
    assert troops == {
        "Church": "50",
        "Empire": "45",
        "Sicily": "15",
        "France": "50",
        "England": "36",
    }
    capitals = {r["capital"] for r in realms() if "capital" not in r["supplied"]}
    assert capitals == {"Rome", "Frankfurt", "Palermo"}
    assert sum("name" in r["supplied"] for r in realms()) == 10


def test_the_pdf_is_vector_art_with_embedded_fonts_bookmarks_and_no_scaling(a4):
    reader = PdfReader(a4.pdf)
    assert reader.trailer["/Root"]["/ViewerPreferences"]["/PrintScaling"] == "/None"
    starts = {mark.title: reader.get_destination_page_number(mark) for mark in reader.outline}
    assert page_texts(a4.pdf)[starts["Troop slip"]].startswith("Troop slip")
    assert {"Rules", "Board", "Standees", "Antipope card"} <= set(starts)
    objects = (reader.get_object(n) for n in range(1, reader.trailer["/Size"]))
    dictionaries = [o for o in objects if isinstance(o, dict)]
    assert not [d for d in dictionaries if d.get("/Subtype") == "/Image"]
    fonts = [d for d in dictionaries if d.get("/Type") == "/Font" and "/DescendantFonts" not in d]
    assert fonts
    assert all("/FontFile2" in font["/FontDescriptor"] for font in fonts)


def test_another_process_without_libcairo_writes_the_same_bytes(a4, tmp_path):
    kit = copy_example("anno-domini-1227", tmp_path / "elsewhere with spaces é")
    program = (
        "import sys; sys.modules['cairosvg'] = sys.modules['cairocffi'] = None;"
        "from generator.cli import main; main()"
    )
    environment = os.environ | {"PYTHONHASHSEED": "7", "PYTHONPATH": str(REPOSITORY)}
    command = [sys.executable, "-c", program, "build", kit, "--paper", "a4"]
    subprocess.run(command, cwd=tmp_path, env=environment, check=True)
    output = tmp_path / "output" / "anno-domini-1227"
    assert json.loads((output / "manifest.json").read_bytes()) == a4.manifest
    for file in a4.folder.iterdir():
        assert (output / file.name).read_bytes() == file.read_bytes()


def test_the_sheets_take_their_numbers_from_the_kit(a4, tmp_path):
    assert "The game ends after round 8." in a4.text("rules")
    kit = copy_example("anno-domini-1227", tmp_path)
    edit(kit / "kit.toml", "rounds = 8", "rounds = 11")
    edit(kit / "kit.toml", "antipope_rounds = 2", "antipope_rounds = 3")
    edit(kit / "kit.toml", 'ties = "defender"', 'ties = "attacker"')
    edit(kit / "realms.csv", "London,36", "London,37")
    edit(kit / "realms.csv", "Frankfurt", "Aachen")
    changed = Built(kit, tmp_path / "out", "--only", "rules,troop-slip,cards")
    assert "The game ends after round 11." in changed.text("rules")
    assert "37 for England" in changed.text("rules")
    assert "Taking Empire (Aachen)" in changed.text("rules")
    assert "The attacker wins a tie" in changed.text("rules")
    assert "9 10 11" in changed.text("troop-slip")
    assert "this round and the next 2" in changed.text("cards")


def test_the_antipope_lasts_as_its_source_says(a4):
    for component in ("rules", "cards", "referee"):
        assert "may not attack Sicily during this round and the next." in a4.text(component)


def test_one_edit_takes_off_every_mark_of_what_is_supplied(a4, tmp_path):
    marks = re.compile("†|dagger|supplie|source is silent", re.IGNORECASE)
    for component in ("rules", "neighbours", "referee", "board-full-size"):
        assert marks.search(a4.text(component))
    assert "dagger" in page_texts(a4.pdf)[0]
    kit = copy_example("anno-domini-1227", tmp_path)
    edit(kit / "kit.toml", "mark_supplied = true", "mark_supplied = false")
    edit(kit / "kit.toml", 'rounds = "rounds"', "rounds = 9")
    own = Built(kit, tmp_path / "out", "--strict")
    assert marks.findall(own.text("kit")) == []
    assert "Idea: Diego." in page_texts(own.pdf)[0]
    assert "7 8 9" in own.text("board-full-size")


def test_a_third_and_a_fourth_player_need_pieces_and_are_on_every_page(tmp_path):
    kit = copy_example("anno-domini-1227", tmp_path)
    edit(kit / "kit.toml", '["Pope", "Emperor"]', '["Pope", "Emperor", "Louis", "Edmund"]')
    edit(kit / "realms.csv", "Paris,50,soldier,", "Paris,50,soldier,Louis")
    edit(kit / "realms.csv", "London,36,soldier,", "London,36,soldier,Edmund")
    lacking = [f["subject"] for f in check_json(kit) if f["code"] == "no-pieces"]
    assert lacking == ["Louis", "Edmund"]
    rows = {
        "standees.csv": "{},85,{},art/emperor.svg,\n",
        "markers.csv": "{},crown,{},10,\n",
        "troops.csv": "{} 2,,2,crown,{},25\n",
    }
    for name, row in rows.items():
        with (kit / name).open("a", encoding="utf-8") as file:
            file.write(row.format("Louis", "navy") + row.format("Edmund", "red"))
    pages = "rules,troop-slip,feedback,referee"
    four = Built(kit, tmp_path / "out", "--strict", "--only", pages)
    assert "followed by Louis, Edmund and the Pope." in four.text("rules")
    assert "Louis stands in Paris, in the realm France, with 50 soldiers." in four.text("rules")
    assert "for France" not in four.text("rules")
    initials = "Em for the Emperor, L for Louis, Ed for Edmund or P for the Pope."
    assert initials in four.text("troop-slip")
    assert "Edmund:" in four.text("feedback")
    assert "Edmund piece on England" in four.text("referee")
    assert len(page_texts(four.folder / "troop-slip.pdf")) == 1
    assert len(page_texts(four.folder / "feedback.pdf")) == 1


def test_the_referee_sheet_says_why_the_emperor_wins_if_nobody_acts(a4):
    assert "2 to 1. That follows from the source's setup" in a4.text("referee")
    assert "Errata" not in a4.text("referee")


def test_removing_the_card_that_the_rules_name_is_an_error(tmp_path):
    kit = copy_example("anno-domini-1227", tmp_path)
    edit(kit / "cards.csv", "Antipope,", "Crusade,")
    errors = [f for f in check_json(kit) if f["severity"] == "error"]
    found = [f for f in errors if f["file"] == "rules.md" and "Antipope" in f["message"]]
    assert [f["code"] for f in found] == ["unknown-row", "unknown-name"]
    assert not any("Pope" in f["hint"] for f in found)


def test_a_bad_cell_that_several_sheets_use_is_reported_once(tmp_path):
    kit = copy_example("anno-domini-1227", tmp_path)
    edit(kit / "realms.csv", "London,36", "London,many")
    errors = [(f["file"], f["line"]) for f in check_json(kit) if f["severity"] == "error"]
    assert errors == [("realms.csv", 6)]
