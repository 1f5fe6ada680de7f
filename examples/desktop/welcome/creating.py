"""Making the store, and showing its recovery code once."""

from collections.abc import Callable

from PySide6.QtCore import Qt

from inglenook import Memory

from ..store import Store
from ..ui.jobs import Jobs
from ..ui.widgets import button, field, label
from .page import WelcomePage


class CreatePage(WelcomePage):
    def __init__(self, jobs: Jobs, store: Store, created: Callable[[Memory, str], object]) -> None:
        super().__init__()
        self._jobs, self._store, self._created = jobs, store, created
        self._passphrase = field("Passphrase", self.focusNextChild, secret=True)
        self._again = field("The same again", self._create, secret=True)
        self.lay_out(
            "Make it yours",
            "Your chats, and all that is learned from them, are encrypted with a passphrase that "
            "only you know.",
            self._passphrase,
            self._again,
            self.trouble,
            button("Create my memory", self._create, "primary"),
        )
        self.setFocusProxy(self._passphrase)

    def _create(self) -> None:
        if self.accepts(self._passphrase, self._again):
            passphrase = self._passphrase.text()
            self.attempt(
                self._jobs,
                lambda _: self._store.create(passphrase),
                lambda made: self._created(*made),
            )


class RecoveryCodePage(WelcomePage):
    def __init__(self, code: str, noted: Callable[[], object]) -> None:
        super().__init__()
        shown = label(code, "code", centred=True)
        shown.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.lay_out(
            "Your recovery code",
            "If you forget the passphrase, this is the only way back in. Write it down and keep "
            "it somewhere safe: it will not be shown again.",
            shown,
            6,
            button("I have written it down", noted, "primary"),
        )
