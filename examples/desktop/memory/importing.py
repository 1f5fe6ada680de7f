"""Importing a ChatGPT export."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from inglenook import CancelledError

from ..desk import Desk
from ..ui.dialog import Dialog
from ..ui.jobs import Job, explain
from ..ui.widgets import STRETCH, Message, Meter, button, label, row
from ..ui.words import counted

_MOST_FAILURES = 3
_STOPPED = "Stopped. What was read is kept, and choosing the same file again adds the rest."


class ImportDialog(Dialog):
    """`imported` follows a cancelled or failed import too, since finished batches are kept."""

    imported = Signal()

    def __init__(self, parent: QWidget, desk: Desk) -> None:
        super().__init__(parent, "Import from ChatGPT")
        self._desk = desk
        self._job: Job | None = None
        self._meter = Meter()
        self._news, self._trouble = Message("news"), Message()
        self._choose = button("Choose the export…", self._pick_file, "primary")
        self._leave = button("Close", self.reject)
        self.present(
            label(
                "Export your data in ChatGPT's settings, then choose the zip that it sends you. "
                "The file is read on this device, and only your own messages are learned from. "
                "Exports from Claude and mem0 work too.",
                "soft",
            ),
            self._meter,
            self._news,
            self._trouble,
            STRETCH,
            row(STRETCH, self._leave, self._choose),
            height=280,
        )
        self._choose.setFocus()

    def reject(self) -> None:
        if self._job:
            self._job.cancel.set()
            self._leave.setEnabled(False)
        else:
            super().reject()

    def _pick_file(self) -> None:
        picker = QFileDialog(self, "Choose the export", filter="Exports (*.zip *.json *.jsonl)")
        picker.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        picker.setFileMode(QFileDialog.FileMode.ExistingFile)
        picker.fileSelected.connect(self._start)
        picker.open()

    def _start(self, path: str) -> None:
        def work(job: Job) -> tuple[str, str]:
            progress = job.on_gui(self._meter.advance)
            report = self._desk.memory.import_file(path, progress=progress, cancel=job.cancel)
            news = f"Added {counted(report.added, 'record')}."
            if report.present:
                news += f" {counted(report.present, 'was', 'were')} here already."
            if report.added:
                news += " Learning from them goes on in the background."
            failures = [str(each) for each in report.failed[:_MOST_FAILURES]]
            heading = f"{counted(report.skipped.get('failed', 0), 'item')} could not be read:"
            return news, "\n".join([heading, *failures]) if failures else ""

        self._news.say()
        self._trouble.say()
        self._meter.begin("Opening the file…")
        self._choose.setEnabled(False)
        self._leave.setText("Cancel")
        self._job = self._desk.jobs.run(self, work, lambda said: self._end(*said), self._failed)

    def _failed(self, error: BaseException) -> None:
        if isinstance(error, CancelledError):
            self._end(_STOPPED, "")
        else:
            self._end("", explain(error))

    def _end(self, news: str, trouble: str) -> None:
        self._job = None
        self._meter.hide()
        self._news.say(news)
        self._trouble.say(trouble)
        self._choose.setEnabled(True)
        self._leave.setEnabled(True)
        self._leave.setText("Close")
        self.imported.emit()
