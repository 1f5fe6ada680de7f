"""`Worker`: a thread that learns whenever there is something to learn."""

import atexit
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import TIMEOUT_MAX, Condition, Event, Thread, current_thread
from typing import Self, TypeVar

from inglenook import checks
from inglenook.errors import InputError
from inglenook.foreground import GiveWay
from inglenook.progress import OnProgress, Pace
from inglenook.records import LearnReport

POLL_SECONDS = 2.0
FIRST_RETRY_SECONDS = 1.0
LAST_RETRY_SECONDS = 60.0
EXIT_SECONDS = 5.0

_Value = TypeVar("_Value")


class Worker:
    """Learns in the background until stopped. Get one from `Memory.learn_in_background`.

    Callbacks run on its thread. `on_error` gets each failure, and whatever another callback raises.
    """

    def __init__(
        self,
        learn: Callable[[Pace], LearnReport],
        has_work: Callable[[], bool],
        *,
        progress: OnProgress | None = None,
        on_learned: Callable[[LearnReport], object] | None = None,
        on_error: Callable[[BaseException], object] | None = None,
    ) -> None:
        checks.callback(progress, "`progress`")
        checks.callback(on_learned, "`on_learned`")
        checks.callback(on_error, "`on_error`")
        self._learn = learn
        self._has_work = has_work
        self._on_learned = on_learned
        self._on_error = on_error
        self._stopping = Event()
        self._pace = Pace(partial(self._tell, progress), self._stopping, GiveWay(self._stopping))
        self._changed = Condition()
        self._due = True  # a pass is owed, whatever the queue says
        self._learning = False
        self._error: BaseException | None = None
        self._failures = 0
        self._thread = Thread(target=self._run, name="inglenook-learning", daemon=True)
        atexit.register(self._stop_at_exit)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive() and not self._stopping.is_set()

    @property
    def error(self) -> BaseException | None:
        """Why the latest attempt failed, or None if it did not. The worker will try again."""
        return self._error

    def wake(self) -> None:
        """Starts learning without waiting for the next look at the queue."""
        with self._changed:
            self._due = True
            self._changed.notify_all()

    def wait(self, timeout: float | None = None) -> bool:
        """True once it has caught up; False if time runs out, an attempt fails, or it stops."""
        if not (timeout is None or (isinstance(timeout, int | float) and timeout >= 0)):
            raise InputError("The timeout must be a number of seconds, or None.")
        if not self.running or current_thread() is self._thread:
            return False
        failures = self._failures
        if timeout != 0 and self._is_idle() and self._has_work():
            self.wake()  # another process may have written
        with self._changed:
            self._changed.wait_for(
                lambda: self._is_idle() or self._failures > failures or not self.running,
                timeout and min(timeout, TIMEOUT_MAX),
            )
            return self._is_idle()

    def stop(self) -> None:
        """Ends the thread after the step in hand. What is left stays queued in the store."""
        self._stop(None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def _stop_at_exit(self) -> None:
        # Python aborts if it shuts down while a daemon thread is inside a model.
        self._stop(EXIT_SECONDS)

    def _stop(self, timeout: float | None) -> None:
        with self._changed:
            self._stopping.set()
            self._changed.notify_all()
        if current_thread() is not self._thread:
            self._thread.join(timeout)

    def _is_idle(self) -> bool:
        return not (self._due or self._learning)

    def _run(self) -> None:
        delay = FIRST_RETRY_SECONDS
        while not self._stopping.is_set():
            try:
                self._learn_when_due()
                delay = FIRST_RETRY_SECONDS
            except BaseException as error:  # noqa: BLE001 (a native panic is no Exception)
                if not self._stopping.is_set():
                    self._fail(error)
                self._stopping.wait(delay)  # `wake` does not shorten this, so nothing can spin
                delay = min(2 * delay, LAST_RETRY_SECONDS)
        atexit.unregister(self._stop_at_exit)

    def _learn_when_due(self) -> None:
        with self._changed:
            is_due = self._changed.wait_for(lambda: self._due or not self.running, POLL_SECONDS)
        if not self.running or not (is_due or self._has_work()):
            return
        with self._changed:
            self._due, self._learning = False, True
        report = self._learn(self._pace)
        self._error = None
        if report.messages or report.added or report.reinforced or report.retired or report.flagged:
            self._tell(self._on_learned, report)
        # Jobs can outlast a fruitless pass, as when a model is missing. Those wait for the poll.
        has_more = report.messages > 0 and self._has_work()
        with self._changed:
            self._due |= has_more
            self._learning = False
            self._changed.notify_all()

    def _fail(self, error: BaseException) -> None:
        self._error = error
        self._complain(error)
        with self._changed:
            self._due, self._learning = True, False
            self._failures += 1
            self._changed.notify_all()

    def _tell(self, callback: Callable[[_Value], object] | None, value: _Value) -> None:
        try:
            if callback:
                callback(value)
        except BaseException as error:  # noqa: BLE001 (not even sys.exit may end the thread)
            self._complain(error)

    def _complain(self, error: BaseException) -> None:
        with suppress(BaseException):
            if self._on_error:
                self._on_error(error)
