"""Keeping loaded models in RAM while they are wanted, and no longer."""

import ctypes
import sys
from collections.abc import Callable, Hashable
from threading import TIMEOUT_MAX, Event, Lock, Thread, current_thread
from time import monotonic
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

from inglenook.models.queueing import Line
from inglenook.progress import current_pace

_Model = TypeVar("_Model")

# Each model that is kept, and when it was last asked for. One that is let go while a call still
# holds it is freed when that call ends.
_kept: dict[Any, float] = {}
_keeping = Lock()


class Loaded(Generic[_Model]):
    """The models of one kind. Each kind waits in its own line, so a slow load holds up no other."""

    def __init__(self, kind: str) -> None:
        self.models: WeakValueDictionary[Hashable, _Model] = WeakValueDictionary()
        self._task = f"Loading the {kind}"
        self._line = Line()

    def get(self, key: Hashable, load: Callable[[], _Model]) -> _Model:
        if (model := self.models.get(key)) is not None:
            return _keep(model)
        with self._line.turn():
            if (model := self.models.get(key)) is not None:
                return _keep(model)
            measure = current_pace().meter(self._task)
            measure(0, 100)
            model = self.models[key] = _keep(load())
            measure(100, 100)
            return model


def _keep(model: _Model) -> _Model:
    with _keeping:
        _kept[model] = monotonic()
    return model


def unload_idle(seconds: float) -> float:
    """Lets go of the models unused for that long. Returns how soon the next one could be."""
    with _keeping:
        now = monotonic()
        idle = {it: _kept.pop(it) for it, used in list(_kept.items()) if now - used >= seconds}
        soonest = min(_kept.values(), default=now) + seconds - now
    if idle:
        idle.clear()  # freeing takes a while, so not under the lock
        _give_memory_back()
    return soonest


def _give_memory_back() -> None:
    """glibc keeps what was freed in small pieces, which is most of an encoder."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


class IdleWatch:
    """A thread that sleeps until some model has been unused for `seconds`. None starts none."""

    def __init__(self, seconds: float | None) -> None:
        self.ending = Event()
        self._thread = Thread(
            target=self._watch, args=[seconds], name="inglenook-idle", daemon=True
        )
        if seconds is not None:
            self._thread.start()

    def stop(self) -> None:
        self.ending.set()
        if self._thread.is_alive() and self._thread is not current_thread():
            self._thread.join()

    def _watch(self, seconds: float) -> None:
        wait = seconds
        while not self.ending.wait(min(wait, TIMEOUT_MAX)):
            wait = unload_idle(seconds)
