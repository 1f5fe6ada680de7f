"""Setting a new statement against the profile: add, reinforce, supersede, retract or flag.

The time at which each thing was said decides, so the order of arrival does not matter.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from inglenook.learning.comparing import Comparer
from inglenook.learning.gist import gist, topic_stems
from inglenook.learning.lifetimes import reinforced
from inglenook.learning.scribe import Scribe
from inglenook.recall import Index, Indexable
from inglenook.records import USER, Record, Status, new_id, said_last
from inglenook.vault import Vault

_NEIGHBOURS = 10
_TURN_MESSAGES = 4


@dataclass(slots=True)
class Changes:
    """The ids of the records that were touched."""

    added: set[str] = field(default_factory=set)
    reinforced: set[str] = field(default_factory=set)
    retired: set[str] = field(default_factory=set)
    flagged: set[str] = field(default_factory=set)


class Reviser:
    """Call `study` first, so that the reader has little left to do once the store is locked."""

    def __init__(self, vault: Vault, index: Index, scribe: Scribe, changes: Changes) -> None:
        self._vault = vault
        self._index = index
        self._scribe = scribe
        self._changes = changes
        self._comparer = Comparer(index)

    def study(self, new: Record) -> list[Record]:
        """The records that `new` may bear on, oldest first."""
        near = self._index.similar(new, _NEIGHBOURS)
        if new.stance == "denial":
            named = [each for each in near if topic_stems(each.text) & topic_stems(new.text)]
            near = named or self._just_learned(new)
        found = {each.id: each for each in [*self._vault.records.with_gist(gist(new.text)), *near]}
        found.pop(new.id, None)
        known = sorted(found.values(), key=lambda each: each.at)
        self._comparer.study([(each, new) if each.at <= new.at else (new, each) for each in known])
        return known

    def file(self, item: Indexable) -> None:
        """Adds a learned record, or gives its source to the one that already says so."""
        new, known = item.record, self.study(item.record)
        successor = self._first_to_end(new, known)
        same = next((each for each in known if self._is_retold(each, new, successor)), None)
        if same is None:
            self._scribe.write(item)
            self._changes.added.add(new.id)
            self._settle(new, known, successor)
            return
        if not set(new.sources) <= set(same.sources):
            self._vault.records.add_sources(same.id, new.sources)
            self._vault.records.change(same.id, **reinforced(same, new))
            self._changes.reinforced.add(same.id)
        if same.until is None:
            self._settle(replace(new, id=same.id), [each for each in known if each != same], None)

    def place(self, given: Record) -> None:
        """Sets a record that the app or the user wrote against the rest. It is never merged."""
        known = self.study(given)
        self._settle(given, known, self._first_to_end(given, known))

    def _is_retold(self, known: Record, new: Record, successor: Record | None) -> bool:
        """Leeds, then Porto, then Leeds again are three records."""
        is_over = (known.until and known.until <= new.at) or (
            known.stance == "plan" and known.expires and known.expires <= new.at
        )
        is_another_spell = successor is not None and successor.at <= known.at
        return not (is_over or is_another_spell) and self._comparer.repeats(known, new)

    def _first_to_end(self, new: Record, known: Sequence[Record]) -> Record | None:
        """The first telling since `new` that ends it. Its `at` is the time of that telling."""
        later = [each for each in known if each.status != "retracted" and said_last(each) > new.at]
        ending = [each for each in later if self._comparer.bearing(new, each) == "ends"]
        tellings = [replace(each, at=self._next_telling(each, new.at)) for each in ending]
        return min(tellings, key=lambda each: each.at, default=None)

    def _settle(self, new: Record, known: Sequence[Record], successor: Record | None) -> None:
        for other in known:
            if other.status == "retracted" or set(other.sources) & set(new.sources):
                continue
            if other.at > new.at:
                bearing = "unclear" if self._comparer.bearing(new, other) == "unclear" else "fits"
            elif other.until and other.until <= new.at:
                continue
            else:
                bearing = self._comparer.bearing(other, new)
            if bearing == "ends" and (ended := self._spell_before(other, new.at)):
                self._end(ended, new)
            elif bearing != "fits" and other.status == "current" and successor is None:
                self._flag(other, new)
        if successor:
            self._end(new, successor)

    def _end(self, earlier: Record, later: Record) -> None:
        status: Status = "retracted" if later.stance == "denial" else "superseded"
        # "I moved last month" ends the old home then, unless that was still being said.
        until = min(later.at, max(later.since or later.at, said_last(earlier)))
        self._vault.revisions.retire(earlier.id, status, until, later.id)
        self._changes.retired.add(earlier.id)

    def _flag(self, one: Record, other: Record) -> None:
        if other.stance == "denial":
            self._vault.records.change(other.id, expires=None)  # the user must see it to settle it
        self._vault.revisions.flag(one.id, other.id)
        self._changes.flagged |= {one.id, other.id}

    def _spell_before(self, record: Record, moment: datetime) -> Record | None:
        """The record up to `moment`. If it was said again since, that part is split from it."""
        if said_last(record) <= moment:
            return record
        before = [each for each in self._tellings(record) if each.at <= moment]
        if record.origin == "given" or not before:
            return None
        sources = tuple(each.id for each in before)
        last = max(each.at for each in before)
        spell = replace(record, id=new_id(), sources=sources, last_said=last)
        self._scribe.write(*self._index.prepare([spell]))
        resumed = self._next_telling(record, moment)
        self._vault.records.change(record.id, at=resumed, since=None)
        self._vault.records.remove_sources(record.id, sources)
        self._vault.revisions.hand_over(record.id, spell.id, moment)
        return spell

    def _next_telling(self, record: Record, moment: datetime) -> datetime:
        times = [record.at, said_last(record), *(each.at for each in self._tellings(record))]
        return min(time for time in times if time > moment)

    def _tellings(self, record: Record) -> list[Record]:
        return self._vault.records.with_ids(record.sources)

    def _just_learned(self, denial: Record) -> list[Record]:
        """What the user's last message taught, which is what a bare "only joking" takes back."""
        records = self._vault.records
        before = records.latest_messages(
            denial.conversation or "", _TURN_MESSAGES, before=denial.sources[0]
        )
        own = [message for message in before if message.role == USER]
        taught = records.taught_by(own[-1].id) if own else []
        return [each for each in taught if each.origin != "derived"]
