"""What `opening` runs in new processes. They import little else, since their RAM is weighed."""

import json
import sys
import time
from collections.abc import Callable
from typing import Any

from benchmarks.ram import megabytes_now, peak_megabytes
from inglenook import Assistant, Memory, Models, Remote
from inglenook.detect.language import ranked_languages
from inglenook.models import load_embedder

Job = dict[str, Any]

_SMALL = Models(language_model=None)


def _open(job: Job, models: Models = _SMALL) -> Memory:
    return Memory.open(job["store"], key=bytes.fromhex(job["key"]), models=models)


def _timed(call: Callable[[], object]) -> Job:
    began = time.perf_counter()
    call()
    return {"ms": 1000 * (time.perf_counter() - began)}


def _plain_read(job: Job) -> Job:
    with _open(job) as memory:
        return _timed(lambda: memory._vault._db.run("SELECT vector FROM vectors"))


def _peak(job: Job, models: Models) -> Job:
    """After storing, searching, reranking and answering, with every model that those can use."""
    with _open(job, models) as memory:
        models.load()
        memory.observe(job["messages"])
        for question in job["questions"]:
            memory.search(question, rerank=True)
        ranked_languages(question)
        Assistant(memory, Remote(job["server"], model="replay")).ask(question)
        if models.language_model:
            Assistant(memory, max_tokens=32).ask(question)
    peak = peak_megabytes()
    models.unload()
    return {"peak MB": peak, "MB once closed and unloaded": megabytes_now()}


TIMED: dict[str, Callable[[Job], Job]] = {
    "open to first result": lambda job: _timed(lambda: _open(job).search(job["questions"][0])),
    "a plain read of the vectors": _plain_read,
    "the embedder's load": lambda job: _timed(lambda: load_embedder(_SMALL)),
}
WEIGHED: dict[str, Callable[[Job], Job]] = {
    "without the language model": lambda job: _peak(job, _SMALL),
    "with it": lambda job: _peak(job, Models()),
}

if __name__ == "__main__":
    asked = json.load(sys.stdin)
    print(json.dumps((TIMED | WEIGHED)[asked["job"]](asked)))
