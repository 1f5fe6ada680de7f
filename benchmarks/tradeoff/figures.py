"""A share beside the one that it is compared with, and the interval of their difference."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

_RESAMPLES = 2000


@dataclass(frozen=True)
class Gain:
    """Percentages. `above` is `percent` less `bare`, and `low` and `high` are its 95% interval."""

    percent: float
    bare: float
    above: float
    low: float
    high: float
    n: int

    @classmethod
    def of(
        cls, outcomes: Sequence[float], bare: Sequence[float], people: Sequence[Hashable]
    ) -> "Gain":
        """Whole people are redrawn, since one person's questions are not independent."""
        numbers = {person: number for number, person in enumerate(dict.fromkeys(people))}
        owners = [numbers[person] for person in people]
        differences = np.asarray(outcomes, float) - np.asarray(bare, float)
        totals, counts = np.bincount(owners, differences), np.bincount(owners)
        drawn = np.random.default_rng(0).integers(len(numbers), size=(_RESAMPLES, len(numbers)))
        redrawn = totals[drawn].sum(axis=1) / counts[drawn].sum(axis=1)
        shares = np.mean(outcomes), np.mean(bare), differences.mean()
        shares += tuple(np.quantile(redrawn, [0.025, 0.975]))
        return cls(*(round(100 * float(each), 1) + 0 for each in shares), n=len(owners))

    def __str__(self) -> str:
        return f"{self.percent:.0f}: {self.above:+.0f} ({self.low:.0f} to {self.high:.0f})"
