"""Reading the reply to a question, and keeping what it says."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from inglenook import checks
from inglenook.agent.traits import Told, as_applying, as_asked, key_of
from inglenook.answers import Question
from inglenook.detect.words import words
from inglenook.errors import InputError, NotFoundError
from inglenook.learning.extraction import read_message
from inglenook.learning.feedback import FEEDBACK
from inglenook.learning.gist import gist
from inglenook.learning.lifetimes import record_of
from inglenook.learning.limits import is_hard_limit
from inglenook.learning.replies.verdicts import is_only_a_verdict, split_verdict
from inglenook.learning.statement import Statement
from inglenook.memory import Memory
from inglenook.records import Record

MAX_REPLY_BYTES = 2000
_MOST_PARTS = 8
_CONFIDENCE = 0.8
_OF_A_TAG = 0.6  # it may be true only of this occasion, so it fades unless it is a hard limit
_NEITHER = {gist(text) for text in ("neither", "none of them", "none of those", "none of these")}
_ALL = {gist(text) for text in ("both", "both of them", "all", "all of them", "all of these")}
_BETWEEN_TAGS = re.compile(r"(?i)[,;&]|\band\b")
_DENIAL = re.compile(r"(?i)^(?:i['’]?m |i am )?not (?:an? )?")
_SHRUG = re.compile(
    r"(?:i |im |id |it )?(?:not sure|unsure|(?:dont|do not) (?:know|care|mind)|dunno|idk|no idea|"
    r"(?:doesnt|does not) matter|depends|maybe|perhaps|skip|pass|later|whatever|ok|okay|thanks|"
    r"(?:rather|prefer) not(?: to)?(?: say)?|\d*)(?: it| this| that| really| thanks)?"
)
_WHICH = "The reply must say which: give one of the question's `replies`."


@dataclass(frozen=True, slots=True)
class Reply:
    """`asked` are the tags that were not picked, and `denied` those of them that were refused.

    `untrue` and `true` settle a conflict.
    """

    text: str
    statements: Sequence[Statement] = ()
    asked: Sequence[str] = ()
    denied: Sequence[str] = ()
    untrue: Sequence[Record] = ()
    true: Sequence[Record] = ()


def read_reply(question: Question, reply: object) -> Reply:
    offered = question.replies
    parts = [
        each if each in offered else checks.text(each, "The reply", MAX_REPLY_BYTES).strip()
        for each in checks.several(reply, "The reply", _MOST_PARTS)
    ]
    if not parts:
        raise InputError("The reply is empty.")
    read = _on_a_conflict if question.memories else _on_tags
    return read(question, list(map(str, parts)))


def _on_a_conflict(question: Question, parts: Sequence[str]) -> Reply:
    said, text, pair = set(map(gist, parts)), " ".join(parts), question.memories
    if gist(question.replies[-1]) in said:
        return Reply(text, true=pair)
    if true := [each for each in pair if gist(each.text) in said]:
        return Reply(text, true=true, untrue=[each for each in pair if each not in true])
    if said <= _NEITHER:
        return Reply(text, untrue=pair)
    if is_only_a_verdict(text):
        raise InputError(_WHICH)
    # Their own words are the newest, and `learn` sets them against the pair.
    return Reply(text, _own_words(text), true=pair)


def _on_tags(question: Question, parts: Sequence[str]) -> Reply:
    tags = question.replies[:-1]
    applies: dict[str, bool] = {}
    own: list[Statement] = []
    for part in parts:
        if settled := _tags_settled_by(part, tags):
            applies |= settled
            continue
        own += _own_words(part)
        if len(tags) == 1 and split_verdict(part)[0] == "yes":  # "Yes, but only on weekdays."
            applies[tags[0]] = True
    return Reply(
        "; ".join(parts),
        [*(_owning_to(tag) for tag in tags if applies.get(tag)), *own],
        asked=[tag for tag in tags if not applies.get(tag)],
        denied=[tag for tag in applies if not applies[tag]],
    )


def _tags_settled_by(said: str, tags: Sequence[str]) -> dict[str, bool]:
    """Whether each applies, if that is all that was said."""
    by_key = {key_of(tag): tag for tag in tags}
    if key_of(said) in by_key:
        return {by_key[key_of(said)]: True}
    verdict, _, rest = split_verdict(said)
    if verdict and not words(rest):
        if verdict == "yes" and len(tags) > 1:
            raise InputError(_WHICH)
        return dict.fromkeys(tags, verdict == "yes")
    if gist(rest) in _NEITHER | _ALL:
        return dict.fromkeys(tags, gist(rest) in _ALL)
    listing, is_denied = _DENIAL.subn("", rest)
    listed = list(filter(None, map(key_of, _BETWEEN_TAGS.split(listing))))
    if not by_key.keys() >= {*listed} or (verdict == "no" and not is_denied):
        return {}
    return {by_key[key]: not is_denied for key in listed}


def _owning_to(tag: str) -> Statement:
    is_limit = is_hard_limit(tag) or is_hard_limit(tag.removesuffix("s"))
    return Statement(
        text=as_applying(tag),
        kind="fact",
        confidence=_OF_A_TAG,
        origin="reply",
        hard_limit=is_limit,
    )


def _own_words(text: str) -> list[Statement]:
    """What reads as nothing lasting still counts for the draft in hand, unless it is a shrug."""
    verdict, adverb, rest = split_verdict(text)
    if verdict and not adverb and (found := read_message(rest).statements):
        return list(found)
    if _SHRUG.fullmatch(" ".join(words(text.replace("’", "").replace("'", "")))):
        return []
    for_now = Statement(
        text=text,
        kind="preference",
        confidence=_CONFIDENCE,
        nature="wish",
        hard_limit=is_hard_limit(text),
    )
    return list(read_message(text).statements) or [for_now]


def note(reply: Reply, question: Record, told: Told) -> None:
    """In RAM. Each statement goes under the id of the turn's question, as a disclosure does."""
    disowned = set(map(as_applying, reply.denied))
    told.records = [each for each in told.records if each.text not in disowned]
    told.records += [
        replace(question, text=each.text, hard_limit=each.hard_limit)
        for each in reply.statements
        if each.nature != "denial"
    ]
    told.asked += [*reply.asked]
    told.untrue |= {each.id for each in reply.untrue}
    told.settled |= {each.id for each in reply.true}


def learn(reply: Reply, question: Record, answer_id: str, memory: Memory) -> Told:
    """Stores it, and returns what must count in full for the draft in hand."""
    # It is no part of the conversation: a question depends on memory, so history must not show
    # that one was asked. Nor is it current, or asking again would take back what it taught.
    source = Record(
        text=reply.text,
        kind="message",
        subject=FEEDBACK,
        role=FEEDBACK,
        status="superseded",
        at=checks.moment(None),
        conversation=question.conversation,
        metadata={"feedback": "reply", "answer": answer_id},
    )
    taught = [record_of(each, source) for each in reply.statements if each.nature != "wish"]
    stored = _store(reply, source, question, taught, memory)
    told = Told(records=[each for each in stored if each.stance != "denial"])
    wishes = [each for each in reply.statements if each.nature == "wish"]
    note(Reply(reply.text, wishes), question, told)
    return told


def _store(
    reply: Reply, source: Record, question: Record, taught: Sequence[Record], memory: Memory
) -> list[Record]:
    """Returns the records that now hold what was `taught`."""
    vault = memory._vault
    # Lapsed from the start, it is never found or used; it only keeps the question from returning.
    asked = Statement(text=as_asked(reply.asked), kind="fact", confidence=_OF_A_TAG, origin="reply")
    marks = [replace(record_of(asked, source), expires=source.at)] if reply.asked else []
    first, *items = memory._index.prepare([source, *taught, *marks])
    holding = []
    with vault.writing():
        # The reply may repeat the words of either record, which must not come back with it.
        pair = [each.id for each in (*reply.true, *reply.untrue)]
        if not vault.records.all_exist([str(source.metadata["answer"]), *pair]):
            raise NotFoundError("That answer, or a memory that it asks about, has been forgotten.")
        memory._scribe.write(first)
        vault.records.add_uses(source.id, [question.id])  # "She is vegan" is about its subject
        for item in items:
            same = vault.records.with_gist(gist(item.record.text))
            if known := next((each for each in same if each.status == "current"), None):
                vault.records.add_sources(known.id, [source.id])
            else:
                memory._scribe.write(item)
                if item.record.origin == "stated":
                    vault.pending.add(item.record.id, "revise")
            holding.append((known or item.record).id)
        for mark in marks:  # so that forgetting what the reply taught lets the question return
            vault.records.add_uses(mark.id, [source.id])
        _settle(reply, source, memory)
        records = vault.records.with_ids(holding[: len(taught)])
    memory._upkeep.wake()
    return records


def _settle(reply: Reply, source: Record, memory: Memory) -> None:
    vault = memory._vault
    true, untrue = (
        [each.id for each in vault.records.with_ids(r.id for r in side) if each.status == "current"]
        for side in (reply.true, reply.untrue)
    )
    for record_id in untrue:
        vault.revisions.retire(record_id, "superseded", source.at, next(iter(true), None))
    for record_id in true:
        vault.revisions.unflag(record_id)
    vault.records.add_uses(source.id, true)  # the reply may repeat their words
    for tag in reply.denied:  # a second reply puts a mistaken first one right
        for owned in vault.records.with_gist(gist(as_applying(tag))):
            if owned.status == "current":
                vault.revisions.retire(owned.id, "retracted", source.at)
