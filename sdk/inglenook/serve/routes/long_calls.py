"""A call that takes a while: it can stream its progress, and it stops when its client goes."""

import asyncio
import json
from collections.abc import Callable
from dataclasses import asdict
from threading import Event
from typing import Any

from pydantic import Field, TypeAdapter
from starlette.concurrency import run_in_threadpool
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from inglenook.progress import Progress
from inglenook.serve.errors import reported
from inglenook.serve.routes.schemas import AsciiJson, Body

_REPORT_SECONDS = 0.1
_QUIET_REPORTS = 100  # after this many without news, say so, lest the client time out

OR_EVENTS: dict[int | str, dict[str, Any]] = {
    200: {
        "description": 'With `stream`, events of {"progress": {"task", "done", "total"}}, then '
        'one {"result": …} or {"error": …}.',
        "content": {"text/event-stream": {"schema": {"type": "string"}}},
    }
}


class LongBody(Body):
    stream: bool = Field(default=False, description="Reply with server-sent events.")


class LongCall(Response):
    """`work` takes `progress=` and `cancel=`. It runs on a thread once the route has returned."""

    def __init__(self, work: Callable[..., object], *, stream: bool) -> None:
        super().__init__()
        self._work = work
        self._stream = stream
        self._cancel = Event()
        self._latest: Progress | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        watching = asyncio.create_task(self._cancel_on_disconnect(receive))
        working = asyncio.create_task(run_in_threadpool(self._outcome))
        try:
            if self._stream:
                await self._send_events(working, send)
            else:
                await AsciiJson(await working)(scope, receive, send)
        finally:
            self._cancel.set()
            watching.cancel()

    def _outcome(self) -> object:
        result = self._work(progress=self._note, cancel=self._cancel)
        return TypeAdapter(type(result)).dump_python(result, mode="json")

    def _note(self, progress: Progress) -> None:
        self._latest = progress  # only the latest, so that a slow reader builds no backlog

    async def _cancel_on_disconnect(self, receive: Receive) -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        self._cancel.set()

    async def _send_events(self, working: asyncio.Task[object], send: Send) -> None:
        async def write(text: str, *, more: bool = True) -> None:
            await send({"type": "http.response.body", "body": text.encode(), "more_body": more})

        headers = [(b"content-type", b"text/event-stream")]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        shown, quiet, ended = None, 0, False
        while not ended:
            ended = bool((await asyncio.wait([working], timeout=_REPORT_SECONDS))[0])
            if (latest := self._latest) and latest != shown:
                shown, quiet = latest, 0
                await write(_event({"progress": asdict(latest)}))
            elif (quiet := quiet + 1) % _QUIET_REPORTS == 0:
                await write(": working\n\n")
        error = working.exception()
        last = reported(error).body() if error else {"result": working.result()}
        await write(_event(last), more=False)


def _event(content: object) -> str:
    return f"data: {json.dumps(content)}\n\n"
