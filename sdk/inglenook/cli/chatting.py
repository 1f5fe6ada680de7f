"""A conversation at the terminal, with learning going on behind it."""

import re
import sys
from queue import SimpleQueue
from typing import Any

import inglenook
from inglenook.answers import Answer
from inglenook.cli.answering import changes_in, show_answer
from inglenook.cli.output import complain, note
from inglenook.cli.texts import read_line
from inglenook.errors import InglenookError, InputError, NotFoundError, RemoteError
from inglenook.records import LearnReport

_HELP = """/good        that answer helped
/bad [TEXT]  it did not; TEXT says what is true instead
/pick N      you chose suggestion N
/share ID    ask again, sending that memory along
/again       answer the last message again
/edit TEXT   take the last message back, and send TEXT
/local TEXT  answer TEXT on this device alone
/quit        leave"""
_COMMAND = re.compile(r"/\w+|/(share|good|bad|pick|edit|local)\s.*")
_CATCH_UP_SECONDS = 1.0


class Chat:
    def __init__(
        self, memory: "inglenook.Memory", assistant: "inglenook.Assistant", *, incognito: bool
    ) -> None:
        self._incognito = incognito
        self._assistant = assistant
        self._question: str | None = None
        self._answer: Answer | None = None
        self._failure: str | None = None
        # The worker must not print: it would write over the line that is being typed.
        self._news: SimpleQueue[str] = SimpleQueue()
        self._worker = memory.learn_in_background(on_learned=self._learned, on_error=self._failed)

    def run(self) -> None:
        name = self._assistant.conversation
        opening = "Incognito: nothing is stored" if self._incognito else f"Conversation {name}"
        note(f"{opening}. Type /help for commands, or /quit.")
        while (line := self._next_line()) not in ("/quit", "/exit"):
            try:
                if _COMMAND.fullmatch(line):
                    self._obey(*line.split(maxsplit=1))
                elif line:
                    self._ask(line)
            except KeyboardInterrupt:
                note("\nStopped.")
            except (InputError, NotFoundError, RemoteError) as error:
                complain(f"error: {error}")
        if not self._catch_up():
            note("Some messages are still to be learned from: run `inglenook learn`.")

    def _next_line(self) -> str:
        self._print_news()
        try:
            return read_line("\n> " if sys.stdin.isatty() else "")
        except EOFError:
            return "/quit"

    def _ask(self, question: str, **how: Any) -> None:
        self._question, self._answer = question, None
        self._catch_up()
        self._answer = show_answer(self._assistant.stream(question, **how), "/share")

    def _obey(self, command: str, argument: str = "") -> None:
        if command == "/share" and argument and self._question:
            self._ask(self._question, share=argument.split())
        elif command == "/local" and argument:
            self._ask(argument, mode="local")
        elif (command == "/again" and not argument) or (command == "/edit" and argument):
            replaced = self._last_answer(command).id
            self._ask(argument or str(self._question), replacing=replaced)
        elif command in ("/bad", "/pick") or (command == "/good" and not argument):
            self._give_feedback(command, argument)
        else:
            note(_HELP)

    def _last_answer(self, command: str) -> Answer:
        if self._answer is None:
            raise InputError(f"There is no answer yet for {command} to be about.")
        return self._answer

    def _give_feedback(self, command: str, argument: str) -> None:
        answer = self._last_answer(command)
        if command == "/pick":
            self._assistant.feedback(answer, pick=_place(argument, answer))
        else:
            helpful = command == "/good"
            self._assistant.feedback(answer, helpful=helpful, correction=argument or None)
        note("Noted.")

    def _catch_up(self) -> bool:
        """A person types slowly enough for the worker to keep up. A script does not."""
        patience = _CATCH_UP_SECONDS if sys.stdin.isatty() else None
        caught_up = self._worker.error is None and self._worker.wait(patience)
        self._print_news()
        return caught_up

    def _print_news(self) -> None:
        while not self._news.empty():
            note(self._news.get())

    def _learned(self, report: LearnReport) -> None:
        for line in changes_in(report):
            self._news.put(line)

    def _failed(self, error: BaseException) -> None:
        cause = str(error) if isinstance(error, InglenookError) else f"{type(error).__name__}."
        if cause != self._failure:
            self._failure = cause
            self._news.put(f"Learning failed, and will be tried again. {cause}")


def _place(number: str, answer: Answer) -> int:
    numbers = [str(place + 1) for place in range(len(answer.choices))]
    if not numbers:
        raise InputError("That answer made no suggestions to pick from.")
    if number not in numbers:
        raise InputError(f"/pick takes the number of a suggestion: {', '.join(numbers)}.")
    return numbers.index(number)
