"""From `Memory.open` to the first result, and peak RAM, each in a new process."""

import json
import statistics
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from benchmarks.learning.estimates import Estimate
from benchmarks.ram import megabytes_now, peak_megabytes
from benchmarks.replay import WITHOUT_LANGUAGE_MODEL, options_draft
from benchmarks.run import Item, Rows, Run
from benchmarks.server import CapturingServer
from benchmarks.speed import texts
from benchmarks.speed.stores import Store, stores
from benchmarks.speed.timing import milliseconds
from inglenook import Assistant, Models
from inglenook.models import load_embedder
from training.scenarios import load_scenarios

_TIMED = ("open to first result", "a plain read of the vectors", "the embedder's load")
_WEIGHED = ("without the language model", "with it")


def measure(run: Run) -> Rows:
    *_, store = stores(run)
    rounds = range(1 if run.quick else 7)
    jobs = [{"id": f"{job} {number}", "job": job} for number in rounds for job in _TIMED]
    jobs += [{"id": job, "job": job} for job in _WEIGHED]
    results = run.each("processes", jobs, lambda it: it | _in_a_process(it["job"], store))
    times = {job: [each["ms"] for each in results if each["job"] == job] for job in _TIMED}
    rows = {
        job: {"n": len(each), "median ms": Estimate.of(statistics.median, each)}
        for job, each in times.items()
    }
    rows[_TIMED[0]]["of twice the read, plus the load"] = Estimate.of(_share, *times.values())
    return rows | {each.pop("job"): _sizes(each) for each in results[-len(_WEIGHED) :]}


def _sizes(result: Item) -> Item:
    return {name: size for name, size in result.items() if "MB" in name}


def _share(*samples: list[float]) -> float:
    opening, reading, loading = map(statistics.median, samples)
    return opening / (2 * reading + loading)


def _in_a_process(job: str, store: Store) -> Item:
    with store.copied() as copy:
        command = [sys.executable, "-m", __name__, job, str(copy.folder)]
        return dict(json.loads(subprocess.check_output(command)))


def _first_result(store: Store) -> Item:
    return {"ms": milliseconds(lambda: store.open().search("What should I cook tonight?"))}


def _plain_read(store: Store) -> Item:
    with store.open() as memory:
        return {"ms": milliseconds(memory._vault._db.run, "SELECT vector FROM vectors")}


def _embedders_load(store: Store) -> Item:
    return {"ms": milliseconds(load_embedder, WITHOUT_LANGUAGE_MODEL)}


def _peak(store: Store, models: Models = WITHOUT_LANGUAGE_MODEL) -> Item:
    """After storing, searching, reranking and answering, with every model that those use."""
    scenario = load_scenarios()[0]
    draft = options_draft([vars(option) for option in scenario.options])
    with store.open(models) as memory, CapturingServer(lambda request: draft) as server:
        models.load()
        memory.observe(next(texts.chats()).messages)
        for question in texts.questions()[:5]:
            memory.search(question, rerank=True)
        Assistant(memory, server.remote()).ask(scenario.question)
        if models.language_model:
            Assistant(memory, max_tokens=32).ask(scenario.question)
    peak = peak_megabytes()
    models.unload()
    return {"peak MB": peak, "MB once closed and unloaded": megabytes_now()}


_JOBS: dict[str, Callable[[Store], Item]] = dict(
    zip(
        (*_TIMED, *_WEIGHED),
        (_first_result, _plain_read, _embedders_load, _peak, lambda it: _peak(it, Models())),
        strict=True,
    )
)

if __name__ == "__main__":
    print(json.dumps(_JOBS[sys.argv[1]](Store(0, Path(sys.argv[2])))))
