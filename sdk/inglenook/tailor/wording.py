"""The assistant's own few words around what was drafted."""

import textwrap
from collections.abc import Iterable, Sequence

from inglenook.records import Record

NOTHING_FITS = "None of the usual suggestions fits what you've told me."
LITTLE_FITS = "I left out most of the usual suggestions, as they go against what you've told me."
SAFETY_NOTE = (
    "I checked this against your limits automatically. That check can be wrong, "
    "so please confirm anything that matters."
)
NO_SAFE_WAY = "None of the suggested ways to do this keeps within your limits"
PLAN_TOO_LONG = "The plan had more steps than can be checked, so the rest are left out."
CUT_SHORT = "The draft reached its length limit, so the answer may be incomplete."
TOO_LONG_TO_CHECK = "The draft was too long to check in full, so the rest of it is left out."
PLACEHOLDERS_LEFT = (
    "A private detail is never put back into a link or into code, so a placeholder stands there."
)


def choices(texts: Sequence[str]) -> str:
    if len(texts) == 1:
        return texts[0]
    items = (f"{number}. " + text.replace("\n", "\n   ") for number, text in enumerate(texts, 1))
    return "\n\n".join(["Here is what I'd suggest:", *items])


def instead(ideas: Sequence[str]) -> str:
    if len(ideas) == 1:
        return f"An idea that may suit you better: {ideas[0]}"
    return "\n- ".join(["Ideas that may suit you better:", *ideas])


def something_different(text: str) -> str:
    return f"Or, for something different: {text}"


def asked_despite(record: Record) -> str:
    return f"Note that this seems to go against something you told me: {quote(record.text)}"


def drafted_without(statements: Sequence[str]) -> str:
    said = " and ".join(quote(text.strip(" ,.")) for text in statements)
    return (
        f"Take care: what you said about health stayed on this device ({said}), so this was "
        "written without knowing it and may be unsafe. Check with a doctor or pharmacist."
    )


def quote(text: str) -> str:
    return f"“{textwrap.shorten(text[:2000], 400, placeholder='…')}”"


def dated_quotes(said: Iterable[tuple[Record, str]]) -> str:
    return "\n".join(f"- {each.at.day} {each.at:%B %Y}: {quote(text)}" for each, text in said)
