"""The methods of `AsyncAssistant` that concern tools."""

from inglenook.aio.faces import Face, awaited
from inglenook.assistant import Assistant


class AsyncActing(Face[Assistant]):
    fill_arguments = awaited(Assistant.fill_arguments)
    rank_tools = awaited(Assistant.rank_tools)
    act = awaited(Assistant.act)
    hand_back = awaited(Assistant.hand_back)
    record_experience = awaited(Assistant.record_experience)
    lessons = awaited(Assistant.lessons)
