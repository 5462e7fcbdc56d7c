"""Here the test decides when a save is noticed, and when it has been drawn."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event, Thread
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from generator.pipeline import load_kit
from generator.preview.live import LivePreview
from generator.preview.server import PreviewServer
from tests.preview.kits import TOO_LONG, save, tides
from tests.preview.running import PATIENCE
from tests.support import page_texts


@pytest.fixture
def held(visit, tmp_path):
    kit, may_draw, is_asked = tides(tmp_path), Event(), Event()

    class Held(LivePreview):
        def caught_up(self):
            is_asked.set()
            return super().caught_up()

    preview = Held(lambda: may_draw.wait(PATIENCE) and load_kit(kit))
    may_draw.set()
    preview.refresh()
    with PreviewServer(preview, 0) as server, ThreadPoolExecutor() as watcher:
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        page = visit(server.url)

        def click():
            page.locator("#download").click()
            assert is_asked.wait(PATIENCE)

        def notice():
            return watcher.submit(preview.refresh)

        yield SimpleNamespace(kit=kit, page=page, may_draw=may_draw, click=click, notice=notice)
        server.shutdown()


def name_and_text(download):
    file = download.value
    return file.suggested_filename, " ".join(page_texts(file.path().read_bytes()))


def test_a_click_while_it_draws_gives_the_new_pdf(held):
    held.may_draw.clear()
    save(held.kit / "cards.csv", "mast", "rudder")
    held.notice()
    expect(held.page.locator("#status")).to_contain_text("Drawing your changes…")
    with held.page.expect_download() as download:
        held.click()
        expect(held.page.locator("#download")).to_have_text("Making the PDF…")
        held.may_draw.set()
    name, text = name_and_text(download)
    assert name == "kit.pdf" and "Lose a rudder." in text


def test_so_does_one_before_the_save_is_noticed_and_its_name_tells_of_errors(held):
    save(held.kit / "cards.csv", "Lose a mast.", f"Lose a rudder {TOO_LONG}")
    with held.page.expect_download() as download:
        held.click()
        held.notice()
    name, text = name_and_text(download)
    assert name == "kit-with-errors.pdf" and "Lose a rudder" in text
    expect(held.page.locator("#download")).to_have_text("Download PDF, with errors")


def test_a_save_that_is_undone_before_it_is_noticed_is_not_waited_for(held):
    save(held.kit / "cards.csv", "mast", "rudder")
    with held.page.expect_download() as download:
        held.click()
        save(held.kit / "cards.csv", "rudder", "mast")
    assert "Lose a mast." in name_and_text(download)[1]


def test_after_a_save_that_breaks_the_kit_the_old_pdf_must_be_asked_for(held):
    page, downloads = held.page, []
    page.on("download", lambda each: downloads.append(each))
    save(held.kit / "kit.toml", '"Tides"', '"Ebb')
    held.click()
    held.notice()
    expect(page.locator("#notice")).to_contain_text("Nothing was downloaded. The last save broke")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download last good PDF").click()
    name, text = name_and_text(download)
    assert name == "kit-before-it-broke.pdf" and "Tides" in text and len(downloads) == 1


def test_with_the_real_command_and_after_it_has_stopped(watched):
    kit, page, watch = watched({})
    with page.expect_download() as download:
        save(kit / "cards.csv", "mast", "rudder")
        page.locator("#download").click()
    assert "Lose a rudder." in name_and_text(download)[1]
    watch.stop()
    page.locator("#download").click()
    expect(page.locator("#notice")).to_contain_text("Is pnp watch still running?")
