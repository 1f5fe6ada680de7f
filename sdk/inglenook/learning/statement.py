"""One thing that a message says about the user, before it is set against the profile."""

from dataclasses import dataclass
from typing import Literal

from inglenook.records import USER, Kind, Origin, Stance

# A wish holds for its conversation only, and a denial says that something was never true.
Nature = Literal["lasting", "plan", "wish", "denial"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Statement:
    text: str
    kind: Kind
    confidence: float
    subject: str = USER
    nature: Nature = "lasting"
    origin: Origin = "stated"
    stance: Stance | None = None
    hard_limit: bool = False
