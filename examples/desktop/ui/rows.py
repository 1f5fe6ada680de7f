"""A list whose rows have a title and a quieter second line, both painted as plain text."""

from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QFont, QPainter, QPalette
from PySide6.QtWidgets import (
    QApplication,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

_KEY = Qt.ItemDataRole.UserRole
_DETAIL = Qt.ItemDataRole.AccessibleDescriptionRole
_TITLE_CHARS = 200
_Index = QModelIndex | QPersistentModelIndex


class Row(NamedTuple):
    key: str
    title: str
    detail: str


class Rows(QListWidget):
    """`picked` gives the key of the row that the user chose."""

    picked = Signal(str)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setUniformItemSizes(True)
        self.setItemDelegate(_Painter(self))
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._is_filling = False
        self.itemSelectionChanged.connect(self._tell)

    def fill(self, rows: Iterable[Row], selected: str | None) -> None:
        position = self.verticalScrollBar().value()
        self._is_filling = True
        self.clear()
        for key, title, detail in rows:
            item = QListWidgetItem(" ".join(title[:_TITLE_CHARS].split()), self)
            item.setData(_KEY, key)
            item.setData(_DETAIL, detail)
        self.select(selected)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(position)

    def select(self, key: str | None) -> None:
        self._is_filling = True
        keys = [self.item(number).data(_KEY) for number in range(self.count())]
        self.clearSelection()
        self.setCurrentRow(keys.index(key) if key in keys else -1)
        self._is_filling = False

    def _tell(self) -> None:
        if not self._is_filling and (chosen := self.selectedItems()):
            self.picked.emit(chosen[0].data(_KEY))


class _Painter(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(0, 2 * option.fontMetrics.height() + 20)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        ground = QStyle.PrimitiveElement.PE_PanelItemViewItem
        option.widget.style().drawPrimitive(ground, option, painter, option.widget)
        small = QFont(option.font)
        small.setPixelSize(12)
        box = option.rect.adjusted(10, 9, -10, -9)
        lines = [
            (index.data(), option.font, QPalette.ColorRole.Text, Qt.AlignmentFlag.AlignTop),
            (
                index.data(_DETAIL),
                small,
                QPalette.ColorRole.PlaceholderText,
                Qt.AlignmentFlag.AlignBottom,
            ),
        ]
        painter.save()
        for text, font, role, edge in lines:
            painter.setFont(font)
            painter.setPen(QApplication.palette().color(role))
            fitted = painter.fontMetrics().elidedText(
                text, Qt.TextElideMode.ElideRight, box.width()
            )
            painter.drawText(box, edge | Qt.AlignmentFlag.AlignLeft, fitted)
        painter.restore()
