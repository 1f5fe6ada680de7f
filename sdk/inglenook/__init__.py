"""A private, on-device memory that tailors a remote model's answers.

The names in `__all__` are the supported interface. Every submodule is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from inglenook.answers import (
    Answer,
    Decision,
    Plan,
    Preview,
    Question,
    StatusEvent,
    Step,
    TextEvent,
)
from inglenook.errors import (
    CancelledError,
    InglenookError,
    InputError,
    LockedError,
    ModelError,
    ModelMissingError,
    NotFoundError,
    RemoteError,
    StoreError,
    UnlockError,
)
from inglenook.locations import default_store
from inglenook.models import Embedder, Models
from inglenook.progress import Progress
from inglenook.records import Conversation, Hit, LedgerEntry, Receipt, Record

if TYPE_CHECKING:
    from inglenook.actions import Action, Arguments, ToolCall
    from inglenook.agent import Persona
    from inglenook.aio import AsyncAssistant, AsyncMemory, AsyncModels
    from inglenook.assistant import Assistant
    from inglenook.memory import Memory
    from inglenook.privacy import Remote

__all__ = [
    "Action",
    "Answer",
    "Arguments",
    "Assistant",
    "AsyncAssistant",
    "AsyncMemory",
    "AsyncModels",
    "CancelledError",
    "Conversation",
    "Decision",
    "Embedder",
    "Hit",
    "InglenookError",
    "InputError",
    "LedgerEntry",
    "LockedError",
    "Memory",
    "ModelError",
    "ModelMissingError",
    "Models",
    "NotFoundError",
    "Persona",
    "Plan",
    "Preview",
    "Progress",
    "Question",
    "Receipt",
    "Record",
    "Remote",
    "RemoteError",
    "StatusEvent",
    "Step",
    "StoreError",
    "TextEvent",
    "ToolCall",
    "UnlockError",
    "default_store",
]

# These load native libraries, so they wait until they are asked for.
_ON_FIRST_USE = {
    "Action": "actions",
    "Arguments": "actions",
    "Assistant": "assistant",
    "AsyncAssistant": "aio",
    "AsyncMemory": "aio",
    "AsyncModels": "aio",
    "Memory": "memory",
    "Persona": "agent",
    "Remote": "privacy",
    "ToolCall": "actions",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _ON_FIRST_USE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_ON_FIRST_USE[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
