"""Spreads many reviews over every core, and keeps their order."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Executor

Review = tuple[int, str]
"""A review's number, from 1, and its text."""
Result = TypeVar("Result")

BATCH_CHARACTERS = 8_000
"""A few hundred sentences: enough to fill the engine's matrices."""
BATCHES_ALONE = 6
"""Less work than this is done before other processes could start."""
BATCHES_AHEAD = 4
"""For each core. It bounds what waits in memory when the reader of our output is slow."""

_work: Callable[[list[Review]], Any]
"""In a worker, what it does with each batch."""


def spread(work: Callable[[list[Review]], Result], groups: Iterable[list[Review]]) -> Iterator[Result]:
    """`work`'s result for each batch. A group is finished before the next is asked for, since asking may block.

    It forks, so the bot calls it only in a process of the workshop: a fork would copy locks that other threads hold.
    """
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    done = 0
    workers = None
    with ExitStack() as stack:
        for group in groups:
            batches = list(_batches(group))
            # The first batches load the models here, so that forked workers share them.
            alone = len(batches) if cores == 1 or len(batches) == 1 else max(0, BATCHES_ALONE - done)
            done += len(batches)
            yield from map(work, batches[:alone])
            if batches[alone:]:
                workers = workers or _start_workers(work, cores, stack)
                yield from _in_order(workers, batches[alone:], cores * BATCHES_AHEAD)


def _batches(reviews: list[Review]) -> Iterator[list[Review]]:
    start = size = 0
    for end, (_, text) in enumerate(reviews, 1):
        size += len(text) + 1
        if size >= BATCH_CHARACTERS or end == len(reviews):
            yield reviews[start:end]
            start, size = end, 0


def _in_order(workers: "Executor", batches: list[list[Review]], ahead: int) -> Iterator[Any]:
    pending = []
    for batch in batches:
        pending.append(workers.submit(_do_work, batch))
        if len(pending) > ahead:
            yield pending.pop(0).result()
    while pending:
        yield pending.pop(0).result()


def _start_workers(work: Callable[[list[Review]], object], count: int, stack: ExitStack) -> "Executor":
    """Forked workers inherit `work`. Forking is not safe on macOS, where each is sent a pickle of it."""
    from concurrent.futures import ProcessPoolExecutor  # too slow an import for one sentence to pay
    from multiprocessing import get_context

    gc.freeze()  # or each worker's collector would touch, and so copy, every page that it shares
    workers = ProcessPoolExecutor(count, get_context("fork" if sys.platform == "linux" else "spawn"), _begin, (work,))
    stack.callback(workers.shutdown, cancel_futures=True)
    return workers


def _begin(work: Callable[[list[Review]], object]) -> None:
    global _work
    _work = work
    follow_parent()


def _do_work(batch: list[Review]) -> object:
    return _work(batch)


def follow_parent() -> None:
    """Leaves Ctrl-C to the parent, and ends this process if the parent is killed."""
    import multiprocessing

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
