"""Storing, finding, editing and forgetting records."""

from dataclasses import dataclass
from threading import Event
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query
from pydantic import Field

from inglenook.progress import OnProgress
from inglenook.records import Hit, Kind, Receipt, Record, Status
from inglenook.serve.routes.long_calls import OR_EVENTS, LongBody, LongCall
from inglenook.serve.routes.schemas import Body, Moment
from inglenook.serve.service import ServiceDep

router = APIRouter(tags=["records"])


class RememberBody(Body):
    text: str
    kind: Literal["preference", "fact", "summary", "experience", "document"] = "preference"
    at: Moment | None = None
    metadata: dict[str, Any] | None = None
    hard_limit: bool | None = Field(default=None, description="By default its wording decides.")
    private: bool = False
    expires: Moment | None = None
    confirmed: bool = Field(default=True, description="If false, it is not used until confirmed.")


class SearchBody(Body):
    query: str
    limit: int = 10
    kinds: list[Kind] | None = None
    rerank: bool = False
    as_of: Moment | None = None


class EditBody(Body):
    text: str


class ForgetBody(LongBody):
    """Give just one of: `id`, `about`, `conversation`, `since` and `until`, `everything`."""

    id: str | None = None
    about: str | None = None
    conversation: str | None = None
    since: Moment | None = None
    until: Moment | None = None
    everything: bool = False
    dry_run: bool = Field(default=False, description="Only show what would go.")


@dataclass(frozen=True, slots=True)
class HitList:
    hits: list[Hit]


@dataclass(frozen=True, slots=True)
class RecordPage:
    """`total` counts those on every page."""

    records: list[Record]
    total: int


@dataclass(frozen=True, slots=True)
class TracedRecord:
    record: Record
    sources: list[Record]
    history: list[Record]


@router.post("/remember")
def remember(body: RememberBody, service: ServiceDep) -> Record:
    """Stores one record about the user, as given."""
    return service.memory.remember(**body.given())


@router.post("/search")
def search(body: SearchBody, service: ServiceDep) -> HitList:
    """The records that bear most on the query, best first."""
    return HitList(service.memory.search(**body.given()))


@router.get("/records")
def list_records(
    service: ServiceDep,
    kind: Annotated[list[Kind] | None, Query()] = None,
    status: Literal[Status, "all"] = "current",
    offset: Annotated[int, Query(ge=0)] = 0,
    limit: Annotated[int, Query(ge=1, le=10_000)] = 1000,
) -> RecordPage:
    """Records, oldest first."""
    records = service.memory.records(kind, None if status == "all" else status)
    return RecordPage(records[offset : offset + limit], len(records))


@router.get("/records/{id}")
def get_record(id: str, service: ServiceDep) -> TracedRecord:
    """A record, what it was learned or made from, and every wording of it, oldest first."""
    memory = service.memory
    record = memory.get(id)
    sources = sorted(memory._vault.records.with_ids(record.sources), key=lambda each: each.at)
    return TracedRecord(record, sources, memory.history(id))


@router.patch("/records/{id}")
def edit_record(id: str, body: EditBody, service: ServiceDep) -> Record:
    """Rewords a record. It keeps its id, and its history keeps the old wording."""
    return service.memory.update(id, body.text)


@router.post("/records/{id}/confirm")
def confirm_record(id: str, service: ServiceDep) -> Record:
    """Approves an unconfirmed record. To reject one, forget it."""
    return service.memory.confirm(id)


@router.post("/forget", response_model=Receipt, responses=OR_EVENTS)
def forget(body: ForgetBody, service: ServiceDep) -> LongCall:
    """Erases records, their history, the messages they came from and answers that used them."""
    memory, scope = service.memory, body.given("stream")

    def erase(progress: OnProgress, cancel: Event) -> Receipt:
        if body.dry_run:
            return memory.forget(**scope, progress=progress, cancel=cancel)
        try:
            return memory.forget(**scope, progress=progress)  # closing a window must not undo it
        finally:
            service.answers.clear()

    return LongCall(erase, stream=body.stream)
