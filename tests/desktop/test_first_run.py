import random
import re
from threading import Event, Thread

import pytest
from PySide6.QtWidgets import QProgressBar

from inglenook import Memory, Models
from tests.desktop.user import Key
from tests.models.loopback_hub import Hub, serve

TINY = "hf:owner/repo/tiny.gguf@abc123"
PASSPHRASE = "correct horse"


class HeldFiles(dict):
    """Keeps the hub from serving a file until `released` is set."""

    def __init__(self, files):
        super().__init__(files)
        self.released = Event()

    def __getitem__(self, path):
        self.released.wait(120)
        return super().__getitem__(path)


@pytest.fixture
def hub(monkeypatch):
    content = random.Random(0).randbytes(3_000_000)
    hub = Hub(files=HeldFiles({"/owner/repo/resolve/abc123/tiny.gguf": content}))
    with serve(hub) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield hub
        hub.files.released.set()
        server.shutdown()


@pytest.fixture
def models(tmp_path):
    """All are installed but the language model."""
    folder = tmp_path / "models"
    folder.mkdir()
    for each in Models().folder.iterdir():
        if each.is_dir() and not each.name.startswith("."):
            (folder / each.name).symlink_to(each)
    return Models(folder, language_model=TINY)


def test_a_download_waits_to_be_asked_and_can_be_cancelled_and_retried(launch, hub, models):
    user = launch(models)
    user.sees(TINY)
    assert "e5-small" not in user.reads()
    assert hub.requests == []

    hub.files.released.set()
    hub.error_statuses = [403]
    user.click("Download")
    user.sees("HTTP 403")

    hub.files.released.clear()
    user.click("Try again")
    user.until(lambda: len(hub.ranges) == 2)
    user.click("Cancel")
    user.until(lambda: user.buttons("Resume"))
    hub.files.released.set()
    assert "HTTP 403" not in user.reads()

    shown = []
    [bar] = user.window.findChildren(QProgressBar)
    bar.valueChanged.connect(shown.append)
    user.click("Resume")
    user.sees("Make it yours")
    assert any(0 < each < 1000 for each in shown)
    assert shown[-1] == 1000


def test_a_store_is_made_and_its_recovery_code_replaces_a_lost_passphrase(launch, store):
    user = launch()
    for first, second, complaint in [("short", "short", "at least 8"), (PASSPHRASE, "x", "differ")]:
        user.fill("Passphrase", first)
        user.fill("The same again", second)
        user.press(Key.Key_Return)
        user.sees(complaint)
    assert not store.exists()
    user.fill("The same again", PASSPHRASE)
    user.press(Key.Key_Return)
    user.sees("Your recovery code")
    [code] = re.findall(r"(?:\w{4}-){7}\w{4}", user.reads())
    user.click("I have written it down")
    user.sees("Pull up a chair")
    assert code not in user.everything()
    assert PASSPHRASE not in user.everything()
    user.quit()

    user = launch()
    user.fill("Passphrase", "not the one")
    user.press(Key.Key_Return)
    user.sees("Wrong passphrase")
    user.click("Forgot it?")
    user.fill("Recovery code", code)
    user.fill("A new passphrase", "another one")
    user.fill("The same again", "another one")
    user.press(Key.Key_Return)
    user.sees("Pull up a chair")
    user.quit()
    Memory.open(store, passphrase="another one").close()


def test_a_folder_that_cannot_be_made_is_explained(launch, store, tmp_path):
    (tmp_path / "file").touch()
    user = launch(path=tmp_path / "file" / "me.nook")
    user.fill("Passphrase", PASSPHRASE)
    user.fill("The same again", PASSPHRASE)
    user.click("Create my memory")
    user.sees("Cannot make")
    assert user.buttons("Create my memory")
