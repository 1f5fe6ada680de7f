"""Taking messages in, and learning from them."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from fastapi import APIRouter
from pydantic import Field

from inglenook.errors import InputError
from inglenook.importers import ImportReport
from inglenook.records import LearnReport, Record
from inglenook.serve.background import Learning
from inglenook.serve.routes.long_calls import OR_EVENTS, LongBody, LongCall
from inglenook.serve.routes.schemas import Body, HexKey, Moment
from inglenook.serve.service import ServiceDep

router = APIRouter(tags=["learning"])


class ObserveBody(Body):
    messages: list[dict[str, Any]] = Field(
        description="OpenAI-style: `role` and `content`, and optionally `name` and `metadata`."
    )
    conversation: str | None = None
    at: Moment | None = None
    user_name: str | None = None


class ImportBody(LongBody):
    """`passphrase` or `key` is the secret of a backup."""

    path: str = Field(description="The absolute path of a file or folder on this machine.")
    user_name: str | None = None
    passphrase: str | None = None
    key: HexKey | None = None


class LearnBody(LongBody):
    pass


class LearningBody(Body):
    enabled: bool


@dataclass(frozen=True, slots=True)
class Observed:
    records: list[Record]


@router.post("/observe")
def observe(body: ObserveBody, service: ServiceDep) -> Observed:
    """Stores messages that did not come through the chat route. They are searchable at once."""
    return Observed(service.memory.observe(**body.given()))


@router.post("/import", response_model=ImportReport, responses=OR_EVENTS)
def import_file(body: ImportBody, service: ServiceDep) -> LongCall:
    """Adds what is new in a ChatGPT, Claude or mem0 export, in ours, or in a backup."""
    # By its path: exports reach gigabytes, and an upload would need a plaintext temporary file.
    if not Path(body.path).is_absolute():
        raise InputError("`path` must be absolute.")
    return LongCall(partial(service.memory.import_file, **body.given("stream")), stream=body.stream)


@router.post("/learn", response_model=LearnReport, responses=OR_EVENTS)
def learn(body: LearnBody, service: ServiceDep) -> LongCall:
    """Learns from all that is new."""
    return LongCall(service.memory.learn, stream=body.stream)


@router.get("/learning")
def get_learning(service: ServiceDep) -> Learning:
    """The state of background learning."""
    return service.learning.describe()


@router.put("/learning")
def set_learning(body: LearningBody, service: ServiceDep) -> Learning:
    """Turns background learning on or off. It rests while the store is locked."""
    service.learning.switch(body.enabled)
    return service.learning.describe()
