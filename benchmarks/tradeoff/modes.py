"""The ways of answering that are compared: each is one point on the chart."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from inglenook import Assistant, Memory, Remote

Messages = list[dict[str, str]]

_LEAKY = "Fit your answer to the user, who has told you this:"


@dataclass(frozen=True)
class Setting:
    """A mode of the SDK, or one of the baselines `plain` and `leaky`, which go around it."""

    mode: str
    k: int | None = None
    tau: float | None = None

    def __str__(self) -> str:
        if self.k:
            return f"{self.mode} k={self.k}"
        return self.mode if self.tau is None else f"{self.mode} tau={self.tau}"

    @property
    def is_baseline(self) -> bool:
        return self.mode in ("plain", "leaky")

    def assistant(self, memory: Memory, remote: Remote, **limits: Any) -> Assistant:
        """Incognito, so that no question changes the memory that the next one meets."""
        dials = {"cover_size": self.k, "steer_threshold": self.tau}
        dials = {name: value for name, value in dials.items() if value is not None}
        return Assistant(
            memory, remote, self.mode, incognito=True, fallback=False, **dials, **limits
        )

    def messages(self, profile: Sequence[str], question: str) -> Messages:
        """What a baseline sends."""
        asking = {"role": "user", "content": question}
        if self.mode == "plain":
            return [asking]
        lines = (f"- {' '.join(statement.split())}" for statement in profile)
        return [{"role": "system", "content": "\n".join([_LEAKY, *lines])}, asking]


PLAIN, LOCAL, BLIND, ANONYMIZED, LEAKY = map(
    Setting, ("plain", "local", "blind", "anonymized", "leaky")
)
COVERS = tuple(Setting("cover", k=k) for k in (2, 4, 8))
STEERS = tuple(Setting("steer", tau=tau) for tau in (0.01, 0.05, 0.3))

RECORDED = (PLAIN, BLIND, *COVERS, ANONYMIZED, LEAKY)
LIVE = (PLAIN, LOCAL, BLIND, *COVERS, ANONYMIZED, *STEERS, LEAKY)
