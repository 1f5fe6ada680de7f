"""Where a conversation is kept as the user saw it: in the store, or in RAM alone."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Protocol

from inglenook.errors import InputError, NotFoundError
from inglenook.learning.feedback import FEEDBACK
from inglenook.memory import Memory
from inglenook.privacy.journal import IncognitoJournal, Journal
from inglenook.records import Record
from inglenook.vault.turns import Enclosure

_MOST_FETCHED = 100
_FORGOTTEN = "That answer, or a memory behind it, has been forgotten."
_NO_SUCH_TURN = "No message or answer of this conversation has that id."


class Transcript(Protocol):
    """What one turn needs of its conversation."""

    @property
    def conversation(self) -> str: ...

    @property
    def journal(self) -> Journal: ...

    def before(self, question: Record) -> list[Record]:
        """The latest messages, oldest first."""

    def summary(self) -> Record | None: ...

    def enclosure(self, question: Record) -> Enclosure: ...

    def begin(self, question: Record, enclosure: Enclosure, replacing: Record | None) -> None: ...

    def finish(self, question: Record, answer: Record, behind: Collection[str]) -> None:
        """`behind` are the ids of the records that the answer must be forgotten with."""


class StoredTranscript:
    def __init__(self, memory: Memory, conversation: str) -> None:
        self.conversation = conversation
        self.journal = Journal(memory._vault, conversation)
        self._memory = memory

    def before(self, question: Record) -> list[Record]:
        records = self._memory._vault.records
        messages = records.latest_messages(self.conversation, _MOST_FETCHED, before=question.id)
        return [each for each in messages if each.role != FEEDBACK]

    def summary(self) -> Record | None:
        return self._memory._digest.working_summary(self.conversation)

    def enclosure(self, question: Record) -> Enclosure:
        return self._memory._vault.turns.enclosure(question.id)

    def question_of(self, message_id: str) -> Record:
        """The one that opened the turn of a message or an answer."""
        vault = self._memory._vault
        for message in vault.records.with_ids([message_id]):
            if (message.kind, message.conversation) != ("message", self.conversation):
                break
            if message.status != "current":
                raise InputError("That turn has already been replaced.")
            if question := vault.turns.question_of(message):
                return question
        raise NotFoundError(_NO_SUCH_TURN)

    def begin(self, question: Record, enclosure: Enclosure, replacing: Record | None) -> None:
        self._memory._scribe.store_question(question, enclosure, replacing)

    def finish(self, question: Record, answer: Record, behind: Collection[str]) -> None:
        self._memory._scribe.store_answer(answer, question.id, behind)

    def amend(self, answer_id: str, text: str, behind: Collection[str]) -> None:
        """The links come first, so that the new words are never stored without them."""
        vault = self._memory._vault
        with vault.writing():
            if not vault.records.all_exist({answer_id, *behind}):
                raise NotFoundError(_FORGOTTEN)
            vault.records.add_uses(answer_id, behind)
        if vault.records.get(answer_id).text != text:
            self._memory._scribe.revise(answer_id, text)


@dataclass(slots=True)
class _Turn:
    question: Record
    enclosure: Enclosure
    answer: Record | None = None
    behind: set[str] = field(default_factory=set)


class IncognitoTranscript:
    """It lasts as long as its Assistant."""

    def __init__(self, memory: Memory, conversation: str) -> None:
        self.conversation = conversation
        self.journal = IncognitoJournal(memory._vault, conversation)
        self._records = memory._vault.records
        self._turns: list[_Turn] = []

    def before(self, question: Record) -> list[Record]:
        """An answer that used a memory since forgotten goes, as it would from the store."""
        messages: dict[str, Record] = {}
        for turn in self._turns:
            if turn.question.id == question.id:
                break
            messages[turn.question.id] = turn.question
            if turn.answer and self._records.all_exist(turn.behind - messages.keys()):
                messages[turn.answer.id] = turn.answer
            else:
                turn.answer = None
        return list(messages.values())

    def summary(self) -> None:
        return None

    def enclosure(self, question: Record) -> Enclosure:
        found = (turn.enclosure for turn in self._turns if turn.question.id == question.id)
        return next(found, Enclosure())

    def question_of(self, message_id: str) -> Record:
        return self._turns[self._place_of(message_id)].question

    def begin(self, question: Record, enclosure: Enclosure, replacing: Record | None) -> None:
        if replacing:
            place = self._place_of(replacing.id)
            self.journal.drop({turn.question.id for turn in self._turns[place:]})
            del self._turns[place:]
        self._turns.append(_Turn(question, enclosure))

    def finish(self, question: Record, answer: Record, behind: Collection[str]) -> None:
        for turn in self._turns:
            if turn.question.id == question.id:
                turn.answer, turn.behind = answer, set(behind)
                return
        self.journal.drop({question.id})  # it was replaced while it was being answered

    def amend(self, answer_id: str, text: str, behind: Collection[str]) -> None:
        turn = self._turns[self._place_of(answer_id)]
        turn.answer = turn.answer and replace(turn.answer, text=text)
        turn.behind |= set(behind)

    def _place_of(self, message_id: str) -> int:
        for place, turn in enumerate(self._turns):
            if message_id in (turn.question.id, turn.answer and turn.answer.id):
                return place
        raise NotFoundError(_NO_SUCH_TURN)
