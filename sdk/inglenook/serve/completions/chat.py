"""A client's request as a row of rounds, which is how the gate and the store see a chat."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from inglenook.privacy import Extras
from inglenook.vault.exchanges import ToolCall


@dataclass(frozen=True, slots=True)
class Round:
    """A user's message, or else the `results` of the `prompting` calls; and the reply, if any."""

    said: str = ""
    prompting: tuple[ToolCall, ...] = ()
    results: tuple[str, ...] = ()
    reply: str | None = None
    calls: tuple[ToolCall, ...] = ()

    @property
    def asked(self) -> str:
        """The same for any way in which a client is likely to write it out again."""
        return json.dumps([self.said.split(), _bare(self.prompting), self.results])

    @property
    def answered(self) -> str | None:
        return None if self.reply is None else json.dumps([self.reply.split(), _bare(self.calls)])

    def texts_to_send(self) -> Iterator[str]:
        yield from filter(
            None, [self.said, *self.results, *(each.arguments for each in self.calls)]
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Chat:
    system: str | None
    earlier: Sequence[Round]
    latest: Round
    extras: Extras
    needs_a_call: bool
    max_tokens: int | None
    stops: Sequence[str]
    material: str | None
    replacing: str | None

    @property
    def question_place(self) -> int:
        """Of the user's latest message, among all the rounds."""
        return max(place for place, each in enumerate([*self.earlier, self.latest]) if each.said)

    @property
    def question(self) -> str:
        return [*self.earlier, self.latest][self.question_place].said

    def texts_to_send(self) -> Iterator[str]:
        """All but the earlier rounds."""
        yield from filter(None, [self.system, self.material, *self.latest.texts_to_send()])
        for definition in filter(None, [*self.extras.tools, self.extras.schema]):
            yield json.dumps(definition.fields, ensure_ascii=False)


def _bare(calls: Sequence[ToolCall]) -> list[tuple[str, str]]:
    return [(call.name, _canonical(call.arguments)) for call in calls]


def _canonical(arguments: str) -> str:
    with suppress(ValueError, RecursionError):
        return json.dumps(json.loads(arguments), sort_keys=True)
    return arguments.strip()
