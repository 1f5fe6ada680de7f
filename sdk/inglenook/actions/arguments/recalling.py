"""What of memory the clerk may read, and which fields it may fill."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import chain, islice, zip_longest
from math import log

from inglenook.actions.arguments.fields import Field
from inglenook.actions.arguments.people import People
from inglenook.actions.arguments.words import Source, Words
from inglenook.actions.tools import Tool
from inglenook.detect.sentences import split_sentences
from inglenook.memory import Memory
from inglenook.recall.keywords import stems
from inglenook.records import BORROWING_ORIGINS, PROFILE_KINDS, Record, said_last

_MOST_READ = 6  # sentences, and one more for each field
_MOST_OF_A_RECORD = 4  # sentences
_SEARCHED = 24
_FEW, _MANY = 12, 200  # records: as many as the clerk learned among, and as were measured
_DOUBT = 1.35  # in log-odds, each time that they grow e-fold
_SECRET = re.compile(
    r"(?i)\b(?:pass ?(?:word|code|phrase)|passwd|pwd|pin|secret|token|cv[vc]|otp|"
    r"(?:api|access|private|ssh|licen[cs]e|recovery) ?key)\b"
)


class Recollection:
    def __init__(self, memory: Memory, tool: Tool, request: str) -> None:
        self._memory = memory
        self._tool = tool
        self._request = request

    def bearing_on(self, fields: Sequence[Field], *, private: bool) -> list[Source]:
        """The oldest first. What may fill nothing is not shown, lest it sway an option."""
        records = {it.id: it for it in self._profile if private or not it.private}
        ranked, most = list(records), _MOST_READ + len(fields)
        if len(records) > most:
            ranked = [it for it in self._nearest(fields) if it in records]
        sentences = (it for id in ranked for it in self._sentences(records[id], fields))
        allowed = (it for it in sentences if any(self.may_fill(field, it) for field in fields))
        sources = islice(allowed, most)
        return sorted(sources, key=lambda it: said_last(it.record) if it.record else 0)

    def may_fill(self, field: Field, source: Source) -> bool:
        if not source.record:
            return True
        is_theirs = self._people.may_fill(field, source.record, source.text)
        return is_theirs and not _SECRET.search(field.name)

    @cached_property
    def doubt(self) -> float:
        """The more is remembered, the likelier it is that something seems to fit by chance."""
        count = sum(not record.private for record in self._profile)
        return _DOUBT * log(min(max(count, _FEW), _MANY) / _FEW)

    def has_newer(self, chosen: Sequence[Words]) -> bool:
        """Whether a private record was said after one that these words come from."""
        said = [said_last(each.source.record) for each in chosen if each.source.record]
        return any(it.private and said_last(it) >= at for at in said for it in self._profile)

    @cached_property
    def _profile(self) -> list[Record]:
        """What borrows the assistant's words could be a server's, and so fills nothing."""
        return [
            record
            for record in self._memory.records(PROFILE_KINDS)
            if record.origin not in BORROWING_ORIGINS and record.stance != "denial"
        ]

    @cached_property
    def _people(self) -> People:
        return People(self._profile, self._tool, self._request)

    @cached_property
    def _near_the_request(self) -> list[str]:
        return self._search(self._request)

    def _nearest(self, fields: Sequence[Field]) -> list[str]:
        """Ids, taking turns among the searches."""
        rankings = [self._near_the_request]
        for field in fields:
            asked = " ".join([field.about, *field.blank.options[:12] * (field.kind == "choice")])
            rankings += [self._search(f"my {asked}"), self._search(f"{asked} {self._request}")]
        return list(dict.fromkeys(filter(None, chain(*zip_longest(*rankings)))))

    def _search(self, query: str) -> list[str]:
        return [it.record.id for it in self._memory._index.search(query, _SEARCHED, PROFILE_KINDS)]

    def _sentences(self, record: Record, fields: Sequence[Field]) -> list[Source]:
        said = [it.strip() for it in split_sentences(record.text) if not _SECRET.search(it)]
        if len(said) > _MOST_OF_A_RECORD:
            topic = set(stems(" ".join([self._request, *(it.about for it in fields)]), None))
            said.sort(key=lambda it: -len(topic.intersection(stems(it))))
        return [Source(each, record) for each in said[:_MOST_OF_A_RECORD] if each]
