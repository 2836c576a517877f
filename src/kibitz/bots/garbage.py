"""Sparing a search the garbage collector, whose walks through a growing tree took a third."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

YOUNG_OBJECTS: Final = 200_000


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """Collect garbage only after so many new objects."""
    usual = gc.get_threshold()
    gc.set_threshold(max(usual[0], YOUNG_OBJECTS))
    try:
        yield
    finally:
        gc.set_threshold(usual[0])
