"""Keeping a client's chat in the store, so that each message is there once."""

from collections.abc import Collection, Set
from dataclasses import replace

from inglenook.memory import Memory
from inglenook.privacy.journal import Journal
from inglenook.records import USER, LedgerEntry, Record, new_id
from inglenook.serve.completions.chat import Chat, Round
from inglenook.serve.completions.history import History
from inglenook.turn.asking import message
from inglenook.turn.transcripts import StoredTranscript
from inglenook.vault import Vault
from inglenook.vault.exchanges import Exchange
from inglenook.vault.steps import Step
from inglenook.vault.turns import Enclosure

_ROUNDS_SEEN = 12


class StepJournal(Journal):
    """All branches of a chat share one thread in the ledger, so forgetting reaches them all."""

    def __init__(self, vault: Vault, step: Step, history: History) -> None:
        super().__init__(vault, step.thread)
        self.step = step
        self._history = history

    def exchanges(self) -> list[Exchange]:
        return list(self._history.exchanges.values())

    def keep(self, exchange: Exchange, first_entry: LedgerEntry, carried: Set[str]) -> None:
        with self._vault.writing():
            super().keep(exchange, first_entry, carried)
            self._vault.steps.note_exchange(self.step, exchange.entry)


class ClientTranscript:
    """One request's. It is stored by `open`, and not at all if it `quotes` answers.

    A branch is a conversation of its own, which holds only what was said after the fork.
    """

    def __init__(self, memory: Memory, chat: Chat, history: History, quotes: Set[str]) -> None:
        self._memory, self._vault = memory, memory._vault
        self._chat = chat
        self._history = history
        self._quotes = quotes
        self._replaced = self._question_of(chat.replacing) if chat.replacing else None
        parent, asked = history.known.parent, self._vault.steps.digest(chat.latest.asked)
        # These are retries or regenerations of it, the latest first.
        self._repeats = (
            [] if self._replaced else self._vault.steps.repeats_of(asked, parent, history.since)
        )
        goes_on = parent is not None and history.known.place >= chat.question_place
        kin = parent if goes_on else next(iter(self._repeats), None)
        standing = self._vault.records.with_ids([kin.question] if kin and kin.question else [])
        standing = [record for record in standing if record.status == "current"]
        # A turn that was forgotten while its tools ran must not come back with their results.
        self.is_stored = not quotes and bool(standing or not goes_on)
        self._is_new = not (standing and self.is_stored)
        self.conversation = self._conversation_after(parent)
        self.question = (
            message(chat.question, USER, self.conversation) if self._is_new else standing[0]
        )
        related = kin or parent
        step = Step(
            seq=None,
            parent=parent.seq if parent else None,
            thread=related.thread if related else self.conversation,
            conversation=self.conversation,
            asked=asked,
            question=self.question.id if self.is_stored else None,
        )
        self.journal = StepJournal(self._vault, step, history)

    def open(self, enclosure: Enclosure) -> None:
        if not self.is_stored:
            self._history.unstored.add(self.question.id)
        elif self._is_new:
            self._memory._scribe.store_question(self.question, enclosure, self._replaced)
        elif self._chat.latest.said:
            self._vault.turns.enclose(self.question.id, enclosure)
        self.journal.step = self._vault.steps.add(self.journal.step)

    def before(self, question: Record) -> list[Record]:
        seen = list(self._history.as_seen(self.conversation, _ROUNDS_SEEN))
        if self._chat.latest.said:
            return seen
        return seen[: max((at for at, each in enumerate(seen) if each.role == USER), default=0)]

    def summary(self) -> None:
        return None

    def enclosure(self, question: Record) -> Enclosure:
        return self._vault.turns.enclosure(question.id)

    def begin(self, question: Record, enclosure: Enclosure, replacing: Record | None) -> None:
        """`open` has been there first."""

    def finish(self, question: Record, answer: Record, behind: Collection[str]) -> None:
        used = {*behind, *self._quotes} - self._history.unstored
        if not answer.text.strip():
            return
        if self.is_stored:
            self._memory._scribe.store_answer(answer, question.id, used)
        elif self._quotes:
            # In no chat and no search. It is kept so that it too is known if it is quoted.
            self._memory._scribe.store_answer(replace(answer, status="superseded"), None, used)

    def close(self, given: Round, answer_id: str) -> None:
        """Notes the reply as the client will resend it. It takes the place of earlier attempts."""
        vault, step = self._vault, self.journal.step
        with vault.writing():
            vault.steps.note_reply(step, vault.steps.digest(given.answered or ""), answer_id)
            earlier = vault.steps.answers_between(self._repeats[-1], step) if self._repeats else []
            for record in vault.records.with_ids(earlier):
                if record.status == "current":
                    vault.records.change(record.id, status="superseded")

    def _conversation_after(self, parent: Step | None) -> str:
        if self._replaced:
            return str(self._replaced.conversation)
        last = self._repeats[0] if self._repeats else parent
        if last is None or not self.is_stored or not self._vault.steps.is_latest(last):
            return new_id()
        # The learner reads a message beside the answer before it, which must be the one seen.
        answers = self._vault.records.with_ids([last.answer] if last.answer else [])
        is_the_one_seen = all(each.status == "current" for each in answers)
        return last.conversation if self._repeats or is_the_one_seen else new_id()

    def _question_of(self, message_id: str) -> Record:
        conversation = self._memory.get(message_id).conversation
        return StoredTranscript(self._memory, conversation or "").question_of(message_id)
