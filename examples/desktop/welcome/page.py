"""The shape that the pages before the chat share."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QLineEdit

from ..ui.jobs import Job, Jobs, Value
from ..ui.widgets import STRETCH, Message, Part, centred, column, frame, label, picture

SHORTEST_PASSPHRASE = 8


class WelcomePage(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.trouble = Message()

    def lay_out(self, title: str, text: str, *parts: Part) -> None:
        words = label(title, "title", centred=True), label(text, "soft", centred=True)
        self._body = frame(column(picture("hearth", 72), 4, *words, 12, *parts, gap=10))
        self.setLayout(column(STRETCH, centred(self._body, 420), 50, STRETCH, pad=24))

    def attempt(
        self, jobs: Jobs, work: Callable[[Job], Value], done: Callable[[Value], object]
    ) -> None:
        """Holds the page still while `work` runs, and says why if it fails."""

        def failed(error: BaseException) -> None:
            self._body.setEnabled(True)
            self.trouble.report(error)
            self.setFocus()
            if isinstance(first := self.focusProxy(), QLineEdit):
                first.selectAll()

        self.trouble.say()
        self._body.setEnabled(False)
        jobs.run(self, work, done, failed)

    def accepts(self, passphrase: QLineEdit, again: QLineEdit) -> bool:
        """Whether a new passphrase will do. If not, the page says why."""
        if len(passphrase.text()) < SHORTEST_PASSPHRASE:
            self.trouble.say(f"Use at least {SHORTEST_PASSPHRASE} characters. A few words is best.")
        elif passphrase.text() != again.text():
            self.trouble.say("The two passphrases differ.")
        else:
            return True
        return False
