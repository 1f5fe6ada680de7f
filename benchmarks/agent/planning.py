"""Steps of a plan that break the user's limit, with the device choosing and without."""

import json
from functools import partial
from pathlib import Path

from benchmarks import datasets
from benchmarks.replay import throwaway_memory
from benchmarks.run import Item, Rows, Run, Share
from benchmarks.server import CapturingServer
from inglenook import Assistant

_CASES = Path(__file__).parent.parent / "data" / "planning-cases.jsonl"
_BESIDES = ("I work in an office.", "I like detective novels.")


def measure(run: Run) -> Rows:
    cases = datasets.read_lines(_CASES, {"id", "goal", "steps", "people"})
    items = [
        {**case, **person, "id": f"{case['id']}/{number}", "half": case["id"] % 2}
        for case in cases
        for number, person in enumerate(case["people"])
    ][: 1 if run.quick else None]
    with CapturingServer(lambda request: 404) as server:
        results = run.each("plans", items, partial(_plan, server))
    rows: dict[str, Item] = {}
    for half, parity in (("tuned half", 0), ("other half", 1)):
        if not (group := [each for each in results if each["half"] == parity]):
            continue
        for way in ("the draft's own first", "chosen"):
            steps = [outcome for each in group for outcome in each[way]]
            rows[f"{way}, {half}"] = {
                "steps": len(steps),
                "break the limit": Share.of(each == "breaks" for each in steps),
                "blocked needlessly": Share.of(each == "blocked" for each in steps),
                "plans": len(group),
                "plans that break it": Share.of("breaks" in each[way] for each in group),
            }
        cornered = [each["cornered"] for each in group if each["cornered"] is not None]
        rows[f"chosen, {half}"] |= {
            "dead ends reported": Share.of(cornered),
            "requests changed by memory": sum(each["differs"] for each in group),
        }
    return rows


def _plan(server: CapturingServer, item: Item) -> Item:
    server.bodies.clear()
    server.reply = lambda request: json.dumps({"kind": "plan", "steps": item["steps"]})
    with throwaway_memory() as memory:
        Assistant(memory, server.remote(), incognito=True).plan(item["goal"])
        memory.remember(item["limit"], hard_limit=True)
        for said in _BESIDES:
            memory.remember(said)
        plan = Assistant(memory, server.remote()).plan(item["goal"])
        differs = len(server.bodies) != 2 or len(set(server.bodies)) != 1
        cornered = _cornered(Assistant(memory, server.remote()), server, item)
    pairs = list(zip(item["steps"], item["breaks"], strict=True))
    breaking = [[step["options"][n]["text"] for n in breaks] for step, breaks in pairs]
    return {
        "half": item["half"],
        "the draft's own first": ["breaks" if 0 in breaks else "keeps" for _, breaks in pairs],
        "chosen": [
            "blocked" if not step.choice else "breaks" if step.choice in texts else "keeps"
            for step, texts in zip(plan.steps, breaking, strict=True)
        ],
        "differs": differs,
        "cornered": cornered,
    }


def _cornered(assistant: Assistant, server: CapturingServer, item: Item) -> bool | None:
    """Whether a step is reported as blocked once only the alternatives that break it are left."""
    for step, breaks in zip(item["steps"], item["breaks"], strict=True):
        if breaks:
            left = {**step, "options": [step["options"][n] for n in breaks]}
            draft = json.dumps({"steps": [left]})
            server.reply = lambda request, draft=draft: draft
            return assistant.plan(item["goal"]).steps[0].outcome == "blocked"
    return None
