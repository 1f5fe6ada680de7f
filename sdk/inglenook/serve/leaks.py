"""Keeps the user's text out of a web view's disk cache, and out of the log."""

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from inglenook.serve.errors import reported

_HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}


class NoTraces:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = False

        async def send_uncached(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started = True
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        try:
            await self._app(scope, receive, send_uncached)
        except Exception as error:  # noqa: BLE001 (uvicorn would log its message)
            failure = reported(error)
            if not started:
                await failure.response()(scope, receive, send_uncached)
