"""A loaded model and its KV cache."""

import ctypes
import os
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import Event
from time import perf_counter
from typing import Any

import llama_cpp
import numpy as np
from numpy.typing import NDArray

from inglenook.errors import CancelledError, ModelError
from inglenook.models.cores import thread_count
from inglenook.models.llama.adapter import apply_adapter, check_adapter
from inglenook.models.llama.crew import Crew
from inglenook.models.llama.vocabulary import Vocabulary
from inglenook.models.queueing import Line
from inglenook.progress import checkpoint, current_pace, raise_if_cancelled, uninterrupted

_MAX_WINDOW = 4096
_EVERY_LAYER = -1
# Cancellation is noticed between batches, but each one must fetch all the weights from RAM.
BATCH_TOKENS = 128

# llama.cpp's log can quote the prompt. The callback must live as long as the process.
_DISCARD_LOG = llama_cpp.llama_log_callback(lambda level, text, user_data: None)


@cache
def _start_backend() -> None:
    llama_cpp.llama_log_set(_DISCARD_LOG, ctypes.c_void_p())
    llama_cpp.llama_backend_init()


def _load(path: Path, *, on_gpu: bool) -> llama_cpp.llama_model_p:
    measure = current_pace().meter("Loading the language model")
    raised: list[BaseException] = []

    def carries_on(share: float, user_data: object) -> bool:
        try:
            measure(min(int(100 * share), 99), 100)
        except BaseException as error:  # noqa: BLE001 (it cannot pass through C)
            raised.append(error)
        return not raised

    parameters = llama_cpp.llama_model_default_params()
    parameters.progress_callback = llama_cpp.llama_progress_callback(carries_on)
    parameters.n_gpu_layers = _EVERY_LAYER if on_gpu else 0
    if not on_gpu:
        # The weights are rearranged for the processor, and a mapped file would be a second copy.
        parameters.load_mode = llama_cpp.LLAMA_LOAD_MODE_NONE
    model: llama_cpp.llama_model_p | None
    model = llama_cpp.llama_model_load_from_file(os.fsencode(path), parameters)
    if raised:
        raise raised[0]
    if model is None:
        raise ModelError(f"{path} is damaged, or is not a GGUF model that llama.cpp can run.")
    return model


def open_context(path: Path, adapter: Path | None) -> "Context":
    """On a GPU or Metal if the installed llama.cpp can use one, and the model fits there."""
    _start_backend()
    if llama_cpp.llama_supports_gpu_offload():
        with suppress(ModelError):
            return Context(path, adapter, on_gpu=True)
    return Context(path, adapter)


class Context:
    """For one thread at a time, except for `closing` and `wipe`."""

    def __init__(self, path: Path, adapter: Path | None = None, *, on_gpu: bool = False) -> None:
        _start_backend()
        architecture = check_adapter(adapter) if adapter else ""
        model = _load(path, on_gpu=on_gpu)
        self.window = min(_MAX_WINDOW, llama_cpp.llama_model_n_ctx_train(model) or _MAX_WINDOW)
        template = llama_cpp.llama_model_chat_template(model, None)
        context = llama_cpp.llama_init_from_model(model, self._parameters()) if template else None
        vocabulary = llama_cpp.llama_model_get_vocab(model)
        if not template or context is None or vocabulary is None:
            llama_cpp.llama_model_free(model)
            raise ModelError(
                f"There is not enough memory to run {path}."
                if template
                else f"{path} has no chat template. Use an instruction-tuned model."
            )
        self._model = model
        self._context = context
        self._memory = llama_cpp.llama_get_memory(context)
        self._steps = Line()
        self._crew = Crew(thread_count())
        self._cached: list[int] = []
        self._holds_text = False
        self.chat_template = template.decode(errors="replace")
        self.vocabulary = Vocabulary(vocabulary)
        self.closing = Event()
        try:
            if adapter:
                apply_adapter(adapter, architecture, model, context)
        except ModelError:
            self.free()
            raise

    def _parameters(self) -> llama_cpp.llama_context_params:
        parameters: llama_cpp.llama_context_params = llama_cpp.llama_context_default_params()
        parameters.n_ctx = self.window
        parameters.n_batch = parameters.n_ubatch = BATCH_TOKENS
        parameters.n_threads = parameters.n_threads_batch = thread_count()
        return parameters

    def logits_after(self, tokens: Sequence[int], cancel: Event | None) -> NDArray[np.float32]:
        """The next token's logits. Only what differs from the previous call is computed."""
        return self.logits_after_each(tokens, 1, cancel)[0]

    def logits_after_each(
        self, tokens: Sequence[int], count: int, cancel: Event | None
    ) -> list[NDArray[np.float32]]:
        """The logits that follow each of the last `count` tokens, which are read together."""
        self.raise_if_closing()
        first = len(tokens) - count
        with self._steps.turn():
            self._keep_shared_prefix(tokens[:first])  # Logits come only from reading a token.
        rows: dict[int, NDArray[np.float32]] = {}
        while len(rows) < count:
            raise_if_cancelled(cancel)
            checkpoint()
            self.raise_if_closing()
            with self._steps.turn():
                start = len(self._cached)  # 0 again after a wipe
                batch = tokens[start : start + BATCH_TOKENS]
                wanted = range(max(0, first - start), len(batch))
                self._read(batch, wanted)
                rows |= {start + place: self._take_logits(place) for place in wanted}
        return list(rows.values())

    def holds(self, tokens: Sequence[int]) -> bool:
        return self._cached[: len(tokens)] == list(tokens)

    def bytes_per_token(self) -> float:
        """Of a saved state, going by what is in the cache now."""
        with self._steps.turn():
            size: int = llama_cpp.llama_state_seq_get_size(self._context, 0)
            return max(1, size) / max(1, len(self._cached))

    def state_after(self, tokens: Sequence[int]) -> bytearray | None:
        """Drops all that follows `tokens`. None if they are not in the cache, as after a wipe."""
        self.raise_if_closing()
        with self._steps.turn():
            self._keep_shared_prefix(tokens)
            if not self.holds(tokens):
                return None
            state = bytearray(size := llama_cpp.llama_state_seq_get_size(self._context, 0))
            target = (ctypes.c_uint8 * size).from_buffer(state)
            written = llama_cpp.llama_state_seq_get_data(self._context, target, size, 0)
        return state if written == size else None

    def restore(self, tokens: Sequence[int], state: memoryview) -> bool:
        """Takes what `state_after` gave for `tokens`. If it does not fit, the cache is empty."""
        self.raise_if_closing()
        source: Any = np.frombuffer(state, np.uint8).ctypes.data_as(ctypes.POINTER(ctypes.c_uint8))
        with self._steps.turn():
            self.wipe()
            self._holds_text, is_whole = True, False
            try:
                read = llama_cpp.llama_state_seq_set_data(self._context, source, len(state), 0)
                last = llama_cpp.llama_memory_seq_pos_max(self._memory, 0) if self._memory else -1
                self._cached = list(tokens)
                is_whole = read == len(state) and last == len(tokens) - 1
            finally:
                if not is_whole:
                    self.wipe()
        return bool(is_whole)

    def wipe(self) -> None:
        """Zeroes the cache's memory, where removing tokens only marks it as free."""
        with uninterrupted(), self._steps.turn():
            if self._holds_text and self._memory is not None:
                llama_cpp.llama_memory_clear(self._memory, True)
            self._cached = []
            self._holds_text = False

    def raise_if_closing(self) -> None:
        if self.closing.is_set():
            raise CancelledError("The process is exiting.")

    def free(self) -> None:
        self.closing.set()
        self.wipe()
        llama_cpp.llama_free(self._context)
        llama_cpp.llama_model_free(self._model)

    def _keep_shared_prefix(self, tokens: Sequence[int]) -> None:
        pairs = zip(self._cached, tokens, strict=False)
        shortest = min(len(self._cached), len(tokens))
        shared = next((at for at, (old, new) in enumerate(pairs) if old != new), shortest)
        if shared == len(self._cached):
            return
        del self._cached[shared:]
        if self._memory is None or not llama_cpp.llama_memory_seq_rm(self._memory, 0, shared, -1):
            self.wipe()  # A recurrent model cannot rewind.

    def _take_logits(self, place: int) -> NDArray[np.float32]:
        pointer = llama_cpp.llama_get_logits_ith(self._context, place)
        logits: NDArray[np.float32] = np.ctypeslib.as_array(pointer, (self.vocabulary.size,))
        result = logits.copy()
        logits.fill(0)  # They say something of the prompt, and `wipe` cannot reach them.
        return result

    def _read(self, tokens: Sequence[int], wanted: range) -> None:
        array = (llama_cpp.llama_token * len(tokens))(*tokens)
        outputs = (ctypes.c_int8 * len(tokens))(*(at in wanted for at in range(len(tokens))))
        self._holds_text = True
        try:
            batch = llama_cpp.llama_batch_get_one(array, len(tokens))
            batch.logits = outputs
            if status := self._decode(batch):
                raise ModelError(f"The language model failed (llama.cpp status {status}).")
            self._cached.extend(tokens)
        except BaseException:
            # Ctrl-C included: the cache may now hold tokens that `_cached` does not list.
            self.wipe()
            raise

    def _decode(self, batch: llama_cpp.llama_batch) -> int:
        llama_cpp.llama_set_n_threads(self._context, self._crew.threads, thread_count())
        began = perf_counter()
        status: int = llama_cpp.llama_decode(self._context, batch)
        if batch.n_tokens == 1:
            self._crew.took(perf_counter() - began)
        return status
