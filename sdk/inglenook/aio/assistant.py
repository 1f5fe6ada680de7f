"""`AsyncAssistant`."""

from contextlib import AbstractContextManager
from threading import Event
from typing import Any

from inglenook.aio.consent import AsyncConsent, Consents
from inglenook.aio.faces import Face, awaited, streamed
from inglenook.aio.memory import AsyncMemory
from inglenook.assistant import Assistant
from inglenook.errors import InputError


class AsyncAssistant(Face[Assistant]):
    """Takes `Assistant`'s arguments. `approve` and `review` run on the loop, and may be async."""

    def __init__(
        self,
        memory: AsyncMemory,
        *args: Any,
        approve: AsyncConsent | None = None,
        review: AsyncConsent | None = None,
        **settings: Any,
    ) -> None:
        if not isinstance(memory, AsyncMemory):
            raise InputError("An AsyncAssistant takes an AsyncMemory.")
        self._consents = Consents()
        settings["approve"] = self._consents.blocking(approve, "`approve`")
        settings["review"] = self._consents.blocking(review, "`review`")
        super().__init__(Assistant(memory.sync, *args, **settings), memory._threads)

    ask = awaited(Assistant.ask)
    stream = streamed(Assistant.stream)
    plan = awaited(Assistant.plan)
    clarify = awaited(Assistant.clarify)
    regenerate = awaited(Assistant.regenerate)
    preview = awaited(Assistant.preview)
    feedback = awaited(Assistant.feedback)
    fill_arguments = awaited(Assistant.fill_arguments)
    rank_tools = awaited(Assistant.rank_tools)
    act = awaited(Assistant.act)
    hand_back = awaited(Assistant.hand_back)
    record_experience = awaited(Assistant.record_experience)
    lessons = awaited(Assistant.lessons)

    @property
    def conversation(self) -> str:
        return self.sync.conversation

    def _during(self, stop: Event) -> AbstractContextManager[object]:
        return self._consents.during(stop)
