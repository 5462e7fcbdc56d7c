import pytest
from playwright.sync_api import expect

from tests.preview.browser.looking import resize, scroll_to, tile_of
from tests.preview.kits import DECK, MARKUP, TOO_LONG, tides
from tests.preview.running import watching
from tests.support import page_texts


@pytest.fixture(scope="module")
def watch(tmp_path_factory):
    cards = f"{DECK}{MARKUP},Épée {TOO_LONG},blue\n"
    with watching(tides(tmp_path_factory.mktemp("kit"), **{"cards.csv": cards})) as running:
        yield running


def test_guides_sides_and_print_sheets(watch, visit):
    page = visit(watch.url)
    tiles = page.locator("#pieces .tile")
    page.get_by_label("Show", exact=True).select_option("With findings")
    expect(tiles.locator(".name")).to_have_text([MARKUP])
    expect(tiles.locator(".finding.error")).to_contain_text("cards.csv:42")
    expect(page.locator('img[src="x"]')).to_have_count(0)

    expect(tiles.locator("path.trim")).to_be_visible()
    card, safe = (tiles.locator(part).bounding_box() for part in (".figure", "path.safe"))
    assert safe["width"] / card["width"] == pytest.approx((63.5 - 8) / (63.5 + 4), abs=0.02)
    page.get_by_label("Guides").uncheck()
    expect(tiles.locator("path.trim")).to_be_hidden()

    front = tiles.locator("img").get_attribute("src")
    page.get_by_label("Backs").check()
    expect(tiles.locator("img")).not_to_have_attribute("src", front)

    page.get_by_label("Print sheets").check()
    expect(page.locator("#pages .aside")).to_have_text(["front", "back"])
    page.get_by_label("Show", exact=True).select_option("Everything")
    expect(page.locator("#pages .tile")).to_have_count(len(page_texts(watch.get("/kit.pdf")[2])))

    resize(page, 360)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_reload_keeps_the_view_the_search_and_the_place(watch, visit):
    page = visit(watch.url)
    page.get_by_label("Search").fill("leagues")
    page.get_by_label("Both").check()
    page.get_by_label("Guides").uncheck()
    tile = tile_of(page, "Card 30")
    scroll_to(tile)
    top = tile.bounding_box()["y"]
    page.reload()
    expect(page.locator("#found")).to_have_text("40 found")
    expect(page.get_by_label("Search")).to_have_value("leagues")
    expect(page.get_by_label("Both")).to_be_checked()
    expect(page.get_by_label("Guides")).not_to_be_checked()
    assert tile.bounding_box()["y"] == pytest.approx(top, abs=1)

    page.get_by_label("Print sheets").check()
    page.locator("#pages button").nth(2).click()
    page.keyboard.press("+")
    seen = "[document.querySelector('.bar h2').innerText, stage.scrollHeight, stage.scrollTop]"
    before = page.evaluate(seen)
    page.reload()
    expect(page.locator("dialog")).to_be_visible()
    expect(page.get_by_label("Print sheets")).to_be_checked()
    assert page.evaluate(seen) == before and before[2] > 0


def test_the_end_of_a_search_leads_back_to_the_place(watch, visit):
    page = visit(watch.url)
    tile = tile_of(page, "Card 30")
    scroll_to(tile)
    top = tile.bounding_box()["y"]
    page.get_by_label("Search").press_sequentially("hoist")
    expect(page.locator("#pieces .name")).to_have_text(["Rules"])
    page.get_by_label("Search").fill("")
    assert tile.bounding_box()["y"] == pytest.approx(top, abs=1)
