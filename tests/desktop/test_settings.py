import pytest
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QApplication

from tests.desktop.user import Key

API_KEY = "sk-made-up-0123456789"


def save(user, **fields):
    user.click("Settings")
    for name, text in fields.items():
        user.fill({"url": "Address", "model": "Model", "key": "API key"}[name], text)
    user.click("Save")


def saved(user, **fields):
    save(user, **fields)
    user.until(lambda: user.front is user.window)


def assert_not_on_disk(user, folder):
    user.quit()
    files = [each for each in folder.rglob("*") if each.is_file()]
    assert any(each.suffix == ".ini" for each in files)
    assert not any(API_KEY.encode() in each.read_bytes() for each in files)


def test_the_key_goes_in_the_keychain_and_only_to_its_own_server(
    user, server, launch, keychain, tmp_path
):
    saved(user, key=API_KEY)
    assert API_KEY not in user.everything()
    assert_not_on_disk(user, tmp_path)

    user = launch()
    user.unlock()
    saved(user, model="another")
    user.ask("Name a soup.")
    saved(user, url=server.url.replace("/v1", "/v2"))
    user.ask("Name a stew.")
    assert server.authorizations == [f"Bearer {API_KEY}", None]
    assert b"soup" not in server.bodies[1]
    assert API_KEY not in keychain.entries.values()


def test_without_a_keychain_the_key_lasts_until_the_lock(user, server, request, tmp_path):
    user.memory.keys.set_passphrase("correct horse")
    request.getfixturevalue("no_keychain")
    saved(user, key=API_KEY)
    user.sees("kept only until you lock or quit")
    user.ask("Name a soup.")
    assert server.authorizations == [f"Bearer {API_KEY}"]
    user.click("Lock")
    user.fill("Passphrase", "correct horse")
    user.press(Key.Key_Return)
    user.sees("Enter your API key in Settings")
    assert not user.buttons("Blind")
    assert_not_on_disk(user, tmp_path)


@pytest.mark.parametrize(
    ("url", "complaint"),
    [("not an address", "URL"), (f"http://127.0.0.1/v1?key={API_KEY}", "saved unencrypted")],
)
def test_a_bad_address_is_refused(user, server, url, complaint):
    save(user, url=url)
    user.sees(complaint)
    user.click("Cancel")
    assert user.window.desk.settings.server.url == server.url


def test_the_remote_is_removed_and_the_theme_is_kept(user, launch):
    def lightness():
        return QApplication.palette().color(QPalette.ColorRole.Window).lightness()

    user.click("Settings")
    user.click("Light")
    assert lightness() > 200
    user.click("Dark")
    user.fill("Address", "")
    user.click("Save")
    user.sees("The other modes need a remote model")
    user.quit()
    QApplication.setPalette(QApplication.style().standardPalette())
    user = launch()
    assert lightness() < 50
    user.unlock()
    assert not user.buttons("Blind")
