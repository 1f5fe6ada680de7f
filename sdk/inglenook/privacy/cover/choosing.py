"""Which group, if any, goes with a question.

Every rule here looks at the question and a whole group, never at the real member. Otherwise the
server could ask itself which member would have made the device send this group.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from inglenook.detect.memo import Memo
from inglenook.errors import InputError
from inglenook.models import Models, load_embedder
from inglenook.privacy.cover.catalogue import GROUP_SIZES
from inglenook.privacy.cover.matching import nearest_entry
from inglenook.privacy.cover.mentions import Mention, mentions_in
from inglenook.privacy.cover.topics import nearest_topics
from inglenook.records import Record

_RELEVANT_TOPICS = 4

_topics: Memo[set[str]] = Memo()
_entries: Memo[Mention | None] = Memo()


@dataclass(frozen=True, slots=True)
class Cover:
    """`group` may be sent. `record`, the preference that it covers, stays on the device."""

    group: tuple[str, ...]
    record: Record


def cover_for(
    question: str, preferences: Sequence[Record], models: Models, k: int = 4
) -> Cover | None:
    """The group of `k` that best suits the question and holds an entry near to a preference."""
    if not isinstance(k, int) or k not in GROUP_SIZES:
        raise InputError(f"A cover group's size must be one of {GROUP_SIZES}.")
    if not preferences:
        return None
    embedder = load_embedder(models)
    topics = nearest_topics(question, embedder, _RELEVANT_TOPICS)
    singled_out = {mention.entry for mention in mentions_in(question)}
    # Ids are random. The order given follows the question, and would favour the member nearest it.
    named = [(it, _topics_named(it.text)) for it in sorted(preferences, key=lambda it: it.id)]
    for topic in topics:
        for record in (record for record, its_topics in named if topic in its_topics):
            key = (record.text, embedder.name)
            match = _entries.get(key, partial(nearest_entry, record.text, embedder))
            if match and match.family.topic == topic:
                group = match.family.group_of(match.entry, k)
                if singled_out.isdisjoint(group):
                    return Cover(tuple(entry.statement for entry in group), record)
    return None


def _topics_named(text: str) -> set[str]:
    return _topics.get(text, lambda: {each.family.topic for each in mentions_in(text)})
