"""Spreading NumPy work over the machine's cores."""

import math
import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TypeVar, cast

from threadpoolctl import threadpool_limits

from engine.base.progress import Cancelled, Progress

T = TypeVar("T")
R = TypeVar("R")

CORES = min(8, len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)


def spread(work: Callable[[T], R], pieces: Sequence[T], progress: Progress) -> list[R]:
    """`work` on each short piece, with the results in order."""
    return spread_watched(lambda piece, _watch: work(piece), pieces, progress)


def spread_watched(work: Callable[[T, Progress], R], pieces: Sequence[T], progress: Progress) -> list[R]:
    """The same for long pieces, which report their own progress. On failure or Cancel, all of them stop."""
    progress(0)
    if len(pieces) == 1:
        return [work(pieces[0], progress)]
    shares = [0.0] * len(pieces)
    stopped = False

    def run(index: int) -> R:
        def watch(share: float) -> None:
            if stopped:
                raise Cancelled
            shares[index] = share

        result = work(pieces[index], watch)
        shares[index] = 1
        return result

    pool = ThreadPoolExecutor(CORES)
    with threadpool_limits(1, "blas"):
        try:
            futures = [pool.submit(run, index) for index in range(len(pieces))]
            for future in futures:
                while not wait([future], 0.1).done:
                    progress(sum(shares) / len(pieces))
                future.result()
                progress(sum(shares) / len(pieces))
            return [future.result() for future in futures]
        finally:
            stopped = True
            pool.shutdown(cancel_futures=True)


def side_by_side(first: Callable[[Progress], T], second: Callable[[Progress], R], progress: Progress) -> tuple[T, R]:
    """Two long jobs at once, so that a core which one of them leaves idle serves the other."""
    one, other = spread_watched(lambda job, watch: job(watch), [first, second], progress)
    return cast(T, one), cast(R, other)


def streamed(work: Callable[[T], R], pieces: Iterable[T]) -> Generator[R, None, None]:
    """`work` on each piece, in order and only a few ahead, for pieces that would not all fit in memory."""
    waiting: deque[Future[R]] = deque()
    with ThreadPoolExecutor(CORES) as pool:
        for piece in pieces:
            waiting.append(pool.submit(work, piece))
            if len(waiting) > CORES:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


def slices(length: int, most: int) -> list[slice]:
    """At least one, each of at most `most`, and of about one size so that the cores finish together."""
    count = max(math.ceil(length / max(most, 1)), 1)
    return [slice(length * number // count, length * (number + 1) // count) for number in range(count)]
