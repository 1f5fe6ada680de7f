"""From `Memory.open` to the first result, and peak RAM, each in a new process."""

import json
import os
import statistics
import subprocess
import sys

from benchmarks.estimates import Estimate
from benchmarks.replay import options_draft
from benchmarks.run import Item, Rows, Run
from benchmarks.server import CapturingServer
from benchmarks.speed import processes, texts
from benchmarks.speed.processes import TIMED, WEIGHED
from benchmarks.speed.stores import KEY, Store, stores
from training.scenarios import load_scenarios


def measure(run: Run) -> Rows:
    *_, store = stores(run)
    rounds = range(1 if run.quick else 7)
    jobs = [{"id": f"{job} {number}", "job": job} for number in rounds for job in TIMED]
    jobs += [{"id": job, "job": job} for job in WEIGHED]
    results = run.each("processes", jobs, lambda it: it | _in_a_process(it["job"], store))
    times = {job: [each["ms"] for each in results if each["job"] == job] for job in TIMED}
    rows = {
        job: {"n": len(each), "median ms": Estimate.of(statistics.median, each)}
        for job, each in times.items()
    }
    share = Estimate.of(_share, *times.values())
    rows["open to first result"]["of twice the read, plus the load"] = share
    return rows | {
        each["job"]: {name: size for name, size in each.items() if "MB" in name}
        for each in results[-len(WEIGHED) :]
    }


def _share(*samples: list[float]) -> float:
    opening, reading, loading = map(statistics.median, samples)
    return opening / (2 * reading + loading)


def _in_a_process(job: str, store: Store) -> Item:
    draft = options_draft([vars(option) for option in load_scenarios()[0].options])
    with store.copied() as copy, CapturingServer(lambda request: draft) as server:
        asked = {
            "job": job,
            "store": str(copy.path),
            "key": KEY.hex(),
            "server": server.url,
            "messages": next(texts.chats()).messages,
            "questions": texts.questions()[:5],
        }
        if sys.platform != "win32":
            os.sync()  # or the copy would still be going to disk while the job is timed
        command = [sys.executable, "-m", processes.__name__]
        return dict(json.loads(subprocess.check_output(command, input=json.dumps(asked).encode())))
