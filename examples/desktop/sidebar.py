"""The conversations, and the way to everything else."""

from collections.abc import Callable, Mapping

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFrame, QPushButton

from inglenook import Conversation

from .desk import Desk
from .learning import Learning
from .ui.jobs import Job
from .ui.rows import Row, Rows
from .ui.widgets import STRETCH, Message, Part, button, column, label, picture, row
from .ui.words import when

_PAGE = 200
_ENTRIES = {  # name, icon, shortcut
    "chat": ("New chat", "new", "Ctrl+N"),
    "incognito": ("Incognito chat", "incognito", "Ctrl+Shift+N"),
    "memory": ("Memory", "memory", "Ctrl+Shift+M"),
    "settings": ("Settings", "settings", "Ctrl+,"),
    "lock": ("Lock", "lock", "Ctrl+L"),
}


class Sidebar(QFrame):
    def __init__(
        self, desk: Desk, actions: Mapping[str, Callable[[], object]], banner: Message
    ) -> None:
        super().__init__()
        self.setProperty("look", "sidebar")
        self.setFixedWidth(236)
        self._desk, self._failed = desk, banner.report
        self._job: Job | None = None
        self._selected: str | None = None
        self._limit = _PAGE
        self.conversations = Rows("Conversations")
        self.learning = Learning(desk, banner.say)
        self._none = label("Your chats will be kept here, encrypted.", "hint")
        self._older = button("Show older chats", self._show_older, "quiet")
        entries = {key: _entry(*_ENTRIES[key], action) for key, action in actions.items()}
        self._memory = entries["memory"]
        self._memory.setCheckable(True)
        self._waiting = label(look="count", wrap=False)
        self._memory.setLayout(row(STRETCH, self._waiting, pad=8))
        brand = row(6, picture("hearth", 26), label("Inglenook", "heading", wrap=False), STRETCH)
        parts: list[Part] = [6, brand, 14, entries["chat"], entries["incognito"], 14]
        parts += [row(11, column(label("Chats", "section"), self._none)), 4]
        parts += [self.conversations, self._older, 6, self.learning, 4]
        self.setLayout(
            column(*parts, self._memory, entries["settings"], entries["lock"], gap=2, pad=12)
        )
        for each in (self._older, self._waiting, self._none):
            each.hide()

    def mark(self, conversation: str | None, *, in_memory: bool) -> None:
        self._selected = conversation
        self.conversations.select(conversation)
        self._memory.setChecked(in_memory)

    def refresh(self) -> None:
        memory, limit = self._desk.memory, self._limit

        def work(job: Job) -> tuple[list[Conversation], int]:
            return memory.conversations(limit + 1), len(memory.records(status="unconfirmed"))

        if self._job:
            self._job.drop()
        self._job = self._desk.jobs.run(self, work, lambda found: self._show(*found), self._failed)

    def _show(self, conversations: list[Conversation], unconfirmed: int) -> None:
        rows = [Row(each.id, each.title, when(each.updated)) for each in conversations]
        self.conversations.fill(rows[: self._limit], self._selected)
        self._none.setVisible(not rows)
        self._older.setVisible(len(rows) > self._limit)
        self._waiting.setText(f"{unconfirmed:,} to confirm")
        self._waiting.setVisible(unconfirmed > 0)

    def _show_older(self) -> None:
        self._limit += _PAGE
        self.refresh()


def _entry(name: str, sign: str, keys: str, action: Callable[[], object]) -> QPushButton:
    entry = button(f"  {name}", action, "nav", sign)
    entry.setShortcut(QKeySequence(keys))
    entry.setToolTip(entry.shortcut().toString(QKeySequence.SequenceFormat.NativeText))
    return entry
