"""Finds where another model's draft strays from this model, and writes one word instead."""

import math
import re
from collections.abc import Sequence
from threading import Event

import numpy as np
from numpy.typing import NDArray

from inglenook.errors import InputError
from inglenook.models.interfaces import Correction
from inglenook.models.llama.context import Context
from inglenook.models.llama.vocabulary import Vocabulary

_WORD_TOKENS = 8
_SCORED_TOGETHER = 32  # each holds a whole vocabulary of logits
_FINISHED_WORD = re.compile(r"\s*+\S++(?=\s)")


def first_correction(
    context: Context,
    prompt: Sequence[int],
    so_far: str,
    draft: str,
    threshold: float,
    cancel: Event | None,
) -> Correction | None:
    vocabulary = context.vocabulary
    # Cut as one text, so that the model reads the tokens that it would have written.
    reply = vocabulary.tokenize(so_far + draft)
    tokens = [*prompt, *reply]
    if len(tokens) + _WORD_TOKENS > context.window:
        raise InputError("The draft leaves no room in the language model's window.")
    data = draft.encode(errors="replace")
    offsets = _offsets_within(data, reply, vocabulary)
    first = len(tokens) - len(offsets)
    for start in range(first, len(tokens), _SCORED_TOGETHER):
        end = min(start + _SCORED_TOGETHER, len(tokens))
        rows = context.logits_after_each(tokens[: end - 1], end - start, cancel)
        for place, logits in enumerate(rows, start):
            best = _best_text_token(logits, vocabulary)
            if math.exp(logits[tokens[place]] - logits[best]) < threshold:
                kept = data[: offsets[place - first]]
                return _own_word(context, tokens[:place], best, kept, cancel)
    return None


def _offsets_within(draft: bytes, reply: Sequence[int], vocabulary: Vocabulary) -> list[int]:
    """Where each of the last tokens starts. One that began before the draft is past changing."""
    offsets, end = [], len(draft)
    for token in reversed(reply):
        piece = vocabulary.bytes_of(token)
        if not (piece and draft.endswith(piece, 0, end)):
            break
        end -= len(piece)
        offsets.append(end)
    return offsets[::-1]


def _best_text_token(logits: NDArray[np.float32], vocabulary: Vocabulary) -> int:
    """Ending the reply is left to the model that drafts it. Overwrites `logits`."""
    logits[vocabulary.unspeakable + vocabulary.endings] = -np.inf
    return int(logits.argmax())


def _own_word(
    context: Context, before: Sequence[int], token: int, kept: bytes, cancel: Event | None
) -> Correction | None:
    """The word that `token` begins, since another tokenizer would misread part of one."""
    vocabulary = context.vocabulary
    kept_chars = len(kept.decode(errors="ignore"))  # a token can start inside a character
    tokens, written = list(before), kept
    for _ in range(_WORD_TOKENS):
        written += b" " if vocabulary.ends_reply(token) else vocabulary.bytes_of(token)
        if word := _FINISHED_WORD.match(written.decode(errors="replace"), kept_chars):
            return (
                None if "\N{REPLACEMENT CHARACTER}" in word[0] else Correction(kept_chars, word[0])
            )
        if vocabulary.ends_reply(token):
            break
        tokens.append(token)
        logits = context.logits_after(tokens, cancel)
        logits[vocabulary.unspeakable] = -np.inf
        token = int(logits.argmax())
    return None
