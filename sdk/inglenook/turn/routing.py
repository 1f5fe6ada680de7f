"""Which way a question goes. Memory has no say in that."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from threading import Event

from inglenook.answers import AnswerEvent, Preview
from inglenook.errors import RemoteError
from inglenook.foreground import attending
from inglenook.privacy import Held
from inglenook.progress import raise_if_cancelled
from inglenook.records import Record
from inglenook.tailor.recollection import is_about_the_past
from inglenook.turn.local import answer_locally
from inglenook.turn.remote import answer_remotely, prepare
from inglenook.turn.situation import Answering, Settings, Situation


class Turn:
    def __init__(
        self, settings: Settings, text: str, released: Sequence[Record], cancel: Event | None
    ) -> None:
        self._turn = Situation(settings, text, cancel)
        self._released = released
        self._gate = None if is_about_the_past(text) else settings.gate

    def preview(self) -> Preview:
        if self._gate is None:
            return Preview(body=None)
        with attending():
            return self._gate.preview(prepare(self._turn, self._gate, self._released))

    def events(self) -> Iterator[AnswerEvent]:
        with attending():
            answer = yield from self._stored_answer()
        yield answer

    def _stored_answer(self) -> Answering:
        turn = self._turn
        raise_if_cancelled(turn.cancel)
        turn.memory._scribe.store([turn.question])
        answer = yield from self._answer()
        answer = replace(answer, sent=tuple(turn.sent), notices=(*turn.notices, *answer.notices))
        behind = {turn.question.id, *turn.seen, *(record.id for record in answer.used)}
        message = replace(turn.message(answer.text, "assistant"), id=answer.id)
        turn.memory._scribe.store_answer(message, behind)
        return answer

    def _answer(self) -> Answering:
        turn = self._turn
        if self._gate:
            request = prepare(turn, self._gate, self._released)
            try:
                return (yield from answer_remotely(turn, self._gate, request))
            except Held as held:
                sent = "Nothing more was sent" if turn.sent else "Nothing was sent"
                turn.notices.append(f"{sent}, and this was answered on this device. {held}")
            except RemoteError as error:
                if not turn.settings.fallback:
                    raise
                turn.notices.append(
                    f"The remote model failed, so this was answered on this device. {error}"
                )
            turn.shown.clear()
            return replace((yield from answer_locally(turn)), withheld=request.withheld)
        return (yield from answer_locally(turn))
