"""The local models. These routes work while the store is locked."""

from dataclasses import dataclass
from threading import Event

from fastapi import APIRouter
from pydantic import Field

from inglenook.errors import InputError
from inglenook.models import ModelInfo
from inglenook.progress import OnProgress
from inglenook.serve.routes.long_calls import OR_EVENTS, LongBody, LongCall
from inglenook.serve.service import ServiceDep

router = APIRouter(tags=["models"])


class PullBody(LongBody):
    names: list[str] | None = Field(default=None, description="By default, all that are in use.")


@dataclass(frozen=True, slots=True)
class LocalModels:
    models: list[ModelInfo]


@router.get("/models")
def list_local_models(service: ServiceDep) -> LocalModels:
    """Each model's size, licence and state. It uses no network."""
    return LocalModels(service.models.list())


@router.post("/models/pull", response_model=LocalModels, responses=OR_EVENTS)
def pull_models(body: PullBody, service: ServiceDep) -> LongCall:
    """Downloads, checks and installs models. An interrupted download carries on."""
    # Any other hub reference would carry the caller's words off the device, past the gate.
    if not {model.name for model in service.models.list()}.issuperset(body.names or ()):
        raise InputError("`names` may hold only models that GET /api/models lists.")

    def pull(progress: OnProgress, cancel: Event) -> LocalModels:
        service.models.pull(body.names, progress=progress, cancel=cancel)
        return list_local_models(service)

    return LongCall(pull, stream=body.stream)
