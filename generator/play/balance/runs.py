"""Plays many games, on all cores. Which core plays which game makes no difference."""

import os
import signal
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from multiprocessing import get_context, parent_process
from threading import Thread
from typing import NamedTuple

from generator.play.balance.playing import play
from generator.play.balance.results import PlayedGame, Run
from generator.play.bots import BotName
from generator.play.bots.choosing import Bot, bot_named
from generator.play.bots.solver import Solver
from generator.play.engine.core import Engine
from generator.play.game import Game
from generator.play.log_writing import written_log

_BATCH = 10
_MOST_CORES = 32
_orders = count()
_table: dict[int, tuple[Engine, list[Bot]]] = {}
"""In each process, the bots of the order in hand, with all that they have worked out."""


class Order(NamedTuple):
    game: Game
    bots: Mapping[str, BotName]
    numbers: range
    """Of the games. With the seed, each number stands for its dice."""
    logs: list[str] | None = None
    """To be filled with the turn log of each game."""


class _Batch(NamedTuple):
    played: list[PlayedGame]
    logs: list[str]
    is_solved: bool


class Runner:
    def __init__(
        self, pool: Executor, seed: int, progress: Callable[[str, int, int], None]
    ) -> None:
        self._pool, self._seed, self._progress = pool, seed, progress

    def runs(self, doing: str, orders: Sequence[Order]) -> list[Run]:
        done, total = 0, sum(len(order.numbers) for order in orders)
        self._progress(doing, done, total)
        jobs = [
            [self._pool.submit(_play_batch, key, part, self._seed) for part in _batches(order)]
            for key, order in zip(_orders, orders, strict=False)
        ]
        runs = []
        for order, futures in zip(orders, jobs, strict=True):
            played: list[PlayedGame] = []
            for future in futures:
                batch = future.result()
                played += batch.played
                if order.logs is not None:
                    order.logs.extend(batch.logs)
                self._progress(doing, done := done + len(batch.played), total)
            runs.append(Run(order.game, order.bots, tuple(played), batch.is_solved))
        return runs


@contextmanager
def runner(
    seed: int, cores: int | None, progress: Callable[[str, int, int], None]
) -> Iterator[Runner]:
    workers = min(cores or _usable_cores(), _MOST_CORES)
    pool: Executor = ThreadPoolExecutor(1)
    if workers > 1:  # A fork would copy the locks of the progress bar's thread.
        pool = ProcessPoolExecutor(workers, get_context("spawn"), _end_with_the_parent)
    try:
        yield Runner(pool, seed, progress)
    finally:
        pool.shutdown(cancel_futures=True)


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _end_with_the_parent() -> None:
    """Quietly on Ctrl+C, and also if the parent is killed."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)

    def wait() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    Thread(target=wait, daemon=True).start()


def _batches(order: Order) -> Iterator[Order]:
    logs = None if order.logs is None else list[str]()
    size = max(1, min(_BATCH, len(order.numbers) // 16))
    for start in range(0, len(order.numbers), size):
        yield order._replace(numbers=order.numbers[start : start + size], logs=logs)


def _play_batch(key: int, order: Order, seed: int) -> _Batch:
    if key not in _table:
        _table.clear()
        engine = Engine(order.game)
        made = {name: bot_named(name, engine) for name in set(order.bots.values())}
        _table[key] = engine, [made[order.bots[player]] for player in engine.players]
    engine, bots = _table[key]
    games = [play(engine, bots, seed, number) for number in order.numbers]
    return _Batch(
        [played for played, _ in games],
        [written_log(engine, actions) for _, actions in games if order.logs is not None],
        any(isinstance(bot, Solver) and bot.is_exact for bot in bots),
    )
