"""What a deck costs that has a photograph of 2000 × 3000 pixels on each default card.

Run it from the repository's root, on Linux: python -m benchmarks.pictures
"""

import argparse
import csv
import io
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.decks import write_deck
from benchmarks.photographs import photograph
from benchmarks.speed import HERE, Cost

COMMANDS = ("build", "export png", "export tts", "export svg", "check")
FORMATS = {"jpg": {"quality": 90}, "png": {"compress_level": 3}}


def write_photographs(folder: Path, count: int, originals: Sequence[Path]) -> None:
    """Those that are there already stay."""

    def write(number: int) -> None:
        paths = [folder / f"{number}.{ending}" for ending in FORMATS]
        if not all(path.exists() for path in paths):
            image = photograph(number, originals)
            for path, options in zip(paths, FORMATS.values(), strict=True):
                image.save(path, **options)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(write, range(count)))


def write_table(path: Path, count: int, ending: str) -> None:
    write_deck(plain := io.StringIO(), count)
    header, *rows = csv.reader(plain.getvalue().splitlines())
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow([*header, "image"])
        # With one sentence, the picture gets most of the card.
        table.writerows(
            [*row[:-1], row[-1].partition(".")[0], f"{number}.{ending}"]
            for number, row in enumerate(rows)
        )


def peaks_of_family(process: int) -> dict[int, int]:
    """In KiB, of a process and all that it has started."""
    peaks = {}
    with suppress(OSError, IndexError):
        status = Path(f"/proc/{process}/status").read_text()
        peaks[process] = int(status.split("VmHWM:")[1].split()[0])
        for children in Path(f"/proc/{process}/task").glob("*/children"):
            for child in children.read_text().split():
                peaks |= peaks_of_family(int(child))
    return peaks


def cost_of_family(command: Sequence[str], folder: Path) -> Cost:
    """Its memory is the sum of the peaks of all its processes."""
    environment = {**os.environ, "PYTHONPATH": str(HERE.parent)}
    log, started, peaks = folder / "log.txt", time.perf_counter(), dict[int, int]()
    with (
        log.open("wb") as said,
        subprocess.Popen(command, cwd=folder, env=environment, stdout=said, stderr=said) as process,
    ):
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            peaks |= peaks_of_family(process.pid)
            time.sleep(0.01)
    _, status, usage = ended
    if status:
        sys.exit(f"{command} failed:\n{log.read_text('utf-8', 'replace')}")
    wall = time.perf_counter() - started
    return Cost(usage.ru_utime + usage.ru_stime, wall, sum(peaks.values()) / 1024)


def measured(command: str, ending: str, count: int, folder: Path) -> str:
    write_table(folder / "deck.csv", count, ending)
    shutil.rmtree(output := folder / "output", ignore_errors=True)
    cost = cost_of_family([sys.executable, "-m", "generator", *command.split(), "deck.csv"], folder)
    files = output.rglob("kit.pdf" if command == "build" else "*.*")
    megabytes = sum(file.stat().st_size for file in files) / 1e6
    return (
        f"{command:12}{ending:5}{count:6}{cost.cpu:8.1f}{cost.wall:8.1f}{cost.mib:6.0f}"
        f"{megabytes:8.1f}{os.getloadavg()[0]:6.1f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cards", type=int, nargs="+", default=[30, 300])
    parser.add_argument("--commands", nargs="+", choices=COMMANDS, default=COMMANDS[:3])
    parser.add_argument("--formats", nargs="+", choices=FORMATS, default=list(FORMATS))
    parser.add_argument("--originals", type=Path, nargs="+", default=[], help="photographs to cut")
    parser.add_argument("--keep", type=Path, help="a folder of its own that keeps the pictures")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        folder = (options.keep or Path(scratch)).resolve() / "pnp-photographs"
        folder.mkdir(parents=True, exist_ok=True)
        write_photographs(folder, max(options.cards), options.originals)
        print(f"{'':17}{'cards':>6}{'CPU s':>8}{'wall s':>8}{'MiB':>6}{'MB':>8}{'load':>6}")
        for command in options.commands:
            for ending in options.formats:
                for count in options.cards:
                    print(measured(command, ending, count, folder), flush=True)


if __name__ == "__main__":
    main()
