"""Seconds to the first token of a local answer, in a fresh process whose models have loaded."""

import multiprocessing
import statistics
import sys
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path

from benchmarks import datasets
from benchmarks.estimates import Estimate
from benchmarks.run import Item, Rows, Run
from inglenook import Assistant, Memory, Models, TextEvent
from inglenook.models import wipe_model_state

_TUNED_ON = 4  # the prompt's layout was chosen on the first few people
_KEY = bytes(32)
_CACHED = "state cached"
_WAYS = ("no state yet", _CACHED, "latent_memory=False")


def measure(run: Run) -> Rows:
    if not (model := "smollm2-135m" if run.quick else Models().language_model):
        sys.exit("error: this part needs a language model.")
    items = datasets.drafts(replace(run, quick=False))
    people = sorted({item["person"] for item in items})[: 1 if run.quick else None]
    profiles = [
        {"id": person, "items": [item for item in items if item["person"] == person]}
        for person in people
    ]
    rows = {}
    for name, group in (("others", profiles[_TUNED_ON:]), ("tuned on", profiles[:_TUNED_ON])):
        if results := run.each(name, group, lambda profile: _for_person(profile, model)):
            rows |= {f"{way}, {name}": _row(results, way) for way in _WAYS}
    return rows


def _for_person(profile: Item, model: str | Path) -> Item:
    items = profile["items"]
    question = items[3 * profile["id"] % len(items)]["question"]
    with tempfile.TemporaryDirectory() as folder:
        store = Path(folder, "me.nook")
        with Memory.create(store, key=_KEY, models=Models(language_model=None)) as memory:
            for item in items:
                memory.remember(item["preference"])
        times = []
        # The last way follows in the second process, where all is warm. That only favours it.
        for switches in ([True], [True, False]):
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
                times += fresh.submit(_first_tokens, store, model, question, switches).result()
        megabytes = (store / "memory.db").stat().st_size / 1e6
    return {**dict(zip(_WAYS, times, strict=True)), "store MB": megabytes}


def _first_tokens(
    store: Path, model: str | Path, question: str, switches: list[bool]
) -> list[Item]:
    times = []
    for is_on in switches:
        models = Models(language_model=model, latent_memory=is_on)
        models.load()
        wipe_model_state()
        with Memory.open(store, key=_KEY, models=models) as memory:
            clock, processor, first = time.perf_counter(), time.process_time(), None
            for event in Assistant(memory, max_tokens=1).stream(question):
                if isinstance(event, TextEvent) and not first:
                    first = {
                        "clock": time.perf_counter() - clock,
                        "CPU": time.process_time() - processor,
                    }
        times.append(first)
    return times


def _row(results: Sequence[Item], way: str) -> dict[str, object]:
    def mean(name: str, clock: str):
        return lambda sample: statistics.mean(each[name][clock] for each in sample)

    def ratio(sample: Sequence[Item]) -> float:
        return mean(way, "CPU")(sample) / mean(_CACHED, "CPU")(sample)

    row = {
        "n": len(results),
        "CPU seconds": Estimate.of(mean(way, "CPU"), results),
        "seconds": Estimate.of(mean(way, "clock"), results),
    }
    if way == _CACHED:
        return row | {"store MB": round(statistics.mean(it["store MB"] for it in results))}
    return row | {"times the cached CPU": Estimate.of(ratio, results)}
