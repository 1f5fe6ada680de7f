"""Making, unlocking and locking the store."""

from dataclasses import dataclass
from importlib.metadata import version

from fastapi import APIRouter, Request

from inglenook.errors import StoreError
from inglenook.records import Mode
from inglenook.serve.errors import ApiError
from inglenook.serve.routes.schemas import Body, HexKey
from inglenook.serve.service import ServiceDep, State
from inglenook.vault.slots import Method
from inglenook.vault.store import refuse_if_taken, unlock_methods

router = APIRouter(tags=["store"])
_VERSION = version("inglenook")


class CreateBody(Body):
    """Each secret that is given will open the store."""

    passphrase: str | None = None
    key: HexKey | None = None
    keychain: bool = False


class UnlockBody(CreateBody):
    """Give one secret."""

    recovery_code: str | None = None


@dataclass(frozen=True, slots=True)
class RemoteInfo:
    destination: str
    model: str


@dataclass(frozen=True, slots=True)
class Status:
    version: str
    store: State
    unlock_methods: list[Method]
    mode: Mode
    remote: RemoteInfo | None
    missing_models: list[str]


@dataclass(frozen=True, slots=True)
class Created:
    """The code opens the store, and is not shown again."""

    recovery_code: str


@router.get("/status")
def status(service: ServiceDep) -> Status:
    """What an app needs to choose its first screen."""
    state, endpoint = service.state, service.remote and service.remote._endpoint
    return Status(
        version=_VERSION,
        store=state,
        unlock_methods=[] if state == "absent" else unlock_methods(service.store),
        mode=service.mode,
        remote=RemoteInfo(endpoint.destination, endpoint.model) if endpoint else None,
        missing_models=service.missing_models(),
    )


@router.post("/create")
def create(body: CreateBody, service: ServiceDep) -> Created:
    """Makes the store and leaves it unlocked. It never overwrites."""
    try:
        refuse_if_taken(service.store)
    except StoreError as error:
        raise ApiError(409, "store_exists", f"{error} Use POST /api/unlock.") from None
    return Created(service.create(**body.given()))


@router.post("/unlock")
def unlock(body: UnlockBody, service: ServiceDep, request: Request) -> Status:
    """Opens the store with one of its secrets."""
    with request.app.state.guesses.attempt():
        service.unlock(**body.given())
    return status(service)


@router.post("/lock")
def lock(service: ServiceDep) -> Status:
    """Drops the keys, the indexes, model state and recent answers until the next unlock."""
    service.lock()
    return status(service)
