"""A conversation as the window shows it. Nothing here touches Qt."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from inglenook import Answer, LedgerEntry, Memory, Record


@dataclass
class Turn:
    """`id` is what `replacing=` takes. `answer` is at hand only if it was given since unlocking."""

    question: str = ""
    text: str = ""
    id: str | None = None
    answer: Answer | None = None
    sent: list[LedgerEntry] = field(default_factory=list)
    may_have_left: bool = False  # for a turn of which the ledger keeps no account

    def finish(self, answer: Answer) -> None:
        self.text, self.id, self.answer, self.sent = answer.text, answer.id, answer, [*answer.sent]


def stored_turns(memory: Memory, conversation: str, answers: Mapping[str, Answer]) -> list[Turn]:
    """Pairs each question with its answer, and with the requests made between the two."""
    exchanges = _paired(memory.messages(conversation))
    ledger = [entry for entry in memory.ledger() if entry.conversation == conversation]
    next_began = [messages[0].at for messages in exchanges[1:]]
    turns = []
    for messages, end in zip(exchanges, [*next_began, datetime.now().astimezone()], strict=False):
        first, last = messages[0], messages[-1]
        turn = Turn(question=first.text if first.role == "user" else "", id=first.id)
        if last.role != "user":
            turn.text, end = last.text, last.at
        turn.sent = [entry for entry in ledger if first.at <= entry.at <= end]
        if answer := answers.get(last.id):
            turn.finish(answer)
        turns.append(turn)
    return turns


def _paired(messages: list[Record]) -> list[list[Record]]:
    """Stopping, forgetting and importing can all leave a question or an answer on its own."""
    pairs: list[list[Record]] = []
    for message in messages:
        if message.role != "user" and pairs and pairs[-1][-1].role == "user":
            pairs[-1].append(message)
        else:
            pairs.append([message])
    return pairs
