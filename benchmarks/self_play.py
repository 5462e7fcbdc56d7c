"""Times `pnp simulate` by the clock against the reportlab baseline, and ranks the bots.

Run it from the repository's root, on Linux or macOS: python -m benchmarks.self_play
"""

import argparse
import json
import statistics
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.speed import BASELINE, cost_of, prepared_jobs

SIMULATE: list[str | Path] = [sys.executable, "-m", "generator", "simulate"]
EXAMPLE = "anno-domini-1227"
CROWD = """\
[tables]
map = "map.csv"
[combat.battle]
kind = "highest"
[play]
map = "map"
players = {players}
rounds = 8
elimination = true
"""


def write_crowd(folder: Path, count: int = 18) -> Path:
    """A ring of players with a neutral between each two, and roads across."""
    players, size = [f"Lord {chr(65 + n)}" for n in range(count)], 2 * count
    rows = ["name,owner,troops,neighbours"]
    for n in range(size):
        near = "; ".join(f"Land {(n + step) % size}x" for step in (-1, 1, -5, 5))
        holding = ",4" if n % 2 else f"{players[n // 2]},12"
        rows.append(f"Land {n}x,{holding},{near}")
    folder.mkdir()
    (folder / "kit.toml").write_text(CROWD.format(players=json.dumps(players)), encoding="utf-8")
    (folder / "map.csv").write_text("\n".join(rows), encoding="utf-8")
    return folder


def share_of(better: str, worse: str, games: int, folder: Path) -> float:
    """Averaged over both seats."""
    shares = []
    for seat, bots in enumerate((f"{better},{worse}", f"{worse},{better}")):
        options = ["--games", str(games), "--bots", bots, "--format", "json"]
        cost_of([*SIMULATE, EXAMPLE, *options], folder)
        wins = json.loads((folder / "log.txt").read_text("utf-8"))["wins"]
        shares.append(list(wins.values())[seat]["share"])
    return statistics.mean(shares)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    games = parser.parse_args().games
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        baseline = prepared_jobs(folder)[BASELINE]
        jobs: dict[str, list[str | Path]] = {
            f"{games // 2} games": [EXAMPLE, "--games", str(games // 2)],
            f"{games} games": [EXAMPLE, "--games", str(games)],
            f"{games} games, with --report": [EXAMPLE, "--games", str(games), "--report"],
            f"{games // 10} games of 18 players": [
                *(write_crowd(folder / "crowd"), "--games", str(games // 10))
            ],
        }
        print(f"{'':32}{'wall s':>8}{'baseline':>10}{'times':>7}{'least':>7}")
        for name, options in jobs.items():
            # The host's speed drifts, so the baseline is taken just before and just after.
            bare = [cost_of(baseline, folder).wall for _ in range(5)]
            wall = cost_of([*SIMULATE, *options], folder).wall
            bare += (cost_of(baseline, folder).wall for _ in range(5))
            usual = statistics.median(bare)
            print(
                f"{name:32}{wall:8.1f}{usual:10.2f}{wall / usual:7.0f}{wall / min(bare):7.0f}",
                flush=True,
            )
        for better, worse in (("greedy", "random"), ("search", "greedy")):
            print(f"{better} beats {worse} in {share_of(better, worse, games // 2, folder):.1%}")


if __name__ == "__main__":
    main()
