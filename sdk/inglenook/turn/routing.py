"""Which way a question goes. Memory has no say in that."""

from collections.abc import Generator
from dataclasses import replace
from threading import Event

from inglenook.answers import Answer, AnswerEvent, Preview
from inglenook.errors import InputError, RemoteError
from inglenook.foreground import attending
from inglenook.privacy import Held
from inglenook.progress import raise_if_cancelled
from inglenook.turn.asking import Ask, Settings, message
from inglenook.turn.local import answer_locally
from inglenook.turn.planning import plan_locally, plan_remotely
from inglenook.turn.remote import answer_remotely, prepare
from inglenook.turn.situation import Answering, Ending, Situation
from inglenook.vault.turns import Enclosure

NO_LOCAL_CALLS = "A tool call is required, and the local model makes none."


class Turn:
    def __init__(self, settings: Settings, ask: Ask, cancel: Event | None) -> None:
        turn = self._turn = Situation(settings, ask, cancel)
        # The local model's corrections would break a call, or data that a program is to read.
        is_rigid = ask.plans or ask.extras.tools or (turn.format and turn.format.shape)
        gate = settings.gate("blind" if ask.mode == "steer" and is_rigid else ask.mode)
        self._gate = None if turn.is_about_the_past else gate

    @property
    def ending(self) -> Ending:
        return self._turn.ending

    def preview(self) -> Preview:
        if self._gate is None:
            return Preview(body=None)
        with attending():
            return self._gate.preview(prepare(self._turn, self._gate))

    def events(self) -> Generator[AnswerEvent, None, None]:
        with attending():
            answer = yield from self._stored_answer()
        yield answer

    def _stored_answer(self) -> Answering:
        turn = self._turn
        raise_if_cancelled(turn.cancel)
        self._begin()
        answer = yield from self._answer()
        notices = (*turn.notices, *answer.notices)
        return self._finish(replace(answer, sent=tuple(turn.sent), notices=notices))

    def _begin(self) -> None:
        ask, transcript = self._turn.ask, self._turn.settings.transcript
        transcript.begin(ask.question, Enclosure(ask.material, ask.mode == "local"), ask.replacing)

    def _finish(self, answer: Answer) -> Answer:
        turn, transcript = self._turn, self._turn.settings.transcript
        behind = {*turn.seen, *(record.id for record in answer.used)}
        said = replace(message(answer.text, "assistant", transcript.conversation), id=answer.id)
        transcript.finish(turn.ask.question, said, behind)
        return answer

    def _answer(self) -> Answering:
        turn = self._turn
        if self._gate:
            request = prepare(turn, self._gate)
            remotely = plan_remotely if turn.ask.plans else answer_remotely
            try:
                return (yield from remotely(turn, self._gate, request))
            except Held as held:
                if turn.ask.needs_a_call:
                    raise InputError(f"{NO_LOCAL_CALLS} Nothing was sent. {held}") from None
                sent = "Nothing more was sent" if turn.sent else "Nothing was sent"
                turn.notices.append(f"{sent}, and this was answered on this device. {held}")
            except RemoteError as error:
                if turn.ask.needs_a_call or not turn.settings.fallback:
                    raise
                turn.notices.append(
                    f"The remote model failed, so this was answered on this device. {error}"
                )
            turn.shown.clear()
            return replace((yield from self._locally()), withheld=request.withheld)
        return (yield from self._locally())

    def _locally(self) -> Answering:
        if self._turn.ask.plans:
            return plan_locally(self._turn)
        self._turn.speak_locally()
        return answer_locally(self._turn)
