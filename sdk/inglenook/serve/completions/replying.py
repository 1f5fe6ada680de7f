"""Sending a completion, whole or as server-sent events."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Iterator
from functools import partial
from threading import Event
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from inglenook.privacy.resent import call_as_json
from inglenook.records import new_id
from inglenook.serve.completions.completion import Completion, Outcome
from inglenook.serve.completions.requests import CompletionRequest
from inglenook.serve.completions.responses import (
    ChatCompletion,
    Choice,
    HowItWasMade,
    ReplyMessage,
    TokenUsage,
)
from inglenook.serve.errors import reported

_STREAM_HEADERS = [(b"content-type", b"text/event-stream; charset=utf-8")]


class Replying(Response):
    """A stream's headers wait for its first text, so that an early failure has its own status."""

    def __init__(self, completion: Completion, body: CompletionRequest) -> None:
        super().__init__()
        self._completion = completion
        self._streams = bool(body.stream)
        self._wants_usage = bool(body.stream_options and body.stream_options.include_usage)
        self._id, self._created = f"chatcmpl-{new_id()}", int(time.time())
        self._cancel = Event()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        pieces: asyncio.Queue[str | None] = asyncio.Queue()
        loop = asyncio.get_running_loop()

        def put(text: str) -> None:
            loop.call_soon_threadsafe(pieces.put_nowait, text)

        work = partial(self._completion.run, put if self._streams else None, self._cancel)
        watching = asyncio.create_task(self._cancel_on_disconnect(receive))
        working = asyncio.create_task(run_in_threadpool(work))
        working.add_done_callback(lambda _: pieces.put_nowait(None))
        try:
            first = await pieces.get()
            if first is None and (error := working.exception()):
                await reported(error).response()(scope, receive, send)
            elif self._streams:
                await _send_events(self._events(first, pieces, working), send)
            else:
                whole = self._whole(working.result()).model_dump_json()
                await Response(whole, media_type="application/json")(scope, receive, send)
        finally:
            self._cancel.set()
            watching.cancel()

    async def _cancel_on_disconnect(self, receive: Receive) -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        self._cancel.set()

    async def _events(
        self, piece: str | None, pieces: asyncio.Queue[str | None], working: asyncio.Task[Outcome]
    ) -> AsyncIterator[str]:
        model = self._completion.model
        yield self._chunk(model, {"role": "assistant", "content": ""})
        while piece is not None:
            yield self._chunk(model, {"content": piece})
            piece = await pieces.get()
        if error := working.exception():
            yield json.dumps(reported(error).body())
            return
        for event in self._ending(self._whole(working.result())):
            yield event

    def _ending(self, whole: ChatCompletion) -> Iterator[str]:
        [choice] = whole.choices
        for index, call in enumerate(choice.message.tool_calls or ()):
            yield self._chunk(whole.model, {"tool_calls": [{"index": index, **call}]})
        yield self._chunk(
            whole.model, {}, choice.finish_reason, inglenook=whole.inglenook.model_dump()
        )
        if self._wants_usage:
            yield self._chunk(whole.model, {}, choices=[], usage=whole.usage.model_dump())
        yield "[DONE]"

    def _chunk(
        self, model: str, delta: dict[str, Any], finish_reason: str | None = None, **others: object
    ) -> str:
        return json.dumps(
            {
                "id": self._id,
                "object": "chat.completion.chunk",
                "created": self._created,
                "model": model,
                "choices": [{"index": 0, "delta": delta, "finish_reason": finish_reason}],
                **others,
            }
        )

    def _whole(self, outcome: Outcome) -> ChatCompletion:
        answer, calls = outcome.answer, list(map(call_as_json, outcome.calls))
        read, written = answer.usage.input_tokens or 0, answer.usage.output_tokens or 0
        message = ReplyMessage(
            content=outcome.text or (None if calls else ""), tool_calls=calls or None
        )
        return ChatCompletion(
            id=self._id,
            created=self._created,
            model=outcome.model,
            choices=[Choice(message=message, finish_reason=outcome.finish_reason)],
            usage=TokenUsage(
                prompt_tokens=read, completion_tokens=written, total_tokens=read + written
            ),
            inglenook=HowItWasMade(
                answer=answer.id,
                conversation=outcome.conversation,
                mode=answer.mode,
                notices=list(answer.notices),
            ),
        )


async def _send_events(events: AsyncIterator[str], send: Send) -> None:
    await send({"type": "http.response.start", "status": 200, "headers": list(_STREAM_HEADERS)})
    async for event in events:
        body = f"data: {event}\n\n".encode()
        await send({"type": "http.response.body", "body": body, "more_body": True})
    await send({"type": "http.response.body", "body": b""})
