"""The entry that stands for a preference.

It depends on the preference alone. If it varied with the question, a server could intersect the
groups of several requests.
"""

from inglenook.models import TextEmbedder, load_critic
from inglenook.models.critic.packing import describe
from inglenook.privacy.cover.mentions import Mention, mentions_in
from inglenook.privacy.cover.topics import nearest_topics

_MAX_CHARS = 600  # a longer text is not one everyday preference
_PLAUSIBLE_TOPICS = 13  # about a third: enough to tell a backpack from backpacking
_MAX_JUDGED = 8
_AGREES = 0.6


def nearest_entry(preference: str, embedder: TextEmbedder) -> Mention | None:
    """Words find what it names, the embedder orders that, and the critic checks the stance."""
    named = mentions_in(preference) if len(preference) <= _MAX_CHARS else []
    topics = nearest_topics(preference, embedder, _PLAUSIBLE_TOPICS) if named else []
    named = [each for each in named if each.family.topic in topics]
    if not named:
        return None
    vectors = embedder.embed([preference, *(each.entry.statement for each in named)], query=True)
    order = (-(vectors[1:] @ vectors[0])).argsort(kind="stable")[:_MAX_JUDGED]
    return next((named[at] for at in order if _agrees(preference, named[at])), None)


def _agrees(preference: str, mention: Mention) -> bool:
    """The critic was trained on tagged options, so the thing is put to it as one."""
    thing = mention.entry.names[0]
    option = describe(f"{thing[0].upper()}{thing[1:]}.", mention.name, f"avoiding {mention.name}")
    (verdict,) = load_critic().judge(option, [preference])
    return (verdict.fits if mention.entry.liked else verdict.violates) >= _AGREES
