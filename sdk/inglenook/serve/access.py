"""Who may call: a program on this machine that has the token, and no web page but the app's own."""

import re
import secrets
from collections.abc import Iterable

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from inglenook.errors import InputError
from inglenook.serve.errors import ApiError

_LOOPBACK_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d{1,5})?", re.IGNORECASE)
_ORIGIN = re.compile(r"null|file://|[a-z][a-z0-9+.-]*://([a-z0-9._-]+|\[::1\])(:\d{1,5})?")
_TOKEN = re.compile(r"[!-~]{1,1000}")


def new_token() -> str:
    return secrets.token_urlsafe(32)


def checked_token(token: str) -> str:
    if not _TOKEN.fullmatch(token):
        raise InputError("INGLENOOK_TOKEN must be up to 1,000 ASCII characters, with no spaces.")
    return token


def checked_origins(given: Iterable[str]) -> list[str]:
    """Each as a browser spells it."""
    origins = [re.sub(r"(?<!/)/$", "", origin.lower()) for origin in given]
    if not all(map(_ORIGIN.fullmatch, origins)):
        raise InputError(
            "--allow-origin takes one exact origin, with no path or wildcard, such as "
            "tauri://localhost or http://localhost:5173."
        )
    return origins


class OwnPagesOnly:
    """A page on the web can reach loopback, directly or by pointing its own name at it."""

    def __init__(self, app: ASGIApp, origins: Iterable[str]) -> None:
        self._app = app
        self._origins = frozenset(origins)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(Headers(scope=scope))
        await (refusal.response() if refusal else self._app)(scope, receive, send)

    def _refusal(self, headers: Headers) -> ApiError | None:
        if not _LOOPBACK_HOST.fullmatch(headers.get("host", "")):
            return ApiError(403, "wrong_host", "Address the sidecar as 127.0.0.1 or localhost.")
        if not self._origins.issuperset(headers.getlist("origin")):
            advice = "If it is your app's, start `inglenook serve` with --allow-origin."
            return ApiError(403, "wrong_origin", f"This origin is not allowed. {advice}")
        return None


class TokenRequired:
    def __init__(self, app: ASGIApp, token: str) -> None:
        self._app = app
        self._token = token.encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scheme, _, token = Headers(scope=scope).get("authorization", "").partition(" ")
        matches = secrets.compare_digest(token.strip().encode("latin-1"), self._token)
        if matches and scheme.lower() == "bearer":
            await self._app(scope, receive, send)
            return
        message = (
            "Send `Authorization: Bearer TOKEN`, or give a chat client the token as its API key. "
            "It is INGLENOOK_TOKEN, or else on the line that `inglenook serve` printed."
        )
        refusal = ApiError(401, "invalid_api_key", message, headers={"WWW-Authenticate": "Bearer"})
        await refusal.response()(scope, receive, send)
