import pytest
from playwright.sync_api import expect

from tests.preview.browser.looking import is_in_sight
from tests.preview.kits import WITH_A_BOARD, tides
from tests.preview.running import watching
from tests.support import page_texts

CARDS = """name,text,count
Gale,"Blows for {reach} rounds. No anchor holds.",1
Long gale,Blows for 13 rounds.,1
Calm,"Rounds go by, 3 at most.",1
Pilot’s Épée,The captain's **bow**line is well-known in Łódź and Großenbrode.,1
Mate,Meet the Donaudampfschifffahrtsgesellschaftskapitänswitwe here.,1
Anchor chain,Rattle.,1
Anchor,Stay.,1
Parrot,"Pieces of eight, pieces of eight, pieces of eight, pieces of eight!",1
"""
RULES = "# Rules\n\n" + "Hoist the sail.\n\n" * 70 + "Drop the anchor at dusk.\n"


@pytest.fixture(scope="module")
def watch(tmp_path_factory):
    files = WITH_A_BOARD | {"cards.csv": CARDS, "rules.md": RULES}
    with watching(tides(tmp_path_factory.mktemp("kit"), **files)) as running:
        yield running


def found(page, words):
    """The names under each heading."""
    page.get_by_label("Search").fill(words)
    groups = page.locator("main > :not([hidden]) .group").all()
    return {g.locator("h2").inner_text(): g.locator(".name").all_inner_texts() for g in groups}


def test_printed_text_is_found_however_it_is_typed(watch, visit):
    page = visit(watch.url)
    for words, name in {
        "for 3 rounds": "Gale",
        "CAPTAIN’S": "Pilot’s Épée",
        "captains bowline": "Pilot’s Épée",
        "well known in lodz": "Pilot’s Épée",
        "grossenbrode": "Pilot’s Épée",
        "at dusk": "Rules",
        "holy isle": "Sea",
    }.items():
        assert found(page, words) == {"In the text: 1 piece": [name]}
    assert found(page, "pilot's epee") == {"In the name: 1 piece": ["Pilot’s Épée"]}
    assert found(page, "(*[\\") == {}


def test_across_line_ends_and_divided_words(watch, visit):
    page, long = visit(watch.url), "Donaudampfschifffahrtsgesellschaftskapitänswitwe"
    assert long not in page_texts(watch.get("/kit.pdf")[2])[0]
    # An excerpt with a hyphen comes from the print, and not from the cell.
    assert found(page, f"the {long} here") == {"In the text: 1 piece": ["Mate"]}
    assert "-" in page.locator("mark").inner_text()
    found(page, "eight, pieces")
    expect(page.locator(".excerpt")).to_contain_text("(3 times)")


def test_names_come_first_and_all_are_counted(watch, visit):
    page = visit(watch.url)
    assert list(found(page, "anchor").items()) == [
        ("In the name: 2 pieces", ["Anchor", "Anchor chain"]),
        ("In the text: 2 pieces", ["Gale", "Rules"]),
    ]
    expect(page.locator("#found")).to_have_text("4 found")
    assert list(found(page, "3 rounds").values()) == [["Gale"], ["Calm"]]
    expect(page.locator("mark")).to_have_text("3 rounds")


def test_a_sheet_is_found_by_the_page(watch, visit):
    page = visit(watch.url)
    texts = page_texts(watch.get("/kit.pdf")[2])
    first, last = (next(n for n, t in enumerate(texts) if word in t) for word in ("Hoist", "dusk"))
    assert last > first
    found(page, "dusk")
    expect(page.locator(".excerpt")).to_contain_text(f"Page {last - first + 1}: ")
    expect(page.locator("#pieces .figure")).to_have_count(1)
    page.locator("#pieces button").click()
    expect(page.locator("#spread .figure").last).to_be_in_viewport()
    page.keyboard.press("Escape")
    page.get_by_label("Print sheets").check()
    assert found(page, "dusk") == {"In the text: 1 print sheet": [f"{last + 1}. Rules"]}
    assert is_in_sight(page.locator("#found"))
