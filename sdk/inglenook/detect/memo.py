"""What has been worked out from a user's words, held in RAM until `forget`, `lock` or `close`."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any, Generic, TypeVar

_MOST_RESULTS = 50_000

_Result = TypeVar("_Result")
_memos: list["Memo[Any]"] = []


class Memo(Generic[_Result]):
    """For slow checks that every request would repeat on the whole profile."""

    def __init__(self) -> None:
        self._results: dict[Hashable, _Result] = {}
        _memos.append(self)

    def get(self, key: Hashable, work_out: Callable[[], _Result]) -> _Result:
        if len(self._results) >= _MOST_RESULTS:
            self.clear()
        results = self._results  # if it is cleared meanwhile, the new result goes with the old
        with suppress(KeyError):
            return results[key]
        return results.setdefault(key, work_out())

    def clear(self) -> None:
        self._results = {}


def clear_memos() -> None:
    for memo in _memos:
        memo.clear()
