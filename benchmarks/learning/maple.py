"""MAPLE's protocol: eight turns reveal preferences, and two later questions test their use."""

import random
import statistics
from dataclasses import replace
from functools import partial

from benchmarks import datasets
from benchmarks.estimates import Estimate
from benchmarks.learning.chats import alternating
from benchmarks.replay import choose, fit_figures, throwaway_memory
from benchmarks.run import Item, Rows, Run
from benchmarks.server import CapturingServer

_REVEALING_TURNS = 8
_TESTING_TURNS = 2
_SCORES = {"fits": 1, "neutral": 0, "violates": -1}

Scores = list[int]


def measure(run: Run) -> Rows:
    personas = _personas(datasets.drafts(replace(run, quick=False)))[: 1 if run.quick else None]
    with CapturingServer(lambda request: 404) as server:
        arms = {
            name: [each["answers"] for each in run.each(name, personas, partial(_talk, server, on))]
            for name, on in (("without learning", False), ("with learning", True))
        }
    scores = {name: [list(map(_score, answers)) for answers in arm] for name, arm in arms.items()}
    rows = {
        name: {
            "personas": len(arm),
            **fit_figures([answer for answers in arm for answer in answers]),
            "mean score": Estimate.of(_mean, scores[name]),
        }
        for name, arm in arms.items()
    }
    paired = list(zip(*scores.values(), strict=True))
    effect = {"mean score": Estimate.of(_gain, paired), "Cohen's d": Estimate.of(cohens_d, paired)}
    return rows | {"difference": effect}


def cohens_d(paired: list[tuple[Scores, Scores]]) -> float:
    """The gain over the pooled deviation of single answers, not of personas' means."""
    arms = [[score for scores in arm for score in scores] for arm in zip(*paired, strict=True)]
    squares = sum(statistics.pvariance(arm) * len(arm) for arm in arms)
    return _gain(paired) / (squares / (sum(map(len, arms)) - 2)) ** 0.5


def _gain(paired: list[tuple[Scores, Scores]]) -> float:
    without, learning = zip(*paired, strict=True)
    return _mean(learning) - _mean(without)


def _mean(personas: list[Scores]) -> float:
    return statistics.fmean(score for scores in personas for score in scores)


def _score(answer: Item) -> int:
    return _SCORES[answer["labels"][0]] if answer["labels"] else 0


def _personas(items: list[Item]) -> list[Item]:
    """Two from each person, taken from opposite ends of their shuffled preferences."""
    personas = []
    for person in sorted({item["person"] for item in items}):
        own, lots = [item for item in items if item["person"] == person], random.Random(person)
        lots.shuffle(own)
        for end, ordered in (("a", own), ("b", own[::-1])):
            told = [item["preference"] for item in ordered[:_REVEALING_TURNS]]
            lots.shuffle(told)
            personas.append(
                {"id": f"{person}{end}", "told": told, "tests": ordered[:_TESTING_TURNS]}
            )
    return personas


def _talk(server: CapturingServer, learns: bool, persona: Item) -> Item:
    with throwaway_memory() as memory:
        memory.observe(alternating(text for told in persona["told"] for text in (told, "Noted.")))
        if learns:
            memory.learn()
        answers = [choose(memory, server, item) for item in persona["tests"]]
    return {"answers": [{"labels": answer["labels"]} for answer in answers]}
