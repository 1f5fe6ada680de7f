"""The rolling summary of a conversation: what the user said before its last few messages."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from inglenook.detect.words import words
from inglenook.digest.lines import Act, Line, as_summary, is_edited_and_sound, lines_in
from inglenook.digest.remarks import remarks_in
from inglenook.digest.shortening import sense
from inglenook.digest.tokens import most_tokens
from inglenook.progress import Pace
from inglenook.records import USER, Record
from inglenook.vault import Vault
from inglenook.vault.summary_table import Entry

HEADING = "Earlier in this conversation the user wrote, oldest first"

# How many lines of each sort are kept, in the order in which they get a short budget.
ROOM: Mapping[Act, int] = {"limited": 4, "opened": 3, "decided": 6, "stated": 8, "asked": 4}
_MESSAGES_PER_READ = 64
_MOST_UNREAD = 128
_PROMPT_TOKENS = 360  # a local prompt has room for these and the heading


def caught_up(vault: Vault, conversation: str, entry: Entry, pace: Pace) -> tuple[list[Line], int]:
    """Its lines, and the number of the last message that they cover. Only new ones are read."""
    lines, through = _resumed(vault, entry)
    last = max(through, vault.summaries.last_to_summarise(conversation))
    return _rolled(vault, conversation, lines, (through, last), pace.step), last


def current_lines(vault: Vault, conversation: str) -> list[Line]:
    """As `caught_up`, but it skips the middle of a long backlog. Call it in a transaction."""
    table = vault.summaries
    lines, through = _resumed(vault, table.entry("conversation", conversation))
    skipped_to = table.last_to_summarise(conversation, _MOST_UNREAD)
    if through < skipped_to:
        opening = table.messages(conversation, through + 1, skipped_to, _MESSAGES_PER_READ)
        lines = _rolled(vault, conversation, lines, (through, max(opening)))
    span = (max(through, skipped_to), table.last_to_summarise(conversation))
    return [line for line in _rolled(vault, conversation, lines, span) if _stands(vault, line)]


def by_importance(lines: Sequence[Line]) -> list[Line]:
    """Of one sort, the later first, since it may correct the earlier."""
    return [line for act in (None, *ROOM) for line in reversed(lines) if line.act == act]


def for_a_prompt(lines: Sequence[Line]) -> list[Line]:
    """The weightiest that fit, in their own order."""
    room, kept = _PROMPT_TOKENS, set()
    for line in by_importance(lines):
        if (cost := most_tokens(f"\n- {line.text}")) <= room:
            room -= cost
            kept.add(line)
    return [line for line in lines if line in kept]


def _stands(vault: Vault, line: Line) -> bool:
    """False if it was learned, and has since been taken back, replaced, reworded or outlived."""
    if line.act is None:
        return True
    lessons = (each for each in vault.records.taught_by(line.records[0]) if each.kind != "summary")
    said = {*words(line.text)}
    return not any(
        lesson.status != "current" and (said <= (told := {*words(lesson.text)}) or told <= said)
        for lesson in lessons
    )


def _rolled(
    vault: Vault,
    conversation: str,
    lines: Sequence[Line],
    span: tuple[int, int],
    step: Callable[[], object] = lambda: None,
) -> list[Line]:
    """`lines`, carried on over the messages whose numbers are after one and up to another."""
    kept = list(lines)
    for message, before in _turns(vault, conversation, *span, step):
        found = list(remarks_in(message, before))
        if found and not vault.games.is_under_way(message):
            # The first request is what the rest is about, so it never rolls out.
            kept = _trimmed([*kept, *found]) if kept else _opening(found)
    return kept


def summarise(vault: Vault, conversation: str, lines: Sequence[Line]) -> Record | None:
    ids = {each for line in lines for each in line.records}
    sources = vault.records.with_ids(ids)
    return as_summary(HEADING, lines, sources, conversation=conversation) if sources else None


def _resumed(vault: Vault, entry: Entry) -> tuple[list[Line], int]:
    """The lines to carry on from, and the number of the last message that they cover."""
    summary = entry.summary
    is_edited = summary and summary.origin == "edited"
    if not is_edited_and_sound(vault, summary) if is_edited else entry.is_spoilt:
        return [], 0
    return lines_in(summary) if summary else [], entry.through


def _turns(
    vault: Vault, conversation: str, after: int, last: int, step: Callable[[], object]
) -> Iterator[tuple[Record, Record | None]]:
    """Each of the user's own messages, with the assistant's message just before it."""
    before = None
    first = after  # the one already read may be what the next one answers
    while batch := vault.summaries.messages(conversation, first, last, _MESSAGES_PER_READ):
        step()
        for seq, message in batch.items():
            if seq > after and message.role == USER and message.subject == USER:
                yield message, before
            before = message if message.role == "assistant" else None
        first = max(batch) + 1


def _opening(lines: Sequence[Line]) -> list[Line]:
    room = ROOM["opened"]
    return [
        replace(line, act="opened") if place < room and line.act != "limited" else line
        for place, line in enumerate(lines)
    ]


def _trimmed(lines: Sequence[Line]) -> list[Line]:
    """The latest of each sort. What is said again moves to its later place."""
    room, seen, kept = dict(ROOM), set(), []
    for line in reversed(lines):
        if line.act in (None, "opened"):
            kept.append(line)
        elif line.act and room[line.act] and (meaning := sense(line.text)) not in seen:
            room[line.act] -= 1
            seen.add(meaning)
            kept.append(line)
    return kept[::-1]
