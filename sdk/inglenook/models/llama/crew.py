"""How many threads write the next token.

All of them are fastest on an idle machine. Once another program takes a core they spend their time
waiting for the one that has lost it, and half as many are several times as fast.
"""

from collections import deque
from statistics import median

_STEPS_JUDGED = 3  # one slow step proves nothing
_SOONEST_RETRIAL, _LATEST_RETRIAL = 8, 128


class Crew:
    """Uses whichever size was quicker, and tries the other now and then."""

    def __init__(self, most: int) -> None:
        self._usual, self._other = most, max(1, most // 2)
        self._recent: deque[float] = deque(maxlen=_STEPS_JUDGED)
        self._others_seconds = float("inf")
        self._steps_to_trial = self._between_trials = _STEPS_JUDGED

    @property
    def threads(self) -> int:
        return self._usual if self._steps_to_trial else self._other

    def took(self, seconds: float) -> None:
        """Call it after each step."""
        if self._steps_to_trial:
            self._steps_to_trial -= 1
            self._recent.append(seconds)
            # The whole machine may have slowed, so only a new trial can settle it.
            if self._is_slower_than(self._others_seconds):
                self._steps_to_trial = 0
        elif self._is_slower_than(seconds):
            self._usual, self._other = self._other, self._usual
            self._others_seconds = median(self._recent)
            self._recent.clear()
            self._schedule_trial(_SOONEST_RETRIAL)
        else:
            self._others_seconds = seconds
            self._schedule_trial(min(4 * self._between_trials, _LATEST_RETRIAL))

    def _is_slower_than(self, seconds: float) -> bool:
        return len(self._recent) == _STEPS_JUDGED and median(self._recent) > seconds

    def _schedule_trial(self, steps: int) -> None:
        self._steps_to_trial = self._between_trials = steps
