"""The Lords of the Renaissance kit. Expected values come from its source and from counting."""

import json
import math
from collections import Counter

import pypdfium2
import pytest

from tests.support import build_kit, copy_example, edit, page_texts, run_pnp

NAME = "lords-of-the-renaissance"
SIDES = ("Red", "Blue", "Green", "Yellow", "Purple", "Orange", "White", "Black")
FORCES = ("Army", "Mercenary", "Galley", "Round ship", "Caravan")
POINTS_PER_MM = 72 / 25.4


@pytest.fixture(scope="module", params=["a4", "letter"])
def built(request, tmp_path_factory):
    output = tmp_path_factory.mktemp(request.param)
    return output, build_kit(NAME, output, "--paper", request.param, "--strict")


def pieces(manifest, component):
    return {p["name"]: p for p in manifest["pieces"] if p["id"].partition("/")[0] == component}


def text_of(output, component):
    return " ".join(page_texts(output / f"{component}.pdf"))


def letters(output, piece, side):
    """What the first copy of a piece says, without spaces: upright, and upside down."""
    placed = next(each for each in piece["placements"] if each["side"] == side)
    x, y, width, height = (length * POINTS_PER_MM for length in placed["box"])
    found = {0: "", 180: ""}
    with pypdfium2.PdfDocument(output / "kit.pdf") as document:
        page = document[placed["page"] - 1]
        text, top = page.get_textpage(), page.get_height() - y
        for index in range(text.count_chars()):
            left, bottom, _, _ = text.get_charbox(index)
            if x < left < x + width and top - height < bottom < top:
                angle = round(math.degrees(pypdfium2.raw.FPDFText_GetCharAngle(text, index)))
                found[angle % 360] += text.get_text_range(index, 1).strip()
    return found


def odds(*arguments):
    return json.loads(run_pnp("odds", NAME, *arguments, "--format", "json").stdout)


def test_the_kit_checks_clean():
    assert run_pnp("check", NAME, "--strict").exit_code == 0


def test_every_card_and_counter_is_there(built):
    _, manifest = built
    leaders = {f"L{number}" for number in range(1, 24)}
    assert set(pieces(manifest, "leader-cards")) == set(pieces(manifest, "leaders")) == leaders
    assert set(pieces(manifest, "c-cards")) == {f"C{number}" for number in range(1, 7)}
    assert set(pieces(manifest, "blank-cards")) == {"R", "G", "P", "Rutter"}
    assert len(pieces(manifest, "papal-powers")) == 6
    assert set(pieces(manifest, "forces")) == {f"{s} {f}" for s in SIDES for f in FORCES}
    assert set(pieces(manifest, "banks")) == set(SIDES[:6])
    assert set(pieces(manifest, "markers")) == {"Edifice", "Guild", "Resource", "Pirate"}
    assert pieces(manifest, "coins")["1 gold"]["copies"] >= 34
    (mat,) = pieces(manifest, "calendar").values()
    assert (mat["kind"], mat["copies"], len(mat["placements"])) == ("mat", 6, 6)


def test_no_sheet_runs_over(built):
    pages = Counter()
    for piece in built[1]["pieces"]:
        if piece["kind"] == "sheet":
            pages[piece["id"].partition("/")[0]] += len(piece["placements"])
    assert pages == {
        "first-page": 1,
        "rules": 2,
        "setup": 1,
        "succession": 1,
        "score": 1,
        "referee": 2,
    }


def test_a_leader_card_turns_to_show_the_heir(built):
    output, manifest = built
    card = letters(output, pieces(manifest, "leader-cards")["L7"], "front")
    assert "L7" in card[0] and "Leader" in card[0] and "Heir" not in card[0]
    assert "L7" in card[180] and "Heir" in card[180]


@pytest.mark.parametrize(
    ("component", "name", "front", "back"),
    [
        ("forces", "Black Army", "2Army", "1Army"),
        ("markers", "Edifice", "E2Edifice", "E1Depleted"),
        ("markers", "Guild", "G1Guild", "G1Guild"),
        ("leaders", "L6", "4L6", "3L6"),
        ("leaders", "L7", "2L7", "3L7"),
    ],
)
def test_both_sides_of_a_counter(built, component, name, front, back):
    output, manifest = built
    piece = pieces(manifest, component)[name]
    assert [letters(output, piece, side)[0] for side in ("front", "back")] == [front, back]


def test_the_sheets_have_the_figures_of_the_source(built):
    output, _ = built
    rules, setup = text_of(output, "rules"), text_of(output, "setup")
    for words in (
        *("5 seas", "A leader 10 MP", "Mountains 4 MP", "Each 1–3 is a hit", "4–6 death"),
        *("10 papal and 5 personal gold", "13 or more", "1479", "counts as 10 gold"),
    ):
        assert words in rules
    assert "L7–L23: 34 coins" in setup
    assert "18 Lift your own gold" in setup
    assert not set("*{}|") & set("".join(page_texts(output / "kit.pdf")))


def test_the_referee_sheet_has_the_odds_and_rules_on_each_defect(built):
    text = text_of(built[0], "referee")
    for words in (
        *("Coins at setup", "Starting stature", "A tied battle", "An emperor's gold"),
        "36 / 27",
        "4 48.2 38.6 11.6 1.5 0.1",
        "Out of 36 0 1 3 6 10 15 21 26 30 33 35 36",
    ):
        assert words in text


def test_names_typed_into_the_table_print_on_the_card(tmp_path):
    kit = copy_example(NAME, tmp_path)
    edit(kit / "leaders.csv", "L7,no,,,,,,", "L7,no,Elder,,Harbour,,,Younger")
    manifest = build_kit(kit, tmp_path / "out", "--only", "leader-cards/l7", "--strict")
    card = letters(tmp_path / "out", pieces(manifest, "leader-cards")["L7"], "front")
    assert "NameElderCityHarbour" in card[0]
    assert "Younger" in card[180]


def test_a_field_battle_is_the_default():
    found = odds("--attack", "4", "--defend", "4")
    assert found["draw"] == pytest.approx(35 / 128)
    assert found["first_roll"]["defender_losses"] == pytest.approx(
        [n / 16 for n in (1, 4, 6, 4, 1)]
    )


def test_a_siege_hits_the_defender_only_on_ones():
    losses = odds("--attack", "4", "--defend", "4", "--combat", "siege")["first_roll"]
    assert losses["defender_losses"] == pytest.approx([n / 1296 for n in (625, 500, 150, 20, 1)])
    assert losses["attacker_losses"] == pytest.approx([n / 16 for n in (1, 4, 6, 4, 1)])


def test_a_round_ship_rolls_one_die():
    losses = odds("--attack", "1 round ship", "--defend", "1 galley")["first_roll"]
    assert losses["defender_losses"][:2] == pytest.approx([1 / 2, 1 / 2])
    assert losses["attacker_losses"] == pytest.approx([1 / 4, 1 / 2, 1 / 4])
