"""The one window. It holds one page at a time, and deletes the page before."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QClipboard, QCloseEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from inglenook import Memory, Receipt

from .desk import Desk
from .home import Home
from .memory.forgetting import Scope, summary_of
from .settings import Settings
from .store import Store
from .ui.jobs import Job, Jobs, explain
from .ui.theme import apply_theme
from .ui.widgets import discard, icon
from .welcome.creating import CreatePage, RecoveryCodePage
from .welcome.downloading import DownloadPage, missing_models
from .welcome.unlocking import UnlockPage


class Window(QMainWindow):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.setWindowTitle("Inglenook")
        self.setWindowIcon(icon("hearth"))
        self.resize(self.screen().availableSize().boundedTo(QSize(1280, 800)))
        self._store = store
        self._settings = Settings(store.path)
        self.desk: Desk | None = None
        # One thread, so that an unlock waits for the lock before it.
        self.jobs = Jobs(threads=1)
        self._retheme()
        QApplication.styleHints().colorSchemeChanged.connect(self._retheme)
        if missing := missing_models(store.models):
            self._turn_to(DownloadPage(self.jobs, store.models, missing, self._show_door))
        else:
            self._show_door()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._stop_work()
        event.accept()

    def finish(self) -> None:
        """Waits for the threads and closes the store. Call it when the event loop has ended."""
        self.hide()
        self._stop_work()
        self.jobs.join()
        if self.desk:
            self.desk.jobs.join()
        self._store.close()
        self._settings.flush()

    def _stop_work(self) -> None:
        self.jobs.stop()
        if self.desk:
            self.desk.jobs.stop()

    def _retheme(self) -> None:
        apply_theme(self, self._settings.get("theme", "system"))

    def _turn_to(self, page: QWidget) -> None:
        if old := self.takeCentralWidget():
            old.setParent(self)
            discard(old)
        clipboard = QApplication.clipboard()
        if clipboard.ownsSelection():  # on X11, selecting words copies them
            clipboard.clear(QClipboard.Mode.Selection)
        self.setCentralWidget(page)
        page.show()
        page.setFocus()

    def _hold_still(self) -> None:
        if page := self.centralWidget():
            page.setEnabled(False)

    def _show_door(self) -> None:
        if self._store.path.exists():
            self._turn_to(UnlockPage(self.jobs, self._store, self._enter))
        else:
            self._turn_to(CreatePage(self.jobs, self._store, self._show_recovery_code))

    def _show_recovery_code(self, memory: Memory, code: str) -> None:
        self._turn_to(RecoveryCodePage(code, partial(self._enter, memory)))

    def _enter(self, memory: Memory) -> None:
        desk, server = Desk(memory, self._settings), self._settings.server
        self._hold_still()
        show = partial(self._show_home, desk)
        self.jobs.run(self, lambda _: desk.connect(server), show, lambda e: show(explain(e)))

    def _show_home(self, desk: Desk, news: str, *, in_memory: bool = False) -> None:
        self.desk = desk
        home = Home(desk, news, in_memory=in_memory)
        home.lock_wanted.connect(partial(self._lock, desk))
        home.forget_wanted.connect(partial(self._forget, desk))
        self._turn_to(home)

    def _lock(self, desk: Desk) -> None:
        def work(job: Job) -> None:
            self._store.lock()
            desk.jobs.join()

        desk.jobs.stop()
        desk.answers.clear()
        desk.remote = desk.api_key = self.desk = None
        page = UnlockPage(self.jobs, self._store, self._enter)
        self._turn_to(page)
        self.jobs.run(page, work, lambda _: None, page.trouble.report)

    def _forget(self, desk: Desk, scope: Scope, in_memory: bool) -> None:
        """Then builds every page anew: hunting the words through old widgets could miss some."""

        def work(job: Job) -> Receipt:
            desk.jobs.join()
            return desk.memory.forget(**scope)

        def done(receipt: Receipt) -> None:
            self._show_home(fresh, summary_of(receipt), in_memory=in_memory)

        def failed(error: BaseException) -> None:
            self._show_home(fresh, f"Forgetting did not finish. {explain(error)}")

        desk.jobs.stop()
        fresh = replace(desk, answers={}, jobs=Jobs())
        self._hold_still()
        self.jobs.run(self, work, done, failed)
