"""Running the application on loopback, and ending cleanly."""

import asyncio
import errno
import socket
from collections.abc import Callable
from types import FrameType

import uvicorn
from fastapi import FastAPI

from inglenook.errors import InputError
from inglenook.serve.service import Service

_GRACE_SECONDS = 1.0
_LAST_WAIT_SECONDS = 10


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError as error:
        problem = "is in use" if error.errno == errno.EADDRINUSE else "cannot be opened"
        raise InputError(
            f"Port {port} {problem}. Choose another with --port, or let --port 0 pick a free one."
        ) from None


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()
    return f"http://{host}:{port}"


class Server(uvicorn.Server):
    """`run([listener])` returns after SIGTERM or Ctrl-C, or once `should_stop` says so."""

    def __init__(
        self, app: FastAPI, on_ready: Callable[[], object], should_stop: Callable[[], bool]
    ) -> None:
        config = uvicorn.Config(
            app,
            # Named, so that what else happens to be installed changes nothing.
            loop="asyncio",
            http="h11",
            ws="none",
            lifespan="off",
            workers=1,
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=_LAST_WAIT_SECONDS,
        )
        super().__init__(config)
        self._service: Service = app.state.service
        self._on_ready = on_ready
        self._should_stop = should_stop

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    async def on_tick(self, counter: int) -> bool:
        return await super().on_tick(counter) or self._should_stop()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # uvicorn's own raises the signal again afterwards, before the store can be closed.
        self.should_exit = True

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        hanging_up = asyncio.get_running_loop().call_later(_GRACE_SECONDS, self._hang_up)
        await super().shutdown(sockets)
        hanging_up.cancel()

    def _hang_up(self) -> None:
        """A download stops when its client goes, and all work on the store at a lock."""
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        asyncio.get_running_loop().run_in_executor(None, self._service.lock)
