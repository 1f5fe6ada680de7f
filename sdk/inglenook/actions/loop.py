"""A task that a remote model works on with the app's tools, one round at a time."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from threading import Event
from typing import Any, cast

from inglenook import checks
from inglenook.actions.arguments import blanks_in, fill_blanks, lacking
from inglenook.actions.outcomes import Action, ToolCall
from inglenook.actions.tools import Tool
from inglenook.answers import Answer
from inglenook.errors import InputError, NotFoundError, RemoteError
from inglenook.privacy import Extras, filled
from inglenook.privacy.extras import Definition
from inglenook.privacy.placeholders import Placeholders
from inglenook.records import Record
from inglenook.turn import Ask, Settings, Turn
from inglenook.vault import exchanges

MAX_ROUNDS = 50

_MAY_LEAVE_OUT = "Leave out any argument that you were not told: the user's device fills it in."
_SLOT = re.compile(r"\[[^\W\d_](?:[^\W\d]|[ '’/,-]){1,60}\]")
_NO_CALLS = "The local model calls no tools."


@dataclass(frozen=True, slots=True)
class Task:
    """It travels in the `Action`, so the assistant itself holds nothing of memory."""

    question: Record
    tools: Mapping[str, Tool]
    allowed: frozenset[str]
    rounds: int = 0
    entry: int = 0  # of the exchange whose calls are open
    blanks: Sequence[tuple[str, frozenset[str]]] = ()  # each open call's id, and its blank keys
    added: Sequence[object] = field(default=(), repr=False)


class _Round(Turn):
    """A whole task is stored as one turn: its question, and its last answer."""

    def _begin(self) -> None:
        if not self._turn.ask.results:
            super()._begin()

    def _finish(self, answer: Answer) -> Answer:
        if not self._turn.ending.calls:
            answer = super()._finish(answer)
        return replace(answer, notices=(*answer.notices, *[_NO_CALLS] * (answer.mode == "local")))


class Loop:
    """One conversation's. It hands calls to the app, and never runs one."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._journal = settings.transcript.journal
        # What has been allowed in any task so far, since a later result may repeat its values.
        self._fillable: dict[str, Tool] = {}

    def begin(self, task: Task, cancel: Event | None) -> Action:
        self._fillable |= {name: task.tools[name] for name in task.allowed}
        return self._round(task, (), cancel)

    def go_on(self, task: Task, results: Mapping[str, object], cancel: Event | None) -> Action:
        history = self._journal.exchanges()
        if not any(each.entry == task.entry for each in history):
            raise NotFoundError("That task was forgotten or replaced, or is of another assistant.")
        if history[-1].entry != task.entry:
            raise InputError("The conversation has gone on since those calls were made.")
        if task.rounds >= MAX_ROUNDS:
            raise InputError(f"The task is over the limit of {MAX_ROUNDS} rounds.")
        if not isinstance(results, Mapping) or set(results) != {id for id, _ in task.blanks}:
            raise InputError("`results` must be a dict with the id of each call, and no other.")
        texts = [_as_text(results[id]) for id, _ in task.blanks]
        checks.text("-" + "".join(texts), "The tools' results")
        self._fillable |= {name: task.tools[name] for name in task.allowed}
        hidden = [*task.added, *self._to_hide(history, task)]
        pairs = zip(texts, task.blanks, strict=True)
        return self._round(
            task, [filled.without(it, hidden, keys) for it, (_, keys) in pairs], cancel
        )

    def _round(self, task: Task, results: Sequence[str], cancel: Event | None) -> Action:
        settings = self._settings
        tools = [_definition(tool, name in task.allowed) for name, tool in task.tools.items()]
        extras = Extras(tools=tools, allowed_tools=task.allowed)
        ask = Ask(question=task.question, mode=settings.policy.mode, extras=extras, results=results)
        turn = _Round(settings, ask, cancel)
        *_, last = turn.events()
        answer, made = cast(Answer, last), turn.ending.calls
        if not made:
            return Action(answer=answer)
        if len({call.id for call in made}) < len(made):
            raise RemoteError("Two of its calls have the same id.")
        calls, blanks, added = [], [], list(task.added)
        for call in made:
            handed, keys, values = self._completed(call, task)
            calls.append(handed)
            blanks.append((call.id, keys))
            added += values
        entry = answer.sent[0].id
        state = replace(task, rounds=task.rounds + 1, entry=entry, blanks=blanks, added=added)
        return Action(answer=answer, calls=tuple(calls), _task=state)

    def _completed(
        self, call: exchanges.ToolCall, task: Task
    ) -> tuple[ToolCall, frozenset[str], list[object]]:
        """The call for the app, the keys that were blank, and what was put there."""
        tool, given = task.tools.get(call.name), _arguments(call.arguments)
        if tool is None or given is None:
            raise RemoteError("It called a tool that was not offered, or not with a JSON object.")
        keys: frozenset[str] = frozenset()
        added: list[tuple[Any, Record]] = []
        if call.name in task.allowed:
            given = _without_slots(given)
            keys = frozenset(each.path[-1] for each in blanks_in(tool, given))
            given, added = self._from_memory(tool, given, task.question)
        used = tuple(dict.fromkeys(record for _, record in added))
        handed = ToolCall(
            id=call.id, name=call.name, arguments=given, missing=lacking(tool, given), used=used
        )
        return handed, keys, [part for value, _ in added for part in filled.with_parts(value)]

    def _from_memory(
        self, tool: Tool, given: dict[str, Any], question: Record
    ) -> tuple[dict[str, Any], list[tuple[Any, Record]]]:
        return fill_blanks(self._settings.memory, tool, given, question.text, question.at)

    def _to_hide(self, history: Sequence[exchanges.Exchange], task: Task) -> Iterator[object]:
        """Which words those are depends on the server's calls, but for the values themselves."""
        withheld = [item for each in history for item in each.withheld]
        placeholders = Placeholders(withheld)
        # The gate knows a name again in a result, but not a statement that it withheld.
        if task.allowed:
            yield from {it.text for it in withheld if it.placeholder} - placeholders.known().keys()
        written: list[object] = []
        kinds: set[str] = set()
        for exchange in history:
            for call in exchange.calls:
                given = _without_slots(_arguments(call.arguments) or {})
                written += filled.leaves(given)
                if not (tool := self._fillable.get(call.name)):
                    continue
                for blank in blanks_in(tool, given):
                    kinds.add(blank.kind)
                    yield from blank.options if blank.kind != "boolean" else ()
                if exchange.question_id != task.question.id:
                    asked = replace(task.question, text=placeholders.restore(exchange.sent))
                    for value, _ in self._from_memory(tool, given, asked)[1]:
                        yield from filled.with_parts(value)
        for leaf in written if kinds - {"boolean"} else ():
            if not isinstance(leaf, str):
                yield from [leaf] * bool(kinds & {"integer", "number"})
            elif (restored := placeholders.restore(leaf)) not in placeholders.known():
                yield from (leaf, restored)


def _definition(tool: Tool, is_allowed: bool) -> Definition:
    if is_allowed:
        tool = replace(tool, description=f"{tool.description}\n{_MAY_LEAVE_OUT}".strip())
    return tool.definition


def _arguments(text: str) -> dict[str, Any] | None:
    try:
        return checks.metadata(json.loads(text or "{}", strict=False))
    except (ValueError, RecursionError, InputError):
        return None


def _without_slots(given: dict[str, Any]) -> dict[str, Any]:
    """A server that does not know a value may write "[your name]" for it."""
    return {
        key: _without_slots(each) if isinstance(each, dict) else each
        for key, each in given.items()
        if not (isinstance(each, str) and _SLOT.fullmatch(each))
    }


def _as_text(result: object) -> str:
    try:
        text = (
            result
            if isinstance(result, str)
            else json.dumps(result, allow_nan=False, ensure_ascii=False)
        )
    except (TypeError, ValueError, RecursionError):
        raise InputError("A result must be a string, or what JSON can represent.") from None
    return text if text.strip() else "(nothing)"
