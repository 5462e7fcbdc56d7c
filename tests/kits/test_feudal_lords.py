"""The Feudal Lords kit. Expected odds were worked out apart from the generator."""

import json
from collections import Counter

import pytest

from tests.support import build_kit, check_json, copy_example, edit, page_texts, run_pnp

NAME = "feudal-lords"
FOR_EACH_PLAYER = {
    "rules": 1,
    "ledger": 1,
    "roster": 1,
    "contract": 3,
    "report": 1,
    "actions": 5,
    "army-tags": 2,
    "ownership": 6,
    "markers": 6,
    "coins": 11,
}


def copies(manifest):
    counts = Counter()
    for piece in manifest["pieces"]:
        counts[piece["id"].partition("/")[0]] += piece["copies"]
    return counts


def expected_copies(players, maps):
    scaled = {name: each * players for name, each in FOR_EACH_PLAYER.items()}
    return scaled | {"first-page": 1, "referee": 1, "map": maps, "turn-marker": maps}


def class_of(players, folder):
    kit = copy_example(NAME, folder)
    edit(kit / "kit.toml", "players = { value = 6,", f"players = {{ value = {players},")
    return kit


@pytest.fixture(scope="module", params=["a4", "letter"])
def built(request, tmp_path_factory):
    output = tmp_path_factory.mktemp(request.param)
    return output, build_kit(NAME, output, "--paper", request.param, "--strict")


def test_the_kit_checks_clean():
    assert run_pnp("check", NAME, "--strict").exit_code == 0


def test_six_players_get_every_part(built):
    assert copies(built[1]) == expected_copies(players=6, maps=1)


def test_each_handout_is_one_sheet(built):
    pages = {"rules": 2, "ledger": 1, "roster": 1, "contract": 3, "report": 1}
    for name, each in pages.items():
        assert len(page_texts(built[0] / f"{name}.pdf")) == 6 * each, name


def test_the_rules_have_the_figures_of_the_source(built):
    text = " ".join(page_texts(built[0] / "rules.pdf")[:2])
    for words in (
        "1 wealth for each city",
        "Knight Man-at-arms Mercenary 10 sides 8 sides 6 sides",
        "roll of 2 or less",
        "1 gold coin as a trophy",
        "3 to 5 paragraphs",
        "1 to 3 gold coins",
    ):
        assert words in text
    assert "+ Trade" in page_texts(built[0] / "ledger.pdf")[0]


def test_no_markup_is_left_in_print(built):
    assert not set("*{}|") & set("".join(page_texts(built[0] / "kit.pdf")))


def test_the_referee_sheet_rules_on_each_defect_and_owns_up(built):
    text = " ".join(page_texts(built[0] / "referee.pdf"))
    for words in (
        *("Who falls.", "Both armies fall.", "Machines.", "Wealth and gold."),
        *("Price of a mercenary, in wealth. 2", "The setup, the order of a turn", "Places. All 14"),
    ):
        assert words in text


def test_the_map_is_an_example_with_cities_and_castles(built):
    output, manifest = built
    [board] = manifest["boards"]
    assert len(board["spaces"]) == 14
    assert {link["drawn"] for link in board["links"]} == {"route"}
    [text] = page_texts(output / "map-full-size.pdf")
    assert all(words in text for words in ("Example map", "Supplied by this kit", "Castle", "City"))


def test_a_class_of_thirty_is_one_edit(tmp_path):
    manifest = build_kit(class_of(30, tmp_path), tmp_path / "out", "--strict")
    assert copies(manifest) == expected_copies(players=30, maps=5)
    shields = [piece for piece in manifest["pieces"] if piece["id"].startswith("ownership/")]
    assert len({piece["digest"] for piece in shields}) == 30
    assert "30 Heart" in page_texts(tmp_path / "out" / "referee.pdf")[-1]


def test_more_players_than_houses_is_an_error(tmp_path):
    [finding] = check_json(class_of(37, tmp_path))
    assert (finding["code"], finding["severity"]) == ("broken-rule", "error")
    assert "37 players, but only 36 houses" in finding["message"]


@pytest.mark.parametrize(
    ("attack", "defend", "chances"),
    [
        ("1 knight", "1 man-at-arms", (1 / 2, 3 / 8, 1 / 8)),
        ("3 knight", "3 mercenary", (0.716182, 0.221714, 0.062104)),
    ],
)
def test_odds(attack, defend, chances):
    result = run_pnp("odds", NAME, "--attack", attack, "--defend", defend, "--format", "json")
    odds = json.loads(result.stdout)
    found = odds["attacker_wins"], odds["defender_wins"], odds["draw"]
    assert found == pytest.approx(chances, abs=1e-6)
