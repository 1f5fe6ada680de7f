"""Where the user types, picks a mode, and sends or stops."""

import math
from typing import cast

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QFrame, QTextEdit

from ..desk import Desk
from ..ui.widgets import STRETCH, Switch, button, column, frame, label, row
from .modes import NAMES, PROMISES, Mode

_LEAST_HEIGHT, _MOST_HEIGHT = 30, 180
_NO_REMOTE = "Nothing leaves this device. The other modes need a remote model, from Settings."


class _Editor(QTextEdit):
    entered = Signal()

    def __init__(self) -> None:
        super().__init__(acceptRichText=False, tabChangesFocus=True)
        self.setAccessibleName("Message")
        self.setPlaceholderText("Ask anything, or say something about yourself")
        self.setFixedHeight(_LEAST_HEIGHT)
        self.document().documentLayout().documentSizeChanged.connect(self._grow)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.insertPlainText("\n")
        else:
            self.entered.emit()

    def _grow(self) -> None:
        height = math.ceil(self.document().size().height())
        self.setFixedHeight(min(max(height, _LEAST_HEIGHT), _MOST_HEIGHT))


class Composer(QFrame):
    send_wanted = Signal()
    stop_wanted = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._settings, self._has_remote = desk.settings, desk.remote is not None
        self._set_aside = ""
        self._editor = _Editor()
        self._editor.entered.connect(self.send_wanted)
        self._editor.textChanged.connect(self._offer_to_send)
        self._modes = Switch(NAMES)
        self._modes.picked.connect(self._pick)
        for mode, choice in self._modes.buttons.items():
            choice.setEnabled(self._has_remote or mode == "local")
            choice.setToolTip(PROMISES[mode])
        self._send = button("Send", self.send_wanted.emit, "primary")
        self._stop = button("Stop", self.stop_wanted.emit)
        self._promise = label(look="hint", centred=True)
        warning = label("Sending replaces this message and all that follows it.")
        editing = row(6, warning, button("Cancel", self.stop_wanted.emit, "quiet"), pad=5)
        editing.setStretchFactor(warning, 1)
        self._editing = frame(editing, "notice")
        controls = row(self._modes, STRETCH, self._send, self._stop)
        box = frame(column(self._editor, controls, pad=10), "composer")
        self.setLayout(column(self._editing, box, self._promise))
        self.setFocusProxy(self._editor)
        self._editing.hide()
        self._stop.hide()
        if self._has_remote:
            saved = desk.settings.get("mode", "blind")
            self._modes.set(saved if saved in NAMES else "local")
        self._explain()
        self._offer_to_send()

    @property
    def mode(self) -> Mode:
        return cast(Mode, self._modes.value)

    @property
    def text(self) -> str:
        return self._editor.toPlainText().strip()

    def set_text(self, text: str) -> None:
        self._editor.setPlainText(text)
        self._editor.moveCursor(QTextCursor.MoveOperation.End)

    def begin_edit(self, text: str) -> None:
        if self._editing.isHidden():
            self._set_aside = self.text
        self.set_text(text)
        self._editing.show()

    def end_edit(self) -> None:
        """Brings back what was being typed before."""
        self.set_text(self._set_aside)
        self._editing.hide()

    def set_busy(self, is_busy: bool) -> None:
        self._send.setVisible(not is_busy)
        self._stop.setVisible(is_busy)

    def _pick(self, mode: str) -> None:
        self._settings.set("mode", mode)
        self._explain()

    def _explain(self) -> None:
        self._promise.setText(PROMISES[self.mode] if self._has_remote else _NO_REMOTE)

    def _offer_to_send(self) -> None:
        self._send.setEnabled(not self._editor.document().isEmpty())
