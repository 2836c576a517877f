"""The server's own collecting."""

import asyncio
import gc
import sys
import weakref

from kibitz.web.garbage import GROWTH, SECONDS, collect_often


class Loop:
    def __init__(self):
        self.itself = self


def test_garbage_that_had_grown_old_is_freed_once_memory_grows():
    async def outlives():
        collecting, loop = asyncio.create_task(collect_often()), Loop()
        await asyncio.sleep(2 * SECONDS)
        old = weakref.ref(loop)
        del loop
        await asyncio.sleep(2 * SECONDS)
        before = old() is not None
        more = [object() for _ in range(int(GROWTH * sys.getallocatedblocks()))]
        await asyncio.sleep(2 * SECONDS)
        collecting.cancel()
        del more
        return before, old() is not None

    usual = gc.get_threshold()
    try:
        assert asyncio.run(outlives()) == (True, False)
    finally:
        gc.set_threshold(*usual)
