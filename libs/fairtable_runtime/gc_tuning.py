"""Keeps the garbage collector's pauses short."""

import asyncio
import gc

STEP_SECONDS = 0.25
STEPS_PER_FULL_COLLECTION = 1200
"""With 5,000 matches open, a full collection stops a service for a few tenths of a second."""


async def collect_in_steps() -> None:
    """The collector counts growth. Under steady play there is none, so it would let its work pile up."""
    # What is loaded by now lives for ever.
    gc.freeze()
    gc.set_threshold(20_000, 2, STEPS_PER_FULL_COLLECTION)
    while True:
        await asyncio.sleep(STEP_SECONDS)
        gc.collect(2 if gc.get_count()[2] >= STEPS_PER_FULL_COLLECTION else 1)
