"""Where the gate writes down what leaves, and what the server has replied."""

from collections.abc import Collection, Sequence, Set
from dataclasses import dataclass, replace
from itertools import takewhile

from inglenook.errors import CancelledError
from inglenook.records import LedgerEntry, Mode, Record
from inglenook.vault import Vault
from inglenook.vault.exchanges import Exchange


@dataclass(frozen=True, slots=True, kw_only=True)
class Departure:
    """One attempt at a request. `carried` are the ids of all the records that its words are of."""

    question: Record
    destination: str
    mode: Mode
    body: str
    masked: tuple[str, ...]
    disclosed: tuple[str, ...]
    carried: Set[str]


class Journal:
    """One conversation's, in the store."""

    def __init__(self, vault: Vault, conversation: str) -> None:
        self._vault = vault
        self._conversation = conversation

    def exchanges(self) -> list[Exchange]:
        return self._vault.exchanges.of(self._conversation)

    def log(self, leaving: Departure) -> LedgerEntry:
        with self._vault.writing():
            self._insist_on(leaving.carried)
            return self._vault.ledger.log(
                replace(leaving.question, conversation=self._conversation),
                leaving.destination,
                leaving.mode,
                leaving.body,
                leaving.masked,
                leaving.disclosed,
            )

    def keep(self, exchange: Exchange, first_entry: LedgerEntry, carried: Set[str]) -> None:
        with self._vault.writing():
            if self._vault.records.all_exist(carried):
                self._vault.exchanges.add(exchange, first_entry)

    def note_shown(self, entry: int, items: Sequence[str]) -> None:
        self._vault.exchanges.note_shown(entry, items)

    def _insist_on(self, ids: Collection[str]) -> None:
        if not self._vault.records.all_exist(ids):
            raise CancelledError("Part of the conversation was forgotten before it left.")


class IncognitoJournal(Journal):
    """In RAM, but for the time, destination and size of each request."""

    def __init__(self, vault: Vault, conversation: str) -> None:
        super().__init__(vault, conversation)
        self._kept: list[tuple[Exchange, tuple[str, ...]]] = []

    def exchanges(self) -> list[Exchange]:
        """A draft that was written in sight of a forgotten memory goes, with all after it."""
        all_exist = self._vault.records.all_exist
        self._kept = list(takewhile(lambda each: all_exist(each[1]), self._kept))
        return [exchange for exchange, _ in self._kept]

    def log(self, leaving: Departure) -> LedgerEntry:
        """The entry that it returns is whole, so that the app can still show what left."""
        with self._vault.writing():
            self._insist_on(leaving.disclosed)
            entry = self._vault.ledger.log_size(leaving.destination, len(leaving.body.encode()))
        return replace(entry, body=leaving.body, masked=leaving.masked, disclosed=leaving.disclosed)

    def keep(self, exchange: Exchange, first_entry: LedgerEntry, carried: Set[str]) -> None:
        self._kept.append((exchange, first_entry.disclosed))

    def note_shown(self, entry: int, items: Sequence[str]) -> None:
        self._kept = [
            (replace(each, shown=tuple(items)) if each.entry == entry else each, disclosed)
            for each, disclosed in self._kept
        ]

    def drop(self, question_ids: Collection[str]) -> None:
        self._kept = [each for each in self._kept if each[0].question_id not in question_ids]
