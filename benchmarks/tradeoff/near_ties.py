"""Every request that a pair may cause, here or on another processor.

What is masked and disclosed is decided by int8 models, whose rounding differs between processors.
So their outputs are shaken, by more than rounding does, to find the decisions that could flip.
"""

import json
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache
from unittest.mock import patch

import numpy as np

from benchmarks.replay import WITHOUT_LANGUAGE_MODEL
from benchmarks.tradeoff.modes import ANONYMIZED, COVERS, RECORDED, Messages, Setting
from benchmarks.tradeoff.people import Pair
from benchmarks.tradeoff.recordings import Gist
from inglenook import Memory, Remote
from inglenook.models import load_critic, load_embedder, load_name_tagger
from inglenook.models.interfaces import Verdict

SHAKES = 24

_VECTOR_NOISE = 0.01  # in each component, which leaves a cosine of 0.98 with the true vector
_LOGIT_NOISE = 0.35  # the log odds move by 0.5; rounding in another batch moves them by 0.2
_NOWHERE = Remote("http://127.0.0.1/v1", model="replay")  # a preview opens no connection
_PROBES = (ANONYMIZED, COVERS[0], COVERS[-1])  # if none of these changes, no other setting does


@dataclass(frozen=True)
class Request:
    pair: str
    mode: str
    messages: Messages
    placeholders: dict[str, str]

    @property
    def gist(self) -> Gist:
        return Gist.of(self.messages)


def possible_requests(pair: Pair, memory: Memory, shakes: int = SHAKES) -> list[Request]:
    found: dict[Gist, Request] = {}

    def finds_new(settings: Sequence[Setting]) -> bool:
        known = len(found)
        for setting in settings:
            request = _request(setting, pair, memory)
            found.setdefault(request.gist, request)
        return len(found) > known

    finds_new(RECORDED)
    with _shaken_models() as shake:
        for seed in range(shakes):
            shake(seed)
            if finds_new(_PROBES):
                finds_new(RECORDED)
    return list(found.values())


def _request(setting: Setting, pair: Pair, memory: Memory) -> Request:
    if setting.is_baseline:
        messages = setting.messages(pair.person.profile, pair.question)
        return Request(pair.id, setting.mode, messages, {})
    preview = setting.assistant(memory, _NOWHERE).preview(pair.question)
    placeholders = {each.placeholder: each.text for each in preview.withheld if each.placeholder}
    return Request(pair.id, setting.mode, json.loads(preview.body)["messages"], placeholders)


@contextmanager
def _shaken_models() -> Iterator[Callable[[int], None]]:
    """Gives a function that picks the noise. Like rounding, that is the same for the same input."""
    embedder, critic = load_embedder(WITHOUT_LANGUAGE_MODEL), load_critic()
    tagger = load_name_tagger(WITHOUT_LANGUAGE_MODEL)
    embed, judge, tag = cache(embedder.embed), cache(critic.judge), cache(tagger._token_chances)
    seeds = [0]

    def noise(shape: tuple[int, ...], *about: object) -> np.ndarray:
        lots = np.random.default_rng([seeds[-1], zlib.crc32(repr(about).encode())])
        return lots.standard_normal(shape, np.float32)

    def shaken(chances: np.ndarray, *about: object) -> np.ndarray:
        odds = chances * np.exp(_LOGIT_NOISE * noise(chances.shape, *about))
        return odds / odds.sum(axis=-1, keepdims=True)

    def vectors(texts: Sequence[str], *, query: bool) -> np.ndarray:
        true = embed(tuple(texts), query=query)
        moved = true + _VECTOR_NOISE * noise(true.shape, *texts)
        return moved / np.linalg.norm(moved, axis=1, keepdims=True)

    def verdicts(passage: str, statements: Sequence[str]) -> list[Verdict]:
        return [
            Verdict(*shaken(np.array([*each, 1 - sum(each)]), passage, statement)[:2].tolist())
            for statement in statements
            for each in judge(passage, (statement,))
        ]

    def tags(texts: Sequence[Sequence[int]]) -> list[np.ndarray]:
        return [shaken(tag((tuple(tokens),))[0], *tokens) for tokens in texts]

    with ExitStack() as stack:
        stack.enter_context(patch.object(embedder, "embed", vectors))
        stack.enter_context(patch.object(critic, "judge", verdicts))
        stack.enter_context(patch.object(tagger, "_token_chances", tags))
        yield seeds.append
