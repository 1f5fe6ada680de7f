"""The methods of `Assistant` that concern tools."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from functools import cached_property
from threading import Event
from typing import Any

from inglenook import checks
from inglenook.actions.arguments import fill
from inglenook.actions.experience import experience, keep, lessons_for
from inglenook.actions.loop import Loop, Task
from inglenook.actions.outcomes import Action, Arguments
from inglenook.actions.tools import read_tool, read_tools
from inglenook.actions.trust import ranked
from inglenook.errors import InputError
from inglenook.foreground import attending
from inglenook.privacy.extras import MAX_TOOLS
from inglenook.progress import OnProgress
from inglenook.records import USER, Record
from inglenook.turn import Settings
from inglenook.turn.asking import message
from inglenook.turn.transcripts import IncognitoTranscript, StoredTranscript

MAX_REQUEST_BYTES = 4_000
_MAX_LESSONS = 100


class Acting:
    _settings: Settings
    _transcript: StoredTranscript | IncognitoTranscript

    def fill_arguments(
        self,
        schema: Mapping[str, Any],
        request: str,
        *,
        at: datetime | str | None = None,
        private: bool = False,
        progress: OnProgress | None = None,
        cancel: Event | None = None,
    ) -> Arguments:
        """Values for a JSON Schema or a tool's definition: from the request, and then memory.

        Nothing is sent or stored. "Tomorrow" counts from `at`. Private records fill a value only
        with `private=True`.
        """
        tool, memory = read_tool(schema), self._settings.memory
        checks.text(request, "The request", MAX_REQUEST_BYTES)
        checks.flag(private, "`private`")
        with memory._calls.running(progress, cancel) as pace, attending():
            pace.step()
            return fill(memory, tool, request, checks.moment(at), private=private)

    def rank_tools(
        self, tools: Iterable[Mapping[str, Any]], request: str, *, cancel: Event | None = None
    ) -> list[str]:
        """Their names, the best for the request first; among equals, the most trusted."""
        read, memory = read_tools(tools), self._settings.memory
        checks.text(request, "The request", MAX_REQUEST_BYTES)
        with memory._calls.running(None, cancel) as pace, attending():
            pace.step()
            return [tool.name for tool in ranked(memory, request, read)]

    def act(
        self,
        request: str,
        tools: Iterable[Mapping[str, Any]],
        *,
        allow_tools: Iterable[str] = (),
        cancel: Event | None = None,
    ) -> Action:
        """Asks the remote model, which may call `tools`. The app runs them, then `hand_back`.

        Only a call to one of `allow_tools` gets private values, and those stay on the device.
        """
        read = {tool.name: tool for tool in read_tools(tools)}
        given = checks.several(allow_tools, "`allow_tools`", MAX_TOOLS)
        allowed = frozenset(checks.label(name, "A tool's name") for name in given)
        if not allowed <= read.keys():
            raise InputError("`allow_tools` names a tool that `tools` does not define.")
        if self._settings.policy.mode == "local":
            raise InputError(
                "Only a remote model calls tools. On the device, use `fill_arguments`."
            )
        checks.text(request, "The request", MAX_REQUEST_BYTES)
        question = message(request, USER, self._transcript.conversation)
        with self._settings.memory._calls.running(None, cancel) as pace:
            return self._loop.begin(Task(question, read, allowed), pace.cancel)

    def hand_back(
        self, action: Action, results: Mapping[str, Any], *, cancel: Event | None = None
    ) -> Action:
        """Sends each call's result, under its id, through the gate, and gives the next round."""
        if not isinstance(action, Action) or not isinstance(action._task, Task):
            raise InputError("Results are handed back for an Action that has `calls`.")
        with self._settings.memory._calls.running(None, cancel) as pace:
            return self._loop.go_on(action._task, results, pace.cancel)

    def record_experience(
        self,
        task: str,
        *,
        succeeded: bool,
        tool: str | None = None,
        lesson: str | None = None,
        at: datetime | str | None = None,
        cancel: Event | None = None,
    ) -> Record:
        """Stores how a task went, for `lessons` and `rank_tools`. It is never learned or sent."""
        if isinstance(self._transcript, IncognitoTranscript):
            raise InputError("An incognito conversation stores nothing, experience included.")
        record = experience(
            checks.text(task, "The task", MAX_REQUEST_BYTES),
            succeeded=checks.flag(succeeded, "`succeeded`"),
            tool=None if tool is None else checks.label(tool, "The tool's name"),
            lesson=None if lesson is None else checks.text(lesson, "The lesson", MAX_REQUEST_BYTES),
            at=checks.moment(at),
        )
        memory = self._settings.memory
        with memory._calls.running(None, cancel) as pace:
            pace.step()
            keep(memory, record, task, self._transcript.conversation)
        return record

    def lessons(self, task: str, limit: int = 3, *, cancel: Event | None = None) -> list[Record]:
        """The experience of similar tasks, the most useful first."""
        checks.text(task, "The task", MAX_REQUEST_BYTES)
        checks.count(limit, "The limit", _MAX_LESSONS)
        with self._settings.memory._calls.running(None, cancel) as pace, attending():
            pace.step()
            return lessons_for(self._settings.memory, task, limit)

    @cached_property
    def _loop(self) -> Loop:
        return Loop(self._settings)
