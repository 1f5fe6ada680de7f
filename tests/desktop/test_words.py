"""Words stay plain text while they are on show, and no widget has them afterwards."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QClipboard
from PySide6.QtWidgets import QApplication, QLabel, QTextEdit

from inglenook import LockedError
from tests.desktop.user import Key, Modifier
from tests.support import SALAD, draft

SUBJECT = "A name, a relation or a thing"


def assert_plain(user, markup):
    user.sees(markup)
    for widget in QApplication.allWidgets():
        assert "<" not in widget.toolTip()
        if isinstance(widget, QLabel) and "<" in widget.text():
            assert widget.textFormat() == Qt.TextFormat.PlainText
        if isinstance(widget, QTextEdit):
            assert not any(tag in widget.toHtml() for tag in ("<img", "<a ", "font-weight:700"))


def test_markup_is_shown_as_it_was_written(user, server):
    image = f'<img src="{server.url}/x.png">'
    markup = f"<b>bold</b> {image} <a href='x'>a</a> ![x]({server.url}/y.png)"
    server.reply = lambda request: markup
    user.ask("Show me some markup.")
    assert_plain(user, markup)
    user.memory.remember(f"<b>I'm vegan.</b> {image}")
    user.memory.observe([{"role": "user", "name": "<b>Bo</b>", "content": "I'm vegan too."}])
    server.reply = lambda request: draft(SALAD, f"Grill a steak. {markup}")
    user.ask("<b>What</b> should I cook for dinner?")
    user.click("What left this device")
    assert_plain(user, "<b>What</b>")
    user.click("Why this answer")
    assert_plain(user, f"Grill a steak. {markup}")

    user.send("<b>¿Qué debería cocinar esta noche para la cena?</b>")
    user.sees("Send this to the remote model?")
    assert_plain(user, "<b>¿Qué")
    user.click("Send it")
    user.waits_for_the_answer()

    user.click("Memory")
    user.fill("Search memories and chats", "vegan")
    user.pick("Memories", "I'm vegan too.")
    user.settle()
    assert_plain(user, "<b>Bo</b> said")
    user.click("Forget a subject…")
    user.fill(SUBJECT, "vegan")
    user.press(Key.Key_Return)
    assert_plain(user, image)


@pytest.fixture
def told(user, server):
    """Marta is in a memory, a title, an answer, the side panel, a draft and a search."""
    user.memory.remember("I play the cello.")
    server.reply = lambda request: "Make [PERSON_1] a soup."
    user.ask("My sister Marta is coming. What should I cook?")
    user.until(lambda: user.memory.records("fact"))
    user.click("What left this device")
    user.fill("Message", "And does Marta")
    user.widget("Message").selectAll()
    QApplication.clipboard().setText("Marta", QClipboard.Mode.Selection)
    user.click("Memory")
    user.fill("Search memories and chats", "Marta")
    user.pick("Memories", "Make Marta a soup.")
    user.settle()
    return user


def test_a_subject_is_forgotten_only_as_previewed(told):
    user = told
    user.click("Forget a subject…")
    user.fill(SUBJECT, "Zebedee")
    user.press(Key.Key_Return)
    user.sees("Nothing in memory matches.")
    assert not user.buttons("Forget for good")
    user.fill(SUBJECT, "Marta")
    user.press(Key.Key_Return)
    user.sees("Make Marta a soup.")
    assert "has already left in 1 request" in user.reads()
    user.fill(SUBJECT, "cello")
    assert not user.buttons("Forget for good")
    user.click("Keep")
    assert user.memory.conversations()

    user.click("Forget a subject…")
    user.fill(SUBJECT, "Marta")
    user.press(Key.Key_Return)
    user.click("Forget for good")
    user.sees("Forgotten")
    user.settle()
    assert user.rows("Memories") == ["I play the cello."]
    assert "Marta" not in user.everything()
    assert "Marta" not in repr((user.memory.records(status=None), user.window.desk.answers))
    assert QApplication.clipboard().text(QClipboard.Mode.Selection) == ""


def test_a_chat_is_forgotten_while_it_is_being_answered(user, stall):
    user.send("Why are there tides?")
    user.sees("Tides follow the moon.")
    user.click("Forget this chat…")
    user.click("Forget for good")
    user.sees("Forgotten")
    user.settle()
    assert "tides" not in user.everything().lower()
    assert user.memory.records(status=None) == []


def test_locking_leaves_no_words_and_unlocking_brings_them_back(told):
    user, memory = told, told.memory
    user.press(Key.Key_L, Modifier.ControlModifier)
    user.sees("Your memory is locked.")
    assert "Marta" not in user.everything()
    assert "cello" not in user.everything()
    user.until(lambda: not user.window.jobs.count)
    with pytest.raises(LockedError):
        memory.records()
    user.unlock()
    user.sees("My sister Marta is coming.")
    user.ask("I love hiking.")
    user.learned("I love hiking.")


def test_locking_ends_an_answer_on_its_way(user, stall):
    user.send("Why are there tides?")
    user.sees("Tides follow the moon.")
    user.click("Lock")
    user.until(lambda: not user.window.jobs.count)
    assert "tides" not in user.everything().lower()
