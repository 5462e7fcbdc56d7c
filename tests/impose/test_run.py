"""The order of the pages in a PDF, and runs that are refused."""

import pytest

from generator.geometry import Size
from generator.impose.pages import impose, sheet_area
from generator.model.paper import Margins, PrintSettings, parse_margins
from tests.impose.blanks import (
    A4,
    assert_tidy,
    board,
    deck,
    imposed,
    refusal,
    sheet,
    tents,
    within,
)


def whole_kit(two_sided=True):
    return [
        sheet(1, "cover"),
        board(300, 200),
        tents([(40, 85)]),
        deck(10, two_sided=two_sided),
        deck(9, Size(60, 90), "plain"),
        sheet(3, copies=2),
    ]


def described(pages):
    return [f"{'+'.join(page.components)} {page.role}".strip() for page in pages]


def test_printed_two_sided_only_backs_and_rules_fall_on_a_reverse():
    pages = imposed(*whole_kit())
    assert described(pages) == [
        *["cover single", "blank"],
        *["board single", "blank"] * 3,
        *["standees single", "blank"],
        *["deck front", "deck back"] * 2,
        *["plain single", "blank"],
        *["rules front", "rules back", "rules single", "blank"],
        *["rules front", "rules back", "rules single"],
    ]
    for before, page in zip(pages[::2], pages[1::2], strict=False):
        assert page.size == before.size
        if page.role == "blank":
            assert not any((page.placements, page.marks, page.captions, page.footer))


@pytest.mark.parametrize("backs", ["fold", "stacked", "none"])
def test_only_duplex_adds_blanks(backs):
    assert "blank" not in described(imposed(*whole_kit(), backs=backs))


def test_a_kit_without_backs_has_no_blanks():
    assert {page.role for page in imposed(*whole_kit(False), backs="duplex")} == {"single"}


def test_stacked_prints_all_fronts_and_then_all_backs_in_the_same_order():
    decks = deck(18, name="a", two_sided=True), deck(2, name="b", two_sided=True)
    pages = imposed(*decks, sheet(1), backs="stacked")
    fronts, backs = ["a front", "a front", "b front"], ["a back", "a back", "b back"]
    assert described(pages) == [*fronts, *backs, "rules single"]


def test_a_mat_on_card_keeps_its_reverse_empty():
    pages = imposed(sheet(2, "mat", stock="card"), deck(1, two_sided=True))
    assert described(pages)[:4] == ["mat single", "blank"] * 2


def test_the_setting_wins_over_the_component():
    cards = deck(1, two_sided=True, backs="fold")
    assert [page.backs for page in imposed(cards)] == ["fold"]
    assert [page.backs for page in imposed(cards, backs="duplex")] == ["duplex"] * 2


def test_a_component_that_states_no_flip_follows_one_that_does():
    stated = deck(9, name="b", two_sided=True, backs="duplex-short")
    assert {page.backs for page in imposed(deck(9, two_sided=True), stated)} == {"duplex-short"}


def test_two_flips_in_one_pdf_are_reported_and_made_one():
    long, short = (deck(9, name=b, two_sided=True, backs=b) for b in ("duplex", "duplex-short"))
    findings = []
    pages = impose([long, short], PrintSettings(), findings)
    assert [(f.code, f.subject) for f in findings] == [("mixed-backs", "duplex-short")]
    assert {page.backs for page in pages} == {"duplex"}


@pytest.mark.parametrize("margins", [None, Margins(5, 30, 25, 8)])
def test_a_sheet_fills_its_area_within_the_margins(margins):
    area = sheet_area(PrintSettings(margins=margins))
    assert area == ((180, 267) if margins is None else (165, 250.8))
    (page,) = imposed(sheet(1, size=area), margins=margins)
    assert page.placements[0].box.size == area
    assert within(page.placements[0].box, A4, *(margins or ()))
    assert within(page.footer, A4, *(margins or ()))
    assert_tidy(page)


def test_a_sheet_on_its_side_gets_a_landscape_page():
    (page,) = imposed(sheet(1, size=Size(267, 180)))
    assert (page.size, page.placements[0].turn) == (A4.turned(), 0)


def test_a_sheet_larger_than_the_paper_is_an_error():
    assert refusal(sheet(2, size=Size(260, 380))).code == "piece-too-large"


@pytest.mark.parametrize(
    "component",
    [
        deck([10**12]),
        deck([40_000]),
        tents([(40, 85)], copies=6000),
        board(800, 560, copies=40_000),
        sheet(4, copies=1000),
    ],
)
def test_an_absurd_run_is_refused(component):
    findings = []
    assert impose([component], PrintSettings(), findings) == []
    assert [(f.code, f.subject) for f in findings] == [("too-many-pages", component.component.key)]


@pytest.mark.parametrize(
    "printer",
    [
        {"paper": Size(8.5, 11)},
        {"margins": Margins(*[90] * 4)},
        {"margins": Margins(90, 5, 90, 5), "orientation": "landscape"},
    ],
)
def test_paper_with_no_room_is_refused(printer):
    assert refusal(*whole_kit(), **printer).code == "paper-too-small"


def test_no_copies_take_no_paper():
    nothing = deck([0], two_sided=True), tents([(40, 85)], copies=0), board(500, 500, copies=0)
    assert imposed(*nothing, sheet(1, copies=0)) == []


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (8, (8, 8, 8, 8)),
        ("6,5", (6.5, 6.5, 6.5, 6.5)),
        ([8, "1 cm"], (8, 10, 8, 10)),
        ("8, 10", (8, 10, 8, 10)),
        ("5,6,7,8", (5, 6, 7, 8)),
        (["1/4 in", 6, 7, 8], (6.35, 6, 7, 8)),
    ],
)
def test_margins_are_read(typed, expected):
    assert parse_margins(typed) == pytest.approx(expected)


@pytest.mark.parametrize("typed", [0, 4.9, 101, [], [5, 6, 7], "wide", True, {"top": 5}])
def test_unusable_margins_are_refused(typed):
    with pytest.raises(ValueError, match=r"Give|Use"):
        parse_margins(typed)
