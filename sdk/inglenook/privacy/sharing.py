"""What each mode adds to a request from memory."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from inglenook.answers import Withheld
from inglenook.detect.language import is_english
from inglenook.detect.memo import Memo
from inglenook.detect.secrets import holds_secret
from inglenook.detect.sensitive import topics_of
from inglenook.models import Models
from inglenook.privacy.cover import cover_for
from inglenook.privacy.masking import Masker
from inglenook.privacy.policy import Policy
from inglenook.records import BORROWING_ORIGINS, USER, Record

MAX_SHARED_CHARS = 600

_ABOUT_ME = "About me:"
_ONE_OF = (
    "Exactly one of these is true of me, and I won't say which. "
    "Give at least one option that suits each, and do not mention this list:"
)

_fit_to_leave: Memo[bool] = Memo()


@dataclass(frozen=True, slots=True)
class Sharing:
    """`note` follows the message, once. `steering` is for the local model alone."""

    note: str = ""
    steering: tuple[str, ...] = ()
    disclosed: tuple[Record, ...] = ()
    withheld: tuple[Withheld, ...] = ()


def may_leave(record: Record, policy: Policy) -> bool:
    """Only everyday preferences in the user's own words do. A long one could hold anything."""
    return (
        record.kind == "preference"
        and record.subject == USER
        and not record.private
        and record.origin not in BORROWING_ORIGINS
        and len(record.text) <= MAX_SHARED_CHARS
        and _fit_to_leave.get(
            (record.text, policy.allowed), partial(_is_everyday, record.text, policy)
        )
    )


def _is_everyday(text: str, policy: Policy) -> bool:
    return topics_of(text) <= policy.allowed and not holds_secret(text) and is_english(text)


def by_mode(
    message: str,
    memories: Callable[[], Sequence[Record]],
    policy: Policy,
    masker: Masker,
    models: Models,
) -> Sharing:
    """In `blind` mode `memories` is never called."""
    if policy.mode == "blind":
        return Sharing()
    records = [record for record in memories() if may_leave(record, policy)]
    if policy.mode == "cover":
        cover = cover_for(message, records, models, policy.cover_size)
        if cover is None:
            return Sharing()
        return Sharing(note=_listed(_ONE_OF, cover.group), disclosed=(cover.record,))
    masked = [masker.mask(record.text) for record in records]
    texts = tuple(each.text for each in masked)
    return Sharing(
        note=_listed(_ABOUT_ME, texts) if policy.mode == "anonymized" else "",
        steering=texts if policy.mode == "steer" else (),
        disclosed=tuple(records),
        withheld=tuple(item for each in masked for item in each.withheld),
    )


def released(records: Sequence[Record]) -> str:
    """What the user picked goes as it is: a masked town would be no help."""
    return _listed(_ABOUT_ME, [record.text for record in records])


def _listed(heading: str, statements: Sequence[str]) -> str:
    lines = [f"- {' '.join(statement.split())}" for statement in statements]
    return "\n".join([heading, *lines]) if lines else ""
