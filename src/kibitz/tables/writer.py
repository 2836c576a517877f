"""Group commit: the writes that arrive during one fsync share the next."""

import logging
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future

import sqlalchemy as sa

from kibitz.tables.database import begin_writing
from kibitz.tables.errors import Unavailable

Write = Callable[[sa.Connection], object]
Pending = tuple[Write, Future[None]]

logger = logging.getLogger(__name__)


class ConflictError(Exception):
    """Another writer got there first, or the action is already in the log."""


class Writer:
    """The one thread that writes."""

    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._queue: queue.SimpleQueue[Pending | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._serve, name="kibitz-writer", daemon=True)
        self._thread.start()

    def submit(self, write: Write) -> Future[None]:
        """A future that is done once the write is on disk, or has been refused whole."""
        done: Future[None] = Future()
        done.set_running_or_notify_cancel()
        self._queue.put((write, done))
        return done

    def close(self) -> None:
        """Finish what was submitted, and stop."""
        self._queue.put(None)
        self._thread.join()

    def _serve(self) -> None:
        while True:
            waiting = [self._queue.get()]
            while not self._queue.empty():
                waiting.append(self._queue.get())
            if batch := [each for each in waiting if each is not None]:
                self._commit(batch)
            if None in waiting:
                return

    def _commit(self, batch: list[Pending]) -> None:
        try:
            with self._engine.begin() as connection:
                begin_writing(connection)
                for write, _ in batch:
                    write(connection)
        except sa.exc.OperationalError as error:
            logger.error("The database refused a write: %s", error.orig)
            for _, done in batch:
                done.set_exception(Unavailable("storage_failed"))
        except Exception as error:  # noqa: BLE001 - it goes to whoever submitted the write
            if len(batch) == 1:
                conflict = isinstance(error, sa.exc.IntegrityError)
                batch[0][1].set_exception(ConflictError() if conflict else error)
            else:
                for each in batch:  # one of them is at fault; let the others through
                    self._commit([each])
        else:
            for _, done in batch:
                done.set_result(None)
