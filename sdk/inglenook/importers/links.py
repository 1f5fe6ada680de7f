"""The links among imported records, which may point at one that has yet to arrive."""

from collections import defaultdict
from dataclasses import replace

from inglenook.records import USER, Record
from inglenook.vault import Vault
from inglenook.vault.transfer import Entry, Link


class Links:
    """Call its methods inside the transaction that writes the entry."""

    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._waiting: defaultdict[str, list[tuple[Link, str]]] = defaultdict(list)
        self._twins: dict[str, str] = {}
        self._barred: set[str] = set()
        self._silenced: set[str | None] = set()

    def is_barred(self, entry: Entry) -> bool:
        """Whether it was forgotten, or would have gone along with something that was."""
        record, standing = entry.record, entry.standing
        is_barred = self._vault.tombstones.bars(record) or self._follows_the_barred(entry)
        if is_barred and standing:
            self._barred.add(record.id)
        if is_barred and _is_a_turn(entry):
            self._silenced.add(record.conversation)
        elif _is_a_turn(entry):
            self._silenced.discard(record.conversation)
        return is_barred

    def pair(self, incoming: Record, twin: Record) -> None:
        """Links to `incoming` lead to `twin`, which two stores learned from the same words."""
        self._twins[incoming.id] = twin.id

    def tie(self, entry: Entry, *, is_replaced: bool) -> None:
        """Adds the links from and to a stored entry. A resumed import so completes them."""
        record, own = entry.record, self.id_of(entry.record.id)
        if _is_a_turn(entry):
            self._silenced.discard(record.conversation)
        links: list[tuple[Link, str]] = [("source", each) for each in record.sources]
        links += [("conflict", each) for each in record.conflicts]
        links += [("use", each) for each in (entry.standing.uses if entry.standing else ())]
        if record.replaced_by and is_replaced:
            links.append(("successor", record.replaced_by))
        for link, target in links:
            if not self._vault.transfer.link(link, own, self.id_of(target)):
                self._waiting[target].append((link, own))
        for link, source in self._waiting.pop(record.id, ()):
            self._vault.transfer.link(link, source, own)

    def id_of(self, record_id: str) -> str:
        return self._twins.get(record_id, record_id)

    def _follows_the_barred(self, entry: Entry) -> bool:
        record, standing = entry.record, entry.standing
        is_reply = record.role in ("assistant", "tool") or record.kind == "document"
        if is_reply and record.conversation in self._silenced:
            return True
        if standing is None:
            return False
        if standing.version_of and not self._vault.transfer.held([self.id_of(standing.version_of)]):
            return True
        # A summary quotes each of its sources; a statement needs only one.
        needed = any if record.kind == "summary" else all
        lost = record.sources and needed(each in self._barred for each in record.sources)
        return bool(lost) or not self._barred.isdisjoint(standing.uses)


def unlinked(record: Record) -> Record:
    return replace(record, sources=(), conflicts=(), replaced_by=None)


def _is_a_turn(entry: Entry) -> bool:
    return entry.record.role == USER and not (entry.standing and entry.standing.version_of)
