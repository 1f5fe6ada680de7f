"""The model's name is the one switch that every chat client has, so it chooses the mode."""

from typing import get_args

from inglenook.records import Mode
from inglenook.serve.errors import ApiError
from inglenook.serve.service import Service

_OURS = "inglenook"


def names(service: Service) -> list[str]:
    modes = [service.mode, *_modes(service)]
    return list(dict.fromkeys([name_of(service.mode, service), *map(_by_mode, modes)]))


def name_of(mode: Mode, service: Service) -> str:
    if service.remote and mode == service.mode != "local":
        return service.remote._endpoint.model
    return _by_mode(mode)


def mode_of(name: str | None, service: Service) -> Mode:
    """Any other name means the default, but a slip in one of ours must not send anything."""
    if not name or name in (_OURS, name_of(service.mode, service)):
        return service.mode
    for mode in _modes(service):
        if name == _by_mode(mode):
            return mode
    if _OURS in name.casefold():
        raise unknown_model()
    return service.mode


def unknown_model() -> ApiError:
    message = "There is no such model. GET /v1/models lists them."
    return ApiError(404, "model_not_found", message, param="model")


def _modes(service: Service) -> list[Mode]:
    if service.remote is None:
        return ["local"]
    can_steer = service.remote._endpoint.may_continue and service.models.language_model is not None
    return [mode for mode in get_args(Mode) if mode != "steer" or can_steer]


def _by_mode(mode: Mode) -> str:
    return f"{_OURS}-{mode}"
