"""Worker processes. This imports no engine, so that a worker can still choose its build."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from kibitz import builds


class ProcessPool(ProcessPoolExecutor):
    """A pool that stops at once when told, and never outlives its parent, even after kill -9."""

    def __init__(self, count: int, niceness: int = 0, game_build: Path | None = None) -> None:
        context = multiprocessing.get_context("spawn")  # forking beside threads is unsafe
        super().__init__(
            count, context, initializer=_prepare_worker, initargs=(niceness, game_build)
        )

    def stop(self) -> None:
        """End the workers, whatever they are doing."""
        for process in list((self._processes or {}).values()):
            process.kill()
        self.shutdown(cancel_futures=True)

    def __exit__(self, *_: object) -> None:
        self.stop()


def _prepare_worker(niceness: int, game_build: Path | None) -> None:
    if game_build:
        builds.use(game_build, is_a_games=True)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # each worker has one core
    if niceness and hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
