"""Slow calls run on threads, and what they find is handed to the GUI thread."""

import logging
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from threading import Event
from typing import TypeVar

from PySide6.QtCore import QCoreApplication, QObject, Qt, Signal, Slot
from shiboken6 import isValid

from inglenook import InglenookError

Value = TypeVar("Value")
Failed = Callable[[BaseException], object]


def explain(error: BaseException) -> str:
    """Inglenook's errors are fit to show. Any other could quote the user, so only its type is."""
    if isinstance(error, InglenookError):
        return str(error)
    name = type(error).__name__
    frames = "".join(traceback.format_tb(error.__traceback__))
    logging.getLogger(__name__).error("Unexpected %s\n%s", name, frames)
    return f"Something unexpected went wrong ({name})."


class _Courier(QObject):
    """Calls whatever it is sent, on the GUI thread."""

    sent = Signal(object)

    def __init__(self) -> None:
        super().__init__(QCoreApplication.instance())
        self.sent.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @Slot(object)
    def _deliver(self, call: Callable[[], object]) -> None:
        call()


_courier = cache(_Courier)


class Job:
    """One call on a thread. `cancel` is the event that Inglenook's long calls take."""

    def __init__(self, owner: QObject) -> None:
        self.cancel = Event()
        self._owner = owner
        self._is_wanted = True
        self._courier = _courier()

    def on_gui(self, show: Callable[[Value], object]) -> Callable[[Value], None]:
        """Makes `show` safe to call from any thread. It is skipped once the owner is gone."""

        def deliver(value: Value) -> None:
            if self._is_wanted and isValid(self._owner):
                show(value)

        return lambda value: self._courier.sent.emit(lambda: deliver(value))

    def drop(self) -> None:
        """Cancels it, and shows nothing more from it."""
        self._is_wanted = False
        self.cancel.set()


class Jobs:
    """With one thread, jobs run in the order given."""

    def __init__(self, threads: int = 16) -> None:
        self._pool = ThreadPoolExecutor(threads, "desktop")
        self._running: set[Job] = set()
        self._is_stopped = False

    @property
    def count(self) -> int:
        """How many have yet to report back."""
        return len(self._running)

    def run(
        self,
        owner: QObject,
        work: Callable[[Job], Value],
        done: Callable[[Value], object],
        failed: Failed,
    ) -> Job:
        """`work` must touch no widget. Then `done` or `failed` runs on the GUI thread."""
        job = Job(owner)

        def attempt() -> None:
            try:
                job.on_gui(done)(work(job))
            except Exception as error:  # noqa: BLE001 - the window must outlive any failure
                job.on_gui(failed)(error)
            finally:
                courier.sent.emit(lambda: self._running.discard(job))

        if not self._is_stopped:
            courier = _courier()
            self._running.add(job)
            self._pool.submit(attempt)
        return job

    def stop(self) -> None:
        """Drops every job, and returns at once. A call that takes no `cancel` still finishes."""
        self._is_stopped = True
        for job in self._running:
            job.drop()

    def join(self) -> None:
        """Waits for the threads. Never call it on the GUI thread while the window is showing."""
        self._pool.shutdown()
