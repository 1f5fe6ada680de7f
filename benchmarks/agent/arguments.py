"""Tools' arguments from a request and a memory, on model-written cases."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.replay import WITHOUT_LANGUAGE_MODEL
from benchmarks.run import Item, Rows, Run, Share
from benchmarks.speed.stores import KEY, Store
from benchmarks.speed.texts import statements
from inglenook import Assistant, Memory

# One tool a line. Faults are fixed by the set "tuned on", so of the other only totals are shown.
CASES = Path(__file__).parents[1] / "data" / "argument-cases.jsonl"
TODAY = "2027-03-10T09:00:00+00:00"
_QUICK_CASES = 2
_CROWD, _QUICK_CROWD = 200, 20


def measure(run: Run) -> Rows:
    crowd = _QUICK_CROWD if run.quick else _CROWD
    rows = {}
    for way, others in (("no memory", 0), ("default", 0), ("crowded", crowd)):
        with store_of(others) as store:
            outcome = partial(_outcome, store=store, remembers=way != "no memory")
            for name, cases in case_sets().items():
                chosen = cases[: _QUICK_CASES if run.quick else None]
                rows[f"{way}; {name}"] = _row(run.each(f"{way} {name}", chosen, outcome))
    return rows


@contextmanager
def store_of(count: int) -> Iterator[Store]:
    """With that many preferences, on any subject, all older than a case's own memories."""
    with TemporaryDirectory() as folder:
        store = Store(count, Path(folder))
        with Memory.create(store.path, key=KEY, models=WITHOUT_LANGUAGE_MODEL) as memory:
            for statement in statements()[:count]:
                memory.remember(statement)
            memory.learn()
        yield store


def _row(results: list[Item]) -> Item:
    return {
        "n": len(results),
        "wholly right": Share.of(each["right"] for each in results),
        **{
            key: sum(it[key] for it in results) for key in ("values", "wrong", "absent", "invented")
        },
        "processor s": round(sum(each["seconds"] for each in results) / len(results), 2),
    }


def case_sets() -> dict[str, list[Item]]:
    sets: dict[str, list[Item]] = {}
    for line, tool in enumerate(map(json.loads, CASES.read_bytes().splitlines()), 1):
        sets.setdefault(tool["set"], []).extend(
            {**case, "id": f"{line} {tool['tool']} {number}", "schema": tool["schema"]}
            for number, case in enumerate(tool["cases"], 1)
        )
    return sets


def examine(case: Item, store: Store, *, remembers: bool = True) -> Item:
    with store.copied() as copy, copy.open() as memory:
        for each in case["memories"] if remembers else ():
            memory.remember(each["text"], private=each.get("private", False))
        memory.learn()
        began = time.process_time()
        found = Assistant(memory).fill_arguments(case["schema"], case["request"], at=TODAY)
        seconds = time.process_time() - began
    got, due = dict(_leaves(found.values)), dict(_leaves(case["values"]))
    wrong = [path for path in got if path not in due or not _is_same(got[path], due[path])]
    absent = [path for path in due if path not in got]
    return {
        "found": found.values,
        "missing": found.missing,
        "right": not (wrong or absent) and sorted(found.missing) == sorted(case["missing"]),
        "values": len(got),
        "wrong": len(wrong),
        "absent": len(absent),
        "invented": sum(not _has_a_source(got[path], case) for path in wrong),
        "seconds": seconds,
    }


def _outcome(case: Item, store: Store, *, remembers: bool) -> Item:
    result = examine(case, store, remembers=remembers)
    return {key: each for key, each in result.items() if key not in ("found", "missing")}


def _leaves(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict) and "any of" not in value:
        for key, each in value.items():
            yield from _leaves(each, f"{path}.{key}")
    elif isinstance(value, list):
        for place, each in enumerate(value):
            yield from _leaves(each, f"{path}.{place}")
    else:
        yield path, value


def _is_same(got: Any, due: Any) -> bool:
    """Case and a leading article do not count."""
    if isinstance(due, dict):
        return any(_is_same(got, each) for each in due["any of"])
    if isinstance(got, str) and isinstance(due, str):
        return got.lower().removeprefix("the ") == due.lower().removeprefix("the ")
    return got == due and isinstance(got, bool) == isinstance(due, bool)


def _has_a_source(value: Any, case: Item) -> bool:
    """A wrong value counts as invented unless it stands, as it is, in the request or a memory."""
    said = " ".join([case["request"], *(each["text"] for each in case["memories"])])
    return str(value).lower().replace("_", " ") in said.lower().replace(",", "") + said.lower()
