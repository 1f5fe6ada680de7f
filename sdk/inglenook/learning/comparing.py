"""Whether a later statement repeats an earlier one, ends it, or leaves it be."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from inglenook.detect.words import fold
from inglenook.learning.contexts import are_apart
from inglenook.learning.gist import gist, topic_stems
from inglenook.learning.languages import is_foreign
from inglenook.learning.lifetimes import is_weak
from inglenook.learning.relatedness import Relatedness, only_leaves_a_name
from inglenook.models import load_reader
from inglenook.models.interfaces import Relation
from inglenook.recall import Index
from inglenook.records import USER, Record

Bearing = Literal["ends", "unclear", "fits"]

_REPEATS = 0.8
_ENDS_AS_ANNOUNCED, _ENDS_UNANNOUNCED, _ENDS_A_LIMIT = 0.5, 0.7, 0.8
_MAY_CLASH = 0.5
_READ_CHARS = 600
_MOST_REWORDED = 3
_ANNOUNCES_CHANGE = re.compile(
    r"\b(?:now(?:adays)?|again|any ?more|no longer|these days|used to|after all|turns? out|"
    r"actually|since|back (?:to|on)|(?:start|stopp|chang|mov|switch|ditch|dropp|end)ed|began|quit|"
    r"g[ai]ven? up|left|sold|went|gone|became|new|outgr[eo]wn?|gr[eo]wn? out|recovered|cleared|"
    r"healed|negative|not|never)\b"
)
_EXCLUDES = re.compile(r"\b(?:favou?rite|prefer|rather|only|best|most|always|instead|my)\b")
_FEELING = re.compile(
    r"i (?:\w+ly |also )?(?:(?P<likes>love|enjoy|adore)|(?P<dislikes>hate|dislike|can't stand))\b"
)
_NUMBERED = re.compile(r"\S*\d\S*")
_HAS_ONE_VALUE = re.compile(r"'m\b|\b(?:am|is|are|have|has|at|in|on|by|an?|every|per|weigh|take)\b")
_PARTICULAR = re.compile(r"(?<=\w )(?!I\b)[A-Z]\w+|\d+")


class Comparer:
    """Remembers the reader's verdicts, so that they can be had before the store is locked."""

    def __init__(self, index: Index) -> None:
        self._relations: dict[tuple[str, str], Relation] = {}
        self._relatedness = Relatedness(index)

    def study(self, pairs: Sequence[tuple[Record, Record]]) -> None:
        """Each pair is an earlier record and a later one. Together they cost less."""
        self._read(pairs)
        for pair in pairs:
            self.bearing(*pair)

    def repeats(self, known: Record, new: Record) -> bool:
        """Whether `new` adds nothing. A duplicate costs little, and a lost detail may cost much."""
        if gist(known.text) == gist(new.text):
            return (known.stance == "denial") == (new.stance == "denial")
        if not _are_comparable(known, new) or _differ_in_kind(known, new):
            return False
        if _is_mostly_new(known, new):
            return False
        details = topic_stems(
            new.text if new.hard_limit else " ".join(_PARTICULAR.findall(new.text))
        )
        earlier, later = (known, new) if known.at <= new.at else (new, known)
        return (
            details <= topic_stems(known.text)
            and self._relation(earlier, later).repeats >= _REPEATS
        )

    def bearing(self, earlier: Record, later: Record) -> Bearing:
        if not _are_comparable(earlier, later) or gist(earlier.text) == gist(later.text):
            return "fits"
        if _only_adds(earlier, later):
            return "fits"
        relation = self._relation(earlier, later)
        if relation.ends + relation.unclear < _MAY_CLASH:
            return "fits"
        ends = _may_end(earlier, later) and relation.ends >= _needed_to_end(earlier, later)
        if later.stance == "denial" or topic_stems(earlier.text) & topic_stems(later.text):
            return "ends" if ends else "unclear"
        return self._by_meaning_alone(earlier, later, ends=ends)

    def _by_meaning_alone(self, earlier: Record, later: Record, *, ends: bool) -> Bearing:
        """They share no word, so the reader's verdict needs support."""
        if _is_out_of_reach(earlier, later):
            return "fits"
        tie = self._relatedness.tie(earlier, later)
        if later.kind == "fact" and earlier.stance in ("like", "dislike", "style"):
            # A change of circumstance need not be one of taste.
            return "unclear" if tie != "none" and _announces_change(later) else "fits"
        if ends and (tie == "close" or not self._relatedness.is_sweeping(later.text[:_READ_CHARS])):
            return "ends"
        return "fits" if tie == "none" else "unclear"

    def _read(self, pairs: Iterable[tuple[Record, Record]]) -> None:
        texts = dict.fromkeys(_texts(*pair) for pair in pairs if _are_comparable(*pair))
        unread = [pair for pair in texts if pair not in self._relations]
        if unread:
            self._relations.update(zip(unread, load_reader().compare(unread), strict=True))

    def _relation(self, earlier: Record, later: Record) -> Relation:
        self._read([(earlier, later)])
        return self._relations[_texts(earlier, later)]


def _texts(earlier: Record, later: Record) -> tuple[str, str]:
    return earlier.text[:_READ_CHARS], later.text[:_READ_CHARS]


def _are_comparable(earlier: Record, later: Record) -> bool:
    return (
        _may_be_one_person(earlier, later)
        and earlier.stance != "denial"
        and not are_apart(earlier.context, later.context)
        and not (is_foreign(earlier.text) or is_foreign(later.text))  # the reader knows English
        # One pick says too little to end anything, and a plan leaves the rest of life as it is.
        and later.origin != "choice"
        and (later.stance != "plan" or earlier.stance == "plan")
    )


def _may_be_one_person(one: Record, other: Record) -> bool:
    """A relative's news can end "I have a cat", if it names the cat."""
    if one.subject == other.subject:
        return True
    if USER not in (one.subject, other.subject):
        return False
    own, theirs = (one, other) if one.subject == USER else (other, one)
    return topic_stems(theirs.subject) <= topic_stems(own.text)


def _differ_in_kind(known: Record, new: Record) -> bool:
    return (
        known.subject != new.subject
        or {known.stance, new.stance} == {"like", "dislike"}
        or (new.hard_limit and not known.hard_limit)
        or (known.context is None) != (new.context is None)
        or (known.stance == "plan") != (new.stance == "plan")
        or known.origin == "choice"
        or "denial" in (known.stance, new.stance)
    )


def _is_mostly_new(known: Record, new: Record) -> bool:
    """A short statement can be retold in other words. A long one is not taken on trust."""
    said, before = topic_stems(new.text), topic_stems(known.text)
    return len(said - before) > max(_MOST_REWORDED, len(said & before))


def _only_adds(earlier: Record, later: Record) -> bool:
    """A second liking leaves the first be, and so does the same of another numbered thing."""
    first, second = fold(earlier.text), fold(later.text)
    if _announces_change(later) or _EXCLUDES.search(f"{first} {second}"):
        return False
    if (frame := _NUMBERED.sub("", first)) == _NUMBERED.sub("", second):
        return not _HAS_ONE_VALUE.search(frame)
    same_feeling = _FEELING.match(first), _FEELING.match(second)
    return all(same_feeling) and len({each.lastgroup for each in same_feeling if each}) == 1


def _is_out_of_reach(earlier: Record, later: Record) -> bool:
    """Whether only a statement that shared a word with `earlier` could bear on it."""
    return (
        only_leaves_a_name(later.text)
        or bool(earlier.stance == "plan" and earlier.expires and earlier.expires <= later.at)
        # A new limit is kept on top of a medical one.
        or (earlier.hard_limit and "health" in earlier.sensitive and later.hard_limit)
    )


def _may_end(earlier: Record, later: Record) -> bool:
    if earlier.origin == "edited" or is_weak(later) or (later.context and not earlier.context):
        return False
    if not earlier.hard_limit:
        return True
    # Eating peanuts does not end an allergy: the user must speak of the condition itself.
    speaks_of_it = "health" not in earlier.sensitive or _names_the_condition(earlier, later)
    return speaks_of_it and _announces_change(later)


def _names_the_condition(earlier: Record, later: Record) -> bool:
    shared = topic_stems(earlier.text) & topic_stems(later.text)
    return bool(shared) and "health" in later.sensitive


def _needed_to_end(earlier: Record, later: Record) -> float:
    if earlier.hard_limit:
        return _ENDS_A_LIMIT
    return _ENDS_AS_ANNOUNCED if _announces_change(later) else _ENDS_UNANNOUNCED


def _announces_change(record: Record) -> bool:
    return record.stance == "denial" or bool(_ANNOUNCES_CHANGE.search(fold(record.text)))
