"""Ends a process that takes too long to stop, and logs what it was waiting for."""

import asyncio
import logging
import os
import signal
import sys
import threading
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from queue import SimpleQueue
from types import FrameType
from typing import Any

MOST_NAMED, FRAMES_NAMED = 8, 3
LOGGING_SECONDS = 2

log = logging.getLogger(__name__)


class StopDeadline:
    """It keeps time on a thread, because the event loop may be what hangs, or may have ended."""

    def __init__(self, seconds: float) -> None:
        self._seconds, self._loop, self._main = seconds, asyncio.get_running_loop(), asyncio.current_task()
        self.started = False
        # Unlike an event, this queue is safe in a signal handler.
        self._start: SimpleQueue[None] = SimpleQueue()
        threading.Thread(target=self._enforce, name="stop-deadline", daemon=True).start()

    def start(self) -> None:
        if not self.started:
            self.started = True
            self._start.put(None)
            # The kernel ends the process if not even the thread can run, or the log cannot be written.
            signal.setitimer(signal.ITIMER_REAL, self._seconds + LOGGING_SECONDS)

    def _enforce(self) -> None:
        self._start.get()
        time.sleep(self._seconds)
        try:
            waits = "; ".join([*self._tasks(), *_busy_threads()])
            log.error("not stopped after %g s, so it exits now. It was waiting for: %s", self._seconds, waits)
        finally:
            os._exit(os.EX_SOFTWARE)

    def _tasks(self) -> Iterator[str]:
        tasks = (task for task in asyncio.all_tasks(self._loop) if task is self._main or task.cancelling())
        for place, count in Counter(_place(list(_awaiting(task.get_coro()))) for task in tasks).most_common(MOST_NAMED):
            yield f"{'a task' if count == 1 else f'{count} tasks'} in {place}"


def _awaiting(coroutine: Any) -> Iterator[FrameType]:
    while frame := getattr(coroutine, "cr_frame", None):
        yield frame
        coroutine = coroutine.cr_await


def _busy_threads() -> Iterator[str]:
    innermost = sys._current_frames()
    for thread in threading.enumerate():
        frame, stack = innermost.get(thread.ident or 0), list[FrameType]()
        # A pool's idle thread is in `_worker`.
        if frame and frame.f_code.co_name != "_worker" and (not thread.daemon or thread is threading.main_thread()):
            while frame:
                stack.insert(0, frame)
                frame = frame.f_back
            yield f"the thread {thread.name} in {_place(stack)}"


def _place(stack: list[FrameType]) -> str:
    named = (f"{f.f_code.co_qualname} ({Path(f.f_code.co_filename).name}:{f.f_lineno})" for f in stack[-FRAMES_NAMED:])
    return " > ".join(named) or "a library's own code"
