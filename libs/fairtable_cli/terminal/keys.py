"""Keys as they are pressed. Whole lines would not tell when they were begun, and a redraw would wipe them."""

import asyncio
import os
import re
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

if sys.platform == "win32":
    import msvcrt

    _POLL_SECONDS = 0.03
    _ARROW_OR_FUNCTION_KEY = "\x00\xe0"

    @contextmanager
    def keys_going_to(press: Callable[[str], None], end: Callable[[], None]) -> Iterator[None]:
        async def poll() -> None:
            # The event loop cannot wait for a console.
            while True:
                await asyncio.sleep(_POLL_SECONDS)
                while msvcrt.kbhit():
                    if (key := msvcrt.getwch()) not in _ARROW_OR_FUNCTION_KEY:
                        press(key)
                    elif msvcrt.kbhit():
                        msvcrt.getwch()

        polling = asyncio.create_task(poll())
        try:
            yield
        finally:
            polling.cancel()

else:
    import termios
    import tty

    _ESCAPE_SEQUENCE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|O.)?")

    @contextmanager
    def keys_going_to(press: Callable[[str], None], end: Callable[[], None]) -> Iterator[None]:
        """`press` is given one or more keys. `end` is called if the terminal hangs up."""
        loop, file = asyncio.get_running_loop(), sys.stdin.fileno()

        def take_keys() -> None:
            tty.setcbreak(file, termios.TCSAFLUSH)

        def read() -> None:
            try:
                keys = os.read(file, 1024)
            except OSError:
                keys = b""
            if keys:
                press(_ESCAPE_SEQUENCE.sub("", keys.decode(errors="replace")))
            else:
                loop.remove_reader(file)
                end()

        modes = termios.tcgetattr(file)
        take_keys()
        loop.add_reader(file, read)
        # The shell puts its own modes back while we are suspended.
        loop.add_signal_handler(signal.SIGCONT, take_keys)
        try:
            yield
        finally:
            loop.remove_reader(file)
            loop.remove_signal_handler(signal.SIGCONT)
            with suppress(termios.error):
                termios.tcsetattr(file, termios.TCSAFLUSH, modes)
