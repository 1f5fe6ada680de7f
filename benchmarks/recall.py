"""How many of LoCoMo's evidence turns are in the top ten, with each signal taken away in turn."""

import sys
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from datetime import UTC, datetime
from functools import partial
from itertools import count, takewhile
from statistics import fmean
from unittest.mock import patch

from benchmarks.datasets import parse_json, read_text
from benchmarks.estimates import Estimate
from benchmarks.plots import plot_bars
from benchmarks.replay import throwaway_memory
from benchmarks.run import Item, Rows, Run
from inglenook import Memory

_CATEGORIES = {1: "multi-hop", 2: "temporal", 3: "open-domain", 4: "single-hop"}
_NEIGHBOURS = {"surroundings._REPLY": 0, "surroundings._NEIGHBOUR": 0}
_SITTING, _SPEAKER = {"surroundings._SITTING": 0}, {"surroundings._OTHER_SPEAKER": 0}
_PERIOD = {"surroundings._PERIOD": 0}
_ALONE = _NEIGHBOURS | _SITTING | _SPEAKER | _PERIOD
_WAYS: dict[str, Mapping[str, float]] = {
    "default": {},
    "rerank=True": {},
    "without neighbours": _NEIGHBOURS,
    "without the sitting": _SITTING,
    "without speakers": _SPEAKER,
    "without dates": _PERIOD,
    "without all four": _ALONE,
    "vectors alone": _ALONE | {"fusion._KEYWORD_WEIGHT": 0},
    "words alone": _ALONE | {"fusion._KEYWORD_WEIGHT": 0.9999},
}


def measure(run: Run) -> Rows:
    histories = run.each("histories", _histories(run), _score)
    rows = {way: _figures(histories, way) for way in _WAYS}
    rows["n"] = {name: len(each) for name, each in _groups(histories, "default").items()}
    shown = ("default", "rerank=True", "without all four")
    bars = {way: {k: v for k, v in rows[way].items() if "half" not in k} for way in shown}
    plot_bars(run, bars, "evidence turns in the top ten, %")
    return rows


def _histories(run: Run) -> list[Item]:
    path = run.data / "locomo" / "locomo10.json"
    samples = parse_json(read_text(path), str(path))
    try:
        histories = [_history(number, sample) for number, sample in enumerate(samples)]
    except (KeyError, TypeError, ValueError):
        sys.exit(f"error: {path} is not in LoCoMo's format.")
    if not any(each["questions"] for each in histories):
        sys.exit(f"error: {path} has no question with evidence.")
    return (
        [{**histories[0], "questions": histories[0]["questions"][:5]}] if run.quick else histories
    )


def _history(number: int, sample: Item) -> Item:
    chat = sample["conversation"]
    sessions = [
        (_time(chat[f"{name}_date_time"]), [_message(turn) for turn in chat[name]])
        for name in takewhile(chat.__contains__, (f"session_{each}" for each in count(1)))
    ]
    turns = {message["metadata"]["turn"] for _, messages in sessions for message in messages}
    questions = [
        {"text": each["question"], "category": each["category"], "evidence": evidence}
        for each in sample["qa"]
        if each["category"] in _CATEGORIES and (evidence := turns.intersection(each["evidence"]))
    ]
    return {"id": number, "sessions": sessions, "questions": questions}


def _time(written: str) -> datetime:
    return datetime.strptime(written, "%I:%M %p on %d %B, %Y").replace(tzinfo=UTC)


def _message(turn: Item) -> Item:
    """Without the caption of a picture that came with it."""
    metadata = {"turn": turn["dia_id"]}
    return {"role": "user", "name": turn["speaker"], "content": turn["text"], "metadata": metadata}


def _score(history: Item) -> Item:
    questions = history["questions"]
    result = {"categories": [each["category"] for each in questions]}
    with throwaway_memory() as memory:
        for at, messages in history["sessions"]:
            memory.observe(messages, at=at)
        for way, weights in _WAYS.items():
            with ExitStack() as stack:
                for name, weight in weights.items():
                    stack.enter_context(patch(f"inglenook.recall.{name}", weight))
                recall = partial(_recall, memory, rerank=way == "rerank=True")
                result[way] = list(map(recall, questions))
    return result


def _recall(memory: Memory, question: Item, *, rerank: bool) -> float:
    found = {hit.record.metadata["turn"] for hit in memory.search(question["text"], rerank=rerank)}
    return 100 * len(found & question["evidence"]) / len(question["evidence"])


def _groups(histories: Sequence[Item], way: str) -> dict[str, list[float]]:
    """The weights were chosen on every other history, from the first."""
    groups = {name: [] for name in ("all", "fitted half", "other half", *_CATEGORIES.values())}
    for history in histories:
        half = "other half" if history["id"] % 2 else "fitted half"
        for category, recall in zip(history["categories"], history[way], strict=True):
            for name in ("all", half, _CATEGORIES[category]):
                groups[name].append(recall)
    return {name: group for name, group in groups.items() if group}


def _figures(histories: Sequence[Item], way: str) -> Item:
    return {name: Estimate.of(fmean, group) for name, group in _groups(histories, way).items()}
