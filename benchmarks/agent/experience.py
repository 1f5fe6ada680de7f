"""What remembered outcomes gain in choosing a tool, and whether lessons come back when they fit."""

import random
from functools import partial

from benchmarks.replay import throwaway_memory
from benchmarks.run import Item, Rows, Run, Share
from inglenook import Assistant

# Model-written: a task, and a later one of the same kind in other words.
TASKS = [
    ("Book a flight to Madrid", "Find me plane tickets for Friday"),
    ("Reserve a table for dinner", "Get us into a restaurant tonight"),
    ("Order a taxi to the airport", "I need a cab home"),
    ("Send the invoice to the client", "Bill the customer for March"),
    ("Back up my photos", "Copy the holiday pictures to the external drive"),
    ("Translate this contract into German", "Put the letter into French"),
    ("Schedule a meeting with the team", "Set up a call with my colleagues"),
    ("Order the weekly groceries", "Get milk and bread delivered"),
    ("Book a hotel in Prague", "Find a room for two nights in Rome"),
    ("Pay the electricity bill", "Settle what I owe for gas and water"),
    ("Deploy the website", "Push the new release to production"),
    ("Make a dentist appointment", "Book a check-up for my teeth"),
    ("Rent a car for the weekend", "Hire a van on Monday"),
    ("Return these shoes", "Send back the jacket for a refund"),
    ("Convert the report to PDF", "Export this document as a PDF file"),
    ("Buy concert tickets", "Get seats for the gig on Saturday"),
    ("Renew my passport", "Apply for new travel documents"),
    ("Post a parcel to Canada", "Ship this package abroad"),
    ("Summarise my unread email", "Go through my inbox"),
    ("Play some relaxing music", "Put on a calm playlist"),
]
_BRANDS = ("Arvo", "Belka", "Cindra")
_RELIABILITY = (0.9, 0.6, 0.3)
_USERS, _TRIES = 30, 10


def measure(run: Run) -> Rows:
    users = [{"id": seed} for seed in range(1 if run.quick else _USERS)]
    rows: dict[str, dict[str, object]] = {}
    for name, remembers in (("without experience", False), ("with experience", True)):
        results = run.each(name, users, partial(_simulate, remembers=remembers))
        rows[name] = {
            "n": len(results),
            "tasks that succeed": Share.of(it for each in results for it in each["outcomes"]),
            "ends on the best tool": Share.of(each["is_best"] for each in results),
        }
    for name, start in (("tuned on", 0), ("held out", 1)):
        [result] = run.each(f"lessons {name}", [{"id": start}], _recall)
        rows[f"lessons, {name}"] = {
            "n": len(result["first"]),
            "the fitting lesson is first": Share.of(result["first"]),
            "none if none fits": Share.of(result["silent"]),
        }
    return rows


def _simulate(user: Item, *, remembers: bool) -> Item:
    """Three equivalent tools fail at rates that the user does not know."""
    lots = random.Random(user["id"])
    wordings = TASKS[user["id"] % len(TASKS)]
    chances = dict(zip(lots.sample(_BRANDS, 3), _RELIABILITY, strict=True))
    tools = [{"name": name, "description": f"{wordings[0]} with {name}."} for name in _BRANDS]
    outcomes = []
    with throwaway_memory() as memory:
        assistant = Assistant(memory)
        for _ in range(_TRIES):
            task = lots.choice(wordings)
            tool = assistant.rank_tools(tools, task)[0]
            outcomes.append(lots.random() < chances[tool])
            if remembers:
                assistant.record_experience(task, tool=tool, succeeded=outcomes[-1])
    return {"outcomes": outcomes, "is_best": chances[tool] == max(_RELIABILITY)}


def _recall(half: Item) -> Item:
    """Memory holds one half's lessons. The other half's tasks are the ones that none fits."""
    own, others = TASKS[half["id"] :: 2], TASKS[1 - half["id"] :: 2]
    with throwaway_memory() as memory:
        assistant = Assistant(memory)
        kept = [
            assistant.record_experience(task, succeeded=False, lesson="Start earlier.")
            for task, _ in own
        ]
        found = [assistant.lessons(later, 1) for _, later in own]
        return {
            "first": [lessons == [record] for lessons, record in zip(found, kept, strict=True)],
            "silent": [not assistant.lessons(later) for _, later in others],
        }
