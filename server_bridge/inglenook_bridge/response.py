"""From a response to the text of the reply, or to the error that it amounts to."""

import codecs
import itertools
from collections.abc import Iterator
from contextlib import suppress

from . import limits
from .decoding import check_message
from .errors import Malformed, TimedOut, TooLong, Unreachable
from .exchange import Exchange
from .payload import Payload, parse_payload
from .providers.base import Provider
from .reply import ReplyBuilder, Update
from .retry import parse_retry_after
from .server_errors import reported_error, reports_error, status_error
from .sse import split_events


def read_text(exchange: Exchange, provider: Provider, reply: ReplyBuilder) -> Iterator[str]:
    """Fills `reply`, yielding its text as it arrives."""
    response = exchange.response()
    if not response.is_success:
        retry_after = parse_retry_after(response.headers.get("Retry-After", ""))
        raise status_error(response.status_code, _error_report(exchange), retry_after)
    try:
        for update in _updates(exchange.chunks(), provider):
            exchange.check_deadline()
            if text := reply.add(update):
                yield text
            if update.last:
                return
            if update.finish is not None:
                exchange.hurry()
            elif update.text or update.calls:
                exchange.be_patient()
    except (TimedOut, Unreachable):
        # Once the finish reason is in, only the token counts can have been lost.
        if reply.finish is None:
            raise


def _error_report(exchange: Exchange) -> Payload:
    """The body of an error. The status stands by itself if this is slow, huge or rubbish."""
    exchange.hurry()
    body = bytearray()
    with suppress(Malformed, TimedOut, TooLong, Unreachable):
        for chunk in exchange.chunks():
            body += chunk
            if len(body) > limits.MAX_ERROR_BYTES:
                return {}
        return parse_payload(bytes(body))
    return {}


def _updates(chunks: Iterator[bytes], provider: Provider) -> Iterator[Update]:
    """Goes by the first character, since servers mislabel both streams and plain JSON."""
    opening = _opening(chunks)
    if not opening:
        raise Malformed("The remote's reply is empty.")
    chunks = itertools.chain([opening], chunks)
    if opening.startswith((b"{", b"[")):
        yield provider.read_whole(_successful(_gather(chunks)))
    else:
        yield from _streamed_updates(chunks, provider)


def _opening(chunks: Iterator[bytes]) -> bytes:
    """The first bytes after any byte order mark and padding."""
    start = b""
    for chunk in chunks:
        start += chunk
        if not codecs.BOM_UTF8.startswith(start):
            start = start.removeprefix(codecs.BOM_UTF8).lstrip()
            if start:
                break
    return start


def _gather(chunks: Iterator[bytes]) -> bytes:
    body = bytearray()
    for chunk in chunks:
        body += chunk
        check_message(len(body))
    return bytes(body)


def _streamed_updates(chunks: Iterator[bytes], provider: Provider) -> Iterator[Update]:
    event = None
    for event in split_events(chunks):
        if event.name == b"error":
            report: Payload = {}
            with suppress(Malformed):
                report = parse_payload(event.data)
            raise reported_error(report)
        if event.data == b"[DONE]":
            yield Update(last=True)
        elif event.name != b"ping":
            yield provider.read_event(_successful(event.data))
    if event is None:
        raise Malformed("The remote sent neither events nor JSON: check that base_url is an API.")


def _successful(data: bytes) -> Payload:
    payload = parse_payload(data)
    if reports_error(payload):
        raise reported_error(payload)
    return payload
