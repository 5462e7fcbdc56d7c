import pytest
from playwright.sync_api import expect

from tests.preview.browser.looking import is_in_sight, resize, screenshot, scroll_to, tile_of
from tests.preview.kits import DECK, TOO_LONG, WITH_A_BOARD, save

WIDTHS = (1366, 980, 600, 360)


def light_of(status):
    shot = screenshot(status)
    red, green, _ = shot.getpixel((15, shot.height // 2))
    return "red" if red > green + 50 else "green" if green > red + 50 else "neither"


def test_the_status_counts_errors_and_is_always_in_view(watched):
    kit, page, watch = watched(WITH_A_BOARD | {"cards.csv": DECK})
    status = page.locator("#status")
    expect(status).to_contain_text("No errors")
    assert light_of(status) == "green"
    save(kit / "isles.csv", "Skye,Mull", "Skye,Mul")
    expect(status).to_contain_text("1 error")
    save(kit / "cards.csv", "Sail 7 leagues.", TOO_LONG)
    expect(status).to_contain_text("2 errors")
    assert light_of(status) == "red" and page.title().startswith("(2) ")

    tile_of(page, "Card 7").locator("button").click()
    expect(page.locator("dialog .status")).to_contain_text("2 errors")
    assert is_in_sight(page.locator("dialog .finding"))
    page.locator("dialog .status").click()
    expect(page.locator("dialog")).to_be_hidden()

    watch.stop()
    expect(status).to_contain_text("Stopped")
    expect(status).to_contain_text("2 errors")
    for width in WIDTHS:
        resize(page, width)
        scroll_to(tile_of(page, "Card 30"))
        assert is_in_sight(status)


@pytest.mark.parametrize("width", WIDTHS[:3])
def test_findings_name_their_row_above_the_changes_and_a_click_shows_one(watched, width):
    kit, page, _ = watched(WITH_A_BOARD | {"cards.csv": DECK}, width=width)
    save(kit / "isles.csv", "Skye,Mull", "Skye,Mul")
    expect(page.locator("#status")).to_contain_text("1 error")
    save(kit / "cards.csv", "Sail 7 leagues.", TOO_LONG)
    expect(page.locator("#status")).to_contain_text("2 errors")
    expect(page.locator("#news .change").first).to_have_text("Card 7text changed")
    page.get_by_label("Search").fill("hoist")
    for place, name in [("isles.csv:2 (neighbours)", "Sea"), ("cards.csv:9 (text)", "Card 7")]:
        page.locator("#status").click()
        entry = page.locator("#findings button", has_text=place)
        assert is_in_sight(entry)
        assert entry.bounding_box()["y"] < page.locator("#news").bounding_box()["y"]
        entry.click()
        assert is_in_sight(tile_of(page, name).locator(".finding", has_text=place))
