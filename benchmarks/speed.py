"""Runs pnp, a bare reportlab baseline, Typst and protograf in turn, and prints their ratios.

Run it from the repository's root, on Linux or macOS: python -m benchmarks.speed
"""

import argparse
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.decks import write_deck

HERE = Path(__file__).resolve().parent
FONT = HERE.parent / "fonts" / "SourceSans3-Regular.ttf"
PEAK_UNITS_PER_MIB = 2**20 if sys.platform == "darwin" else 2**10

BASELINE, PROTOGRAF = "reportlab baseline, 500 cards", "protograf, 500 cards"
DECK, LARGE, COLOURED = "500 cards", "5,000 cards", "500 cards, own colour and icon"
TYPST, TYPST_LARGE = "Typst, 500 cards", "Typst, 5,000 cards"
KIT, HELP = "Anno Domini 1227", "pnp --help"


class Cost(NamedTuple):
    """Of one whole process."""

    cpu: float
    wall: float
    mib: float


def prepared_jobs(
    folder: Path, typst: Path | None = None, protograf: Path | None = None
) -> dict[str, list[str | Path]]:
    """Writes the decks into `folder`, where the commands are to run."""
    pnp = [sys.executable, "-m", "generator"]
    jobs = {BASELINE: [sys.executable, HERE / "reportlab_deck.py", "deck.csv", FONT, "bare.pdf"]}
    for name, stem, count in ((DECK, "deck", 500), (COLOURED, "own", 500), (LARGE, "large", 5000)):
        with (folder / f"{stem}.csv").open("w", encoding="utf-8", newline="") as file:
            write_deck(file, count, own_looks=name == COLOURED)
        jobs[name] = [*pnp, "build", f"{stem}.csv"]
    jobs |= {KIT: [*pnp, "build", "anno-domini-1227"], HELP: [*pnp, "--help"]}
    if typst:
        for name, table in ((TYPST, "deck.csv"), (TYPST_LARGE, "large.csv")):
            jobs[name] = [typst.absolute(), HERE / "typst_deck.py", table, "typst.pdf"]
    if protograf:
        jobs[PROTOGRAF] = [protograf.absolute(), HERE / "protograf_deck.py"]
    return jobs


def cost_of(command: list[str | Path], folder: Path) -> Cost:
    environment = {**os.environ, "PYTHONPATH": str(HERE.parent)}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    log, started = folder / "log.txt", time.perf_counter()
    with (
        log.open("wb") as said,
        subprocess.Popen(command, cwd=folder, env=environment, stdout=said, stderr=said) as process,
    ):
        _, status, usage = os.wait4(process.pid, 0)
    wall = time.perf_counter() - started
    if status:
        sys.exit(f"{command} failed:\n{log.read_text('utf-8', 'replace')}")
    return Cost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / PEAK_UNITS_PER_MIB)


def ratios(costs: Mapping[str, Cost]) -> Iterator[tuple[str, float]]:
    deck, baseline = costs[DECK].cpu, costs[BASELINE].cpu
    for ours, theirs in ((DECK, TYPST), (LARGE, TYPST_LARGE)) if TYPST in costs else ():
        measures = zip(("CPU", "wall", "MiB"), costs[ours], costs[theirs], strict=True)
        for measure, own, other in measures:
            yield f"{ours} / Typst, {measure}", own / other
    if PROTOGRAF in costs:
        yield "protograf / 500 cards", costs[PROTOGRAF].cpu / deck
    yield "500 cards / baseline", deck / baseline
    yield "5,000 cards / 500 cards", costs[LARGE].cpu / deck
    yield "own colour and icon / 500 cards", costs[COLOURED].cpu / deck
    yield "Anno Domini 1227 / baseline", costs[KIT].cpu / baseline


def report(runs: Mapping[str, list[Cost]], pdf_bytes: int) -> Iterator[str]:
    medians = {
        name: Cost(*map(statistics.median, zip(*costs, strict=True)))
        for name, costs in runs.items()
    }
    yield f"{'':32}{'CPU s':>7}{'least':>7}{'most':>7}{'wall s':>8}{'MiB':>6}"
    for name, (cpu, wall, mib) in medians.items():
        least, most = min(runs[name]).cpu, max(runs[name]).cpu
        yield f"{name:32}{cpu:7.2f}{least:7.2f}{most:7.2f}{wall:8.2f}{mib:6.0f}"
    yield ""
    # A busy host slows some runs by half, which can tilt medians; it speeds none up.
    bests = {name: Cost(*map(min, zip(*costs, strict=True))) for name, costs in runs.items()}
    yield f"{'':32}{'median':>7}{'least':>7}"
    for (name, median), (_, best) in zip(ratios(medians), ratios(bests), strict=True):
        yield f"{name:32}{median:7.2f}{best:7.2f}"
    yield f"{'500 cards, kit.pdf in MB':32}{pdf_bytes / 1e6:7.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7, help="how often each job is measured")
    for peer in ("--typst", "--protograf"):
        parser.add_argument(peer, type=Path, metavar="PYTHON", help="a Python that has it")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be 1 or more")
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        jobs = prepared_jobs(folder, options.typst, options.protograf)
        for command in jobs.values():  # Not measured: it compiles the bytecode, as pip does.
            cost_of(command, folder)
        runs: dict[str, list[Cost]] = {name: [] for name in jobs}
        for number in range(options.rounds):
            fresh = folder / f"round-{number}"
            fresh.mkdir()
            for name, command in prepared_jobs(fresh, options.typst, options.protograf).items():
                runs[name].append(cost_of(command, fresh))
        pdf_bytes = (folder / "output" / "deck" / "kit.pdf").stat().st_size
    print(
        f"Medians of {options.rounds} rounds, Python {sys.version.split()[0]}, "
        f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}\n"
    )
    print("\n".join(report(runs, pdf_bytes)))


if __name__ == "__main__":
    main()
