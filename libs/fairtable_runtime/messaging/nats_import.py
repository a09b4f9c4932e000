"""Import this before nats-py, which loads aiohttp if it can: a quarter of a service's start, for nothing."""

import sys
from importlib import import_module

if "aiohttp" not in sys.modules:
    sys.modules["aiohttp"] = None  # type: ignore[assignment]
    try:
        import_module("nats")
    finally:
        del sys.modules["aiohttp"]
