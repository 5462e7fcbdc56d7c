import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.preview.kits import TOO_LONG, tides
from tests.preview.running import CHROMIUM, PATIENCE, chromium, watching
from tests.support import edit, page_texts

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="There is no chromium on the PATH.")
expect.set_options(timeout=PATIENCE * 1000)

MARKUP = "<img src=x onerror=alert(1)><b>Kraken</b>"
DECK = "name,text,colour\n" + "".join(f"Card {n},Sail {n} leagues.,blue\n" for n in range(40))


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def opened(browser, tmp_path):
    kit = tides(tmp_path, **{"cards.csv": f"{DECK}{MARKUP},Épée {TOO_LONG},blue\n"})
    with watching(kit) as watch, browser.new_context() as context:
        page, faults, addresses = context.new_page(), [], []
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda fault: faults.append(fault))
        page.on("request", lambda request: addresses.append(request))
        page.goto(watch.url)
        expect(page.locator("#pieces .tile")).to_have_count(42)
        yield kit, page, watch
        assert not faults
        assert all(request.url.startswith(watch.url) for request in addresses)
        assert sum(request.is_navigation_request() for request in addresses) == 1


def tile_of(page, number):
    return page.locator(f'#pieces .tile[data-id="cards/card-{number}"]')


def is_red(tile):
    """In its header, as Chromium paints it."""
    picture = tile.locator("img")
    picture.evaluate("(image) => image.decode()")
    shot = Image.open(io.BytesIO(picture.screenshot())).convert("RGB")
    red, _, blue = shot.getpixel((shot.width // 6, shot.height // 8))
    return red > blue


def test_a_save_shows_in_place_and_a_broken_one_over_it(opened):
    kit, page, watch = opened
    tile = tile_of(page, 30)
    tile.evaluate("(tile) => tile.scrollIntoView({block: 'center'})")
    top = tile.bounding_box()["y"]
    assert not is_red(tile)

    edit(kit / "cards.csv", "30 leagues.,blue", "30 leagues.,red")
    expect(tile.locator(".badge")).to_have_text("changed")
    expect(page.locator("#news .change")).to_have_text(["Card 30colour blue → red"])
    assert tile.bounding_box()["y"] == pytest.approx(top, abs=1) and is_red(tile)

    # Its finding makes the first row of tiles taller.
    edit(kit / "cards.csv", "Sail 0 leagues.", TOO_LONG)
    expect(tile_of(page, 0).locator(".finding")).to_contain_text("does not fit")
    assert tile.bounding_box()["y"] == pytest.approx(top, abs=1)

    edit(kit / "kit.toml", '"Tides"', f'"{MARKUP}')
    expect(page.locator("#broken")).to_contain_text("kit.toml:1")
    expect(page.locator("#broken")).to_contain_text("the last preview that worked")
    assert is_red(tile)
    edit(kit / "kit.toml", MARKUP, f'{MARKUP}"')
    expect(page.locator("#broken")).to_be_hidden()
    expect(page.locator("h1")).to_have_text(MARKUP)
    assert tile.bounding_box()["y"] == pytest.approx(top, abs=1)

    watch.stop()
    expect(page.locator("#status")).to_contain_text("Stopped")


def test_the_controls(opened):
    _, page, _ = opened
    tiles, search = page.locator("#pieces .tile"), page.get_by_label("Search")
    search.fill("hoist")
    expect(tiles.locator(".name")).to_have_text(["Rules"])
    search.fill("EPEE")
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
    tiles.locator("button").click()
    expect(page.locator("dialog img")).to_have_count(2)
    page.keyboard.press("Escape")

    with page.expect_download() as download:
        page.get_by_text("Download PDF").click()
    texts = page_texts(download.value.path().read_bytes())
    page.get_by_label("Print sheets").check()
    expect(page.locator("#pages .aside")).to_have_text(["front", "back"])
    search.fill("")
    expect(page.locator("#pages .tile")).to_have_count(len(texts))

    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_rule_that_no_piece_follows_is_named(opened):
    kit, page, _ = opened
    with (kit / "kit.toml").open("a") as settings:
        settings.write("\n[rolls.storm]\ndice = 2\nat_least = 9\n")
    expect(page.locator("#news .rule")).to_contain_text("[rolls.storm] added")
    edit(kit / "kit.toml", "at_least = 9", "at_least = 7")
    expect(page.locator("#news .rule")).to_contain_text("at_least under [rolls.storm]: 9 → 7")
