"""Work on pictures, shared among the cores. Threads will do: Pillow lets go of Python's lock."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from threading import BoundedSemaphore, current_thread
from typing import TypeVar

WORKERS = min(os.cpu_count() or 1, 3)
"""Each holds one unpacked picture, so more would cost too much memory."""
_NAME = "pnp-worker"
_pool = ThreadPoolExecutor(WORKERS, _NAME)
_room = BoundedSemaphore(WORKERS + 1)

T = TypeVar("T")
R = TypeVar("R")


def started(work: Callable[[T], R], item: T) -> Future[R]:
    """Waits until a worker is nearly free, so that items do not pile up. A worker does its own."""
    if current_thread().name.startswith(_NAME):
        future: Future[R] = Future()
        future.set_result(work(item))
        return future
    _room.acquire()
    future = _pool.submit(work, item)
    future.add_done_callback(lambda _: _room.release())
    return future


def on_all_cores(work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """As `map`. Only a few results wait at any time."""
    waiting: deque[Future[R]] = deque()
    for item in items:
        waiting.append(started(work, item))
        while waiting and (waiting[0].done() or len(waiting) > 4 * WORKERS):
            yield waiting.popleft().result()
    while waiting:
        yield waiting.popleft().result()
