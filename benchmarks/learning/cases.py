"""Short chats with the profile that each should leave: the given ones, and our own."""

import re
from pathlib import Path

from benchmarks import datasets
from benchmarks.learning.chats import about_the_user
from benchmarks.replay import throwaway_memory
from benchmarks.run import Item, Rows, Run, Share

# Model-written. Faults are fixed by the odd lines, so of the even ones only a total is shown.
OWN_CASES = Path(__file__).parents[1] / "data" / "learning-cases.jsonl"
_QUICK_CASES = 2


def measure(run: Run) -> Rows:
    given, odd, even = (run.each(name, cases, _outcome) for name, cases in case_sets(run).items())
    rows = {
        kind: {
            "given": _tally([each for each in given if each["kind"] == kind]),
            "own, odd": _tally([each for each in odd if each["kind"] == kind]),
            "given lines that fail": " ".join(
                str(each["id"]) for each in given if each["kind"] == kind and not each["passed"]
            ),
        }
        for kind in dict.fromkeys(each["kind"] for each in given + odd)
    }
    sets = {"given": given, "own, odd": odd, "own, even": even}
    return rows | {
        "passed": {name: _tally(results) for name, results in sets.items()},
        "share": {name: Share.of(each["passed"] for each in sets[name]) for name in sets},
    }


def faults(case: Item, texts: list[str]) -> list[str]:
    def is_found(pattern: str) -> bool:
        return any(re.search(pattern, text, re.IGNORECASE) for text in texts)

    found = [f"lacks {pattern}" for pattern in case["holds"] if not is_found(pattern)]
    found += [f"holds {pattern}" for pattern in case["lacks"] if is_found(pattern)]
    if case.get("count", len(texts)) != len(texts):
        found.append(f"has {len(texts)}, not {case['count']}")
    return found


def case_sets(run: Run) -> dict[str, list[Item]]:
    given, own = _read(run.data / "cases" / "learning.jsonl"), _read(OWN_CASES)
    sets = {"given": given, "odd": own[::2], "even": own[1::2]}
    return {name: cases[: _QUICK_CASES if run.quick else None] for name, cases in sets.items()}


def _read(path: Path) -> list[Item]:
    cases = datasets.read_lines(path, {"kind", "chats", "holds", "lacks"})
    return [{**case, "id": case["line"]} for case in cases]


def examine(case: Item) -> Item:
    with throwaway_memory() as memory:
        for chat in case["chats"]:
            memory.observe(chat["messages"], at=chat.get("at"))
        memory.learn()
        texts = [record.text for record in about_the_user(memory)]
    said = (message["content"] for chat in case["chats"] for message in chat["messages"])
    return {
        "kind": case["kind"],
        "said": " | ".join(said),
        "learned": " | ".join(texts),
        "fault": "; ".join(faults(case, texts)),
    }


def _outcome(case: Item) -> Item:
    return {"kind": case["kind"], "passed": not examine(case)["fault"]}


def _tally(results: list[Item]) -> str:
    return f"{sum(each['passed'] for each in results)}/{len(results)}" if results else ""
