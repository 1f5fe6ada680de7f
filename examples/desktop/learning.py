"""Learning in the background, and the quiet line that says so."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from inglenook import Progress

from .desk import Desk
from .ui.jobs import Job, explain
from .ui.widgets import STRETCH, label, row
from .ui.words import counted

_LOOK_SECONDS = 0.25


class Learning(QFrame):
    """It shows counts and never the words, since it is always on screen."""

    learned = Signal()

    def __init__(self, desk: Desk, warn: Callable[[str], object]) -> None:
        super().__init__()
        self._warn = warn
        self._added = 0
        self._is_stuck = False
        self._line = label("Memory is up to date", "hint", wrap=False)
        self._dot = label("●", "good", wrap=False)
        self.setLayout(row(13, self._dot, self._line, STRETCH, gap=11))

        def work(job: Job) -> None:
            count = job.on_gui(self._count)
            with desk.memory.learn_in_background(
                progress=job.on_gui(self._advance),
                on_learned=lambda report: count(len(report.added)),
                on_error=job.on_gui(self._stick),
            ) as worker:
                while not job.cancel.wait(_LOOK_SECONDS):
                    if worker.wait(0):
                        job.on_gui(self._rest)(None)

        desk.jobs.run(self, work, self._rest, self._stick)

    def _advance(self, progress: Progress) -> None:
        of = f" {progress.done:,} of {progress.total:,}" if progress.total > 9 else ""
        self._show("◐", f"Learning…{of}")

    def _count(self, added: int) -> None:
        self._added += added
        self.learned.emit()

    def _rest(self, _: None) -> None:
        self._is_stuck = False
        news = f"Learned {counted(self._added, 'new thing')}"
        self._show("●", news if self._added else "Memory is up to date")

    def _stick(self, error: BaseException) -> None:
        self._show("○", "Learning is paused")
        if not self._is_stuck:  # the worker keeps trying, and once is enough to say why
            self._is_stuck = True
            self._warn(f"Learning is paused, and will be tried again. {explain(error)}")

    def _show(self, dot: str, words: str) -> None:
        self._dot.setText(dot)
        self._line.setText(words)
