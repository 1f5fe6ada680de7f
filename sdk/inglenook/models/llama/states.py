"""The model's state after the opening of a prompt, kept so that it need not be read again."""

import hashlib
import platform
from collections.abc import Sequence
from pathlib import Path
from threading import Event

import llama_cpp

from inglenook.models.interfaces import States
from inglenook.models.llama.context import BATCH_TOKENS, Context

MAX_STATE_BYTES = 96 * 2**20
_FEWEST_TOKENS = 48  # fewer are read in less time than their state is worth
_SAMPLE_BYTES = 2**20
_SEAL_BYTES = 32
_COUNT_BYTES = 4


def fingerprint(window: int, *paths: Path | None) -> bytes:
    """All that a state depends on besides its tokens. Hashing a whole model would take seconds."""
    build = (llama_cpp.__version__, llama_cpp.llama_version(), llama_cpp.llama_print_system_info())
    digest = hashlib.sha256(repr((build, platform.machine(), window)).encode())
    for path in filter(None, paths):
        status = path.stat()
        digest.update(repr((path, status.st_size, status.st_mtime_ns, status.st_ctime_ns)).encode())
        with path.open("rb") as file:
            digest.update(file.read(_SAMPLE_BYTES))
    return digest.digest()


def prime(
    context: Context, model: bytes, tokens: Sequence[int], states: States, cancel: Event | None
) -> None:
    """`model` is its fingerprint."""
    if len(tokens) < _FEWEST_TOKENS:
        return
    stamp = hashlib.sha256(model + repr(list(tokens)).encode()).hexdigest()
    if context.holds(tokens):
        if states.holds(stamp) or not states.is_writable:
            return
    elif _restore(context, tokens, stamp, states.load(stamp)):
        return
    if states.is_writable and (count := _read_what_fits(context, tokens, cancel)):
        state = context.state_after(tokens[:count])
        if state and len(state) <= MAX_STATE_BYTES:
            body = count.to_bytes(_COUNT_BYTES) + state
            states.keep(stamp, _seal(stamp, body) + body)


def _restore(context: Context, tokens: Sequence[int], stamp: str, sealed: bytes | None) -> bool:
    """llama.cpp trusts what it is given, so it is given only what this very setup wrote."""
    view = memoryview(sealed or b"")
    body = view[_SEAL_BYTES:]
    if view[:_SEAL_BYTES] != _seal(stamp, body):
        return False
    return context.restore(tokens[: int.from_bytes(body[:_COUNT_BYTES])], body[_COUNT_BYTES:])


def _read_what_fits(context: Context, tokens: Sequence[int], cancel: Event | None) -> int:
    """How many of `tokens` have a state within the cap. Only reading some tells its size."""
    first = tokens[:BATCH_TOKENS]
    if not context.holds(first):
        context.logits_after(first, cancel)
    count = min(len(tokens), int(MAX_STATE_BYTES // context.bytes_per_token()))
    if count and not context.holds(tokens[:count]):
        context.logits_after(tokens[:count], cancel)
    return count


def _seal(stamp: str, body: bytes | memoryview) -> bytes:
    digest = hashlib.sha256(stamp.encode())
    digest.update(body)
    return digest.digest()
