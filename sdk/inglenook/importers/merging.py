"""Writing entries into a store that may already hold some of them."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from inglenook.importers.formats.common import derived_id
from inglenook.importers.links import Links, unlinked
from inglenook.importers.report import Skip, Tally
from inglenook.learning.confirming import confirm
from inglenook.learning.gist import gist
from inglenook.learning.scribe import Scribe
from inglenook.recall import Index, Indexable
from inglenook.records import PROFILE_KINDS, USER, Record, said_last
from inglenook.vault import Vault
from inglenook.vault.transfer import Entry

_RETIRED = ("superseded", "retracted")
_NOT_OF_A_WORDING = ("id", "kind", "status", "sources", "conflicts", "replaced_by", "until")


class Merger:
    def __init__(
        self, vault: Vault, index: Index, scribe: Scribe, tally: Tally, user_name: str | None
    ) -> None:
        self._vault = vault
        self._index = index
        self._scribe = scribe
        self._tally = tally
        self._user_name = user_name
        self._links = Links(vault)
        self._has_a_profile = vault.transfer.has_a_profile()

    def merge(self, batch: Sequence[Entry]) -> None:
        """One transaction. Only what looks new is embedded, and that before the store is locked."""
        transfer, ids = self._vault.transfer, [each.record.id for each in batch]
        held = transfer.held(ids)
        fresh = [unlinked(each.record) for each in batch if each.record.id not in held]
        # Of two with one id, the first is the one to be written.
        items = {item.record.id: item for item in reversed(self._index.prepare(fresh))}
        with self._vault.writing():
            held = transfer.held(ids)
            for entry in batch:
                record = entry.record
                if record.id in held or self._has_a_twin(entry):
                    is_replaced = self._update(entry)
                elif self._links.is_barred(entry):
                    self._tally.note(Skip("forgotten"))
                    continue
                else:
                    self._add(entry, items.get(record.id) or self._prepared(record))
                    held.add(record.id)
                    is_replaced = True
                self._links.tie(entry, is_replaced=is_replaced)

    def _add(self, entry: Entry, item: Indexable) -> None:
        vault, standing = self._vault, entry.standing
        self._tally.added += 1
        if standing and standing.version_of:
            self._add_version(item, self._links.id_of(standing.version_of))
            return
        self._scribe.write(item)
        if self._user_name and item.record.role == item.record.subject == USER:
            vault.index.add_names(item.record.id, {self._user_name: "PERSON"})
        if standing:
            vault.transfer.restore(item.record, standing)
            # It was weighed against the store that it comes from, and not against this one.
            if self._has_a_profile and item.record.kind in PROFILE_KINDS:
                vault.pending.add(item.record.id, "revise")

    def _add_version(self, item: Indexable, head: str) -> None:
        self._vault.records.add(item.record, version_of=head)
        if item.record.kind in PROFILE_KINDS:
            self._index.add(item)

    def _has_a_twin(self, entry: Entry) -> bool:
        """Two stores that read the same message learn the same thing under different ids."""
        record, records = entry.record, self._vault.records
        twins = []
        if entry.standing and (head := entry.standing.version_of):
            versions = self._vault.transfer.versions_of(self._links.id_of(head))
            twins = [each for each in versions if _is_same_version(each, record)]
        elif record.kind in PROFILE_KINDS and record.sources:
            alike = records.with_gist(gist(record.text))
            twins = [each for each in alike if set(each.sources) & set(record.sources)]
        if twins:
            self._links.pair(record, twins[0])
        return bool(twins)

    def _update(self, entry: Entry) -> bool:
        """Takes over a later wording or retirement. Returns whether the record is now retired."""
        new = entry.record
        if new.kind == "message":
            self._tally.present += 1
            return False
        old = self._vault.records.get(self._links.id_of(new.id))
        if is_approved := old.status == "unconfirmed" != new.status:
            old = confirm(self._vault, self._index, self._scribe, old.id)
        is_current = old.status not in _RETIRED
        is_outdated = is_current and new.status != "unconfirmed" and _is_later_wording(new, old)
        if is_reworded := is_outdated and not self._vault.tombstones.bars(new):
            self._reword(old, new)
        ended = new.until or said_last(new)
        if is_retired := is_current and new.status in _RETIRED and ended >= said_last(old):
            self._vault.revisions.retire(old.id, new.status, ended)
        self._tally.updated += is_approved or is_reworded or is_retired
        self._tally.present += not (is_approved or is_reworded or is_retired)
        return is_retired or not (is_current or old.replaced_by)

    def _reword(self, old: Record, new: Record) -> None:
        at = new.at if new.origin == "edited" else said_last(new)
        earlier = replace(old, id=derived_id(old.id, old.text, at), status="superseded", until=at)
        self._add_version(self._prepared(earlier), old.id)
        fields = asdict(replace(new, at=at))
        changes = {name: fields[name] for name in fields if name not in _NOT_OF_A_WORDING}
        self._scribe.reword(self._prepared(replace(old, **changes)), changes)

    def _prepared(self, record: Record) -> Indexable:
        return self._index.prepare([unlinked(record)])[0]


def _is_same_version(one: Record, other: Record) -> bool:
    """Every wording of a message has the same `at`."""
    is_same_time = one.until == other.until or (one.kind != "message" and one.at == other.at)
    return one.text == other.text and is_same_time


def _is_later_wording(new: Record, old: Record) -> bool:
    """The user's own edit gives way only to another of theirs."""
    if new.text == old.text:
        return False
    if new.origin == "edited":
        return new.at > old.at
    return old.origin == "given" and new.last_said is not None and new.last_said > said_last(old)
