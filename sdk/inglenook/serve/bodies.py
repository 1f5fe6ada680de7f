"""Reads a request's body within limits, before anything parses it."""

import asyncio
from itertools import accumulate

from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from inglenook.serve.errors import ApiError

MAX_BYTES = 8_000_000
MAX_DEPTH = 64
MAX_VALUES = 100_000
READ_SECONDS = 30.0

_ALL_BUT_STRUCTURE = bytes(set(range(256)) - set(b"[]{},"))
_DEPTH_CHANGE = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1, ord(","): 0}


class BoundedBodies:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            body = await _read(Request(scope, receive))
            if body:
                _check_type(Headers(scope=scope))
                _check_shape(body)
        except ClientDisconnect:
            return
        except ApiError as refusal:
            await refusal.response()(scope, receive, send)
            return
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        await self._app(scope, replay, send)


async def _read(request: Request) -> bytes:
    _check_size(int(request.headers.get("content-length", 0)))
    body = bytearray()
    try:
        async with asyncio.timeout(READ_SECONDS):
            async for chunk in request.stream():
                body += chunk
                _check_size(len(body))  # a chunked body states no length
    except TimeoutError:
        message = f"The body did not arrive within {READ_SECONDS:g} seconds."
        raise ApiError(408, "too_slow", message, headers={"Connection": "close"}) from None
    return bytes(body)


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise ApiError(413, "too_large", f"The body is over the limit of {MAX_BYTES:,} bytes.")


def _check_type(headers: Headers) -> None:
    media_type = headers.get("content-type", "").partition(";")[0].strip().lower()
    if media_type != "application/json" or headers.get("content-encoding", "") not in (
        "",
        "identity",
    ):
        message = "Send the body as uncompressed JSON, with `Content-Type: application/json`."
        raise ApiError(415, "not_json", message)


def _check_shape(body: bytes) -> None:
    """By its punctuation alone, since parsing is the very cost to be bounded."""
    unescaped = body.replace(b"\\\\", b"").replace(b'\\"', b"")
    # Each value has at most a key and a string, so four quotation marks.
    pieces = unescaped.split(b'"', 4 * MAX_VALUES + 1)
    marks = b"".join(pieces[::2]).translate(None, _ALL_BUT_STRUCTURE)
    depths = accumulate(map(_DEPTH_CHANGE.__getitem__, marks[: 3 * MAX_VALUES]))
    if max(depths, default=0) > MAX_DEPTH:
        raise ApiError(400, "too_deep", f"The body is nested deeper than {MAX_DEPTH} levels.")
    values = sum(map(marks.count, (b",", b"[", b"{")))
    if values > MAX_VALUES or len(pieces) > 4 * MAX_VALUES + 1:
        raise ApiError(413, "too_large", f"The body is over the limit of {MAX_VALUES:,} values.")
