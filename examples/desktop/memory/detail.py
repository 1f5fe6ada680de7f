"""One record: its words, where it came from, how it changed, and what can be done with it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPlainTextEdit

from inglenook import Memory, NotFoundError, Record

from ..desk import Desk
from ..ui.cards import MOST_CARDS, card, empty_state, listed, notice, section
from ..ui.jobs import Failed, Job
from ..ui.passage import Passage
from ..ui.widgets import STRETCH, Part, Scroller, button, column, label, row
from ..ui.words import describe

_ORIGINS = {
    "given": "Stored as it was given.",
    "stated": "Learned from your own words.",
    "reply": "Learned from your reply to a question.",
    "choice": "Inferred from a choice of yours.",
    "edited": "Edited by you.",
    "derived": "Made on this device from other records.",
}
_UNCONFIRMED = "Another app asked for this to be remembered. It counts for nothing until you agree."


class Trace(NamedTuple):
    record: Record
    sources: list[Record]
    history: list[Record]
    conflicts: list[Record]


def trace(memory: Memory, record_id: str) -> Trace:
    record = memory.get(record_id)
    sources = _fetched(memory, record.sources[-MOST_CARDS:])
    return Trace(record, sources, memory.history(record_id), _fetched(memory, record.conflicts))


def _fetched(memory: Memory, ids: Sequence[str]) -> list[Record]:
    records = []
    for record_id in ids:
        with suppress(NotFoundError):  # another program may share the store
            records.append(memory.get(record_id))
    return records


class Detail(Scroller):
    changed = Signal()
    forget_wanted = Signal(object)
    conversation_wanted = Signal(str)

    def __init__(self, desk: Desk, failed: Failed) -> None:
        super().__init__()
        self._desk, self._failed = desk, failed
        self._job: Job | None = None
        self.record_id: str | None = None
        text = "Pick a memory to see where it came from, correct it or forget it."
        self.display(empty_state("memory", "Yours to see and change", text))

    def open(self, record_id: str) -> None:
        if self._job:
            self._job.drop()
        self.record_id, memory = record_id, self._desk.memory
        self._job = self._desk.jobs.run(
            self, lambda _: trace(memory, record_id), self._show, self._failed
        )

    def change(self, write: Callable[[], Record]) -> None:
        """Makes a change off the GUI thread, and shows the record that comes of it."""

        def done(record: Record) -> None:
            self.open(record.id)
            self.changed.emit()

        self._desk.jobs.run(self, lambda _: write(), done, self._failed)

    def _show(self, found: Trace) -> None:
        record = found.record
        parts: list[Part] = [label(describe(record), "section"), Passage(record.text, "large")]
        if record.status == "unconfirmed":
            parts.append(notice(_UNCONFIRMED))
        elif record.kind != "message":
            parts.append(label(_ORIGINS.get(record.origin, ""), "soft"))
        parts += [4, row(*self._actions(record), STRETCH), 4]
        sources = [self._source(each) for each in found.sources]
        parts += section("Where it came from", sources, len(record.sources))
        parts += section("May conflict with", listed(found.conflicts))
        parts += section("History", listed(found.history) if len(found.history) > 1 else [])
        self.display(column(*parts, STRETCH, pad=20))

    def _actions(self, record: Record) -> list[Part]:
        forget = partial(self.forget_wanted.emit, {"id": record.id})
        if record.status == "unconfirmed":
            confirm = partial(self.change, partial(self._desk.memory.confirm, record.id))
            return [button("Confirm", confirm, "primary"), button("Reject…", forget)]
        actions: list[Part] = []
        if record.kind == "message":
            actions += self._way_to_chat(record, "")
        elif record.status == "current":
            actions.append(button("Edit", partial(self._edit, record)))
        return [*actions, button("Forget…", forget)]

    def _way_to_chat(self, record: Record, look: str) -> list[Part]:
        if record.conversation is None:
            return []
        return [
            button(
                "Open the chat", partial(self.conversation_wanted.emit, record.conversation), look
            )
        ]

    def _source(self, record: Record) -> Part:
        return card(describe(record), record.text, row(*self._way_to_chat(record, "link"), STRETCH))

    def _edit(self, record: Record) -> None:
        def save() -> None:
            if (text := editor.toPlainText().strip()) == record.text:
                self.open(record.id)
            else:
                self.change(partial(self._desk.memory.update, record.id, text))

        editor = QPlainTextEdit(record.text, tabChangesFocus=True)
        editor.setAccessibleName("Wording")
        editor.setFixedHeight(130)
        cancel = button("Cancel", partial(self.open, record.id))
        hint = label("The earlier wording stays in its history until you forget it.", "hint")
        actions = row(button("Save", save, "primary"), cancel, STRETCH)
        self.display(column(label("Edit", "section"), editor, hint, actions, STRETCH, pad=20))
        editor.setFocus()
