"""An OpenAI-compatible server on loopback that keeps every request it receives."""

import json
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import Any, Self

from inglenook import Remote

_PIECE_CHARS = 24
_TOKEN = re.compile(r" ?\S{1,4}|\s")


@dataclass(frozen=True)
class Part:
    """A reply with its own finish reason and, optionally, its input and output token counts."""

    text: str
    finish_reason: str = "stop"
    usage: tuple[int, int] | None = None


Reply = str | Iterable[str] | Part | int
"""The whole text, its pieces as they become ready, a `Part`, or an HTTP error status."""


def partial_answer(request: dict[str, Any]) -> str:
    last = request["messages"][-1]
    return str(last["content"]) if last["role"] == "assistant" else ""


def continuing(rest_after: Callable[[str], str]) -> Callable[[dict[str, Any]], Part]:
    """Replies as a server that can be steered does, in tokens of up to four letters."""

    def reply(request: dict[str, Any]) -> Part:
        tokens = _TOKEN.findall(rest_after(partial_answer(request)))
        written = tokens[: request["max_tokens"]]
        read = sum(len(_TOKEN.findall(each["content"])) for each in request["messages"])
        reason = "length" if len(written) < len(tokens) else "stop"
        return Part("".join(written), reason, (read, len(written)))

    return reply


class CapturingServer:
    def __init__(self, reply: Callable[[dict[str, Any]], Reply]) -> None:
        self.reply = reply
        self.finish_reason = "stop"
        self.bodies: list[bytes] = []
        self.authorizations: list[str | None] = []
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _handler_for(self))
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"

    def remote(self, **settings: Any) -> Remote:
        return Remote(self.url, model="replay", **{"retries": 0, **settings})

    def __enter__(self) -> Self:
        Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._server.shutdown()
        self._server.server_close()


def _handler_for(owner: CapturingServer) -> type[BaseHTTPRequestHandler]:
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            body = self.rfile.read(int(self.headers["Content-Length"]))
            owner.bodies.append(body)
            owner.authorizations.append(self.headers["Authorization"])
            reply = owner.reply(json.loads(body))
            with suppress(ConnectionError):
                if isinstance(reply, int):
                    self.send_error(reply)
                elif isinstance(reply, Part):
                    self._stream(_pieces(reply.text), reply.finish_reason, reply.usage)
                else:
                    pieces = _pieces(reply) if isinstance(reply, str) else reply
                    self._stream(pieces, owner.finish_reason, None)

        def _stream(
            self, pieces: Iterable[str], finish_reason: str, usage: tuple[int, int] | None
        ) -> None:
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.end_headers()
            for piece in pieces:
                self._event(choices=[{"delta": {"content": piece}}])
            self._event(choices=[{"delta": {}, "finish_reason": finish_reason}])
            if usage:
                self._event(usage={"prompt_tokens": usage[0], "completion_tokens": usage[1]})
            self.wfile.write(b"data: [DONE]\n\n")

        def _event(self, **fields: object) -> None:
            self.wfile.write(f"data: {json.dumps(fields)}\n\n".encode())

        def log_message(self, format: str, *args: object) -> None:
            pass

    return Handler


def _pieces(text: str) -> list[str]:
    return [text[start : start + _PIECE_CHARS] for start in range(0, len(text), _PIECE_CHARS)]
