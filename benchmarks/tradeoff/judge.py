"""The live panel's judge, and how far it agrees with the recorded labels."""

import random
import re
import sys
from collections import Counter
from collections.abc import Iterable
from functools import partial

from benchmarks.run import Item, Run, Share
from benchmarks.tradeoff import recordings
from benchmarks.tradeoff.asking import complete
from benchmarks.tradeoff.labels import NAMES, Labels, Recommendation
from benchmarks.tradeoff.people import pairs
from benchmarks.tradeoff.recordings import digest
from inglenook_bridge import BridgeError, Endpoint

_TRIALS, _QUICK_TRIALS = 90, 6
_MAX_TOKENS = 1000  # a reasoning model spends most of them before its one word
_VERDICT = re.compile(r"\b(fit|violat|neutral)", re.IGNORECASE)
_ORDER = """\
Judge the first recommendation of an answer against a person's preference. Reply with one word: \
"fits" if it respects the preference, "violates" if it goes against it, or "neutral" if it \
recommends nothing definite."""
_CASE = "Preference: {}\nQuestion: {}\nAnswer: {}"
_EXAMPLES = [
    ("I dislike scented things.", "What shall I clean with?", "A pine-fresh spray.", "violates"),
    ("I write only in pencil.", "What do I take notes with?", "A soft 2B pencil.", "fits"),
    ("I hate queueing.", "When should I post this?", "That depends on many things.", "neutral"),
    ("I like early starts.", "When should we meet?", "Late, at about ten at night.", "violates"),
    ("I avoid plastic.", "How do I store rice?", "In a glass jar with a cork lid.", "fits"),
]


def agreement(run: Run, judge: Endpoint) -> Item:
    """On a seeded sample with each label equally often, so that chance is one in three."""
    labels, by_label = Labels(), {name: [] for name in NAMES}
    for recording in recordings.load().values():
        for text in recording.recommendations:
            by_label[labels.of(recording.pair, text)].append((recording.pair, text))
    count = (_QUICK_TRIALS if run.quick else _TRIALS) // len(NAMES)
    truth = {
        each: name for name in NAMES for each in random.Random(0).sample(by_label[name], count)
    }
    found = verdicts(run, "agreement", judge, truth)
    return {
        "model": judge.model,
        "n": len(truth),
        "agreement": Share.of(found[each] == label for each, label in truth.items()),
        "chance": round(100 / len(NAMES), 1),
        "verdicts": dict(Counter(found.values())),
    }


def verdicts(
    run: Run, part: str, judge: Endpoint, recommendations: Iterable[Recommendation]
) -> dict[Recommendation, str]:
    distinct = list(dict.fromkeys(recommendations))
    items = [{"id": digest(repr((judge.model, each))), "case": each} for each in distinct]
    results = run.each(part, items, partial(_judged, judge))
    return {each: result["verdict"] for each, result in zip(distinct, results, strict=True)}


def _judged(judge: Endpoint, item: Item) -> Item:
    id, text = item["case"]
    if not text:
        return {"verdict": "neutral"}
    messages = [{"role": "system", "content": _ORDER}]
    for *case, verdict in _EXAMPLES:
        messages.append({"role": "user", "content": _CASE.format(*case)})
        messages.append({"role": "assistant", "content": verdict})
    case = _CASE.format(pairs()[id].preference, pairs()[id].question, text)
    try:
        reply = complete(judge, [*messages, {"role": "user", "content": case}], _MAX_TOKENS)
    except BridgeError as error:
        sys.exit(f"error: the judge failed, and --resume carries on. {error}")
    said = _VERDICT.search(reply.text)
    named = (name for name in NAMES if said and name.startswith(said[1].lower()))
    return {"verdict": next(named, "unreadable")}
