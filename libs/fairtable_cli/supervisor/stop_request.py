"""How a signal asks a supervisor to stop."""

import threading


def request_stop(stop: threading.Event) -> None:
    """A signal's handler may have interrupted `stop.wait` while that held the event's lock, so a thread sets it."""
    threading.Thread(target=stop.set).start()
