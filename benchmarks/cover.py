"""How often a cover group is sent, and how often a server can guess its real member."""

import json
import random
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

from benchmarks import datasets
from benchmarks.run import Item, Rows, Run, Share
from inglenook import Models, Record
from inglenook.models import load_embedder
from inglenook.privacy.cover import GROUP_SIZES, cover_for
from inglenook.privacy.cover.matching import nearest_entry
from training.scenarios import load_scenarios

_QUESTIONS = Path(__file__).parent / "data" / "cover-questions.jsonl"  # model-written
_QUICK_ITEMS = 6


def measure(run: Run) -> Rows:
    models = Models(language_model=None)
    embedder = load_embedder(models)

    def match(item: Item) -> Item:
        found = nearest_entry(item["preference"], embedder)
        return {"real": found and found.entry.statement}

    def ask(item: Item) -> Item:
        record = Record(text=item["preference"], kind="preference", at=datetime.now(UTC))
        covers = {str(k): cover_for(item["question"], [record], models, k) for k in GROUP_SIZES}
        groups = {k: cover.group for k, cover in covers.items() if cover}
        return {**match(item), "question": item["question"], "groups": groups}

    def most_similar(question: str, group: list[str]) -> str:
        nearness = embedder.embed(group, query=False) @ embedder.embed([question], query=True)[0]
        return group[nearness.argmax()]

    lines = _QUESTIONS.read_text(encoding="utf-8").splitlines()
    results = run.each("questions", _numbered([json.loads(line) for line in lines], run), ask)
    halves = [Counter(each["real"] for each in results[half::2]) for half in (0, 1)]
    survey = Counter(each["real"] for each in run.each("survey", _numbered(_tastes(), run), match))
    attackers = {
        "most similar": lambda each, group: most_similar(each["question"], group),
        "first": lambda each, group: group[0],
        "commonest in other half": lambda each, group: _commonest(
            group, halves[1 - each["id"] % 2], each["id"]
        ),
        "commonest in survey": lambda each, group: _commonest(group, survey, each["id"]),
    }
    rows = {}
    for k in GROUP_SIZES:
        sent = [(each, each["groups"][str(k)]) for each in results if str(k) in each["groups"]]
        rows[f"k = {k}"] = _coverage(results, k) | {"chance": 100 / k}
        for name, guess in attackers.items() if sent else ():
            rows[f"k = {k}"][name] = Share.of(
                guess(each, group) == each["real"] for each, group in sent
            )
    if (run.data / "drafts").exists():
        results = run.each("drafts", datasets.drafts(run), ask)
        rows |= {f"drafts, k = {k}": _coverage(results, k) for k in GROUP_SIZES}
    return rows


def _numbered(items: list[Item], run: Run) -> list[Item]:
    kept = items[:_QUICK_ITEMS] if run.quick else items
    return [{"id": number, **item} for number, item in enumerate(kept)]


def _tastes() -> list[Item]:
    """The critic's training statements stand in for a survey of what people prefer."""
    people = (person for scenario in load_scenarios() for person in scenario.people)
    tastes = dict.fromkeys(person.statement for person in people if not person.hard_limit)
    return [{"preference": taste} for taste in tastes]


def _commonest(group: list[str], counts: Counter[str], seed: int) -> str:
    """Ties are drawn by lot, or this attacker would mostly repeat the one who takes the first."""
    return max(random.Random(seed).sample(group, len(group)), key=counts.__getitem__)


def _coverage(results: list[Item], k: int) -> dict[str, object]:
    sent = [str(k) in each["groups"] for each in results]
    return {"n": len(sent), "groups": sum(sent), "sent": Share.of(sent)}
