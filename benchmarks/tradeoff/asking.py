"""One question put in one setting, with what the server saw of it and what it cost."""

import time
from collections.abc import Sequence

from benchmarks.run import Item
from benchmarks.server import CapturingServer
from benchmarks.tradeoff.modes import Messages, Setting
from inglenook import Assistant, Memory, RemoteError
from inglenook_bridge import Endpoint, Reply, encode, send

TIMEOUT = 3600  # a server on a busy processor is slow, not dead


def ask(
    setting: Setting,
    question: str,
    profile: Sequence[str],
    memory: Memory,
    server: CapturingServer,
    *,
    options: int = 8,
    max_tokens: int = 2000,
) -> Item:
    server.bodies.clear()
    started, busy = time.perf_counter(), time.process_time()
    if setting.is_baseline:
        endpoint = Endpoint(server.url, "replay", timeout=TIMEOUT, retries=0)
        recommendation = complete(endpoint, setting.messages(profile, question), max_tokens).text
    else:
        remote = server.remote(timeout=TIMEOUT)
        assistant = setting.assistant(memory, remote, options=options, max_tokens=max_tokens)
        recommendation = _recommendation(assistant, question)
    return {
        "recommendation": recommendation,
        "bodies": [body.decode() for body in server.bodies],
        "seconds": time.perf_counter() - started,
        "device_seconds": time.process_time() - busy,
    }


def complete(
    endpoint: Endpoint, messages: Messages, max_tokens: int, so_far: str | None = None
) -> Reply:
    body = encode(endpoint, messages, max_tokens=max_tokens, so_far=so_far)
    return send(endpoint, body, before_attempt=lambda: None, may_be_empty=True)


def _recommendation(assistant: Assistant, question: str) -> str:
    """The first choice, or else the whole answer. A reply that cannot be read gives nothing."""
    try:
        answer = assistant.ask(question)
    except RemoteError:
        return ""
    return answer.choices[0] if answer.choices else answer.text
