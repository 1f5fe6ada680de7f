"""Cancelling a download whose server has gone silent, where no byte comes to wake the reader."""

import socket
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Lock, Thread
from typing import Any

import httpx

from inglenook.errors import ModelError
from inglenook.progress import POLL_SECONDS, raise_if_cancelled

_MOST_CONNECTIONS = 8  # one to the hub and one to its storage are all that is ever in use


@contextmanager
def hanging_up_on(cancel: Event | None, client: httpx.Client) -> Iterator[None]:
    sockets: deque[socket.socket] = deque()
    guard, finished = Lock(), Event()

    def trace(event: str, details: dict[str, Any]) -> None:
        if event.endswith("connect_tcp.complete"):
            with guard:
                # A duplicate, since starting TLS takes the descriptor from the original.
                sockets.append(details["return_value"].get_extra_info("socket").dup())
                if len(sockets) > _MOST_CONNECTIONS:
                    sockets.popleft().close()

    def watch() -> None:
        while cancel is not None and not finished.wait(POLL_SECONDS):
            with guard:
                for each in sockets if cancel.is_set() else ():
                    with suppress(OSError):
                        each.shutdown(socket.SHUT_RDWR)

    client.event_hooks["request"].append(lambda request: request.extensions.update(trace=trace))
    watcher = Thread(target=watch, name="inglenook-pull", daemon=True)
    watcher.start()
    try:
        yield
    except ModelError:
        raise_if_cancelled(cancel)  # the failure was our own doing
        raise
    finally:
        finished.set()
        watcher.join()
        for each in sockets:
            each.close()
