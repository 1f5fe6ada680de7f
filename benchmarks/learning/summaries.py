"""PrefEval: does a summary and k/4 records carry a question's preference as often as k records?

The comparison is that of arXiv 2310.20081. A prompt carries a preference when it holds it word
for word, less at most a reason at its end.
"""

import random
import re
from collections.abc import Callable, Iterator, Sequence
from statistics import mean

from benchmarks import datasets
from benchmarks.replay import throwaway_memory
from benchmarks.run import Item, Rows, Run, Share
from inglenook import Memory, Models, Record
from inglenook.digest.tokens import most_tokens
from inglenook.errors import ModelMissingError
from inglenook.models import load_language_model

_STORES = {30: 4, 120: 1}  # how many there are of each size
_RETRIEVED = (4, 8)
_BUDGETS = (200, 400)
_QUICK_QUESTIONS = 4
_REASON = re.compile(r",? (?:because|due to|owing to) [^.]*\.$")


def measure(run: Run) -> Rows:
    items = datasets.prefeval(run, "explicit")
    random.Random(0).shuffle(items)
    unit, count = _counter()
    rows = {}
    for size, number in ({30: 1} if run.quick else _STORES).items():
        stores = [
            {"id": start, "items": items[start : start + size]}
            for start in range(0, len(items), size)[:number]
        ]
        done = run.each(f"summaries of {size}", stores, lambda each: _ask_all(run, each, count))
        results = [each for store in done for each in store["results"]]
        groups = datasets.by_topics(results)
        for way in results[0]["ways"]:
            outcomes = {name: [e["ways"][way] for e in group] for name, group in groups.items()}
            every = outcomes["all topics"]
            rows[f"{size} stored: {way}"] = {
                "n": len(every),
                **{name: Share.of(e["carries"] for e in group) for name, group in outcomes.items()},
                "with its reason": Share.of(each["whole"] for each in every),
                unit: round(mean(each["tokens"] for each in every)),
            }
    return rows


def carries(prompt: str, preference: str) -> bool:
    return preference in prompt or _REASON.sub(".", preference) in prompt


def _counter() -> tuple[str, Callable[[str], int]]:
    try:
        if model := load_language_model(Models(language_model="smollm2-135m")):
            return "SmolLM2 tokens", model.count_tokens
    except ModelMissingError:
        pass
    return "tokens at most", most_tokens


def _ask_all(run: Run, store: Item, count: Callable[[str], int]) -> Item:
    with throwaway_memory() as memory:
        for item in store["items"]:
            memory.remember(item["preference"])
        memory.learn()
        summaries = {each.metadata["topic"]: each for each in memory.records(["summary"])}
        results = []
        for item in store["items"][: _QUICK_QUESTIONS if run.quick else None]:
            preference = " ".join(item["preference"].split())
            ways = {
                way: {
                    "carries": carries(prompt, preference),
                    "whole": preference in prompt,
                    "tokens": count(prompt),
                }
                for way, prompt in _prompts(memory, summaries, item["question"], count)
            }
            results.append({"id": item["id"], "ways": ways})
        return {"results": results}


def _prompts(
    memory: Memory, summaries: dict[str, Record], question: str, count: Callable[[str], int]
) -> Iterator[tuple[str, str]]:
    hits = memory.search(question, 1000, ["preference"])
    found = [f"- {' '.join(hit.record.text.split())}" for hit in hits]
    costs = [count(f"{line}\n") for line in found]
    topics = [topic for topic in memory._index.topics_of_query(question) if topic in summaries]
    for k in _RETRIEVED:
        yield f"top {k}", "\n".join(found[:k])
        for name, used in {"summary": topics[:1], "its topics' summaries": topics}.items():
            way = f"{name} + top {k // 4}"
            prompt = "\n".join([*(summaries[topic].text for topic in used), *found[: k // 4]])
            yield way, prompt
            yield f"retrieval as long as {way}", _within(count(prompt), found, costs)
    for budget in _BUDGETS:
        prompt = memory.context(question, budget=budget)
        yield f"context({budget})", prompt
        yield f"retrieval as long as context({budget})", _within(count(prompt), found, costs)


def _within(tokens: int, lines: Sequence[str], costs: Sequence[int]) -> str:
    """The best lines, up to the one that brings the length nearest to `tokens`."""
    kept = []
    for line, cost in zip(lines, costs, strict=True):
        if tokens < cost / 2:
            break
        kept.append(line)
        tokens -= cost
    return "\n".join(kept)
