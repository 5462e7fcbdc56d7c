"""The Price of Power kit. Expected values are counted from the booklet, not from the kit."""

from collections import Counter

import pytest

from generator.checks.checker import check_kit
from generator.checks.variants import variant_tables
from generator.pipeline import load_kit
from tests.support import (
    REPOSITORY,
    build_kit,
    check_json,
    copy_example,
    edit,
    page_texts,
    run_pnp,
)

NAME = "price-of-power-3"
KIT = REPOSITORY / "data" / NAME

NO_SETUP_ROW = {
    "S3-01": ["Portugal"],
    "S3-02": ["Spain"],
    "S3-04": ["Ottomans", "France", "Portugal"],
    "S3-07": ["England", "Burgundy", "Aragon"],
    "S3-08": ["Austria", "Spain II (Aragon)", "France"],
}
SLIPS = {
    "off-pattern": ["44-1", "44-2"],
    "already-there": ["255B"],
    "missing-value": [
        "S3-01 / Venice",
        "S3-03 / Russia",
        "S3-04 / Poland",
        "S3-05 / Cusco/Inca",
        "S3-07 / Castile",
        "S3-08 / Sweden",
    ],
    "unknown-reference": [
        *(f"{scenario} / {realm}" for scenario, realms in NO_SETUP_ROW.items() for realm in realms),
        *(f"{realm} / S1-01" for realm in ("France", "Castile", "England")),
        "Muscovy / S2-02",
        "Poland / S2-01",
    ],
    "two-spellings": ["Berslagen", "Janissaries", "Gulf of Lion"],
    "broken-rule": ["S3-08"],
}


@pytest.fixture(scope="module")
def kit():
    return load_kit(KIT)


@pytest.fixture(scope="module", params=["a4", "letter"])
def built(request, tmp_path_factory):
    output = tmp_path_factory.mktemp(request.param)
    return output, build_kit(KIT, output, "--paper", request.param, "--strict")


def test_the_tables_have_the_booklets_counts(kit):
    events = kit.tables["events"].rows

    assert len({(e.get("scenario"), e.get("age"), e.get("half")) for e in events}) == 37
    assert (len(events), len({e.get("card") for e in events})) == (379, 169)
    assert len(kit.tables["seats"].rows) == 37
    assert len(kit.settings.variants) == 10


@pytest.mark.parametrize(
    ("variant", "added", "removed"),
    [
        ("s3-02-austria-bot", "101-2 201-2", "14A-2 255B"),
        ("s3-03-sweden", "309-1 309-2 409-1 409-2", "351B 355B 452B 458B"),
        ("s3-03-five-players", "309-1 309-2 409-1 409-2 306-1 306-2 406-1 406-2", ""),
        (
            "s3-06-three-bots",
            "101-1 154B 101-2 159B 201-1 256B 201-2 255B 301-1 353B 301-2 358B",
            "",
        ),
    ],
)
def test_a_variant_changes_the_cards_that_the_booklet_names(kit, variant, added, removed):
    before, after = (
        Counter(row.get("card") for row in tables["events"].rows)
        for tables in (kit.tables, variant_tables(kit, variant))
    )

    assert (after - before, before - after) == (Counter(added.split()), Counter(removed.split()))


def test_the_checker_finds_the_known_slips_and_nothing_else(kit):
    findings = list(kit.findings)

    check_kit(kit, findings)

    found = [(finding.code, finding.subject) for finding in findings]
    assert sorted(found) == sorted((code, s) for code, subjects in SLIPS.items() for s in subjects)


def test_new_slips_are_not_covered_by_the_acceptances(tmp_path):
    folder = copy_example(NAME, tmp_path)
    edit(folder / "tables/events.csv", "S3-04,II,1st,251B,\n", "")
    edit(folder / "tables/events.csv", "S3-07,I,1st,110-1", "S3-07,I,1st,109-1")
    edit(folder / "tables/inca-missions.csv", "Improve military", "Arm")

    found = check_json(folder)

    assert sorted((f["code"], f["subject"]) for f in found) == [
        ("broken-rule", "S3-04 / II / 1st"),
        ("broken-rule", "S3-07 / 109-1"),
        ("unknown-name", "Improve military"),
    ]


def test_it_builds_with_its_cards_and_tokens(built):
    _, manifest = built
    copies = Counter()
    for piece in manifest["pieces"]:
        copies[piece["id"].split("/")[0]] += piece["copies"]

    assert (copies["inca-missions"], copies["battlegrounds"], copies["favors"]) == (15, 10, 6)


def test_each_scenario_prints_all_its_cards_and_only_its_errata(built, kit):
    output, _ = built
    texts = {f"S3-0{n}": " ".join(page_texts(output / f"s3-0{n}.pdf")) for n in range(1, 9)}

    for row in kit.tables["events"].rows:
        assert row.get("card") in texts[row.get("scenario")]
    assert [name for name, text in texts.items() if "No setup row" in text] == list(NO_SETUP_ROW)
    assert [name for name, text in texts.items() if "Use 44A-1" in text] == ["S3-01"]
    assert [name for name, text in texts.items() if "one Sea Zone" in text] == ["S3-02", "S3-07"]


def test_only_prints_one_scenario_with_its_errata(tmp_path):
    result = run_pnp("build", NAME, "-o", tmp_path, "--only", "s3-06", "--strict")

    text = " ".join(page_texts(tmp_path / "kit.pdf"))
    assert result.exit_code == 0
    assert "Baltic Hegemony" in text and "adds 255B" in text
    assert "Old and New Pretenders" not in text
