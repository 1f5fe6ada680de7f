"""What each signal adds to the choice. It reaches inside the package."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace

from benchmarks import datasets
from benchmarks.replay import (
    WITHOUT_LANGUAGE_MODEL,
    fit_figures,
    knowing,
    people,
)
from benchmarks.run import Item, Rows, Run
from inglenook import Memory
from inglenook.models import load_embedder
from inglenook.models.critic.packing import describe
from inglenook.records import PROFILE_KINDS
from inglenook.tailor.concerns import Concerns
from inglenook.tailor.judge import Finding, Judge
from inglenook.tailor.selection import Candidate, select

Reading = Callable[[Judge, Item], list[Finding]]

_READINGS: dict[str, Reading] = {
    "as shipped": lambda judge, each: judge.option_findings(each["text"], *_tags(each)),
    "critic on the text alone": lambda judge, each: judge.findings(each["text"]),
    "critic on the tags alone": lambda judge, each: judge.findings(describe("", *_tags(each))),
}


def measure(run: Run) -> Rows:
    items = datasets.drafts(run)
    with people(items) as memory_of:
        tracks = {
            "single": run.each("single", items, _single),
            "profile": run.each("profile", items, lambda item: _profile(memory_of(item), item)),
        }
    return {
        f"{track}: {variant}": fit_figures([{"labels": each[variant]} for each in results])
        for track, results in tracks.items()
        for variant in results[0]
        if variant != "id"
    }


def _single(item: Item) -> Item:
    with knowing(item["preference"]) as memory:
        judge = _judge(memory, item)
    judged = {name: _judged(judge, item, reading) for name, reading in _READINGS.items()}
    return {
        **{name: _chosen(item, candidates) for name, candidates in judged.items()},
        "critic's top three, no thresholds": _top_three(
            item, [sum(each.merit for each in one.findings) for one in judged["as shipped"]]
        ),
        "embeddings, suits minus not_for": _top_three(item, _tag_similarities(item)),
        "at random": _top_three(
            item, random.Random(item["id"]).sample(range(99), len(item["options"]))
        ),
    }


def _profile(memory: Memory, item: Item) -> Item:
    candidates = _judged(_judge(memory, item), item, _READINGS["as shipped"])
    all_equal = [
        Candidate(
            one.text,
            [replace(each, concern=replace(each.concern, standing=1)) for each in one.findings],
        )
        for one in candidates
    ]
    return {
        "as shipped": _chosen(item, candidates),
        "all memories of equal standing": _chosen(item, all_equal),
    }


def _tags(option: Item) -> tuple[str, str]:
    return option["suits"], option["not_for"]


def _judge(memory: Memory, item: Item) -> Judge:
    profile = memory.records(PROFILE_KINDS)
    return Judge(Concerns(item["question"], memory._index, profile).with_every_limit, None)


def _judged(judge: Judge, item: Item, reading: Reading) -> list[Candidate]:
    return [Candidate(each["text"], reading(judge, each)) for each in item["options"]]


def _chosen(item: Item, candidates: Sequence[Candidate]) -> list[str]:
    labels = {option["text"]: option["label"] for option in item["options"]}
    return [labels[each.text] for each in select(candidates) if each.outcome == "chosen"]


def _top_three(item: Item, scores: Sequence[float]) -> list[str]:
    ranked = sorted(zip(scores, item["options"], strict=True), key=lambda pair: -pair[0])
    return [option["label"] for _, option in ranked[:3]]


def _tag_similarities(item: Item) -> list[float]:
    embedder = load_embedder(WITHOUT_LANGUAGE_MODEL)
    [preference] = embedder.embed([item["preference"]], query=True)
    suits, not_for = (
        embedder.embed([option[key] for option in item["options"]], query=False)
        for key in ("suits", "not_for")
    )
    return list((suits - not_for) @ preference)
