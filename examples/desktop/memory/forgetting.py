"""Showing what forgetting would erase, before it does."""

from typing import TypedDict

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from inglenook import Receipt

from ..desk import Desk
from ..ui.cards import MOST_CARDS, listed, notice, section
from ..ui.dialog import Dialog
from ..ui.jobs import Job
from ..ui.widgets import STRETCH, Message, Part, Scroller, button, column, field, label, row
from ..ui.words import counted


class Scope(TypedDict, total=False):
    """Arguments for `Memory.forget`."""

    id: str
    about: str
    conversation: str


class ForgetDialog(Dialog):
    """With an empty scope, it asks for a subject. Only what was previewed can be confirmed."""

    confirmed = Signal(object)

    def __init__(self, parent: QWidget, desk: Desk, scope: Scope) -> None:
        super().__init__(parent, "Forget this?" if scope else "Forget a subject")
        self._desk, self._scope = desk, scope
        self._job: Job | None = None
        self._preview = Scroller()
        self._trouble = Message()
        self._forget = button("Forget for good", self._confirm, "danger")
        self._forget.setEnabled(False)
        asking: list[Part] = []
        if not scope:
            self._subject = field("A name, a relation or a thing", self._look_for_subject)
            self._subject.textChanged.connect(self._withdraw)
            asking = [row(self._subject, button("Preview", self._look_for_subject))]
        self.present(
            label(
                "A memory goes together with the messages it came from and the answers that used "
                "it. This cannot be undone.",
                "soft",
            ),
            *asking,
            self._trouble,
            self._preview,
            row(STRETCH, button("Keep", self.reject), self._forget),
            height=560,
        )
        if scope:
            self._look()
        else:
            self._subject.setFocus()

    def _withdraw(self) -> None:
        if self._job:
            self._job.drop()
        self._forget.setEnabled(False)
        self._trouble.say()
        self._preview.display(column())

    def _look_for_subject(self) -> None:
        if subject := self._subject.text().strip():
            self._scope = {"about": subject}
            self._look()

    def _look(self) -> None:
        def failed(error: BaseException) -> None:
            self._withdraw()
            self._trouble.report(error)

        memory, scope = self._desk.memory, self._scope
        self._withdraw()
        self._preview.display(column(label("Looking…", "soft"), STRETCH))
        self._job = self._desk.jobs.run(
            self,
            lambda job: memory.forget(**scope, dry_run=True, cancel=job.cancel),
            self._show,
            failed,
        )

    def _show(self, receipt: Receipt) -> None:
        self._forget.setEnabled(bool(receipt.records or receipt.requests))
        self._preview.display(column(*_described(receipt), STRETCH))

    def _confirm(self) -> None:
        self.accept()
        self.confirmed.emit(self._scope)


def summary_of(receipt: Receipt) -> str:
    """It must not repeat what was forgotten."""
    return f"Forgotten: {counted(len(receipt.records), 'record was', 'records were')} erased."


def _described(receipt: Receipt) -> list[Part]:
    parts: list[Part] = []
    if receipt.terms:
        parts.append(label(f"Looked for: {', '.join(receipt.terms)}", "hint"))
    if receipt.requests:
        last = receipt.requests[-1]
        parts.append(
            notice(
                f"Some of this has already left in {counted(len(receipt.requests), 'request')}, "
                f"the latest to {last.destination}. The server may keep what it was sent."
            )
        )
    if receipt.unmasked:
        names = ", ".join(receipt.unmasked[:MOST_CARDS])
        parts.append(notice(f"Memory will no longer help to mask these names: {names}."))
    if not receipt.records:
        return [*parts, label("Nothing in memory matches.", "soft")]
    records = sorted(receipt.records, key=lambda each: each.kind == "message")
    return parts + section(f"{counted(len(records), 'record')} would be erased", listed(records))
