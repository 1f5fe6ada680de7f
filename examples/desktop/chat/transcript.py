"""The turns of a conversation, following the latest words unless the user has scrolled up."""

from ..ui.widgets import STRETCH, Scroller, button, centred, column, discard, frame
from .turn_view import Actions, TurnView
from .turns import Turn

WIDTH, _LEAST_WIDTH = 760, 530
_PAGE_TURNS = 12


class Transcript(Scroller):
    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self.views: list[TurnView] = []
        self._actions = actions
        self._earlier: list[Turn] = []
        self._is_idle = True
        self._from_end: int | None = 0  # the distance to hold while the content grows
        self._more = button("Show earlier messages", self._show_earlier, "link")
        self._turns = column(gap=22)
        self.display(centred(frame(column(self._more, self._turns, STRETCH, pad=24)), WIDTH))
        self.setMinimumWidth(_LEAST_WIDTH)
        self._more.hide()
        self.verticalScrollBar().rangeChanged.connect(self._follow)
        self.verticalScrollBar().actionTriggered.connect(self._note_scrolling)

    @property
    def turns(self) -> list[Turn]:
        return [*self._earlier, *(view.turn for view in self.views)]

    def load(self, turns: list[Turn]) -> None:
        if self.views:
            self.cut_from(self.views[0])
        self._earlier, self._from_end = [*turns], 0
        self._reveal()

    def add(self, turn: Turn) -> TurnView:
        self._from_end = 0
        return self._insert(len(self.views), turn)

    def cut_from(self, first: TurnView) -> None:
        start = self.views.index(first)
        for view in self.views[start:]:
            self._turns.removeWidget(view)
            discard(view)
        del self.views[start:]

    def allow_changes(self, is_idle: bool) -> None:
        self._is_idle = is_idle
        for view in self.views:
            view.allow_changes(is_idle=is_idle, is_last=view is self.views[-1])

    def _insert(self, position: int, turn: Turn) -> TurnView:
        view = TurnView(turn, self._actions)
        self.views.insert(position, view)
        self._turns.insertWidget(position, view)
        return view

    def _show_earlier(self) -> None:
        bar = self.verticalScrollBar()
        self._from_end = bar.maximum() - bar.value()
        self._reveal()

    def _reveal(self) -> None:
        """A page at a time, so that a long conversation opens as fast as a short one."""
        for position, turn in enumerate(self._earlier[-_PAGE_TURNS:]):
            self._insert(position, turn)
        del self._earlier[-_PAGE_TURNS:]
        self._more.setVisible(bool(self._earlier))
        self.allow_changes(self._is_idle)

    def _follow(self, least: int, most: int) -> None:
        if self._from_end is not None:
            self.verticalScrollBar().setValue(most - self._from_end)

    def _note_scrolling(self) -> None:
        bar = self.verticalScrollBar()
        self._from_end = 0 if bar.sliderPosition() >= bar.maximum() else None
