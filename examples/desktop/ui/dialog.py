"""The shape of every dialog. QMessageBox is avoided, since it guesses at HTML."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from .widgets import Part, column, label


class Dialog(QDialog):
    """It never blocks: `present` returns at once. Closing deletes it, with its words."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def present(self, *parts: Part, height: int = 0) -> None:
        self.setLayout(column(label(self.windowTitle(), "heading"), *parts, gap=12, pad=24))
        self.setMinimumWidth(540)
        self.resize(540, max(height, self.heightForWidth(540)))
        self.open()
