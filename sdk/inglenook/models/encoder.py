"""Runs a converted BERT model with onnxruntime."""

import json
import lzma
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Encoding, Tokenizer

from inglenook.errors import ModelError
from inglenook.models.cores import thread_count
from inglenook.models.folder import LABELS_FILE, ONNX_FILE, TOKENIZER_FILE
from inglenook.progress import checkpoint

WINDOW = 512
# Multiplies its input by a 64 × 16 matrix of 127s.
OVERFLOW_TRIAL = Path(__file__).parent / "overflow.onnx"
_TOKENS_PER_BATCH = 512
_SURROGATE = re.compile("[\ud800-\udfff]")


class Session:
    """An `onnxruntime.InferenceSession` that notices cancellation before each run."""

    def __init__(self, session: Any) -> None:
        self._session = session

    def run(self, outputs: None, inputs: Mapping[str, NDArray[Any]]) -> Any:
        checkpoint()
        return self._session.run(outputs, inputs)


def open_packaged_tokenizer(path: Path) -> Tokenizer:
    """Without its cache, which would keep the user's words where nothing could clear them."""
    tokenizer = Tokenizer.from_buffer(lzma.decompress(path.read_bytes()))
    if resize_cache := getattr(tokenizer.model, "_resize_cache", None):
        resize_cache(0)
    return tokenizer


def open_session(path: Path, threads: int | None = None, *, widened: bool = False) -> Session:
    """One that is silent, offline and idle between calls.

    `widened` keeps products of 8-bit weights from overflowing, at half as much time again.
    """
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # It is read during the import.
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4
    options.intra_op_num_threads = threads or thread_count()
    # Spinning threads starve llama.cpp.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.add_session_config_entry("session.inter_op.allow_spinning", "0")
    options.add_session_config_entry("session.x64quantprecision", str(int(widened)))
    try:
        return Session(onnxruntime.InferenceSession(str(path), options, ["CPUExecutionProvider"]))
    except Exception as error:  # Its errors share no narrower base class.
        raise ModelError(f"onnxruntime could not load {path}.") from error


@cache
def products_overflow() -> bool:
    """They do on x86 processors that lack VNNI. Trying one is the only portable way to tell."""
    bytes_in = np.full((1, 64), 255, np.uint8)
    (sums,) = open_session(OVERFLOW_TRIAL, threads=1).run(None, {"bytes": bytes_in})
    return bool((sums != 64 * 255 * 127).any())


class Row(NamedTuple):
    """The tokens of one text, or of a pair, without [CLS] and [SEP]."""

    first: Sequence[int]
    second: Sequence[int] | None = None


class Encoder:
    """A folder written by `convert_bert`. Safe to use from several threads."""

    def __init__(self, directory: Path) -> None:
        self._session = open_session(directory / ONNX_FILE, widened=products_overflow())
        self._tokenizer = Tokenizer.from_buffer((directory / TOKENIZER_FILE).read_bytes())
        vocabulary = self._tokenizer.get_vocab()
        self._start: int = vocabulary["[CLS]"]
        self._separator: int = vocabulary["[SEP]"]
        self.labels: list[str] = json.loads((directory / LABELS_FILE).read_bytes())

    def tokenize(self, text: str) -> Encoding:
        checkpoint()
        # The tokenizer refuses lone surrogates. One character for one keeps the offsets true.
        return self._tokenizer.encode(_SURROGATE.sub(" ", text))

    def run(self, rows: Sequence[Row]) -> Iterator[tuple[int, NDArray[np.float32]]]:
        """Yields each row's index and its output without padding, shortest rows first."""
        framed = [self._frame(row) for row in rows]
        for batch in _batches_by_length([len(tokens) for tokens in framed]):
            lengths = np.array([len(framed[index]) for index in batch], np.int32)
            ids = np.zeros((len(batch), lengths.max()), np.int32)
            types = np.zeros_like(ids)
            for slot, index in enumerate(batch):
                ids[slot, : lengths[slot]] = framed[index]
                types[slot, len(rows[index].first) + 2 : lengths[slot]] = 1
            inputs = {"input_ids": ids, "token_type_ids": types, "lengths": lengths}
            (outputs,) = self._session.run(None, inputs)
            for index, length, output in zip(batch, lengths, outputs, strict=True):
                yield index, output[:length] if output.ndim == 2 else output

    def _frame(self, row: Row) -> list[int]:
        tokens = [self._start, *row.first, self._separator]
        return tokens if row.second is None else [*tokens, *row.second, self._separator]


def _batches_by_length(lengths: Sequence[int]) -> Iterator[list[int]]:
    """Groups rows of like length, so that little work is spent on padding."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[index] > _TOKENS_PER_BATCH:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch
