"""How much may go on at once. What is over a limit is refused, never queued."""

import math
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from time import monotonic

from starlette.types import ASGIApp, Receive, Scope, Send

from inglenook.errors import UnlockError
from inglenook.serve.errors import ApiError

# Together they fit the 40 threads that routes run on, so that a lock never waits for one.
MOST_AT_ONCE = {"turns": 8, "long calls": 4, "locks": 4, "other requests": 24}
MOST_GUESSES = 5
GUESS_SECONDS = 60.0

_LANES = {
    "/v1/chat/completions": "turns",
    "/api/preview": "turns",
    "/api/models/pull": "long calls",
    "/api/learn": "long calls",
    "/api/import": "long calls",
    "/api/forget": "long calls",
    "/api/lock": "locks",
}


class Lanes:
    """A request holds its place until its response has ended, streamed or not."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._running: Counter[str] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        lane = _LANES.get(scope["path"], "other requests")
        if self._running[lane] >= MOST_AT_ONCE[lane]:
            message = f"The limit of {MOST_AT_ONCE[lane]} {lane} at once is reached. Try again."
            refusal = ApiError(429, "busy", message, headers={"Retry-After": "1"})
            await refusal.response()(scope, receive, send)
            return
        self._running[lane] += 1
        try:
            await self._app(scope, receive, send)
        finally:
            self._running[lane] -= 1


class Guesses:
    """Slows down whoever has the token but not the secret."""

    def __init__(self) -> None:
        self._wrong: deque[float] = deque(maxlen=MOST_GUESSES)
        self._one_at_a_time = Lock()

    @contextmanager
    def attempt(self) -> Iterator[None]:
        with self._one_at_a_time:
            self._refuse_if_too_many()
            try:
                yield
            except UnlockError:
                self._wrong.append(monotonic())
                raise
            self._wrong.clear()

    def _refuse_if_too_many(self) -> None:
        if len(self._wrong) < MOST_GUESSES:
            return
        if (wait := math.ceil(self._wrong[0] + GUESS_SECONDS - monotonic())) > 0:
            message = f"{MOST_GUESSES} attempts to unlock have failed. Try again in {wait} s."
            raise ApiError(429, "too_many_attempts", message, headers={"Retry-After": str(wait)})
