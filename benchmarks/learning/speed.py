"""Messages a second on ordinary chat: `learn`, against asking the language model about each."""

import random
import sys
import time
from collections.abc import Callable, Iterator
from functools import cache, partial
from unittest import mock

from benchmarks import datasets
from benchmarks.estimates import Estimate
from benchmarks.learning.chats import alternating, persona_chat, prefeval_chat
from benchmarks.replay import throwaway_memory
from benchmarks.run import Item, Rows, Run, Share
from inglenook import Models
from inglenook.models import LanguageModel, load_language_model
from inglenook.models.reader.runner import OnnxReader

_MESSAGES, _ASKED, _BATCH = 90, 30, 10
_QUICK_MESSAGES, _QUICK_ASKED = 3, 2
_MAX_TOKENS = 48
_CLOCKS = {"a second": "seconds", "a second of CPU": "CPU seconds"}
_WARM_UP = ["I live in Turku and I love rowing.", "I moved to Oulu."]
_PROMPT = [
    {
        "role": "system",
        "content": "List the lasting facts and preferences that the user states about themselves, "
        "briefly, one a line. If there are none, write NONE.",
    },
    *alternating(
        [
            "How far away is the moon?",
            "NONE",
            "I'm a welder and I hate ties. What should I wear?",
            "Is a welder\nHates ties",
        ]
    ),
]


def measure(run: Run) -> Rows:
    count, asked = (_QUICK_MESSAGES, _QUICK_ASKED) if run.quick else (_MESSAGES, _ASKED)
    exchanges = _ordinary_chat(run, count)
    models = Models(language_model="smollm2-135m") if run.quick else Models()
    if models.language_model is None:
        sys.exit("error: the comparison needs a language model.")
    [learned] = run.each("learn", [{"id": "all"}], lambda _: _learn(exchanges))
    warm_model = cache(partial(_warm_model, models))
    prompted = run.each(
        "model",
        [{"id": at, "text": each[-1]["content"]} for at, each in enumerate(exchanges[:asked])],
        lambda item: _timed(1, partial(_extract, warm_model(), item["text"])),
    )
    batches = learned["batches"]
    reaching = Share.of(number < learned["read"] for number in range(len(exchanges)))
    return {
        "learn": {**_figures(batches), "reach the reader": reaching},
        f"every message to {models.language_model}": _figures(prompted),
        "times as fast": {
            column: Estimate.of(partial(_ratio, clock), batches, prompted)
            for column, clock in _CLOCKS.items()
        },
    }


def _figures(timings: list[Item]) -> dict[str, object]:
    rates = {name: Estimate.of(partial(_rate, clock), timings) for name, clock in _CLOCKS.items()}
    return {"messages": sum(each["messages"] for each in timings), **rates}


def _rate(clock: str, timings: list[Item]) -> float:
    return sum(each["messages"] for each in timings) / sum(each[clock] for each in timings)


def _ratio(clock: str, ours: list[Item], theirs: list[Item]) -> float:
    return _rate(clock, ours) / _rate(clock, theirs)


def _ordinary_chat(run: Run, count: int) -> list[list[Item]]:
    """The user's messages, each after the turn that it answers, from three sources in turn."""
    sources = [
        [persona_chat(each, 0) for each in datasets.persona_chats(run)],
        [alternating([each["question"]]) for each in datasets.prefeval(run, "explicit")],
        [prefeval_chat(each) for each in datasets.prefeval(run, "implicit_persona")],
    ]
    pools = [[each for chat in chats for each in _exchanges(chat)] for chats in sources]
    for pool in pools:
        random.Random(0).shuffle(pool)
    return [each for trio in zip(*pools, strict=False) for each in trio][:count]


def _exchanges(chat: list[Item]) -> Iterator[list[Item]]:
    for at, message in enumerate(chat):
        if message["role"] == "user":
            answered = [each for each in chat[:at][-1:] if each["role"] == "assistant"]
            yield [*answered, message]


def _learn(exchanges: list[list[Item]]) -> Item:
    """In one store, so that each batch is set against the profile that the earlier ones left."""
    with throwaway_memory() as memory:
        for text in _WARM_UP:
            memory.observe(alternating([text]))
        memory.learn()
    batches = []
    # The one reach inside the package: the public interface does not say what was read.
    spy = mock.patch.object(OnnxReader, "mark", autospec=True, side_effect=OnnxReader.mark)
    with throwaway_memory() as memory, spy as mark:
        for start in range(0, len(exchanges), _BATCH):
            batch = exchanges[start : start + _BATCH]
            for exchange in batch:
                memory.observe(exchange)
            batches.append(_timed(len(batch), memory.learn))
    return {"batches": batches, "read": mark.call_count}


def _warm_model(models: Models) -> LanguageModel:
    """Loaded, with the prompt's fixed part in its cache."""
    model = load_language_model(models)
    _extract(model, _WARM_UP[0])
    return model


def _extract(model: LanguageModel, text: str) -> None:
    model.generate([*_PROMPT, {"role": "user", "content": text}], max_tokens=_MAX_TOKENS)


def _timed(messages: int, work: Callable[[], object]) -> Item:
    started, used = time.perf_counter(), time.process_time()
    work()
    return {
        "messages": messages,
        "seconds": time.perf_counter() - started,
        "CPU seconds": time.process_time() - used,
    }
