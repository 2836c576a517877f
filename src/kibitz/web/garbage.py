"""Collecting garbage in pauses too short for a player to notice.

Python collects when more objects have been made than freed. A move frees about as many as it
makes, so a busy server would go on for half a minute, and then walk every table at once.
"""

import asyncio
import gc
import sys

SECONDS = 0.2
GROWTH = 1.25
"""Old garbage takes a walk over everything to find, so that waits for memory to grow by this."""
YOUNG_OBJECTS = 50_000
"""Python itself steps in after this many."""


async def collect_often() -> None:
    """Take over most of the process's collecting, until cancelled."""
    gc.set_threshold(YOUNG_OBJECTS)
    least = sys.getallocatedblocks()
    while True:
        await asyncio.sleep(SECONDS)
        gc.collect(1)
        held = sys.getallocatedblocks()
        if held > GROWTH * least:
            gc.collect()
            least = sys.getallocatedblocks()
        else:
            least = min(least, held)
