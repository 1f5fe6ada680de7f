"""The methods of `AsyncAssistant` that concern tools."""

from inglenook.aio.faces import Face
from inglenook.assistant import Assistant


class AsyncActing(Face[Assistant]):
    pass
