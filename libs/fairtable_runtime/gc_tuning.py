"""Keeps the garbage collector's pauses short."""

import asyncio
import gc

EVERY = 0.25
SWEEPS_TO_A_FULL_WALK = 1200
"""With 5,000 matches open, that walk stops a service for a few tenths of a second."""


async def collect_in_steps() -> None:
    """The collector counts growth. Under steady play there is none, so it would let its work pile up."""
    # What is loaded by now lives for ever.
    gc.freeze()
    gc.set_threshold(20_000, 2, SWEEPS_TO_A_FULL_WALK)
    while True:
        await asyncio.sleep(EVERY)
        gc.collect(2 if gc.get_count()[2] >= SWEEPS_TO_A_FULL_WALK else 1)
