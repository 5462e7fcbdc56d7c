"""Where one command spends its CPU time: python -m benchmarks.shares build anno-domini-1227

It samples the stack, because cProfile's cost for each call would make small functions look slow.
"""

import signal
import sys
import time
from collections import Counter
from contextlib import suppress
from traceback import walk_stack
from types import FrameType

from generator.cli import main as pnp

INTERVAL = 0.001
LEAST_SHARE = 0.01


def owner_of(frame: FrameType | None) -> str:
    """A library's time goes to the package of ours that called it."""
    modules = [each.f_globals.get("__name__", "") for each, _ in walk_stack(frame)]
    if "importlib._bootstrap" in modules:
        return "imports"
    ours = next((name for name in modules if name.startswith("generator.")), "generator.cli")
    packages = ours.split(".")[1:]
    return ".".join(packages[:-1] or packages)


def main() -> None:
    last = time.process_time()
    spent = Counter({"imports": last})

    def sample(_: int, frame: FrameType | None) -> None:
        nonlocal last
        since = time.process_time() - last
        spent[owner_of(frame)] += since
        last = time.process_time()

    signal.signal(signal.SIGPROF, sample)
    signal.setitimer(signal.ITIMER_PROF, INTERVAL, INTERVAL)
    with suppress(SystemExit):
        pnp()
    signal.setitimer(signal.ITIMER_PROF, 0)
    for owner, time_spent in spent.most_common():
        if (share := time_spent / spent.total()) >= LEAST_SHARE:
            print(f"{owner:20}{time_spent:6.2f} s{share:6.0%}", file=sys.stderr)


if __name__ == "__main__":
    main()
