"""Every failure as an OpenAI-shaped error. None quotes the request."""

import logging
import traceback
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from inglenook import errors

_log = logging.getLogger("inglenook.serve")

# The first that matches counts, so each comes before its base.
_KNOWN: tuple[tuple[type[errors.InglenookError], int, str], ...] = (
    (errors.InputError, 400, "invalid_input"),
    (errors.NotFoundError, 404, "not_found"),
    (errors.UnlockError, 403, "wrong_secret"),
    (errors.LockedError, 423, "locked"),
    (errors.StoreError, 500, "store_error"),
    (errors.ModelMissingError, 503, "model_missing"),
    (errors.ModelError, 500, "model_error"),
    (errors.CancelledError, 409, "cancelled"),
    (errors.InglenookError, 500, "internal_error"),
)
_REMEDIES = {"locked": "POST /api/unlock", "model_missing": "POST /api/models/pull"}
_TYPES = {401: "authentication_error", 403: "permission_error", 429: "rate_limit_error"}
_FRAMEWORK = {
    404: ("unknown_route", "There is no such route. GET /openapi.json lists them."),
    405: ("wrong_method", "This route takes another method. GET /openapi.json lists them."),
}
_NOT_JSON = "The body is not valid JSON in UTF-8."
# pydantic's own words for these would quote the input, or name our classes.
_PROBLEMS = {
    "extra_forbidden": "It has a field that is not known; GET /openapi.json lists them",
    "union_tag_invalid": "It is of a kind that is not known",
    "model_attributes_type": "Input should be a JSON object",
    "model_type": "Input should be a JSON object",
}


class ApiError(errors.InglenookError):
    """A failure with its status and code. Raise it in a route, or send its `response()`."""

    def __init__(
        self,
        status: int,
        code: str,
        message: str,
        *,
        param: str | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(message)
        self.status, self.code, self.message, self.param = status, code, message, param
        self.headers = dict(headers or {})

    def body(self) -> dict[str, Any]:
        """Also the event that ends a stream which has already begun."""
        usual = "invalid_request_error" if self.status < 500 else "server_error"
        kind = _TYPES.get(self.status, usual)
        message = self.message.encode(errors="replace").decode()  # it may name an odd path
        return {"error": {"message": message, "type": kind, "param": self.param, "code": self.code}}

    def response(self) -> JSONResponse:
        # OpenAI's clients would otherwise repeat a turn that the Remote has already retried.
        retry = {} if "Retry-After" in self.headers else {"X-Should-Retry": "false"}
        return JSONResponse(self.body(), self.status, self.headers | retry)


def failure_of(error: BaseException) -> ApiError:
    if isinstance(error, ApiError):
        return error
    if isinstance(error, errors.RemoteError):
        status = 504 if error.reason == "timeout" else 502
        return ApiError(status, f"remote_{error.reason}", str(error))
    for kind, status, code in _KNOWN:
        if isinstance(error, kind):
            message, route = str(error), _REMEDIES.get(code)
            if route and "POST /api/" not in message:
                message += f" Through the sidecar, use {route}."
            return ApiError(status, code, message)
    return ApiError(500, "internal_error", f"The sidecar failed with {type(error).__name__}.")


def reported(error: BaseException) -> ApiError:
    """Like `failure_of`, but it logs where a bug struck. Its message could hold the user's text."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    if not isinstance(error, errors.InglenookError):
        frames = traceback.extract_tb(error.__traceback__)[-5:]
        places = " > ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames)
        _log.error("A request failed with %s at %s", type(error).__name__, places)
    return failure_of(error)


def handle_errors(app: FastAPI) -> None:
    async def respond(request: Request, error: Exception) -> JSONResponse:
        if isinstance(error, RequestValidationError):
            return _invalid(error.errors()[0], set(_names_in(app.openapi()))).response()
        if isinstance(error, HTTPException):
            code, message = _FRAMEWORK.get(error.status_code, ("invalid_input", _NOT_JSON))
            return ApiError(error.status_code, code, message, headers=error.headers).response()
        return failure_of(error).response()

    for kind in (errors.InglenookError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, respond)


def _invalid(problem: Mapping[str, Any], known_names: set[str]) -> ApiError:
    if problem["type"] == "json_invalid":
        return ApiError(400, "invalid_input", _NOT_JSON)
    source, *steps = problem["loc"]
    if problem["type"] == "extra_forbidden":
        steps = steps[:-1]
    # A key that the schemas do not name was chosen by the caller, and may be the user's text.
    param = ".".join(str(step) for step in steps if isinstance(step, int) or step in known_names)
    place = f"`{param}`" if param else f"The {source}"
    cause = _PROBLEMS.get(problem["type"], problem["msg"]).removeprefix("Value error, ").rstrip(".")
    return ApiError(400, "invalid_input", f"{place} is not valid. {cause}.", param=param or None)


def _names_in(description: object) -> Iterator[str]:
    """The fields and parameters anywhere in an OpenAPI description."""
    if isinstance(description, dict):
        yield from description.get("properties", ())
        if "in" in description:
            yield description["name"]
        description = list(description.values())
    if isinstance(description, list):
        for part in description:
            yield from _names_in(part)
