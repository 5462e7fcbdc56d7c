import io

import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect

from tests.preview.browser.looking import is_in_sight, resize, screenshot, tile_of
from tests.preview.kits import WITH_A_BOARD, save, tides
from tests.preview.running import watching

LONG_RULES = "# Rules\n\n" + "Hoist the sail, and mind the boom.\n\n" * 120
FILES = WITH_A_BOARD | {"rules.md": LONG_RULES}
IS_SHARP = """() => {
  const figure = document.querySelector("#spread .figure");
  const detail = figure.querySelector(".detail");
  if (!detail) return false;
  const [own, whole] = [detail, figure.firstChild].map((each) => each.getBoundingClientRect());
  const view = stage.getBoundingClientRect();
  return Math.abs(own.width * devicePixelRatio - detail.naturalWidth) < 0.5
    && Math.abs(own.left - Math.max(view.left, whole.left)) < 1
    && Math.abs(own.top - Math.max(view.top, whole.top)) < 1
    && Math.abs(own.bottom - Math.min(view.bottom, whole.bottom)) < 1;
}"""


@pytest.fixture(scope="module")
def watch(tmp_path_factory):
    with watching(tides(tmp_path_factory.mktemp("kit"), **FILES)) as running:
        yield running


def open_close_up(page, name):
    tile_of(page, name).locator("button").click()
    expect(page.locator("#close-up-name")).to_have_text(name)


def picture_box(page):
    return page.locator("#spread .figure").first.bounding_box()


def scrolling(page):
    return page.evaluate("[stage.scrollLeft, stage.scrollTop]")


def scroll_by_key(page, key):
    page.evaluate("void (window.atRest = new Promise((done) => (stage.onscrollend = done)))")
    page.keyboard.press(key)
    page.evaluate("window.atRest.then(() => true)")


@pytest.mark.parametrize("width", [1366, 980, 600, 360])
def test_it_is_at_least_as_large_as_the_tile(watch, visit, width):
    page = visit(watch.url, width)
    for name in ("Sea", "Gale", "Rules"):
        as_tile = tile_of(page, name).locator(".figure").first.bounding_box()
        open_close_up(page, name)
        assert as_tile["width"] <= picture_box(page)["width"] <= width
        assert all(map(is_in_sight, page.locator(".bar button").all()))
        page.keyboard.press("Escape")


def test_it_follows_the_window(watch, visit):
    page = visit(watch.url)
    open_close_up(page, "Sea")
    for width in (900, 1300):
        resize(page, width)
        assert width - 45 < picture_box(page)["width"] < width
    page.keyboard.press("Escape")
    open_close_up(page, "Gale")
    resize(page, 1300, 500)
    assert all(map(is_in_sight, page.locator("#spread .figure").all()))


def test_zoom_by_buttons_keys_and_wheel_and_moving_by_dragging(watch, visit):
    page = visit(watch.url)
    open_close_up(page, "Sea")
    first = picture_box(page)["width"]
    page.get_by_label("Zoom in").click()
    page.keyboard.press("+")
    assert picture_box(page)["width"] == pytest.approx(2 * first, abs=2)
    page.get_by_label("Zoom out").click()
    page.keyboard.press("-")
    assert picture_box(page)["width"] == pytest.approx(first, abs=1)

    def under_the_mouse():
        box = picture_box(page)
        return [(900 - box["x"]) / box["width"], (300 - box["y"]) / box["height"]]

    page.mouse.move(900, 300)
    spot = under_the_mouse()
    page.keyboard.down("Control")
    page.mouse.wheel(0, -100)
    page.keyboard.up("Control")
    page.wait_for_function("() => stage.scrollWidth > stage.clientWidth")
    assert under_the_mouse() == pytest.approx(spot, abs=0.002)

    before = picture_box(page)
    page.mouse.down()
    page.mouse.move(850, 220, steps=2)
    page.mouse.up()
    after = picture_box(page)
    assert (after["x"] - before["x"], after["y"] - before["y"]) == (-50, -80)
    page.keyboard.press("0")
    assert picture_box(page)["width"] == pytest.approx(first, abs=1)


def test_zoom_by_pinching(watch, visit):
    page = visit(watch.url, has_touch=True)
    open_close_up(page, "Sea")
    first, screen = picture_box(page)["width"], page.context.new_cdp_session(page)
    for kind, places in [("touchStart", (600, 700)), ("touchMove", (550, 750)), ("touchEnd", ())]:
        fingers = [{"x": x, "y": 300, "id": number} for number, x in enumerate(places)]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    page.wait_for_function("(least) => stage.scrollWidth > least", arg=1.9 * first)
    assert picture_box(page)["width"] == pytest.approx(2 * first, abs=3)


@pytest.mark.parametrize("density", [1, 2])
def test_zoomed_in_it_shows_the_pdf_pixel_for_pixel(watch, visit, density):
    page = visit(watch.url, device_scale_factor=density)
    page.get_by_label("Print sheets").check()
    page.get_by_label("Guides").uncheck()
    page.locator("#pages button").first.click()
    page.keyboard.type("++++")
    page.evaluate("stage.scrollTo(600, 1000)")
    page.wait_for_function(IS_SHARP)
    box, view = picture_box(page), page.locator("#stage").bounding_box()
    assert box["width"] > 3200  # More than the largest whole picture has.
    left, top = (round((view[axis] - box[axis]) * density) for axis in "xy")
    seen = screenshot(page.locator("#stage")).crop((0, 0, 1300 * density, 600 * density))
    with pypdfium2.PdfDocument(watch.get("/kit.pdf")[2]) as pdf:
        scale = box["width"] * density / pdf[0].get_width()
        printed = pdf[0].render(scale, crop=(0, 500, 0, 0)).to_pil().convert("RGB")
    printed = printed.crop((left, top, left + seen.width, top + seen.height))
    assert min(ImageStat.Stat(printed).stddev) > 20
    assert max(ImageStat.Stat(ImageChops.difference(seen, printed)).mean) < 1.5


def test_a_detail_has_the_size_that_was_asked_for_or_is_refused(watch, visit):
    name = tile_of(visit(watch.url), "Gale").locator(".figure").get_attribute("data-image")
    png = watch.get(f"/details/{name}-3000-10-10-300-200.png")[2]
    assert Image.open(io.BytesIO(png)).size == (300, 200)
    for numbers in ("0-0-0-9-9", "900-0-0-0-9", "900-0-0-99999-99999"):
        assert watch.get(f"/details/{name}-{numbers}.png")[0] == 404


def test_next_and_previous_each_open_at_the_top(watch, visit):
    page = visit(watch.url)
    name = page.locator("#close-up-name")
    open_close_up(page, "Rules")
    expect(page.locator("#position")).to_have_text("4 of 5")
    scroll_by_key(page, "End")
    assert scrolling(page)[1] > 1000
    page.keyboard.press("ArrowRight")
    expect(name).to_have_text("Sea")
    assert scrolling(page) == [0, 0]
    expect(page.get_by_label("Next")).to_be_disabled()
    page.get_by_label("Previous").click()
    expect(name).to_have_text("Rules")
    assert scrolling(page) == [0, 0]

    scroll_by_key(page, "PageDown")
    page.keyboard.press("Escape")
    open_close_up(page, "Rules")
    assert scrolling(page) == [0, 0]
    page.keyboard.type("ppp")
    expect(name).to_have_text("Gale")
    expect(page.locator("#spread .figure")).to_have_count(2)
    page.keyboard.press("Escape")
    expect(tile_of(page, "Gale").locator("button")).to_be_focused()
    expect(tile_of(page, "Gale")).to_be_in_viewport()


def test_a_save_keeps_the_zoom_the_scrolling_and_the_focus(watched):
    kit, page, _ = watched({"rules.md": LONG_RULES})
    open_close_up(page, "Rules")
    page.keyboard.type("++")
    scroll_by_key(page, "PageDown")
    picture, before = page.locator("#spread img").first, picture_box(page)
    for focus, old, new in [("#stage", "boom", "mast"), ("#zoom-in", "mast", "reef")]:
        page.locator(focus).focus()
        earlier = picture.get_attribute("src")
        save(kit / "rules.md", old, new)
        expect(picture).not_to_have_attribute("src", earlier)
        expect(page.locator(focus)).to_be_focused()
        assert picture_box(page) == before
    page.wait_for_function(IS_SHARP)
    scroll_by_key(page, "ArrowDown")
    assert picture_box(page)["y"] < before["y"]


def test_it_survives_a_rename_and_tells_of_a_removal(watched):
    kit, page, _ = watched({})
    name, cards = page.locator("#close-up-name"), kit / "cards.csv"
    open_close_up(page, "Reef")
    save(cards, "count\n", "count\nFog,Drift.,1\n")
    expect(page.locator("#position")).to_have_text("3 of 5")
    save(cards, "Reef,Lose a mast.,1\nCalm,Wait.,1", "Calm,Wait.,1\nRock,Lose a mast.,1")
    expect(name).to_have_text("Rock")
    save(cards, "Rock,Lose a mast.", "Sandbank,Run aground.")
    expect(name).to_have_text("Sandbank")
    save(cards, "Sandbank,Run aground.,1\n", "")
    expect(page.locator("#gone")).to_be_visible()
    page.get_by_label("Previous").click()
    expect(name).to_have_text("Calm")
