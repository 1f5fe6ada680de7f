"""Asking one question, off the GUI thread."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass

from inglenook import Answer, Assistant, Preview, Record, StatusEvent, TextEvent

from ..desk import Desk
from ..ui.jobs import Job
from .modes import Mode

Consent = tuple[Preview, Future[bool]]

_LOOK_SECONDS = 0.05


@dataclass(frozen=True)
class Question:
    text: str
    mode: Mode
    replacing: str | None = None
    share: Sequence[Record] = ()


class Asker:
    """One conversation's Assistant. `ask_user` runs on the GUI thread, and settles the future."""

    def __init__(
        self,
        desk: Desk,
        conversation: str | None,
        ask_user: Callable[[Consent], object],
        *,
        incognito: bool,
    ) -> None:
        self._ask_user = ask_user
        self._job: Job | None = None
        self._assistant = Assistant(
            desk.memory,
            desk.remote,
            conversation=conversation,
            approve=self._approve,
            incognito=incognito,
        )
        self.conversation = self._assistant.conversation

    def ask(
        self, job: Job, question: Question, show: Callable[[StatusEvent | TextEvent], object]
    ) -> Answer:
        self._job, show = job, job.on_gui(show)
        events = self._assistant.stream(
            question.text,
            mode=question.mode,
            replacing=question.replacing,
            share=question.share,
            cancel=job.cancel,
        )
        for event in events:
            if isinstance(event, Answer):
                answer = event
            else:
                show(event)
        return answer

    def _approve(self, preview: Preview) -> bool:
        """Inglenook calls this on the asking thread, which waits while the window goes on."""
        job, verdict = self._job, Future[bool]()
        if job is None:
            return False
        job.on_gui(self._ask_user)((preview, verdict))
        while not (verdict.done() or job.cancel.is_set()):
            wait([verdict], _LOOK_SECONDS)
        return not job.cancel.is_set() and verdict.result()
