"""One request, taken as one turn."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import chain
from threading import Event, Lock

from inglenook.answers import Answer, AnswerEvent, StatusEvent, TextEvent
from inglenook.errors import InputError, RemoteError
from inglenook.records import USER, Mode
from inglenook.serve.completions import naming
from inglenook.serve.completions.chat import Chat
from inglenook.serve.completions.history import History
from inglenook.serve.completions.quoting import phrases_of_answer, phrases_of_question
from inglenook.serve.completions.responses import FinishReason
from inglenook.serve.completions.stopping import Stopper
from inglenook.serve.completions.transcript import ClientTranscript
from inglenook.serve.service import Service
from inglenook.turn import Ask, Turn
from inglenook.turn.routing import NO_LOCAL_CALLS
from inglenook.vault.exchanges import ToolCall
from inglenook.vault.turns import Enclosure

HISTORY_TOKENS = 32_000  # a client has already fitted its history to the model
MOST_TOKENS = 100_000
FEWEST_TOKENS_FOR_OPTIONS = 600

_QUOTES = "Nothing was sent: this quotes a tailored answer, or a message that was to stay here."
_FORGOTTEN = "Nothing was sent: the turn that called these tools has been forgotten or replaced."
_NO_TOOLS = "The local model calls no tools."

# Or two attempts at one message could each find that it is new.
_opening = Lock()


@dataclass(frozen=True, slots=True)
class Outcome:
    answer: Answer
    text: str
    calls: tuple[ToolCall, ...]
    finish_reason: FinishReason
    model: str
    conversation: str | None


class Completion:
    def __init__(self, service: Service, chat: Chat, mode: Mode) -> None:
        self.model = naming.name_of(mode, service)
        self._service = service
        self._chat = chat
        self._mode = mode
        self._notices: list[str] = []
        self._settings = service.assistant(
            system=chat.system,
            max_tokens=chat.max_tokens and min(chat.max_tokens, MOST_TOKENS),
            history_tokens=HISTORY_TOKENS,
        )._settings
        self._vault = self._settings.memory._vault

    def run(self, on_text: Callable[[str], object] | None, cancel: Event) -> Outcome:
        with self._settings.memory._calls.running(None, cancel) as pace:
            with _opening:
                history = History(self._vault, self._chat)
                transcript, turn = self._opened(history, pace.cancel)
            with closing(turn.events()) as events:
                answer = self._answer_from(events, on_text)
            outcome = self._outcome(answer, turn, transcript)
            self._note(outcome, turn, transcript, history)
        return outcome

    def _opened(self, history: History, cancel: Event | None) -> tuple[ClientTranscript, Turn]:
        chat, memory = self._chat, self._settings.memory
        quoted = self._vault.records.with_ids(history.quotes.found_in(chat.texts_to_send()))
        answers = {record.id for record in quoted if record.role != USER}
        transcript = ClientTranscript(memory, chat, history, answers)
        mode = self._mode
        if mode != "local" and (quoted or not transcript.is_stored):
            mode = "local"
            self._notices.append(_QUOTES if quoted else _FORGOTTEN)
        elif mode == "steer" and any(each.calls for each in chat.earlier):
            mode = "blind"  # the local model cannot read such a history
        if mode == "local" and chat.needs_a_call:
            raise InputError(" ".join([NO_LOCAL_CALLS, *self._notices]))
        ask = Ask(
            question=transcript.question,
            mode=mode,
            material=chat.material,
            extras=chat.extras,
            resent=list(history.for_the_server()),
            results=chat.latest.results,
            prose=self._settings.max_tokens < FEWEST_TOKENS_FOR_OPTIONS,
            needs_a_call=chat.needs_a_call,
        )
        turn = Turn(replace(self._settings, transcript=transcript), ask, cancel)
        transcript.open(Enclosure(chat.material, self._mode == "local"))
        if self._mode == "local" and chat.latest.said:
            self._vault.steps.add_phrases(ask.question.id, phrases_of_question(chat.question))
        return transcript, turn

    def _answer_from(
        self, events: Iterator[AnswerEvent], on_text: Callable[[str], object] | None
    ) -> Answer:
        stopper, has_spoken = Stopper(self._chat.stops), False
        while not isinstance(event := next(events), Answer):
            if isinstance(event, TextEvent) and on_text and (text := stopper.feed(event.text)):
                on_text(text)
                has_spoken = True
            elif event == StatusEvent("answering_locally"):
                if has_spoken:  # a stream cannot take its text back
                    raise RemoteError("The remote model broke off in mid-answer.", "server")
                stopper = Stopper(self._chat.stops)
        if on_text and (rest := stopper.finish()):
            on_text(rest)
        return event

    def _outcome(self, answer: Answer, turn: Turn, transcript: ClientTranscript) -> Outcome:
        stopper, ending = Stopper(self._chat.stops), turn.ending
        text = stopper.feed(answer.text) + stopper.finish()
        reason: FinishReason = "tool_calls" if ending.calls else "stop"
        if ending.truncated and not stopper.has_stopped:
            reason = "length"
        lacked_tools = [_NO_TOOLS] if self._chat.extras.tools and answer.mode == "local" else []
        return Outcome(
            answer=replace(answer, notices=(*self._notices, *answer.notices, *lacked_tools)),
            text=text,
            calls=ending.calls,
            finish_reason=reason,
            model=naming.name_of(answer.mode, self._service),
            conversation=transcript.conversation if transcript.is_stored else None,
        )

    def _note(
        self, outcome: Outcome, turn: Turn, transcript: ClientTranscript, history: History
    ) -> None:
        """Before the client hears the end, so that its next request is sure to be recognised."""
        chat, answer = self._chat, outcome.answer
        is_local = answer.mode == "local"  # else its code and its data owe nothing to memory
        request = chain(chat.texts_to_send(), *(each.texts_to_send() for each in chat.earlier))
        phrases = phrases_of_answer(outcome.text, request, with_code=is_local)
        with self._vault.writing():
            transcript.close(
                replace(chat.latest, reply=outcome.text, calls=outcome.calls), answer.id
            )
            if is_local or not turn.ending.was_data:
                self._vault.steps.add_phrases(answer.id, phrases)
        rests_on = [*answer.used, *filter(None, (each.memory for each in answer.decisions))]
        # What rests on the client's own copy of a message could not be forgotten with it.
        if history.unstored.isdisjoint(record.id for record in rests_on):
            self._service.keep(answer, stored=self._vault.records.all_exist([answer.id]))
