"""The OpenAPI description, with what the guards and the error handlers add to the routes."""

from dataclasses import dataclass
from typing import Any

from fastapi import FastAPI


@dataclass(frozen=True, slots=True)
class ErrorDetail:
    """`code` is for programs, and `message` for people. `param` names the field at fault."""

    message: str
    type: str
    param: str | None
    code: str


@dataclass(frozen=True, slots=True)
class ErrorBody:
    error: ErrorDetail


# Naming a default also keeps FastAPI from describing its own 422, which is never sent.
ANY_ERROR: dict[int | str, dict[str, Any]] = {
    "default": {"model": ErrorBody, "description": "An error."}
}


def describe_token(app: FastAPI) -> None:
    describe_routes = app.openapi

    def describe() -> dict[str, Any]:
        description = describe_routes()
        schemes = {"token": {"type": "http", "scheme": "bearer"}}
        description["components"]["securitySchemes"] = schemes
        return description | {"security": [{"token": []}]}

    app.openapi = describe  # type: ignore[method-assign]  # the way that FastAPI documents
