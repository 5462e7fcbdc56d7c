"""Makes the picture of `pnp watch`: uv run python -m docs.make_preview_picture

It needs `chromium` on the PATH.
"""

import shutil
import tempfile
from pathlib import Path

from docs.make_pictures import FOLDER
from tests.preview.running import chromium, watching

ALL_DRAWN = """() => [...document.querySelectorAll("img")]
  .filter((each) => each.checkVisibility() && each.getBoundingClientRect().top < innerHeight)
  .every((each) => each.complete && each.naturalWidth)"""


def edit(file: Path, old: str, new: str) -> None:
    file.write_text(file.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        kit = shutil.copytree(FOLDER / "kits" / "goose-post", Path(folder, "goose-post"))
        with watching(kit) as watch, chromium() as browser:
            page = browser.new_page(viewport={"width": 1280, "height": 500})
            page.goto(watch.url)
            page.locator("#contents button", has_text="Letters").click()
            edit(kit / "letters.csv", "one step less", "two steps less")
            page.locator("#news .change").first.wait_for()
            page.wait_for_function(ALL_DRAWN)
            page.screenshot(path=FOLDER / "preview.png")


if __name__ == "__main__":
    main()
