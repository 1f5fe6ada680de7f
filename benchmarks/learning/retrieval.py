"""PrefEval: with 30 preferences told in chat, how often a question's own is in the top 5."""

import random

from benchmarks import datasets
from benchmarks.estimates import shares
from benchmarks.learning.chats import PROFILE, about_the_user, alternating
from benchmarks.learning.matching import holds_most
from benchmarks.replay import throwaway_memory
from benchmarks.run import Item, Rows, Run
from inglenook import Memory

_STORES = 4
_STORED = 30
_FROM_EACH_TOPIC = 9  # enough to fill the stores
_TOP = 5


def measure(run: Run) -> Rows:
    items = datasets.from_each_topic(run, datasets.prefeval(run, "explicit"), _FROM_EACH_TOPIC)
    random.Random(0).shuffle(items)
    stores = [
        {"id": start, "items": items[start : start + _STORED]}
        for start in range(0, len(items), _STORED)[:_STORES]
    ]
    results = [each for store in run.each("stores", stores, _ask_all) for each in store["results"]]
    return {topics: shares(group) for topics, group in datasets.by_topics(results).items()}


def _ask_all(store: Item) -> Item:
    with throwaway_memory() as memory:
        told = [
            (item, memory.observe(alternating([item["preference"], "Noted."]))[0].id)
            for item in store["items"]
        ]
        memory.learn()
        return {"results": [_ask(memory, item, message) for item, message in told]}


def _ask(memory: Memory, item: Item, message: str) -> Item:
    own = {each.id: each.text for each in about_the_user(memory) if message in each.sources}
    is_kept = holds_most(item["preference"], own.values())

    def is_found(kinds: tuple[str, ...] | None) -> bool:
        hits = memory.search(item["question"], _TOP, kinds)
        return is_kept and any(hit.record.id in own for hit in hits)

    return {
        "id": item["id"],
        "learned and still current": is_kept,
        "in the top 5": is_found(PROFILE),
        "with messages and summaries searched too": is_found(None),
    }
