"""The asyncio face. Each call runs the one blocking implementation on a thread of its own."""

from inglenook.aio.assistant import AsyncAssistant
from inglenook.aio.memory import AsyncMemory
from inglenook.aio.parts import AsyncModels

__all__ = ["AsyncAssistant", "AsyncMemory", "AsyncModels"]
