"""Works the window as a person does: by what it says, with clicks and keys."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QLabel,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QTextEdit,
    QWidget,
)
from shiboken6 import isValid

PATIENCE_MS = 90_000
Key, Modifier = Qt.Key, Qt.KeyboardModifier


def words_of(widget):
    words = [widget.toolTip(), widget.accessibleName(), widget.windowTitle()]
    if isinstance(widget, QLabel | QAbstractButton | QLineEdit):
        words.append(widget.text())
    elif isinstance(widget, QTextEdit | QPlainTextEdit):
        words.append(widget.toPlainText())
    elif isinstance(widget, QListWidget):
        for item in map(widget.item, range(widget.count())):
            words += [item.text(), item.toolTip(), item.data(Qt.AccessibleDescriptionRole)]
    return "\n".join(filter(None, words))


class User:
    def __init__(self, qtbot, window):
        self.bot, self.window = qtbot, window
        with qtbot.waitExposed(self.window):
            self.window.show()

    @property
    def memory(self):
        return self.window.desk.memory

    @property
    def front(self):
        return QApplication.activeModalWidget() or self.window

    def visible(self, kind=QWidget, within=None):
        return [each for each in (within or self.front).findChildren(kind) if each.isVisible()]

    def reads(self, within=None):
        """All that is on show."""
        return "\n".join(map(words_of, self.visible(within=within)))

    def everything(self):
        """All that any widget holds, shown or not."""
        self.bot.wait(1)  # deferred deletions happen in the event loop
        return "\n".join(map(words_of, QApplication.allWidgets()))

    def until(self, is_so):
        try:
            self.bot.waitUntil(lambda: bool(is_so()), timeout=PATIENCE_MS)
        except self.bot.TimeoutError:
            raise AssertionError(f"It never happened. The window reads:\n{self.reads()}") from None

    def sees(self, words):
        self.until(lambda: words in self.reads())

    def buttons(self, name):
        return [
            each
            for each in self.visible(QAbstractButton)
            if (each.text().strip() or each.accessibleName()) == name and each.isEnabled()
        ]

    def click(self, name, which=-1):
        # One that is new has no size until the event loop has laid it out.
        self.until(
            lambda: any(b.height() >= b.minimumSizeHint().height() for b in self.buttons(name))
        )
        in_order = sorted(self.buttons(name), key=lambda b: b.mapToGlobal(b.pos()).y())
        self.bot.mouseClick(in_order[which], Qt.MouseButton.LeftButton)

    def widget(self, name):
        def named():
            return [each for each in self.visible() if each.accessibleName() == name]

        self.until(lambda: named() and named()[0].isEnabled())
        return named()[0]

    def fill(self, name, text):
        box = self.widget(name)
        box.setFocus()
        box.selectAll()
        self.bot.keyClick(box, Key.Key_Delete)
        if text.isascii() and text.isprintable() and len(text) < 200:
            self.bot.keyClicks(box, text)
        else:
            (box.insert if isinstance(box, QLineEdit) else box.insertPlainText)(text)

    def press(self, key, modifier=Modifier.NoModifier):
        """Sends it wherever the focus is. With no window manager, nothing else gives the focus."""
        self.front.activateWindow()
        self.until(self.front.isActiveWindow)
        self.bot.keyClick(self.front.focusWidget() or self.front, key, modifier)

    def rows(self, name):
        rows = self.widget(name)
        return [rows.item(number).text() for number in range(rows.count())]

    def pick(self, name, text):
        self.until(lambda: text in self.rows(name))
        rows = self.widget(name)
        place = rows.visualItemRect(rows.item(self.rows(name).index(text))).center()
        self.bot.mouseClick(rows.viewport(), Qt.MouseButton.LeftButton, pos=place)

    def unlock(self):
        self.click("Use the system keychain")
        self.widget("Message")

    def send(self, text):
        self.fill("Message", text)
        self.press(Key.Key_Return)

    def ask(self, text):
        self.send(text)
        self.waits_for_the_answer()

    def waits_for_the_answer(self):
        self.until(lambda: not self.buttons("Stop"))
        self.settle()

    def learned(self, text):
        self.until(lambda: text in [each.text for each in self.memory.records("preference")])

    def settle(self):
        """Waits until learning is the only job."""
        self.until(lambda: self.window.desk.jobs.count == 1 and not self.window.jobs.count)

    def quit(self):
        if isValid(self.window):
            self.window.close()
            self.window.finish()
            self.window.deleteLater()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
