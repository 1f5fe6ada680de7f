"""Taking turns at a model."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Condition, Event, get_ident

from inglenook.progress import POLL_SECONDS, checkpoint, raise_if_cancelled


class Line:
    """A re-entrant lock that is first come, first served, and that a waiter can leave.

    With a plain lock, a thread that asks again at once can keep the others out for ever.
    """

    def __init__(self) -> None:
        self._changed = Condition()
        self._threads: deque[int] = deque()

    def __len__(self) -> int:
        return len(self._threads)

    @contextmanager
    def turn(self, cancel: Event | None = None) -> Iterator[None]:
        me = get_ident()
        with self._changed:
            is_mine_already = me in self._threads
        if is_mine_already:
            yield
            return
        try:
            with self._changed:
                self._threads.append(me)
                while self._threads[0] != me:
                    raise_if_cancelled(cancel)
                    checkpoint()
                    self._changed.wait(POLL_SECONDS)
            yield
        finally:
            with self._changed:
                self._threads.remove(me)
                self._changed.notify_all()
