"""Keyed digests of what was forgotten, so that an import or old message cannot bring it back.

A tombstone bars only what was said before it was made: the user may always tell it afresh.
"""

import math
import re
import time
import unicodedata
from collections.abc import Iterable, Iterator
from datetime import datetime

from inglenook.progress import checked
from inglenook.records import PROFILE_KINDS, Record
from inglenook.vault.database import Database
from inglenook.vault.digests import digester
from inglenook.vault.record_table import ANY_OF, listed

TimeSpan = tuple[datetime | None, datetime | None]

_TERM_WORDS = 4
_WORD = re.compile(r"[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]|\w+")
_SENTENCE_END = re.compile(r"[.!?\n。！？]+")
_MATCHING = f"SELECT 1 FROM tombstones WHERE sort = ? AND digest IN {ANY_OF} AND until >= ?"


class Tombstones:
    def __init__(self, database: Database) -> None:
        self._db = database

    def add_records(self, records: Iterable[Record]) -> None:
        told = [each for each in records if each.origin != "derived"]
        self._add("id", (each.id for each in told), math.inf)
        # Rejecting what another proposed must not bar the user's own telling of it.
        told = [each for each in told if each.status != "unconfirmed"]
        self._add("message", (_message(each) for each in told if each.kind == "message"))
        self._add("statement", (_bare(each.text) for each in told if each.kind in PROFILE_KINDS))

    def add_conversation(self, conversation: str) -> None:
        self._add("conversation", [conversation])

    def add_terms(self, terms: Iterable[str]) -> None:
        """A term with a capital bars only that spelling; one without bars any."""
        self._add("term", (" ".join(_words(term)[:_TERM_WORDS]) for term in terms))

    def add_span(self, span: TimeSpan) -> None:
        since, until = span
        start = since.timestamp() if since else -math.inf
        end = min(until.timestamp() if until else math.inf, time.time())
        self._db.run("INSERT INTO forgotten_spans VALUES (?, ?)", start, end)

    def bars(self, record: Record) -> bool:
        said = record.at.timestamp()
        if self._db.run("SELECT 1 FROM forgotten_spans WHERE ? BETWEEN since AND until", said):
            return True
        return any(
            self._db.run(_MATCHING, sort, listed(self._digests(sort, values)), said)
            for sort, values in _marks(record).items()
            if self._db.run("SELECT 1 FROM tombstones WHERE sort = ? LIMIT 1", sort)
        )

    def _add(self, sort: str, values: Iterable[str], until: float | None = None) -> None:
        until = until or time.time()
        rows = [(sort, digest, until) for digest in self._digests(sort, filter(None, values))]
        self._db.run_many("INSERT OR REPLACE INTO tombstones VALUES (?, ?, ?)", rows)

    def _digests(self, sort: str, values: Iterable[str]) -> Iterator[str]:
        digest = digester(self._db, sort)
        for value in checked(values):
            yield digest(value.encode())


def _marks(record: Record) -> dict[str, Iterable[str]]:
    """Lazy, since most stores have no tombstones of most sorts."""
    return {
        "id": [record.id],
        "conversation": filter(None, [record.conversation]),
        "message": map(_message, [record] * (record.kind == "message")),
        "statement": _statements(record.text),
        "term": _phrases(record.text),
    }


def _message(record: Record) -> str:
    """With its time, or forgetting one "Thanks" would bar them all."""
    return f"{int(record.at.timestamp())} {_bare(record.text)}"


def _statements(text: str) -> Iterator[str]:
    yield _bare(text)
    for sentence in _SENTENCE_END.split(text):
        yield from map(_bare, {sentence, *sentence.split(",")})


def _phrases(text: str) -> Iterator[str]:
    for found in {tuple(_words(text)), tuple(_words(text.casefold()))}:
        for length in range(1, _TERM_WORDS + 1):
            yield from {" ".join(found[at : at + length]) for at in range(len(found) - length + 1)}


def _bare(text: str) -> str:
    return " ".join(_words(re.sub("['’]", "", text.casefold())))


def _words(text: str) -> list[str]:
    decomposed = unicodedata.normalize("NFKD", text)
    return _WORD.findall(re.sub("[\u0300-\u036f]", "", decomposed))
