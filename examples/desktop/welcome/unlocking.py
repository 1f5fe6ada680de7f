"""Unlocking with the passphrase, the keychain or the recovery code."""

from collections.abc import Callable

from inglenook import Memory

from ..store import Store
from ..ui.jobs import Jobs
from ..ui.widgets import STRETCH, button, column, field, frame, row
from .page import WelcomePage


class UnlockPage(WelcomePage):
    def __init__(self, jobs: Jobs, store: Store, opened: Callable[[Memory], object]) -> None:
        super().__init__()
        self._jobs, self._store, self._opened = jobs, store, opened
        self._passphrase = field("Passphrase", self._unlock, secret=True)
        self._code = field("Recovery code", self.focusNextChild)
        self._new = field("A new passphrase", self.focusNextChild, secret=True)
        self._again = field("The same again", self._recover, secret=True)
        other_ways = row(
            STRETCH,
            button("Forgot it?", lambda: self._show(recovery=True), "link"),
            button("Use the system keychain", self._use_keychain, "link"),
            STRETCH,
            gap=20,
        )
        unlock = button("Unlock", self._unlock, "primary")
        self._usual = frame(column(self._passphrase, unlock, other_ways, gap=10))
        recover = button("Recover and unlock", self._recover, "primary")
        back = button("Back", lambda: self._show(recovery=False), "link")
        self._recovery = frame(column(self._code, self._new, self._again, recover, back, gap=10))
        self.lay_out(
            "Welcome back", "Your memory is locked.", self.trouble, self._usual, self._recovery
        )
        self._show(recovery=False)

    def _show(self, *, recovery: bool) -> None:
        self.trouble.say()
        self._usual.setVisible(not recovery)
        self._recovery.setVisible(recovery)
        self.setFocusProxy(self._code if recovery else self._passphrase)
        self.setFocus()

    def _unlock(self) -> None:
        if passphrase := self._passphrase.text():
            self._open(lambda: self._store.unlock(passphrase=passphrase))

    def _use_keychain(self) -> None:
        self._open(lambda: self._store.unlock(keychain=True))

    def _recover(self) -> None:
        if self.accepts(self._new, self._again):
            code, passphrase = self._code.text(), self._new.text()
            self._open(lambda: self._store.recover(code, passphrase))

    def _open(self, how: Callable[[], Memory]) -> None:
        self.attempt(self._jobs, lambda _: how(), self._opened)
