"""Qt is imported only inside functions, so that a machine without it skips this folder."""

import importlib
import logging
import os
from threading import Event

import keyring
import pytest
from keyring.backend import KeyringBackend
from keyring.backends import fail

from inglenook import Memory, Models
from tests.desktop.display import require_a_window, screen
from tests.support import DINNERS, SMALL_MODEL


class NeedsQt(pytest.Module):
    def collect(self):
        try:
            for name in ("PySide6.QtWidgets", "PySide6.QtTest", "pytestqt"):
                importlib.import_module(name)
        except ImportError as error:
            if os.environ.get("INGLENOOK_TEST_ALL"):
                raise
            pytest.skip(f"Qt cannot be loaded: {error}")
        return super().collect()


def pytest_pycollect_makemodule(module_path, parent):
    return NeedsQt.from_parent(parent, path=module_path)


@pytest.fixture(scope="session")
def qapp(tmp_path_factory):
    from PySide6.QtCore import QSettings
    from PySide6.QtWidgets import QApplication
    from pytestqt.qt_compat import qt_api

    from examples.desktop.ui.theme import prepare_application

    with screen() as variables:
        variables["XDG_CONFIG_HOME"] = str(tmp_path_factory.mktemp("config"))
        with pytest.MonkeyPatch.context() as patch:
            for name, value in variables.items():
                patch.setenv(name, value)
            require_a_window()
            application = QApplication([])
            QSettings.setPath(
                QSettings.Format.NativeFormat,
                QSettings.Scope.UserScope,
                variables["XDG_CONFIG_HOME"],
            )
        application.setQuitOnLastWindowClosed(False)
        application.variables = variables
        qt_api.set_qt_api("pyside6")
        prepare_application()
        yield application
        application.shutdown()  # Qt would end the process if its screen went first


@pytest.fixture
def qtbot(qapp, request, caplog):
    """Fails the test if a slot raises, or a job meets an error that is not Inglenook's."""
    from pytestqt.qtbot import QtBot

    bot = QtBot(request)
    with bot.captureExceptions() as raised:
        yield bot
    assert not raised
    assert not [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]


class Keychain(KeyringBackend):
    """Stands in for the system's, which a test must never touch."""

    priority = 0  # so that keyring never picks it by itself

    def __init__(self):
        super().__init__()
        self.priority, self.entries = 5, {}

    def get_password(self, service, username):
        return self.entries.get((service, username))

    def set_password(self, service, username, password):
        self.entries[service, username] = password

    def delete_password(self, service, username):
        self.entries.pop((service, username), None)


@pytest.fixture(autouse=True)
def keychain(monkeypatch):
    monkeypatch.setattr(keyring.core, "_keyring_backend", kept := Keychain())
    return kept


@pytest.fixture
def no_keychain(monkeypatch):
    monkeypatch.setattr(keyring.core, "_keyring_backend", fail.Keyring())


@pytest.fixture
def stall(user, server):
    """The server writes an opening, and then nothing until this event is set."""
    resume = Event()

    def reply(request):
        yield "Tides follow the moon.\n\n" + "They come and go twice a day.\n\n" * 12 + "And "
        resume.wait(600)
        yield "the sun pulls a little too."

    server.reply = reply
    yield resume
    resume.set()


@pytest.fixture
def launch(qtbot, store):
    """Starts the app, as often as a test likes, and ends it as `main` does."""
    from examples.desktop.store import Store
    from examples.desktop.window import Window
    from tests.desktop.user import User

    users = []

    def start(models=None, path=store):
        window = Window(Store(path, models or Models(language_model=SMALL_MODEL)))
        users.append(User(qtbot, window))
        return users[-1]

    yield start
    for each in users:
        each.quit()


@pytest.fixture
def user(launch, store, server, keychain):
    """Someone at an unlocked window, whose remote is `server`."""
    from examples.desktop.settings import Server, Settings

    # By the keychain, since a passphrase is made to be slow.
    Memory.create(store, keychain=True).close()
    Settings(store).server = Server(server.url, "replay", "openai", has_key=False)
    server.reply = lambda request: DINNERS
    user = launch()
    user.unlock()
    return user
