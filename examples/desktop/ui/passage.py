"""Words of the user's or a model's: selectable, wrapped anywhere, and never read as markup."""

import math
from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QTextEdit

from .widgets import STRETCH, button, column, row

_PAGE_CHARS = 8000  # laying out a megabyte at once would freeze the window
_LINE_PERCENT = 118
_MARKER = QColor(232, 160, 60, 80)


class Passage(QFrame):
    """As tall as its text. Each of `marked` is highlighted wherever it occurs."""

    def __init__(self, text: str = "", look: str = "", marked: Sequence[str] = ()) -> None:
        super().__init__()
        self._marked = marked
        self._limit = _PAGE_CHARS
        self._view = QTextEdit(readOnly=True, undoRedoEnabled=False, acceptRichText=False)
        self._view.setProperty("look", look)
        self._view.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._view.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._view.setMinimumWidth(16)
        self._view.setFixedHeight(self._view.fontMetrics().height())
        self._view.document().setDocumentMargin(0)
        self._view.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._more = button("Show more", self._show_more, "link")
        self._more_row = row(self._more, STRETCH)
        self.setLayout(column(self._view, self._more_row, gap=0))
        self.set(text)

    def set(self, text: str) -> None:
        self.text, self._shown = text, 0
        self._view.setPlainText("")
        spacing = QTextBlockFormat()
        spacing.setLineHeight(_LINE_PERCENT, spacing.LineHeightTypes.ProportionalHeight.value)
        QTextCursor(self._view.document()).setBlockFormat(spacing)
        self._catch_up()

    def append(self, text: str) -> None:
        self.text += text
        self._catch_up()

    def natural_width(self) -> int:
        """The width at which no line would wrap."""
        self._view.ensurePolished()
        lines = self.text[:_PAGE_CHARS].splitlines()
        return max(map(self._view.fontMetrics().horizontalAdvance, lines), default=0) + 4

    def _show_more(self) -> None:
        self._limit += _PAGE_CHARS
        self._catch_up()

    def _catch_up(self) -> None:
        document = self._view.document()
        end = QTextCursor(document)
        end.movePosition(QTextCursor.MoveOperation.End)
        end.insertText(self.text[self._shown : self._limit], QTextCharFormat())
        self._shown = min(len(self.text), self._limit)
        self._more.setVisible(self._shown < len(self.text))
        marker = QTextCharFormat()
        marker.setBackground(_MARKER)
        for words in self._marked:
            found = QTextCursor(document)
            while not (found := document.find(words, found)).isNull():
                found.mergeCharFormat(marker)

    def _fit(self) -> None:
        self._view.setFixedHeight(math.ceil(self._view.document().size().height()))
