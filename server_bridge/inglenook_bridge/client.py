"""Sending a request: the attempts, under one deadline."""

import threading
from collections.abc import Callable

from .deadline import Deadline
from .endpoint import Endpoint
from .errors import BridgeError
from .exchange import Exchange
from .providers import PROVIDERS
from .reply import Reply, ReplyBuilder
from .request import build_request
from .response import read_text
from .retry import pause_before_retry
from .tls import tls_context


def send(
    endpoint: Endpoint,
    body: str,
    *,
    before_attempt: Callable[[], object],
    on_text: Callable[[str], object] | None = None,
    cancel: threading.Event | None = None,
    may_be_empty: bool = False,
    may_call: bool = False,
) -> Reply:
    """Posts `body` as UTF-8, unaltered, and reads the reply to its end.

    `before_attempt` runs before each attempt opens its connection, and `on_text` for each piece
    of the reply. Both run on the calling thread, and their exceptions pass through unchanged.
    Every other failure is a `BridgeError`, as is a reply with no text unless it `may_be_empty`.
    """
    deadline = Deadline(endpoint.timeout, cancel)
    request = build_request(endpoint, body)
    tls = tls_context(endpoint.ca_file)
    retries_made = 0
    while True:
        deadline.check("before the request was sent")
        before_attempt()
        reply = ReplyBuilder(may_call=may_call)
        try:
            with Exchange(request, tls, endpoint.proxy, deadline) as exchange:
                for text in read_text(exchange, PROVIDERS[endpoint.provider], reply):
                    if on_text is not None:
                        on_text(text)
            return reply.build(may_be_empty=may_be_empty)
        except BridgeError as error:
            pause = pause_before_retry(error, retries_made, deadline.remaining)
            # A second reply would not continue the text that the caller already has.
            if pause is None or reply.has_text or retries_made == endpoint.retries:
                raise
        deadline.sleep(pause)
        retries_made += 1
