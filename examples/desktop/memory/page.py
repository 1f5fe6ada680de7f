"""The memory panel: a searchable list beside one record."""

from functools import partial
from typing import Literal

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame

from inglenook import Memory, Record

from ..desk import Desk
from ..ui.jobs import Job
from ..ui.rows import Row, Rows
from ..ui.widgets import STRETCH, Message, Switch, button, column, field, frame, label, row
from ..ui.words import describe
from .detail import Detail
from .importing import ImportDialog

_MOST_ROWS, _MOST_HITS = 500, 40
_TYPING_PAUSE_MS = 250
_SHELVES = {"current": "About you", "unconfirmed": "To confirm", "past": "No longer held"}
_WHEN_EMPTY = {
    "current": "Nothing yet. Talk about yourself in a chat, add a line below, or import.",
    "unconfirmed": "Nothing is waiting. What other apps ask to have remembered waits here for you.",
    "past": "What you take back or outgrow is listed here, until you forget it.",
    "search": "Nothing in memory matches.",
}


def look_up(memory: Memory, shelf: str, query: str, job: Job) -> list[Record]:
    if query:
        return [hit.record for hit in memory.search(query, _MOST_HITS, cancel=job.cancel)]
    if shelf == "unconfirmed":
        return memory.records(status="unconfirmed")[::-1]
    if shelf == "current":
        return memory.records(["preference", "fact"])[::-1]
    every = memory.records(["preference", "fact"], status=None)
    return [each for each in every[::-1] if each.status not in ("current", "unconfirmed")]


class MemoryPage(QFrame):
    changed = Signal()
    forget_wanted = Signal(object)
    conversation_wanted = Signal(str)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._job: Job | None = None
        self._trouble = Message()
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self.refresh)
        self._query = field("Search memories and chats", self.refresh)
        self._query.textEdited.connect(lambda: self._pause.start())
        self._shelves = Switch(_SHELVES)
        self._shelves.picked.connect(self._browse)
        self._rows = Rows("Memories")
        self._rows.picked.connect(self.show_record)
        self._remark = label(look="soft")
        self._new = field("Add something, such as “I don't eat nuts”", self._add)
        self._kind = Switch({"preference": "Preference", "fact": "Fact"})
        self._kind.setToolTip("Some modes may send a preference. None sends a fact unless you ask.")
        self._detail = Detail(desk, self._trouble.report)
        self._detail.changed.connect(self._after_change)
        self._detail.forget_wanted.connect(self.forget_wanted)
        self._detail.conversation_wanted.connect(self.conversation_wanted)

        top = row(
            label("Memory", "title", wrap=False),
            STRETCH,
            button("Import from ChatGPT…", self._import),
            button("Forget a subject…", partial(self.forget_wanted.emit, {})),
        )
        adding = column(self._new, row(self._kind, STRETCH, button("Add", self._add)))
        shelves = row(self._shelves, STRETCH)
        halves = row(column(self._query, shelves, self._remark, self._rows, adding, gap=10), gap=20)
        halves.addWidget(frame(row(self._detail), "sheet"), 1)
        halves.setStretch(0, 1)
        self.setLayout(column(top, self._trouble, halves, gap=16, pad=24))
        self.setFocusProxy(self._query)
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self._query.setFocus)

    def show_record(self, record_id: str) -> None:
        self._trouble.say()
        self._rows.select(record_id)
        self._detail.open(record_id)

    def refresh(self) -> None:
        self._pause.stop()
        if self._job:
            self._job.drop()
        shelf, query = self._shelves.value, self._query.text().strip()
        work = partial(look_up, self._desk.memory, shelf, query)
        show = partial(self._list, _WHEN_EMPTY["search" if query else shelf])
        self._job = self._desk.jobs.run(self, work, show, self._trouble.report)

    def _list(self, when_empty: str, records: list[Record]) -> None:
        rows = [Row(each.id, each.text, describe(each)) for each in records[:_MOST_ROWS]]
        self._rows.fill(rows, self._detail.record_id)
        too_many = f"The latest {_MOST_ROWS} of {len(records):,}. Search to find the rest."
        self._remark.setText(too_many if records else when_empty)
        self._remark.setVisible(not records or len(records) > _MOST_ROWS)

    def _browse(self) -> None:
        self._query.clear()
        self.refresh()

    def _add(self) -> None:
        if text := self._new.text().strip():
            self._new.clear()
            self._shelves.set("current")
            self._query.clear()
            kind: Literal["fact", "preference"] = (
                "fact" if self._kind.value == "fact" else "preference"
            )
            self._detail.change(partial(self._desk.memory.remember, text, kind))

    def _import(self) -> None:
        ImportDialog(self, self._desk).imported.connect(self._after_change)

    def _after_change(self) -> None:
        self._trouble.say()
        self.refresh()
        self.changed.emit()
