"""Lets background work stand aside while a person is waiting, anywhere in this process."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event
from time import monotonic

GRACE_SECONDS = 0.2  # one question tends to follow another
PATIENCE_SECONDS = 2.0
TURN_SECONDS = 0.04
ABANDONED_SECONDS = 60.0

_LOOK_SECONDS = 0.02

# No lock guards these: the collector may close an abandoned generator at any point, on any thread.
_began: dict[object, float] = {}
_last_ended = -math.inf


@contextmanager
def attending() -> Iterator[None]:
    """Marks a question as in hand. One that is held for a minute counts as abandoned."""
    global _last_ended
    question = object()
    try:
        _began[question] = monotonic()
        yield
    finally:
        _last_ended = monotonic()
        _began.pop(question, None)


class GiveWay:
    """One job's `Pace.give_way`. If questions never cease, it takes a short turn now and then."""

    def __init__(self, cancel: Event) -> None:
        self._cancel = cancel
        self._turn_ends = -math.inf

    def __call__(self) -> None:
        arrived = monotonic()
        if arrived < self._turn_ends:
            return
        while _is_busy() and not self._cancel.wait(_LOOK_SECONDS):
            if monotonic() - arrived >= PATIENCE_SECONDS:
                self._turn_ends = monotonic() + TURN_SECONDS
                return


def _is_busy() -> bool:
    newest, now = max(_began.copy().values(), default=-math.inf), monotonic()
    return now - newest < ABANDONED_SECONDS or now - _last_ended < GRACE_SECONDS
