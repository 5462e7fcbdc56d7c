"""Seconds from saving one edited card until its new picture is painted in Chromium.

Run it from the repository's root: python -m benchmarks.watch_latency [CARDS]
"""

import os
import random
import statistics
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.preview.running import CHROMIUM, chromium, watching

EDITS = 9
WORDS = "march siege gain lose draw a the each realm knight rival until border may coin round"
TYPES = ("Event", "Unit", "Decree", "Relic")

# Sets window.painted to the clock time of the frame after the tile's next picture has loaded.
AWAIT_PICTURE = """(tile) => {
  window.painted = new Promise((done) => tile.addEventListener("load", async (event) => {
    await event.target.decode();
    requestAnimationFrame(() => setTimeout(() => done(Date.now() / 1000)));
  }, {capture: true, once: true}));
}"""
# The pictures around a card arrive while a person types. This waits until none has for a second.
AWAIT_QUIET = """() => new Promise((done) => {
  let timer = setTimeout(done, 1000);
  const again = () => { clearTimeout(timer); timer = setTimeout(done, 1000); };
  document.addEventListener("load", again, true);
})"""


def deck_rows(count: int) -> list[str]:
    chance = random.Random(1)
    texts = (chance.choices(WORDS.split(), k=chance.randint(30, 60)) for _ in range(count))
    return [
        f"Card {number},{number % 10},{chance.choice(TYPES)},{' '.join(text).capitalize()}."
        for number, text in enumerate(texts)
    ]


def save(table: Path, rows: list[str]) -> None:
    table.write_text("\n".join(["name,cost,type,text", *rows]), encoding="utf-8")


def latencies(table: Path, count: int) -> list[float]:
    rows, seconds = deck_rows(count), []
    save(table, rows)
    with watching(table) as watch, chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(watch.url)
        for number in random.Random(2).sample(range(count), EDITS):
            tile = page.locator(f'.tile[data-id="deck/card-{number}"]')
            tile.scroll_into_view_if_needed(timeout=120_000)
            page.evaluate(AWAIT_QUIET)
            tile.evaluate(AWAIT_PICTURE)
            rows[number] += " Then rest."
            saved = time.time()
            save(table, rows)
            seconds.append(page.evaluate("window.painted") - saved)
    return seconds


def main(count: int = 500) -> None:
    if not CHROMIUM:
        sys.exit("This needs chromium on the PATH.")
    with TemporaryDirectory() as folder:
        seconds = latencies(Path(folder, "deck.csv"), count)
    print(
        f"One card of {count}, {EDITS} edits, {os.cpu_count()} cores: median "
        f"{statistics.median(seconds):.2f} s, best {min(seconds):.2f}, worst {max(seconds):.2f}"
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
