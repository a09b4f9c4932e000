"""The one way in which the checks call a game's code, which may raise, return nonsense or never return."""

import _thread
import signal
import threading
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from fairtable_authoring.quoting import brief, written
from fairtable_rules import Decide, Json, Over, Played, Preview, Rules, RulesError, Shuffle

LONGEST_CALL = 2.0
"""Seconds of the processor, so that a busy machine raises no alarm."""
_PATIENCE = 10
"""A call that waits, and uses no processor, gets this many times as long."""
_TICK = 0.1
_FRAMES_SHOWN = 6

_RETURNS: dict[str, tuple[type, ...]] = {
    "awaiting": (Decide, Shuffle, Over),
    "legal": (list,),
    "play": (Played,),
    "time_out": (Played,),
    "resign": (Played,),
    "view": (dict,),
    "preview": (Preview,),
}


class Broken(Exception):
    """The game breaks the check that is running, or else the one that is named."""

    def __init__(self, why: str, *, check: str = "", trace: str = "") -> None:
        super().__init__(why)
        self.why, self.check, self.trace = why, check, trace


class OutOfTime(BaseException):
    """The whole run has used its time."""


class Stuck(BaseException):
    """Raised inside a call that does not return. A game's `except Exception` lets it through."""


class Refusal(NamedTuple):
    kind: str
    message: str
    reason: str
    params: Json


class Watchdog:
    """Interrupts the main thread with a signal, so it belongs in a process of its own. Until `start` it is idle."""

    def __init__(self) -> None:
        self.deadline = float("inf")
        self.longest_call = LONGEST_CALL
        self.calls = 0
        self._seen, self._busy_since, self._since = 0, 0.0, 0.0

    def start(self) -> None:
        signal.signal(signal.SIGINT, self._look)
        threading.Thread(target=self._tick, daemon=True).start()

    def _tick(self) -> None:
        while True:
            time.sleep(_TICK)
            _thread.interrupt_main()

    def _look(self, *_: object) -> None:
        if self.calls != self._seen:
            self._seen, self._busy_since, self._since = self.calls, time.process_time(), time.monotonic()
        busy, waited = time.process_time() - self._busy_since, time.monotonic() - self._since
        if max(busy, waited / _PATIENCE) > self.longest_call and _in_a_call():
            raise Stuck


class Guard:
    def __init__(self, rules: Rules[Any], watchdog: Watchdog) -> None:
        self.rules, self._watchdog = rules, watchdog

    def call(self, method: str, *arguments: Any) -> Any:
        """Of a method that must not refuse these arguments."""
        answer = self.attempt(method, *arguments)
        if isinstance(answer, Refusal):
            raise Broken(f"{written(method, *arguments)} must not refuse, but raises {answer.kind}: {answer.message}")
        return answer

    def attempt(self, method: str, *arguments: Any) -> Any:
        """What the method returns, or a `Refusal`."""
        try:
            answer = self.run(lambda: written(method, *arguments), getattr(self.rules, method), *arguments)
        except RulesError as error:
            return Refusal(type(error).__name__, str(error), error.reason, error.params)
        if not isinstance(answer, kinds := _RETURNS.get(method, (object,))):
            wanted = " or ".join(kind.__name__ for kind in kinds)
            raise Broken(f"{written(method, *arguments)} must return a {wanted}, not {brief(answer)}.")
        return answer

    def pulse(self, *_: object) -> None:
        """Tells the watchdog that a long task is getting on."""
        self._watchdog.calls += 1

    def run(self, name: Callable[[], str], function: Callable[..., Any], *arguments: Any) -> Any:
        """Of whatever calls the game's code. Only a refusal, or a fault that is already known, passes through."""
        if time.monotonic() > self._watchdog.deadline:
            raise OutOfTime
        try:
            return guarded(self._watchdog, function, *arguments)
        except (RulesError, Broken):
            raise
        except Stuck as error:
            why = f"{name()} has not returned after {self._watchdog.longest_call:g} seconds."
            raise Broken(why, check="ending", trace=trace_of(error)) from None
        except (Exception, SystemExit) as error:
            raise Broken(f"{name()} raises {type(error).__name__}: {error}", trace=trace_of(error)) from None


def guarded(watchdog: Watchdog, function: Callable[..., Any], *arguments: Any) -> Any:
    watchdog.calls += 1
    return function(*arguments)


def _in_a_call() -> bool:
    return any(frame.f_code is guarded.__code__ for frame, _ in traceback.walk_stack(None))


def trace_of(error: BaseException) -> str:
    """The innermost lines of the traceback, without the checker's own."""
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if Path(__file__).parent not in Path(frame.filename).parents and "importlib" not in frame.filename
    ]
    return "".join(traceback.format_list(frames[-_FRAMES_SHOWN:]))
