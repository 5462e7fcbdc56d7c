from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.preview.kits import tides
from tests.preview.running import CHROMIUM, PATIENCE, chromium, watching

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("There is no chromium on the PATH.")
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser):
    """Opens an address. The page must raise no error, and fetch nothing from elsewhere."""
    faults = []
    with ExitStack() as stack:

        def opened(url, width=1366, **options):
            viewport = {"width": width, "height": 680}
            page = stack.enter_context(browser.new_context(viewport=viewport, **options)).new_page()
            page.set_default_timeout(PATIENCE * 1000)
            page.on("pageerror", lambda fault: faults.append(fault))
            page.on("request", lambda asked: url in asked.url or faults.append(asked.url))
            page.goto(url)
            expect(page.locator("#status b")).to_contain_text("error")
            return page

        yield opened
    assert not faults


@pytest.fixture
def watched(visit, tmp_path):
    """Runs `pnp watch` on the small kit with these files. Gives the kit, the page and the run."""
    with ExitStack() as stack:

        def started(files, **options):
            kit = tides(tmp_path, **files)
            watch = stack.enter_context(watching(kit))
            return kit, visit(watch.url, **options), watch

        yield started
