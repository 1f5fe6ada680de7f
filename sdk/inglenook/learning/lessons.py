"""What a message teaches, read in its place in the conversation."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from inglenook.detect.words import fold
from inglenook.learning.choices import choice_in
from inglenook.learning.extraction import MAX_STATEMENT_CHARS, read_message
from inglenook.learning.feedback import FEEDBACK, answer_of, shown_by
from inglenook.learning.gist import topic_stems
from inglenook.learning.lifetimes import record_of
from inglenook.learning.replies import reply_in
from inglenook.learning.statement import Statement
from inglenook.learning.voices import speaks_of_self
from inglenook.records import Record
from inglenook.vault import Vault

_STYLE_CONFIDENCE = 0.8
_LOOK_BACK = 6
_OF_ONE_REPLY = re.compile(
    r"\b(?:(?<!keep )(?:it|this|that)|again|instead|now(?! on)|today|shorter|longer|simpler|"
    r"(?<!no )(?:more|less))\b"
)


@dataclass(slots=True)
class Lessons:
    """`quoting` gives, for a record that must be forgotten along with an answer, that answer."""

    records: list[Record] = field(default_factory=list)
    quoting: dict[str, str] = field(default_factory=dict)
    plays: bool | None = None

    def add(self, statement: Statement, message: Record, quoted: str | None = None) -> None:
        if statement.nature != "wish":
            self.records.append(record_of(statement, message))
            if quoted:
                self.quoting[self.records[-1].id] = quoted


def lessons_in(vault: Vault, message: Record, is_style: Callable[[str], bool]) -> Lessons:
    """`is_style` says whether a text is only about how answers should be written."""
    lessons = Lessons()
    if message.role == FEEDBACK:
        if shown := shown_by(message):
            lessons.add(shown, message, answer_of(message))
        return lessons
    in_play = vault.games.is_under_way(message)
    reading = read_message(message.text, in_play=in_play)
    own, lessons.plays = reading.statements, reading.plays
    if not in_play and reading.plays is None:
        own = own or _style_order(message.text.strip(), is_style)
        *earlier, answer = _before(vault, message) or [message]
        if answer.role == "assistant" and (shown := _in_response(answer.text, message.text, own)):
            own = [each for each in own if not _is_fragment_of(each, shown)]
            behind = [*earlier[-1:], *vault.records.used_by(answer.id)]
            lessons.add(shown, message, answer.id if _may_echo(shown, behind) else None)
    for statement in dict.fromkeys(own):
        lessons.add(statement, message)
    return lessons


def _before(vault: Vault, message: Record) -> list[Record]:
    found = vault.records.latest_messages(message.conversation or "", _LOOK_BACK, message.id)
    return [each for each in found if each.role != FEEDBACK]


def _style_order(text: str, is_style: Callable[[str], bool]) -> list[Statement]:
    """A message that says only how to write ("Use British spelling"), and not of one reply."""
    if len(text) > MAX_STATEMENT_CHARS or _OF_ONE_REPLY.search(fold(text)) or not is_style(text):
        return []
    return [Statement(text=text, kind="preference", confidence=_STYLE_CONFIDENCE, stance="style")]


def _in_response(assistant: str, user: str, own: Sequence[Statement]) -> Statement | None:
    """The user's own sentence is better than one put together from two turns."""
    reply = reply_in(assistant, user)
    if reply is None:
        return choice_in(assistant, user)
    said = " ".join(each.text for each in own if speaks_of_self(each.text))
    return None if topic_stems(reply.text) <= topic_stems(said) and said else reply


def _is_fragment_of(own: Statement, shown: Statement) -> bool:
    return not speaks_of_self(own.text) and topic_stems(own.text) <= topic_stems(shown.text)


def _may_echo(shown: Statement, behind: Sequence[Record]) -> bool:
    """Whether the words borrowed from an answer may be ones that the answer took from memory."""
    stems = topic_stems(shown.text)
    return shown.origin == "choice" or any(stems & topic_stems(each.text) for each in behind)
