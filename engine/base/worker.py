"""Work in a process of its own, for library calls that hold Python's lock or cannot be stopped halfway.

In a thread they would freeze the window and ignore Cancel. The data go through private pipes, never through a file.
"""

import contextlib
import importlib
import multiprocessing
import time
import traceback
from collections.abc import Callable
from typing import Any, TypeVar

from engine.base.errors import HeedError
from engine.base.language import _, current_language, set_language
from engine.base.progress import unwatched

R = TypeVar("R")

_TICK_SECONDS = 0.05


class Worker:
    """It does one job. Starting it early, with the module that it will need, saves waiting for that later."""

    def __init__(self, module: str) -> None:
        context = multiprocessing.get_context("spawn")
        (jobs, self._jobs), (self._replies, replies) = context.Pipe(duplex=False), context.Pipe(duplex=False)
        self._process = context.Process(target=_serve, args=(module, current_language(), jobs, replies), daemon=True)
        with jobs, replies:
            self._process.start()

    def run(self, work: Callable[..., R], *arguments: Any) -> R:
        """`work(*arguments)`, of which the last is the `Progress`."""
        *given, progress = arguments
        share, sent = 0.0, False
        try:
            while True:
                progress(share)
                if not self._replies.poll(_TICK_SECONDS):
                    continue
                reply = self._replies.recv()
                if not sent:  # Only now is it listening.
                    self._jobs.send((work, given))
                    sent = True
                elif isinstance(reply, float):
                    share = reply
                else:
                    break
        except (EOFError, OSError) as error:
            message = _(
                "That step stopped before it was done. The computer may be short of memory, or the file damaged."
            )
            raise HeedError(message) from error
        finally:
            self.close()
        result, failure = reply
        if failure:
            raise failure
        return result

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self._jobs.close()
        self._replies.close()


def in_worker_if(large: bool, work: Callable[..., R], *arguments: Any) -> R:
    """As `Worker.run` if the job is large and somebody is watching; else, or in a worker, here."""
    if large and arguments[-1] is not unwatched and not multiprocessing.current_process().daemon:
        return Worker(work.__module__).run(work, *arguments)
    return work(*arguments)


def _serve(module: str, language: str, jobs: Any, replies: Any) -> None:
    set_language(language)
    importlib.import_module(module)
    told = 0.0

    def progress(share: float) -> None:
        nonlocal told
        if time.monotonic() - told > _TICK_SECONDS:
            told = time.monotonic()
            replies.send(float(share))

    with contextlib.suppress(EOFError, BrokenPipeError):  # Heed has gone.
        replies.send(None)
        work, given = jobs.recv()
        try:
            reply: tuple[Any, Exception | None] = work(*given, progress), None
        except Exception as error:
            error.worker_frames = traceback.extract_tb(error.__traceback__)  # type: ignore[attr-defined]
            reply = None, error
        replies.send(reply)
