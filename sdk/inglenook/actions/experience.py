"""How past tasks went, as records of kind `experience`: the task, and below it the lesson."""

from datetime import datetime

from inglenook.memory import Memory
from inglenook.models import load_embedder
from inglenook.recall.keywords import stems
from inglenook.records import Record

_CANDIDATES = 30
_ASKING = """please thanks hi hey hello ok okay book reserve order buy purchase get find search look
    show give send make create add set put start open play tell need want like let help check take
    see go going use schedule arrange cancel update change switch turn call text email write remind
    log run fetch bring grab list pull try know think something anything somewhere someone
    everything anyone thing things stuff one ones new usual usually always never same favourite
    favorite instead next last first near nearby back away right really quick quickly good best
    called named titled saying say says using via per every each least less many much few else don't
    can't won't nothing google she's he's they're i'm i'd i'll i've we're we'd let's what's it's
    how's where's that's there's mine myself today now time way recommend suggest generate draw save
    tagged labelled enabled disabled wide tall prefer preferred love enjoy leaving returning coming
    arriving departing starting"""
_OF_ANY_TASK = frozenset(stems(_ASKING, None))
# Cosines of the default embedder: alike in any words, and alike if they also share a word.
_ALIKE, _RELATED = 0.845, 0.815


def experience(
    task: str, *, succeeded: bool, tool: str | None, lesson: str | None, at: datetime
) -> Record:
    """All of its words are in its text, where search and `forget` look."""
    outcome = f"It {'worked' if succeeded else 'failed'}{f' with {tool}' if tool else ''}."
    return Record(
        text=f"{' '.join(task.split())}\n{outcome} {lesson or ''}".strip(),
        kind="experience",
        at=at,
        metadata={"succeeded": succeeded, **({"tool": tool} if tool else {})},
    )


def keep(memory: Memory, record: Record, task: str, conversation: str) -> None:
    """If the task is a message of the conversation, forgetting that message takes this along."""
    [item], vault = memory._index.prepare([record]), memory._vault
    with vault.writing():
        memory._scribe.write(item)
        said = vault.conversations.messages(conversation)
        vault.records.add_uses(record.id, [each.id for each in said if each.text == task][-1:])


def lessons_for(memory: Memory, task: str, limit: int = 3) -> list[Record]:
    """The experience of the most similar tasks. None is given for a task unlike any before."""
    hits = memory._index.search(task, max(limit, _CANDIDATES), ["experience"])
    records = [hit.record for hit in hits]
    if not records:
        return []
    alike = zip(records, likeness(memory, task, records), strict=True)
    # What has no lesson, only an outcome, comes after what has one.
    found = sorted(
        ((record, score) for record, score in alike if score),
        key=lambda each: (_has_a_lesson(each[0]), round(each[1], 2), each[0].at),
        reverse=True,
    )
    return [record for record, _ in found[:limit]]


def likeness(memory: Memory, task: str, records: list[Record]) -> list[float]:
    """Of each one's task to this one, or 0 if they are not alike."""
    tasks = [record.text.partition("\n")[0] for record in records]
    own, *others = load_embedder(memory._models).embed([task, *tasks], query=True)
    words, is_e5 = set(stems(task)) - _OF_ANY_TASK, memory._models.embedder is None
    scores = []
    for other, vector in zip(tasks, others, strict=True):
        cosine, shares = float(own @ vector), not words.isdisjoint(stems(other))
        is_alike = cosine >= (_RELATED if shares else _ALIKE) if is_e5 else shares
        scores.append(cosine if is_alike else 0.0)
    return scores


def _has_a_lesson(record: Record) -> bool:
    return "succeeded" not in record.metadata or ". " in record.text.partition("\n")[2]
