"""What a run says. Several may share one terminal, so each line names its seed and is written whole."""

import logging
import sys
from pathlib import Path

log = logging.getLogger("chaos")
"""`info` is printed. `debug`, which has every fault, goes only to the run's own log."""


def start(seed: int, logs: Path) -> None:
    terminal = logging.StreamHandler(sys.stdout)
    terminal.setLevel(logging.INFO)
    for handler in (terminal, logging.FileHandler(logs / "run.log", "w")):
        handler.setFormatter(logging.Formatter(f"%(asctime)s seed {seed}: %(message)s", "%X"))
        log.addHandler(handler)
    log.setLevel(logging.DEBUG)
