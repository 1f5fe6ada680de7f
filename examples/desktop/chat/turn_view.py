"""One question and its answer."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QApplication, QFrame

from inglenook import StatusEvent, TextEvent

from ..ui.passage import Passage
from ..ui.widgets import STRETCH, Message, button, column, frame, label, picture, row
from ..ui.words import counted
from .modes import NAMES
from .turns import Turn

_BUBBLE_WIDTH, _BUBBLE_PAD = 540, 14
_STAGES = {
    "drafting": "The remote model is drafting…",
    "tailoring": "Fitting it to you, on this device…",
    "answering_locally": "Writing on this device…",
}


@dataclass(frozen=True)
class Actions:
    inspect: Callable[["TurnView", str], object]
    edit: Callable[["TurnView"], object]
    regenerate: Callable[["TurnView"], object]


class TurnView(QFrame):
    def __init__(self, turn: Turn, actions: Actions) -> None:
        super().__init__()
        self.turn = turn
        self._answer = Passage(turn.text)
        self._status = label(look="hint")
        self._notices, self._trouble = Message("notice"), Message()
        self._edit = button("Edit", partial(actions.edit, self), "quiet")
        self._again = button("Regenerate", partial(actions.regenerate, self), "quiet")
        self._copy = button("Copy", self._copy_answer, "quiet")
        self._sent = button(
            "What left this device", partial(actions.inspect, self, "sent"), "quiet", "sent"
        )
        self._why = button("Why this answer", partial(actions.inspect, self, "why"), "quiet", "why")
        self._sent.setCheckable(True)
        self._why.setCheckable(True)
        self._tools = frame(row(self._sent, self._why, self._copy, self._again, STRETCH, gap=2))

        self._question = Passage(turn.question)
        bubble = self._bubble = frame(row(self._question), "bubble")
        bubble.setContentsMargins(_BUBBLE_PAD, 11, _BUBBLE_PAD, 8)
        asked = row(STRETCH, self._edit, bubble, gap=4)
        asked.setStretchFactor(bubble, 1000)
        self._asked = frame(asked)
        reply = column(self._status, self._answer, self._notices, self._trouble, self._tools, gap=6)
        self.setLayout(
            column(self._asked, row(column(picture("hearth", 22), STRETCH), reply, gap=12), gap=12)
        )
        if not turn.question:
            self._asked.hide()
        self.settle()

    def showEvent(self, event: QShowEvent) -> None:
        """Only now has the style sheet given the words their font."""
        natural = self._question.natural_width() + 2 * _BUBBLE_PAD
        self._bubble.setMaximumWidth(min(_BUBBLE_WIDTH, natural))
        super().showEvent(event)

    def mark(self, tab: str | None) -> None:
        """Shows which of its accounts is open."""
        self._sent.setChecked(tab == "sent")
        self._why.setChecked(tab == "why")

    def begin(self) -> None:
        self._status.setText("Thinking…")
        self._tools.hide()

    def advance(self, event: StatusEvent | TextEvent) -> None:
        if isinstance(event, TextEvent):
            self._answer.append(event.text)
            self._answer.show()
            return
        self._status.setText(_STAGES.get(event.stage, "Thinking…"))
        self.turn.may_have_left |= event.stage == "drafting"
        if event.stage == "answering_locally":  # the remote broke off, or was never asked
            self._answer.set("")

    def settle(self, status: str = "", trouble: str = "") -> None:
        """Shows the turn as it ended. Words that were cut off stay on show."""
        turn = self.turn
        if turn.text and turn.text != self._answer.text:
            self._answer.set(turn.text)
        self._status.setText(status or _account(turn))
        self._notices.say("\n\n".join(turn.answer.notices) if turn.answer else "")
        self._trouble.say(trouble)
        self._answer.setVisible(bool(self._answer.text))
        self._copy.setVisible(bool(self._answer.text))
        self._why.setVisible(bool(turn.text))
        self._tools.show()

    def allow_changes(self, *, is_idle: bool, is_last: bool) -> None:
        self._edit.setEnabled(is_idle)
        self._again.setVisible(is_idle and is_last and bool(self.turn.question))

    def _copy_answer(self) -> None:
        QApplication.clipboard().setText(self._answer.text)


def _account(turn: Turn) -> str:
    if not turn.text:
        return "No answer is kept"
    if turn.answer is None:
        return NAMES.get(turn.sent[-1].mode, "Earlier") if turn.sent else "Earlier"
    remarks = [NAMES[turn.answer.mode]]
    if turn.answer.used:
        remarks.append(f"shaped by {counted(len(turn.answer.used), 'memory', 'memories')}")
    if turn.answer.sent and turn.answer.withheld:
        remarks.append(f"{counted(len(turn.answer.withheld), 'detail')} kept back")
    return " · ".join(remarks)
