"""The side panel that accounts for one answer."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from inglenook import Record

from ..ui.widgets import STRETCH, Scroller, Switch, button, column, row
from .turn_view import TurnView
from .what_left import what_left
from .why import why


class Inspector(QFrame):
    def __init__(
        self, show_memory: Callable[[str], object], share: Callable[[Record], object]
    ) -> None:
        super().__init__()
        self.setProperty("look", "aside")
        self.setFixedWidth(360)
        self.view: TurnView | None = None
        self._show_memory, self._share = show_memory, share
        self._may_share = False
        self._tabs = Switch({"sent": "What left this device", "why": "Why this answer"})
        self._tabs.picked.connect(self._fill)
        self._body = Scroller()
        close = button("", self.dismiss, "quiet", "close")
        close.setAccessibleName("Close this panel")
        self.setLayout(column(row(self._tabs, STRETCH, close, pad=14), self._body, gap=0))
        self.hide()

    def inspect(self, view: TurnView, tab: str | None, *, may_share: bool) -> None:
        self._let_go()
        self.view, self._may_share = view, may_share
        self._tabs.set(tab or self._tabs.value)
        self._fill()
        self.show()

    def dismiss(self) -> None:
        self._let_go()
        self._body.display(column())
        self.hide()

    def _let_go(self) -> None:
        if self.view:
            self.view.mark(None)
        self.view = None

    def _fill(self) -> None:
        if self.view is None:
            return
        self.view.mark(self._tabs.value)
        if self._tabs.value == "sent":
            parts = what_left(self.view.turn)
        else:
            share = self._share if self._may_share else None
            parts = why(self.view.turn.answer, self._show_memory, share)
        content = column(*parts, STRETCH)
        content.setContentsMargins(14, 0, 14, 14)
        self._body.display(content)
