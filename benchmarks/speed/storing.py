"""`observe` in bulk, against the embedder alone on the same messages."""

from collections.abc import Sequence
from functools import partial
from itertools import islice

from benchmarks.estimates import Estimate
from benchmarks.replay import WITHOUT_LANGUAGE_MODEL
from benchmarks.run import Item, Rows, Run
from benchmarks.speed.stores import Store, stores
from benchmarks.speed.texts import MESSAGES_PER_CHAT, chats
from benchmarks.speed.timing import milliseconds
from inglenook.models import load_embedder


def measure(run: Run) -> Rows:
    sizes = {f"onto {store.size:,} records": store for store in stores(run)}
    count = 1 if run.quick else 15
    items = [{"id": name} for name in sizes]
    results = run.each("calls", items, lambda it: {"calls": _calls(sizes[it["id"]], count)})
    return {each["id"]: _figures(each["calls"]) for each in results}


def _calls(store: Store, count: int) -> list[Item]:
    """The two take turns, so that a slow spell of the machine falls on both."""
    embed = partial(load_embedder(WITHOUT_LANGUAGE_MODEL).embed, query=False)
    with store.copied() as copy, copy.open() as memory:
        return [
            {
                "embedder": milliseconds(embed, [each["content"] for each in chat.messages]),
                "observe": milliseconds(memory.observe, chat.messages),
            }
            for chat in islice(chats(), count)
        ]


def _figures(timings: Sequence[Item]) -> Item:
    def rate(calls: Sequence[Item], of: str) -> float:
        return 1000 * len(calls) * MESSAGES_PER_CHAT / sum(call[of] for call in calls)

    return {
        "n": len(timings) * MESSAGES_PER_CHAT,
        "observe, a second": Estimate.of(lambda calls: rate(calls, "observe"), timings),
        "embedder, a second": Estimate.of(lambda calls: rate(calls, "embedder"), timings),
        "ratio": Estimate.of(
            lambda calls: rate(calls, "observe") / rate(calls, "embedder"), timings
        ),
    }
