"""How often the first choice is to a simulated user's taste after 20 picks, ranked and not."""

import random
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from unittest.mock import patch

from benchmarks import datasets
from benchmarks.replay import options_draft, throwaway_memory
from benchmarks.run import Item, Rows, Run, Share
from benchmarks.server import CapturingServer
from inglenook import Answer, Assistant, Memory
from inglenook.models import load_critic

_PICKS, _TRIALS = 20, 10
# A user wants the options whose `suits` match. The ranker was tuned on the first three.
_TASTES = {
    "thrift": r"(low|tight|small|modest) budgets?|\bcheap",
    "quiet": r"quiet|introvert|solitude|calm",
    "outdoors": r"outdoor|nature|hik",
    "luxury": r"luxur|splurg|premium|big budget",
    "company": r"group|social|extrovert|sociable",
    "family": r"famil|kids|children",
}
_WAYS = ("no picks", "picks, no ranker", "picks and ranker", "ranker, no tags to read")


def measure(run: Run) -> Rows:
    drafts = datasets.drafts(run)
    users = [{"id": name} for name in _TASTES][: 1 if run.quick else None]
    with CapturingServer(lambda request: 404) as server, _judging_once():
        results = run.each("users", users, partial(_live, server, drafts))
    groups = {"tuned tastes": results[:3], "other tastes": results[3:]}
    return {
        name: {"n": len(trials), "picks": min(each["picks"] for each in group)}
        | {way: Share.of(each[way] for each in trials) for way in _WAYS}
        for name, group in groups.items()
        if (trials := [trial for each in group for trial in each["trials"]])
    }


@contextmanager
def _judging_once() -> Iterator[None]:
    """Each trial is answered three ways, with the same verdicts."""
    critic = load_critic()
    judge = cache(critic.judge)
    with patch.object(critic, "judge", lambda passage, said: judge(passage, tuple(said))):
        yield


def _live(server: CapturingServer, drafts: list[Item], user: Item) -> Item:
    def wanted(item: Item) -> list[str]:
        taste = _TASTES[user["id"]]
        return [each["text"] for each in item["options"] if re.search(taste, each["suits"].lower())]

    def ask(memory: Memory, item: Item, **settings: bool) -> tuple[Assistant, Answer]:
        server.reply = lambda request: options_draft(item["options"])
        assistant = Assistant(memory, server.remote(), **settings)
        return assistant, assistant.ask(item["question"])

    def pleases(memory: Memory, item: Item, liked: list[str], *, ranker: bool) -> bool:
        _, answer = ask(memory, item, ranker=ranker, incognito=True)
        return any(choice in liked for choice in answer.choices[:1])

    lots = random.Random(0)
    offering = [item for item in lots.sample(drafts, len(drafts)) if wanted(item)]
    trials, lessons, picks = offering[:_TRIALS], offering[_TRIALS:], 0
    with throwaway_memory() as memory:
        for item in lessons:
            if picks == _PICKS:
                break
            shuffled = {**item, "options": lots.sample(item["options"], len(item["options"]))}
            assistant, answer = ask(memory, shuffled)
            if liked := [each for each in answer.choices if each in wanted(item)]:
                assistant.feedback(answer, pick=answer.choices.index(liked[0]))
                picks += 1
        memory.learn()
        outcomes = [
            (
                item["options"][0]["text"] in wanted(item),
                pleases(memory, item, wanted(item), ranker=False),
                pleases(memory, item, wanted(item), ranker=True),
                pleases(memory, _without_tags(item), wanted(item), ranker=True),
            )
            for item in trials
        ]
    return {"picks": picks, "trials": [dict(zip(_WAYS, each, strict=True)) for each in outcomes]}


def _without_tags(item: Item) -> Item:
    return {**item, "options": [{**each, "suits": "", "not_for": ""} for each in item["options"]]}
