"""Figures with their intervals."""

import random
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from benchmarks.run import Item, Share

_RESAMPLES = 2000


def shares(results: Sequence[Item]) -> dict[str, object]:
    """Their number, and how often each of their outcomes is true."""
    names = [name for name in results[0] if name != "id"]
    return {"n": len(results)} | {name: Share.of(each[name] for each in results) for name in names}


@dataclass(frozen=True)
class Estimate:
    """A figure with its 95% percentile bootstrap interval."""

    value: float
    low: float
    high: float

    @classmethod
    def of(cls, figure: Callable[..., float], *samples: Sequence[object]) -> "Estimate | None":
        """Each sample is redrawn on its own. None if the figure divides by zero."""
        try:
            value = figure(*samples)
        except ZeroDivisionError:
            return None
        lots, redrawn = random.Random(0), []
        for _ in range(_RESAMPLES):
            with suppress(ZeroDivisionError):
                redrawn.append(figure(*(lots.choices(each, k=len(each)) for each in samples)))
        redrawn.sort()
        tail = len(redrawn) // 40
        return cls(*(round(each, 2) for each in (value, redrawn[tail], redrawn[-1 - tail])))

    def __str__(self) -> str:
        return f"{self.value:.2f} ({self.low:.2f} to {self.high:.2f})"
