"""One conversation: it wires the composer, the transcript and the inspector to an `Asker`."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QFrame, QStackedWidget

from inglenook import Answer, CancelledError, InputError, Record, StatusEvent, TextEvent

from ..desk import Desk
from ..ui.jobs import Job, explain
from ..ui.widgets import STRETCH, Message, button, centred, column, frame, label, row
from .asking import Asker, Question
from .composer import Composer
from .consent import ConsentDialog
from .greeting import greeting, incognito_greeting
from .inspector import Inspector
from .transcript import WIDTH, Transcript
from .turn_view import Actions, TurnView
from .turns import Turn, stored_turns


class ChatPage(QFrame):
    changed = Signal()
    forget_wanted = Signal(object)
    memory_wanted = Signal(str)
    settings_wanted = Signal()

    def __init__(self, desk: Desk, conversation: str | None, *, incognito: bool) -> None:
        super().__init__()
        self._desk, self.is_incognito = desk, incognito
        self._asker = Asker(desk, conversation, partial(ConsentDialog, self), incognito=incognito)
        self.conversation = self._asker.conversation
        self._job: Job | None = None
        self._editing: TurnView | None = None

        self.composer = Composer(desk)
        self.composer.send_wanted.connect(self._send)
        self.composer.stop_wanted.connect(self.stop)
        self._transcript = Transcript(Actions(self._inspect, self._edit, self._regenerate))
        self._inspector = Inspector(self.memory_wanted.emit, self._share)
        self._trouble = Message()
        self._forget = button("Forget this chat…", self._offer_to_forget, "quiet")
        set_up = None if desk.remote else self.settings_wanted.emit
        self._middle = QStackedWidget()
        self._middle.addWidget(
            incognito_greeting() if incognito else greeting(self._suggest, set_up)
        )
        self._middle.addWidget(self._transcript)
        badge = label(
            "Incognito · nothing here is kept" if incognito else "", "section", wrap=False
        )
        top = row(12, badge, STRETCH, self._forget, pad=10)
        foot = column(self._trouble, self.composer)
        foot.setContentsMargins(24, 4, 24, 14)
        talk = column(top, self._middle, centred(frame(foot), WIDTH), gap=0)
        talk.setStretch(1, 1)
        self.setLayout(row(talk, self._inspector, gap=0))
        self.setFocusProxy(self.composer)
        QShortcut(Qt.Key.Key_Escape, self).activated.connect(self.stop)
        self._forget.hide()
        if conversation:
            self._middle.setCurrentWidget(self._transcript)
            self._read_store(self._load)

    @property
    def is_in_use(self) -> bool:
        """Whether leaving it for another page would lose something that is meant to be kept."""
        return not self.is_incognito and (self._job is not None or bool(self.composer.text))

    @property
    def is_blank(self) -> bool:
        return not (self._job or self._transcript.views)

    def stop(self) -> None:
        """Backs out of one thing: the answer on its way, the edit, or the side panel."""
        if self._job:
            self._job.cancel.set()
        elif self._editing:
            self._end_edit()
        else:
            self._inspector.dismiss()

    def _suggest(self, text: str) -> None:
        self.composer.set_text(text)
        self.setFocus()

    def _send(self) -> None:
        if (text := self.composer.text) and not self._job:
            self.composer.set_text("")
            self._ask(text, self._editing)

    def _edit(self, view: TurnView) -> None:
        self._editing = view
        self.composer.begin_edit(view.turn.question)
        self.setFocus()

    def _end_edit(self) -> None:
        self._editing = None
        self.composer.end_edit()

    def _regenerate(self, view: TurnView) -> None:
        self._ask(view.turn.question, view)

    def _share(self, record: Record) -> None:
        if (view := self._inspector.view) and not self._job:
            self._ask(view.turn.question, view, [record])

    def _ask(self, text: str, instead: TurnView | None, share: Sequence[Record] = ()) -> None:
        question = Question(text, self.composer.mode, instead.turn.id if instead else None, share)
        if self._editing:
            self._end_edit()
        before = self._transcript.turns
        if instead:
            self._transcript.cut_from(instead)
        if self._inspector.view not in self._transcript.views:
            self._inspector.dismiss()
        view = self._transcript.add(Turn(text))
        view.begin()
        self._trouble.say()
        self._set_job(
            self._desk.jobs.run(
                self,
                lambda job: self._asker.ask(job, question, partial(self._advance, view)),
                partial(self._answered, view),
                partial(self._failed, view, before),
            )
        )

    def _advance(self, view: TurnView, event: StatusEvent | TextEvent) -> None:
        view.advance(event)
        if isinstance(event, StatusEvent):  # the message is stored by now
            self.changed.emit()

    def _answered(self, view: TurnView, answer: Answer) -> None:
        if not self.is_incognito:
            self._desk.answers[answer.id] = answer
        view.turn.finish(answer)
        view.settle()
        self._set_job(None)
        if self._inspector.view:
            self._inspect(view, None)

    def _failed(self, view: TurnView, before: list[Turn], error: BaseException) -> None:
        is_stop = isinstance(error, CancelledError)
        status, trouble = ("Stopped", "") if is_stop else ("Not answered", explain(error))

        def take_back(turns: list[Turn]) -> None:
            self._load(turns)
            self._trouble.say(trouble)
            self.composer.set_text(self.composer.text or view.turn.question)

        def reconcile(turns: list[Turn]) -> None:
            """Only the store knows whether the message was kept, and what left before the end."""
            if turns and turns[-1].question == view.turn.question and not turns[-1].text:
                view.turn = turns[-1]
                view.settle(status, trouble)
                self._set_job(None)
            else:
                take_back(turns)

        view.settle(status, trouble)
        if not self.is_incognito:
            self._read_store(reconcile)
        elif isinstance(error, InputError) and not view.turn.may_have_left:
            take_back(before)
        else:
            self._set_job(None)

    def _read_store(self, then: Callable[[list[Turn]], object]) -> None:
        def failed(error: BaseException) -> None:
            self._trouble.report(error)
            self._set_job(None)

        memory, answers = self._desk.memory, dict(self._desk.answers)
        read = partial(stored_turns, memory, self.conversation, answers)
        self._set_job(self._desk.jobs.run(self, lambda _: read(), then, failed))

    def _load(self, turns: list[Turn]) -> None:
        self._inspector.dismiss()
        self._transcript.load(turns)
        self._set_job(None)

    def _set_job(self, job: Job | None) -> None:
        self._job = job
        has_turns = bool(self._transcript.views)
        self._middle.setCurrentIndex(int(has_turns or job is not None))
        self.composer.set_busy(job is not None)
        self._transcript.allow_changes(job is None)
        self._forget.setVisible(has_turns and not self.is_incognito)
        if job is None:
            self.changed.emit()

    def _inspect(self, view: TurnView, tab: str | None) -> None:
        is_last = view is self._transcript.views[-1]
        self._inspector.inspect(view, tab, may_share=is_last and self.composer.mode != "local")

    def _offer_to_forget(self) -> None:
        self.forget_wanted.emit({"conversation": self.conversation})
