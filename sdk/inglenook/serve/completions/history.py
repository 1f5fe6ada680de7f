"""The resent rounds, once as the server may see them and once as the local model may."""

import time
from collections.abc import Iterator
from dataclasses import replace

from inglenook.privacy import Past
from inglenook.privacy.resent import Unchecked
from inglenook.records import USER, Record
from inglenook.serve.completions.chat import Chat
from inglenook.serve.completions.quoting import Quotes
from inglenook.serve.completions.recognition import marks_of, recognise
from inglenook.turn.asking import message
from inglenook.vault import Vault

# For so long, a message that comes again without a known reply is taken for the same turn.
SAME_TURN_SECONDS = 3600


class History:
    def __init__(self, vault: Vault, chat: Chat) -> None:
        self._steps = vault.steps
        self._rounds = chat.earlier
        self._marks = [marks_of(vault.steps, each) for each in chat.earlier]
        self.since = time.time() - SAME_TURN_SECONDS
        self.known = recognise(vault.steps, self._marks, self.since)
        self.exchanges = vault.exchanges.by_entry(each.entry or 0 for each in self.known.lineage)
        calls = (call for place in self.known.steps for call in chat.earlier[place].calls)
        self.quotes = Quotes(vault.steps, (call.arguments for call in calls))
        self.unstored: set[str] = set()  # the ids of messages that are the client's alone

    def for_the_server(self) -> Iterator[Past]:
        """A known round goes as it went. One that was local, or is forgotten, does not go."""
        for place, given in enumerate(self._rounds):
            if step := self.known.steps.get(place):
                if step.entry in self.exchanges:
                    yield self.exchanges[step.entry]
            elif not (
                self._steps.stayed_here(*self._marks[place])
                or self.quotes.found_in(given.texts_to_send())
            ):
                yield Unchecked(given.said, given.results, given.calls, given.reply is not None)

    def as_seen(self, conversation: str, most: int) -> Iterator[Record]:
        """The latest rounds' words, but for what has been forgotten."""
        for place in range(len(self._rounds))[-most:]:
            given, step = self._rounds[place], self.known.steps.get(place)
            if step is None and self._steps.was_forgotten(self._marks[place].asked):
                continue
            ids = (step.question, step.answer) if step else (None, None)
            texts = (given.said, (given.reply or "").strip())
            for role, text, stored_id in zip((USER, "assistant"), texts, ids, strict=True):
                record = message(text, role, conversation)
                if text and stored_id:
                    yield replace(record, id=stored_id)
                elif text and step is None:
                    self.unstored.add(record.id)
                    yield record
