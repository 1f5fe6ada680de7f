"""What a question gains, by how much an interruption costs."""

from functools import partial

from benchmarks import datasets
from benchmarks.estimates import Estimate
from benchmarks.replay import options_draft, replaying, throwaway_memory
from benchmarks.run import Item, Rows, Run, Share
from benchmarks.server import CapturingServer
from inglenook import Answer, Assistant, Question
from inglenook.models import load_critic
from inglenook.models.critic.packing import describe

_PER_TOPIC = 5
_COSTS = {"never asks": 1, "cost 0.4": 0.4, "cost 0.2": 0.2, "cost 0": 0}
_RECOGNISES = 0.5


def measure(run: Run) -> Rows:
    drafts = datasets.from_each_topic(run, datasets.drafts(run), _PER_TOPIC)
    rows: dict[str, Item] = {}
    with CapturingServer(lambda request: 404) as server:
        known = run.each("known", drafts, partial(_talk, server, "known"))
        for way in ("buttons", "own words"):
            unknown = run.each(way, drafts, partial(_talk, server, way))
            for topics, group in datasets.by_topics([*known, *unknown]).items():
                for name, cost in _COSTS.items():
                    if topics == "all topics" or name == "cost 0.2":
                        rows[f"{way}, {name}, {topics}"] = _figures(group, cost)
    return rows


def _talk(server: CapturingServer, way: str, item: Item) -> Item:
    """It always asks; a dearer interruption would have asked only what is `worth` more."""
    server.reply = replaying(item["question"], options_draft(item["options"]))
    server.bodies.clear()
    labels = {option["text"]: option["label"] for option in item["options"]}

    def label(answer: Answer) -> str | None:
        return labels[answer.choices[0]] if answer.choices else None

    with throwaway_memory() as memory:
        if way == "known":
            memory.remember(item["preference"])
        assistant = Assistant(memory, server.remote(), interruption_cost=0)
        before = after = assistant.ask(item["question"])
        if question := before.question:
            said = item["preference"]
            after = assistant.clarify(before, said if way == "own words" else _tap(question, said))
    return {
        "known": way == "known",
        "worth": question.worth if question else 0,
        "before": label(before),
        "after": label(after),
        "requests": len(server.bodies),
    }


def _tap(question: Question, preference: str) -> list[str]:
    """The simulated user sees no labels: they tap each tag that the critic says describes them."""
    *tags, none = question.replies
    fits = {tag: load_critic().judge(describe("", tag), [preference])[0].fits for tag in tags}
    return [tag for tag in tags if fits[tag] >= _RECOGNISES] or [none]


def _figures(results: list[Item], cost: float) -> Item:
    asked = [each for each in results if each["worth"] > cost]
    final = [each["after" if each["worth"] > cost else "before"] for each in results]
    spared = [(each["before"] == "violates") - (each["after"] == "violates") for each in asked]
    gained = [(each["after"] == "fits") - (each["before"] == "fits") for each in asked]
    return {
        "n": len(results),
        "asked if unknown": Share.of(each["worth"] > cost for each in results if not each["known"]),
        "asked if known": Share.of(each["worth"] > cost for each in results if each["known"]),
        "fits": Share.of(label == "fits" for label in final),
        "violates": Share.of(label == "violates" for label in final),
        "fits gained per question": Estimate.of(_mean, gained) or "",
        "violations spared per question": Estimate.of(_mean, spared) or "",
        "further requests": sum(each["requests"] > 1 for each in results),
    }


def _mean(values: list[int]) -> float:
    return sum(values) / len(values)
