"""`Persona`: the bounds that an app sets on how far the assistant adapts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from inglenook import checks
from inglenook.errors import InputError

Depth = Literal["plain", "standard", "technical"]
Tone = Literal["casual", "neutral", "formal"]
Role = Literal["teacher", "coach", "colleague"]

DEPTHS: tuple[Depth, ...] = get_args(Depth)


@dataclass(frozen=True, slots=True, kw_only=True)
class Persona:
    """The depths, tones and roles that the assistant may take. Memory chooses among them.

    With `something_different`, advice ends on an option unlike the ones chosen.
    """

    depths: Sequence[Depth] = DEPTHS
    tones: Sequence[Tone] = get_args(Tone)
    roles: Sequence[Role] = ()
    something_different: bool = False

    def __post_init__(self) -> None:
        for name, kind in (("depths", Depth), ("tones", Tone), ("roles", Role)):
            given = checks.some_of(getattr(self, name) or (), get_args(kind), f"Each of `{name}`")
            if not given and name != "roles":
                raise InputError(f"`{name}` must allow at least one.")
            object.__setattr__(self, name, given)
        checks.flag(self.something_different, "`something_different`")


def nearest(depth: Depth, allowed: Sequence[Depth]) -> Depth:
    """Of two that are as near, the plainer."""
    return min(allowed, key=lambda each: (distance(each, depth), DEPTHS.index(each)))


def distance(one: Depth, other: Depth) -> int:
    return abs(DEPTHS.index(one) - DEPTHS.index(other))
