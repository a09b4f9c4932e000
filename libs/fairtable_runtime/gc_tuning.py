"""Keeps the garbage collector's pauses short, and its long ones out of busy times."""

import asyncio
import gc
import logging
import time

STEP_SECONDS, RESTING_STEP_SECONDS = 0.25, 5
BUSY_SHARE = 0.03
"""Of a core. A process that has used less since the last step is at rest."""
REVIEW_SECONDS = 20
WORK_SECONDS = 1
"""A process that has used less of a core since its last full collection needs no other."""
MOST_SECONDS_APART = 24 * 3600
LONG_PAUSE_SECONDS = 0.1

log = logging.getLogger(__name__)


async def collect_in_steps() -> None:
    """The collector counts growth. Under steady play there is none, so it would let its work pile up."""
    # What is loaded by now lives for ever.
    gc.freeze()
    gc.set_threshold(20_000, 2, 2**30)
    pause, used = STEP_SECONDS, time.process_time()
    while True:
        await asyncio.sleep(pause)
        gc.collect(1)
        busy, used = time.process_time() - used > BUSY_SHARE * pause, time.process_time()
        pause = STEP_SECONDS if busy else RESTING_STEP_SECONDS


async def collect_fully() -> None:
    """That stops a full gateway for 2 s and frees little, so it waits for a rest. It gives up waiting after a day."""
    used_then, collected_at = time.process_time(), time.monotonic()
    while True:
        used = time.process_time()
        await asyncio.sleep(REVIEW_SECONDS)
        at_rest, began = time.process_time() - used < BUSY_SHARE * REVIEW_SECONDS, time.monotonic()
        if used - used_then > WORK_SECONDS and (at_rest or began - collected_at > MOST_SECONDS_APART):
            freed = gc.collect()
            used_then, collected_at = time.process_time(), time.monotonic()
            if (seconds := collected_at - began) > LONG_PAUSE_SECONDS:
                log.info("a full collection took %.0f ms, and freed %d objects", seconds * 1000, freed)
