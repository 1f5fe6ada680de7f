"""A default search for ten results, with the query's embedding, beside mem0 and Citadel."""

import statistics
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np

from benchmarks.estimates import Estimate
from benchmarks.plots import plot_lines
from benchmarks.run import Item, Rows, Run
from benchmarks.speed import peers, texts
from benchmarks.speed.stores import Store, all_preferences, stores
from benchmarks.speed.timing import milliseconds, ratio, spread
from inglenook import Memory
from inglenook.recall.vectors import ABSENT, Shelves

_OURS = "Inglenook"
_SECONDS_TO_FILL = 120
_TOO_SLOW_MS = 500
_SECONDS_TO_SEARCH = 20
_QUERIES_PER_TURN = 10
_TEXTS_PER_CALL = 100

Search = Callable[[str], Sequence[object]]


def measure(run: Run) -> Rows:
    queries, running = texts.questions()[: 4 if run.quick else None], peers.installed()
    if absent := peers.PACKAGES.keys() - running.keys():
        print(f"Not installed, so left out: {', '.join(sorted(absent))}. They are in [peers].")
    *smaller, largest = stores(run)
    rows: dict[str, Item] = {}
    lines: dict[str, dict[int, list[float]]] = {name: {} for name in (_OURS, *running)}
    for store in (*smaller, largest):
        slow = {name for name in running if _was_too_slow(lines[name])}
        tried = {name: opener for name, opener in running.items() if name not in slow}
        work = partial(_compare, store, tried, queries, with_more=store == smaller[-1])
        [result] = run.each(str(store.size), [{"id": store.size}], work)
        capped = result["capped"] | dict.fromkeys(slow, "a search was too slow at the last size")
        for name, times in result["times"].items():
            rows[f"{name}, {store.size:,}"] = _figures(name, result)
            lines.get(name, {})[store.size] = times
        rows |= {f"{name}, {store.size:,}": {"capped": why} for name, why in capped.items()}
    growth = ratio(*(lines[_OURS][store.size] for store in (largest, smaller[-1])))
    rows[f"{_OURS}, {largest.size:,}"]["growth"] = growth
    plot_lines(run, lines, "records", "one search, ms (median, and up to p95)")
    return rows


def _was_too_slow(times_by_size: Mapping[int, Sequence[float]]) -> bool:
    return any(statistics.median(times) > _TOO_SLOW_MS for times in times_by_size.values())


def _figures(name: str, result: Item) -> Item:
    times, ours = result["times"][name], result["times"][_OURS]
    if name == _OURS:
        return spread(times) | {"of exact search's": Estimate.of(np.mean, result["overlaps"])}
    if name not in peers.PACKAGES:
        return spread(times)
    return spread(times) | {
        "times ours": ratio(times, ours),
        "version": version(peers.PACKAGES[name]),
    }


def _compare(
    store: Store,
    openers: Mapping[str, peers.Opener],
    queries: Sequence[str],
    item: Item,
    *,
    with_more: bool,
) -> Item:
    stored, vectors, capped = store.texts(), store.vectors(), {}
    embedder = peers.Embedder(dict(zip(stored, vectors, strict=True)))
    with ExitStack() as stack:
        searches: dict[str, Search] = {}
        for name, opener in openers.items():
            peer = stack.enter_context(
                opener(Path(stack.enter_context(TemporaryDirectory())), embedder)
            )
            if reason := _fill(peer, stored):
                capped[name] = reason
            else:
                searches[name] = peer.search
        if with_more:
            searches["the query's embedding alone"] = partial(
                embedder.embed, memory_action="search"
            )
            profile = stack.enter_context(all_preferences(store).copied())
            searches[f"{_OURS}, all preferences"] = stack.enter_context(profile.open()).search
        # A copy is in the system's cache, as the files that the peers have just written are.
        memory = stack.enter_context(stack.enter_context(store.copied()).open())
        times = _in_turns({_OURS: memory.search, **searches}, queries)
        return {"times": times, "capped": capped, "overlaps": _overlaps(memory, vectors, queries)}


def _fill(peer: peers.Peer, stored: Sequence[str]) -> str | None:
    """Gives up, saying why, once it is plain that this would take too long."""
    began = time.monotonic()
    for done in range(_TEXTS_PER_CALL, len(stored) + 1, _TEXTS_PER_CALL):
        peer.add(stored[done - _TEXTS_PER_CALL : done])
        spent = time.monotonic() - began
        if spent > _SECONDS_TO_FILL / 10 and spent * len(stored) / done > _SECONDS_TO_FILL:
            return f"it stores {done / spent:,.0f} a second, without embedding"
    return None


def _in_turns(searches: Mapping[str, Search], queries: Sequence[str]) -> dict[str, list[float]]:
    """So that a slow spell of the machine falls on all. A first search may load an index."""
    if not all(search("What do I like?") for search in searches.values()):
        sys.exit("error: a search found nothing, so its time would mean nothing.")
    times: dict[str, list[float]] = {name: [] for name in searches}
    for start in range(0, len(queries), _QUERIES_PER_TURN):
        for name, search in searches.items():
            if sum(times[name]) < 1000 * _SECONDS_TO_SEARCH:
                turn = queries[start : start + _QUERIES_PER_TURN]
                times[name] += [milliseconds(search, query) for query in turn]
    return times


def _overlaps(memory: Memory, unrounded: np.ndarray, queries: Sequence[str]) -> list[float]:
    """The share of each top ten that is found, of a search that rounds no vector."""
    rounded = Shelves.similarities

    def exact(shelves: Shelves, query: np.ndarray, *rest: object) -> np.ndarray:
        scores = rounded(shelves, query, *rest)
        scores[1:] = np.where(scores[1:] > ABSENT, np.vecdot(unrounded, query), ABSENT)
        return scores

    def found(query: str) -> set[str]:
        return {hit.record.id for hit in memory.search(query)}

    with patch.object(Shelves, "similarities", exact):
        due = list(map(found, queries))
    return [len(found(query) & ids) / len(ids) for query, ids in zip(queries, due, strict=True)]
