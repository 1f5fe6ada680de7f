"""Choosing the remote model and the theme."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from inglenook import Remote

from .desk import Desk
from .settings import Server
from .ui.dialog import Dialog
from .ui.jobs import Job
from .ui.theme import THEMES, apply_theme
from .ui.widgets import STRETCH, Message, Part, Switch, button, column, field, label, row

_PROVIDERS = {"openai": "OpenAI-compatible", "anthropic": "Anthropic"}
_NO_KEYCHAIN = "No system keychain was found, so the API key is kept only until you lock or quit."


class SettingsDialog(Dialog):
    """`remote_changed` carries a remark for the user, or nothing."""

    remote_changed = Signal(str)

    def __init__(self, parent: QWidget, desk: Desk) -> None:
        super().__init__(parent, "Settings")
        self._desk, self._window = desk, parent.window()
        self._before = desk.settings.server
        self._is_saving = False
        self._provider, self._theme = Switch(_PROVIDERS), Switch(THEMES)
        self._url = field("Address", self._save)
        self._model = field("Model", self._save)
        self._key = field("API key", self._save, secret=True)
        self._url.setPlaceholderText("Such as http://localhost:8080/v1")
        self._model.setPlaceholderText("The server's name for it")
        if self._before:
            self._url.setText(self._before.url)
            self._model.setText(self._before.model)
            self._provider.set(self._before.provider)
        if (theme := desk.settings.get("theme")) in THEMES:
            self._theme.set(theme)
        self._theme.picked.connect(self._set_theme)
        self._url.textChanged.connect(self._hint_at_key)
        self._hint_at_key()
        self._trouble = Message()
        self.present(
            label(
                "A remote model drafts answers without knowing you, and this device fits them to "
                "you. Leave the address empty to keep everything here.",
                "soft",
            ),
            _titled("Kind of server", row(self._provider, STRETCH)),
            _titled("Address", self._url),
            _titled("Model", self._model),
            _titled("API key", self._key),
            label("The key goes in the system keychain, never in a file of this app.", "hint"),
            _titled("Appearance", row(self._theme, STRETCH)),
            self._trouble,
            STRETCH,
            row(STRETCH, button("Cancel", self.reject), button("Save", self._save, "primary")),
        )
        self._url.setFocus()

    def reject(self) -> None:
        if not self._is_saving:  # or the keychain and the settings would disagree
            super().reject()

    def _set_theme(self, theme: str) -> None:
        self._desk.settings.set("theme", theme)
        apply_theme(self._window, theme)

    def _key_in_hand(self) -> str | None:
        is_same = self._before and self._before.url == self._url.text().strip()
        return self._desk.api_key if is_same else None

    def _hint_at_key(self) -> None:
        kept = "Leave it empty to keep the present one"
        self._key.setPlaceholderText(kept if self._key_in_hand() else "If the server needs one")

    def _save(self) -> None:
        before, settings = self._before, self._desk.settings
        url, key = self._url.text().strip(), self._key.text().strip() or self._key_in_hand()
        server = None
        if url:
            is_anthropic = self._provider.value == "anthropic"
            model = self._model.text().strip()
            server = Server(url, model, "anthropic" if is_anthropic else "openai", bool(key))
        if server == before and key == self._desk.api_key and (self._desk.remote or not server):
            self.accept()
            return

        def work(job: Job) -> tuple[Remote | None, bool]:
            remote = server.remote(key) if server else None
            if before and before.has_key:
                settings.delete_key(before)
            return remote, settings.save_key(server, key) if server and key else True

        def done(outcome: tuple[Remote | None, bool]) -> None:
            self._desk.remote, is_kept = outcome
            self._desk.api_key = key if server else None
            settings.server = server
            self.accept()
            self.remote_changed.emit("" if is_kept else _NO_KEYCHAIN)

        if not self._is_saving:
            self._is_saving = True
            self._desk.jobs.run(self, work, done, self._failed)

    def _failed(self, error: BaseException) -> None:
        self._is_saving = False
        self._trouble.report(error)


def _titled(title: str, part: Part) -> Part:
    return column(label(title, "section"), part, gap=5)
