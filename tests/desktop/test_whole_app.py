import ast
import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from PySide6.QtCore import QTimer

import inglenook
from inglenook import Memory
from tests.assistant.test_llama_server import running
from tests.desktop.user import Key
from tests.support import SMALL_MODEL, last_message

ROOT = Path(__file__).parent.parent.parent
CLOSE_IT_MID_ANSWER = """
from PySide6.QtCore import QTimer
from pytestqt.qt_compat import qt_api
from pytestqt.qtbot import QtBot
from examples.desktop import __main__ as app
from tests.desktop.user import Key, User

class Driven(app.Window):
    def __init__(self, store):
        super().__init__(store)
        QTimer.singleShot(0, self.drive)

    def drive(self):
        try:
            user = User(QtBot(None), self)
            user.fill("Passphrase", "correct horse")
            user.press(Key.Key_Return)
            user.send("I love the sea. Why are there tides?")
            user.sees("Tides follow the moon.")
            print("closing")
        finally:
            self.close()

qt_api.set_qt_api("pyside6")
app.Window = Driven
app.main()
"""


@pytest.fixture
def on_the_gui_thread():
    """The names of Inglenook's functions that the app calls from the GUI thread."""
    package, app = str(Path(inglenook.__file__).parent), str(ROOT / "examples")
    names = set()

    def note(frame, event, argument):
        is_entry = event == "call" and frame.f_code.co_filename.startswith(package)
        if is_entry and frame.f_back.f_code.co_filename.startswith(app):
            names.add(frame.f_code.co_qualname)

    sys.setprofile(note)
    yield names
    sys.setprofile(None)


def test_a_hybrid_conversation_through_a_real_server(launch, store, on_the_gui_thread):
    user = launch()
    user.fill("Passphrase", "correct horse")
    user.fill("The same again", "correct horse")
    user.press(Key.Key_Return)
    user.click("I have written it down")

    ticks_while_answering = []
    pulse = QTimer(user.window, interval=10)
    pulse.timeout.connect(lambda: ticks_while_answering.append(bool(user.buttons("Stop"))))
    pulse.start()
    # The smallest model cannot follow the format unaided, so the server holds it to prose.
    with running("--grammar", 'root ::= [A-Z] [a-z ,]{20,120} "."') as url:
        user.click("Settings")
        user.fill("Address", url)
        user.fill("Model", SMALL_MODEL)
        user.click("Save")
        user.click("Blind")
        for question in ("My sister Marta asks why the sea is salty.", "Why is the sky blue?"):
            ticks_while_answering.clear()
            user.ask(question)
            assert sum(ticks_while_answering) > 1

    first, second = user.window.desk.answers.values()
    assert (first.mode, second.mode) == ("blind", "blind")
    assert first.text in user.reads()
    assert second.text in user.reads()
    user.click("What left this device", which=0)
    user.click("Show the raw bytes")
    user.sees(first.sent[0].body)
    assert last_message(first.sent[0].body) == "My sister [PERSON_1] asks why the sea is salty."
    assert "Marta" not in second.sent[0].body

    user.click("Memory")
    user.click("Forget a subject…")
    user.fill("A name, a relation or a thing", "Marta")
    user.press(Key.Key_Return)
    user.sees("has already left in 2 requests")
    user.click("Forget for good")
    user.sees("Forgotten")
    user.settle()
    assert "Marta" not in user.everything()
    assert "Marta" not in repr(user.memory.records(status=None))
    assert [entry.body for entry in user.memory.ledger()] == [None, None]
    # None of these opens the store, runs a model or waits.
    assert on_the_gui_thread == {"Models.list", "Assistant.__init__", "Assistant.conversation"}


def test_closing_mid_answer_ends_the_process_cleanly(user, stall, store, qapp):
    user.memory.keys.set_passphrase("correct horse")
    user.quit()
    assert not [each for each in threading.enumerate() if each.name.startswith("desktop")]
    variables = {
        **os.environ,
        **qapp.variables,
        "INGLENOOK_LANGUAGE_MODEL": SMALL_MODEL,
        "PYTHON_KEYRING_BACKEND": "keyring.backends.null.Keyring",
    }
    command = [sys.executable, "-c", CLOSE_IT_MID_ANSWER, "--store", store]
    ended = subprocess.run(
        command, cwd=ROOT, env=variables, capture_output=True, text=True, timeout=300
    )
    assert (ended.returncode, ended.stdout) == (0, "closing\n"), ended.stderr
    assert "Traceback" not in ended.stderr
    assert not (store / "memory.db-wal").exists()
    with Memory.open(store, keychain=True) as memory:
        assert [each.messages for each in memory.conversations()] == [1]


def test_without_qts_libraries_these_tests_skip_and_others_run(tmp_path):
    (tmp_path / "PySide6").mkdir()
    (tmp_path / "PySide6" / "__init__.py").touch()
    for name in ("QtCore", "QtGui", "QtTest", "QtWidgets"):
        fault = "" if name == "QtCore" else "raise ImportError('libEGL.so.1 is missing')"
        (tmp_path / "PySide6" / f"{name}.py").write_text(fault)
    other = "tests/test_package.py::test_importing_loads_no_native_library"
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "-p",
        "no:cacheprovider",
        "tests/desktop",
        other,
    ]
    variables = {**os.environ, "PYTHONPATH": str(tmp_path), "INGLENOOK_TEST_ALL": ""}
    printed = subprocess.check_output(command, cwd=ROOT, env=variables, text=True)
    assert "1 passed" in printed
    assert "libEGL.so.1 is missing" in printed


def test_the_app_uses_only_the_public_api():
    trees = [ast.parse(each.read_text("utf-8")) for each in ROOT.glob("examples/desktop/**/*.py")]
    nodes = [node for tree in trees for node in ast.walk(tree)]
    imports = [
        (node.module, each.name)
        for node in nodes
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("inglenook")
        for each in node.names
    ]
    assert imports
    assert set(imports) <= {("inglenook", name) for name in inglenook.__all__}
    assert not [
        ast.unparse(node)
        for node in nodes
        if isinstance(node, ast.Attribute) and node.attr.startswith("_")
        if not node.attr.startswith("__") and ast.unparse(node.value) != "self"
    ]
