"""The work from `ask` until the request has reached a server on loopback."""

import time
from collections.abc import Sequence
from contextlib import suppress

from benchmarks.run import Item, Rows, Run
from benchmarks.server import CapturingServer
from benchmarks.speed import texts
from benchmarks.speed.stores import Store, stores
from benchmarks.speed.timing import spread
from inglenook import Assistant, RemoteError

_MODES = ("blind", "cover", "anonymized")


def measure(run: Run) -> Rows:
    questions = texts.questions()[: 3 if run.quick else 60]
    sizes = {store.size: store for store in stores(run)}
    items = [{"id": size} for size in sizes]
    results = run.each("times", items, lambda it: _times(sizes[it["id"]], questions))
    return {
        f"{mode}, {each['id']:,} records": spread(each[mode]) for mode in _MODES for each in results
    }


def _times(store: Store, questions: Sequence[str]) -> Item:
    """The first question in each mode loads models and reads names, and is left out."""
    arrivals: list[float] = []

    def refuse(request: Item) -> int:
        arrivals.append(time.perf_counter())
        return 400  # what follows the request is not timed here

    with store.copied() as copy, copy.open() as memory, CapturingServer(refuse) as server:
        remote = server.remote()

        def until_sent(mode: str, question: str) -> list[float]:
            """Nothing, if the question is answered on the device."""
            assistant = Assistant(memory, remote, mode=mode, fallback=False)
            arrivals.clear()
            began = time.perf_counter()
            with suppress(RemoteError):
                assistant.ask(question)
            return [1000 * (arrival - began) for arrival in arrivals]

        return {
            mode: [each for question in questions for each in until_sent(mode, question)][1:]
            for mode in _MODES
        }
