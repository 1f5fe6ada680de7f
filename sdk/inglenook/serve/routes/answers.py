"""What was said, what would leave the device, what has left it, and why."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query

from inglenook import Conversation
from inglenook.answers import Answer, Preview
from inglenook.records import LedgerEntry, Mode, Record
from inglenook.serve.routes.schemas import Body
from inglenook.serve.service import ServiceDep

router = APIRouter(tags=["answers"])

Latest = Annotated[int, Query(ge=1, description="Only so many of the latest.")]


class PreviewBody(Body):
    text: str
    conversation: str | None = None
    system: str | None = None
    mode: Mode | None = None
    material: str | None = None


@dataclass(frozen=True, slots=True)
class Ledger:
    entries: list[LedgerEntry]


@dataclass(frozen=True, slots=True)
class ConversationList:
    conversations: list[Conversation]


@dataclass(frozen=True, slots=True)
class MessageList:
    messages: list[Record]


@router.post("/preview")
def preview(body: PreviewBody, service: ServiceDep) -> Preview:
    """The request that a message would cause. It sends nothing and stores nothing."""
    assistant = service.assistant(
        conversation=body.conversation, system=body.system, mode=body.mode
    )
    return assistant.preview(body.text, material=body.material)


@router.get("/why/{id}")
def why(id: str, service: ServiceDep) -> Answer:
    """A recent answer in full: the draft, each decision, the records used, and what left."""
    return service.answers.get(id, service.memory)


@router.get("/ledger")
def ledger(service: ServiceDep, limit: Latest = 100) -> Ledger:
    """The requests that have left the device, oldest first."""
    return Ledger(service.memory.ledger(limit))


@router.get("/conversations")
def list_conversations(service: ServiceDep, limit: Latest = 100) -> ConversationList:
    """Conversations, latest first."""
    return ConversationList(service.memory.conversations(limit))


@router.get("/conversations/{id:path}")
def get_conversation(id: str, service: ServiceDep) -> MessageList:
    """A conversation's messages as the user saw them, oldest first."""
    return MessageList(service.memory.messages(id))
