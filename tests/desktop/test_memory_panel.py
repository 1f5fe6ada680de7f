import json
import zipfile

from PySide6.QtWidgets import QFileDialog, QLineEdit

from tests.desktop.user import Key
from tests.importers.exports import chatgpt
from tests.support import texts

ADD = "Add something, such as “I don't eat nuts”"


def choose(user, path):
    user.click("Choose the export…")
    user.until(lambda: isinstance(user.front, QFileDialog))
    user.front.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    user.front.accept()


def export(folder, *conversations):
    with zipfile.ZipFile(path := folder / "export.zip", "w") as archive:
        archive.writestr("conversations.json", json.dumps(conversations))
    return path


def test_what_is_said_is_learned_traced_and_edited(user):
    user.ask("I love spicy food. What should I cook?")
    user.sees("Learned 1 new thing")
    user.click("Memory")
    user.pick("Memories", "I love spicy food.")
    user.sees("Where it came from")
    assert "Learned from your own words." in user.reads()

    user.click("Edit")
    user.fill("Wording", "")
    user.click("Save")
    user.sees("empty")
    user.fill("Wording", "I love mild food.")
    user.click("Save")
    user.sees("History")
    assert "I love spicy food.\n" in user.reads()
    assert texts(user.memory.records("preference")) == ["I love mild food."]
    user.click("Open the chat")
    user.sees("Here is what I'd suggest")


def test_memories_are_added_and_searched(user):
    user.click("Memory")
    user.sees("Nothing yet.")
    for kind, text in [("Fact", "I play the cello."), ("Preference", "I can't stand coriander.")]:
        user.click(kind)
        user.fill(ADD, text)
        user.press(Key.Key_Return)
        user.until(lambda text=text: text in user.rows("Memories"))
    assert user.rows("Memories")[0] == "I can't stand coriander."
    assert texts(user.memory.records("fact")) == ["I play the cello."]
    user.fill("Search memories and chats", "musical instrument")
    user.until(lambda: user.rows("Memories")[0] == "I play the cello.")


def test_an_unconfirmed_memory_is_confirmed_or_rejected(user):
    for text in ("I like jazz.", "I like opera."):
        user.memory.remember(text, confirmed=False)
    user.click("Memory")
    user.sees("2 to confirm")
    assert user.rows("Memories") == []
    user.click("To confirm")
    user.pick("Memories", "I like jazz.")
    user.click("Confirm")
    user.sees("1 to confirm")
    user.pick("Memories", "I like opera.")
    user.click("Reject…")
    user.click("Forget for good")
    user.sees("Forgotten")
    assert texts(user.memory.records("preference", status=None)) == ["I like jazz."]


def test_a_chatgpt_export_is_imported_and_a_bad_file_explained(user, tmp_path):
    user.click("Memory")
    user.click("Import from ChatGPT…")
    (tmp_path / "bad.zip").write_bytes(b"PK\x03\x04 and no more")
    choose(user, tmp_path / "bad.zip")
    user.sees("bad.zip")

    choose(
        user, export(tmp_path, chatgpt("a", "I love hiking.", "Good."), {"id": "b", "mapping": 3})
    )
    user.sees("Added 2 records.")
    assert "1 item could not be read" in user.reads()
    user.click("Close")
    user.until(lambda: user.rows("Conversations") == ["I love hiking."])
    user.until(lambda: user.rows("Memories") == ["I love hiking."])


def test_an_import_shows_progress_and_is_cancelled(user, tmp_path):
    talks = [chatgpt(f"c{n}", f"What is {n} squared?", "A number.") for n in range(5000)]
    user.click("Memory")
    user.click("Import from ChatGPT…")
    choose(user, export(tmp_path, *talks))
    user.sees("%")
    user.press(Key.Key_Escape)
    user.sees("Stopped. What was read is kept")
    assert len(user.memory.records("message")) < 2 * len(talks)
