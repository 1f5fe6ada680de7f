"""`AsyncAssistant`."""

from contextlib import AbstractContextManager
from threading import Event
from typing import Any

from inglenook.aio.acting import AsyncActing
from inglenook.aio.consent import AsyncConsent, Consents
from inglenook.aio.faces import awaited, streamed
from inglenook.aio.memory import AsyncMemory
from inglenook.assistant import Assistant
from inglenook.errors import InputError


class AsyncAssistant(AsyncActing):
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

    @property
    def conversation(self) -> str:
        return self.sync.conversation

    def _during(self, stop: Event) -> AbstractContextManager[object]:
        return self._consents.during(stop)
