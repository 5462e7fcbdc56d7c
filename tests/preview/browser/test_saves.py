import pytest
from playwright.sync_api import expect

from tests.preview.browser.looking import resize, screenshot, scroll_to, tile_of
from tests.preview.kits import DECK, MARKUP, TOO_LONG, save


def is_red(tile):
    """In its header, as Chromium paints it."""
    picture = tile.locator("img")
    picture.evaluate("(image) => image.decode()")
    shot = screenshot(picture)
    red, _, blue = shot.getpixel((shot.width // 6, shot.height // 8))
    return red > blue


def test_a_save_shows_in_place_and_a_broken_one_over_it(watched):
    kit, page, _ = watched({"cards.csv": DECK})
    page.evaluate("window.isNotReloaded = true")
    tile = tile_of(page, "Card 30")
    scroll_to(tile)
    tile.locator("button").focus()
    top = tile.bounding_box()["y"]
    assert not is_red(tile)

    save(kit / "cards.csv", "30 leagues.,blue", "30 leagues.,red")
    expect(tile.locator(".badge")).to_have_text("changed")
    expect(page.locator("#news .change")).to_have_text(["Card 30colour blue → red"])
    assert tile.bounding_box()["y"] == pytest.approx(top, abs=1) and is_red(tile)
    expect(tile.locator("button")).to_be_focused()

    # Its finding makes the first row of tiles taller.
    save(kit / "cards.csv", "Sail 0 leagues.", TOO_LONG)
    expect(tile_of(page, "Card 0").locator(".finding")).to_contain_text("does not fit")
    assert tile.bounding_box()["y"] == pytest.approx(top, abs=1)

    save(kit / "kit.toml", '"Tides"', f'"{MARKUP}')
    expect(page.locator("#broken")).to_contain_text("kit.toml:1")
    expect(page.locator("#broken")).to_contain_text("the last preview that worked")
    assert is_red(tile)
    save(kit / "kit.toml", MARKUP, f'{MARKUP}"')
    expect(page.locator("#broken")).to_be_hidden()
    expect(page.locator("h1")).to_have_text(MARKUP)
    assert tile.bounding_box()["y"] == pytest.approx(top, abs=1)
    assert page.evaluate("window.isNotReloaded")

    resize(page, 600)
    expect(tile_of(page, "Card 28")).to_be_in_viewport()


def test_a_rule_that_no_piece_follows_is_named(watched):
    kit, page, _ = watched({})
    save(kit / "kit.toml", "[tables]", "[rolls.storm]\ndice = 2\nat_least = 9\n[tables]")
    expect(page.locator("#news .rule")).to_contain_text("[rolls.storm] added")
    save(kit / "kit.toml", "at_least = 9", "at_least = 7")
    expect(page.locator("#news .rule")).to_contain_text("at_least under [rolls.storm]: 9 → 7")
