"""The limit on how long a connection may keep the server waiting."""

import asyncio
from typing import Any

from uvicorn import Config

from kibitz.web.limits import OFF


class Timeout:
    """Cuts a connection off unless it is stopped in time. Closing would wait for a reader."""

    def __init__(self, transport: asyncio.Transport, config: Config) -> None:
        self._transport = transport
        app: Any = config.app
        self._seconds = app.state.hosting.limits.wait_seconds
        self._timer: asyncio.TimerHandle | None = None

    def start(self) -> None:
        if self._timer is None and self._seconds != OFF:
            unsent = self._transport.get_write_buffer_size()
            self._timer = asyncio.get_running_loop().call_later(self._seconds, self._end, unsent)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _end(self, unsent: int) -> None:
        self._timer = None
        if 0 < self._transport.get_write_buffer_size() < unsent:
            self.start()  # a slow reader is still a reader
        else:
            self._transport.abort()
