"""A default search for ten results, with the query's embedding, beside mem0 and Citadel."""

import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np

from benchmarks.learning.estimates import Estimate
from benchmarks.plots import plot_lines
from benchmarks.replay import WITHOUT_LANGUAGE_MODEL, throwaway_memory
from benchmarks.run import Item, Rows, Run
from benchmarks.speed import peers, texts
from benchmarks.speed.stores import Store, stores
from benchmarks.speed.timing import milliseconds, ratio, spread
from inglenook import Memory
from inglenook.models import load_embedder
from inglenook.recall.vectors import ABSENT, Shelves

_OURS = "Inglenook"
_SECONDS_TO_FILL = 120
_SECONDS_TO_SEARCH = 20
_FEWEST_QUERIES = 10
_TEXTS_PER_CALL = 100


def measure(run: Run) -> Rows:
    queries = texts.questions()[: 4 if run.quick else None]
    systems = {_OURS: _ours} | {name: partial(_peer, it) for name, it in peers.installed().items()}
    if absent := peers.PACKAGES.keys() - systems.keys():
        print(f"Not installed, so left out: {', '.join(sorted(absent))}. They are in [peers].")
    sizes = {store.size: store for store in stores(run)}
    items = [
        {"id": f"{name}, {size:,}", "system": name, "size": size}
        for size in sizes
        for name in systems
    ]
    results = run.each(
        "times", items, lambda it: it | systems[it["system"]](sizes[it["size"]], queries)
    )
    ours = {each["size"]: each["times"] for each in results if each["system"] == _OURS}
    rows = {each["id"]: _figures(each, ours[each["size"]]) for each in results}
    *_, middle, largest = ours
    rows[f"{_OURS}, {largest:,}"]["growth"] = ratio(ours[largest], ours[middle])
    others = {
        f"{_OURS}, {middle:,} preferences": partial(_profile, middle),
        "the query's embedding alone": _embedding,
    }
    items = [{"id": name} for name in others]
    for each in run.each("others", items, lambda it: {"times": others[it["id"]](queries)}):
        rows[each["id"]] = spread(each["times"])
    lines = {
        name: {it["size"]: it["times"] for it in results if it["system"] == name and "times" in it}
        for name in systems
    }
    plot_lines(run, lines, "records", "one search, ms (median, and up to p95)")
    return rows


def _figures(result: Item, ours: Sequence[float]) -> Item:
    if "times" not in result:
        return {"capped": result["capped"]}
    figures = spread(result["times"])
    if result["system"] == _OURS:
        return figures | {"of exact search's": Estimate.of(np.mean, result["overlaps"])}
    package = peers.PACKAGES[result["system"]]
    return figures | {"times ours": ratio(result["times"], ours), "version": version(package)}


def _times(search: Callable[[str], Sequence[object]], queries: Sequence[str]) -> list[float]:
    """The first search, which may load an index, is left out."""
    if not search("What do I like?"):
        sys.exit("error: a search found nothing, so its time would mean nothing.")
    deadline, times = time.monotonic() + _SECONDS_TO_SEARCH, []
    for query in queries:
        times.append(milliseconds(search, query))
        if time.monotonic() > deadline and len(times) >= _FEWEST_QUERIES:
            break
    return times


def _ours(store: Store, queries: Sequence[str]) -> Item:
    with store.open() as memory:
        times = _times(memory.search, queries)
        return {"times": times, "overlaps": _overlaps(memory, store.vectors(), queries)}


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


def _peer(opener: peers.Opener, store: Store, queries: Sequence[str]) -> Item:
    stored = store.texts()
    embedder = peers.Embedder(dict(zip(stored, store.vectors(), strict=True)))
    with TemporaryDirectory() as folder, opener(Path(folder), embedder) as peer:
        began = time.monotonic()
        for done in range(_TEXTS_PER_CALL, len(stored) + 1, _TEXTS_PER_CALL):
            peer.add(stored[done - _TEXTS_PER_CALL : done])
            spent = time.monotonic() - began
            if spent > _SECONDS_TO_FILL / 10 and spent * len(stored) / done > _SECONDS_TO_FILL:
                return {"capped": f"it stores {done / spent:,.0f} a second, without embedding"}
        return {"times": _times(peer.search, queries)}


def _profile(size: int, queries: Sequence[str]) -> list[float]:
    """Preferences take a dearer ranking than messages, so this is the worst case."""
    with throwaway_memory() as memory:
        for statement in texts.statements()[:size]:
            memory.remember(statement)
        return _times(memory.search, queries)


def _embedding(queries: Sequence[str]) -> list[float]:
    embedder = load_embedder(WITHOUT_LANGUAGE_MODEL)
    return _times(lambda query: list(embedder.embed([query], query=True)), queries)
