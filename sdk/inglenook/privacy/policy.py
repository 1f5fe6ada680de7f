"""What an app has decided may leave the device."""

from dataclasses import dataclass
from typing import Self, get_args

from inglenook import checks
from inglenook.errors import InputError
from inglenook.privacy.cover import GROUP_SIZES
from inglenook.records import Level, Mode, Topic

COVER_SIZE = 4
STEER_THRESHOLD = 0.05
HISTORY_TOKENS = 6000
MAX_TERMS = 10_000
_MAX_HISTORY_TOKENS = 1_000_000


@dataclass(frozen=True, slots=True, kw_only=True)
class Policy:
    mode: Mode
    level: Level
    allowed: frozenset[Topic]
    always_hide: tuple[str, ...]
    never_hide: tuple[str, ...]
    restate: bool
    cover_size: int
    steer_threshold: float
    history_tokens: int

    @classmethod
    def checked(
        cls,
        *,
        mode: object = "blind",
        redaction: object,
        allow: object,
        always_hide: object,
        never_hide: object,
        restate: object = False,
        cover_size: object = COVER_SIZE,
        steer_threshold: object = STEER_THRESHOLD,
        history_tokens: object = HISTORY_TOKENS,
    ) -> Self:
        if type(cover_size) is not int or cover_size not in GROUP_SIZES:
            raise InputError(f"`cover_size` must be one of: {', '.join(map(str, GROUP_SIZES))}.")
        return cls(
            mode=checks.one_of(mode, get_args(Mode), "The mode"),
            level=checks.one_of(redaction, get_args(Level), "`redaction`"),
            allowed=frozenset(checks.some_of(allow or (), get_args(Topic), "Each of `allow`")),
            always_hide=_terms(always_hide, "`always_hide`"),
            never_hide=_terms(never_hide, "`never_hide`"),
            restate=checks.flag(restate, "`restate`"),
            cover_size=cover_size,
            steer_threshold=checks.fraction(steer_threshold, "`steer_threshold`"),
            history_tokens=checks.count(history_tokens, "`history_tokens`", _MAX_HISTORY_TOKENS),
        )


def _terms(values: object, what: str) -> tuple[str, ...]:
    terms = checks.several(values, what, MAX_TERMS)
    return tuple(checks.label(term, f"A term of {what}") for term in terms)
