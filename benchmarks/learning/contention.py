"""How much slower `search` is while the background worker learns. The messages are made up."""

import random
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

import numpy as np

from benchmarks.run import Rows, Run
from inglenook import Memory, Models

# The pauses of search-as-you-type are mostly too short for learning to resume. Between separate
# searches it does resume, so each of those arrives in the middle of a step.
_PAUSES = {"search as you type": (0.05, 0.15), "separate searches": (0.25, 0.45)}
_THINGS = (
    *("olives", "jazz", "camping", "chess", "sushi", "opera", "cycling", "poetry", "gardening"),
    *("curry", "sailing", "museums", "podcasts", "yoga", "coffee", "westerns", "pottery", "skiing"),
)
_PLACES = ("Leeds", "Porto", "Osaka", "Quito", "Tromsø", "Accra", "Lyon", "Perth", "Denver", "Pune")
_MESSAGES = (
    "I really love {thing}, most of all with {other}.",
    "I can't stand {thing} when it comes with {other}.",
    "What is the best way to get into {thing} if you already know about {other}?",
    "Could you write a short note comparing {thing} and {other} for a newsletter?",
    "Where in {place} would someone go for {thing}?",
    "Thanks, that helps. Now explain how {thing} became popular in {place}.",
)
_QUERIES = ("anything about {thing} in {place}?", "what goes well with {thing} and {other}")


def measure(run: Run) -> Rows:
    chance = random.Random(0)
    with (
        tempfile.TemporaryDirectory() as folder,
        Memory.create(
            Path(folder) / "me.nook", key=chance.randbytes(32), models=Models(language_model=None)
        ) as memory,
    ):
        bench = _Bench(memory, chance, backlog=30 if run.quick else 400)
        bench.warm_up(12 if run.quick else 100)
        searches, rounds = (3, 1) if run.quick else (20, 2)
        return {name: bench.compare(pause, searches, rounds) for name, pause in _PAUSES.items()}


class _Bench:
    def __init__(self, memory: Memory, chance: random.Random, backlog: int) -> None:
        self._memory = memory
        self._chance = chance
        self._backlog = backlog

    def warm_up(self, messages: int) -> None:
        """Loads every model, and leaves a profile to search."""
        self._observe(messages)
        self._memory.learn()
        self._memory.search("anything")

    def compare(self, pause: tuple[float, float], searches: int, rounds: int) -> dict[str, object]:
        """Idle and busy spells alternate, so that both meet the same store and machine."""
        idle: list[float] = []
        busy: list[float] = []
        waiting, learned, seconds = self._unread(), 0, 0.0
        for _ in range(rounds):
            self._observe(self._backlog - waiting)
            idle += self._search(pause, searches, lambda: False)
            began = time.perf_counter()
            with self._memory.learn_in_background() as worker:
                busy += self._search(pause, searches, lambda: worker.wait(0))
            seconds += time.perf_counter() - began
            if worker.error:
                raise worker.error
            waiting = self._unread()
            learned += self._backlog - waiting
        row: dict[str, object] = {"n idle": len(idle), "n learning": len(busy)}
        for name, times in (("idle", idle), ("learning", busy)):
            row |= {f"p{p} ms {name}": round(float(np.percentile(times, p)), 1) for p in (50, 95)}
        return row | {
            "p95 ratio": round(float(np.percentile(busy, 95) / np.percentile(idle, 95)), 2),
            "messages learned": learned,
            "a second": round(learned / seconds, 1),
        }

    def _search(
        self, pause: tuple[float, float], count: int, ends: Callable[[], bool]
    ) -> list[float]:
        """Milliseconds for each search. It `ends` early once there is nothing left to learn."""
        times = []
        for query in islice(self._texts(_QUERIES), count):
            time.sleep(self._chance.uniform(*pause))
            began = time.perf_counter()
            self._memory.search(query)
            times.append(1000 * (time.perf_counter() - began))
            if ends():
                break
        return times

    def _observe(self, count: int) -> None:
        texts = islice(self._texts(_MESSAGES), count)
        self._memory.observe({"role": "user", "content": text} for text in texts)

    def _unread(self) -> int:
        return len(self._memory._vault.pending.jobs("learn"))

    def _texts(self, patterns: tuple[str, ...]) -> Iterator[str]:
        while True:
            thing, other = self._chance.sample(_THINGS, 2)
            place = self._chance.choice(_PLACES)
            yield self._chance.choice(patterns).format(thing=thing, other=other, place=place)
