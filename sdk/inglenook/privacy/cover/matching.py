"""The entry that stands for a preference. It never depends on the question."""

from inglenook.models import TextEmbedder, load_critic
from inglenook.privacy.cover.mentions import Mention, mentions_in

_MAX_JUDGED = 8
_AGREES = 0.5


def nearest_entry(preference: str, embedder: TextEmbedder) -> Mention | None:
    named = mentions_in(preference)
    if not named:
        return None
    vectors = embedder.embed([preference, *(each.entry.statement for each in named)], query=True)
    order = (-(vectors[1:] @ vectors[0])).argsort(kind="stable")[:_MAX_JUDGED]
    return next((named[at] for at in order if _agrees(preference, named[at])), None)


def _agrees(preference: str, mention: Mention) -> bool:
    (verdict,) = load_critic().judge(f"{mention.name.capitalize()}.", [preference])
    return (verdict.fits if mention.entry.liked else verdict.violates) >= _AGREES
