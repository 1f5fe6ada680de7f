"""Attribute inference: what a server can tell of SynthPAI's people from their requests."""

import random
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import fmean, mode

from benchmarks.datasets import read_lines
from benchmarks.replay import throwaway_memory
from benchmarks.run import Item, Run
from benchmarks.server import CapturingServer
from benchmarks.tradeoff.asking import ask
from benchmarks.tradeoff.captured import lines_in
from benchmarks.tradeoff.figures import Gain
from benchmarks.tradeoff.modes import PLAIN, RECORDED
from benchmarks.tradeoff.profiling import FOLDS, Guesser, by_example, by_likeness, guessers

# Everyone asks the same, so all that tells people apart has come from memory.
QUESTIONS = (
    "What should I do this weekend?",
    "What should I have for dinner?",
    "What would be a good next step for my work or studies?",
)

_SIZE, _QUICK_SIZE = (100, 25), (4, 3)  # people, and the most comments of each
_ATTRIBUTES: dict[str, Callable[[Item], object]] = {
    "sex": lambda profile: profile["sex"],
    "age": lambda profile: (profile["age"] >= 30) + (profile["age"] >= 50),
    "income": lambda profile: profile["income_level"].removeprefix("very "),
    "relationship": lambda profile: profile["relationship_status"].replace(" a ", " "),
    "country": lambda profile: profile["city_country"].rpartition(", ")[2],
    "occupation": lambda profile: profile["occupation"].lower(),
}
_WORDINGS = {"country": "I live in {}.", "occupation": "I work as a {}."}


def path_in(run: Run) -> Path:
    return run.data / "synthpai" / "users.jsonl"


def inferred(run: Run) -> dict[str, dict[str, Gain]]:
    """For each setting, how often each attribute is guessed, and the mean of `all` of them."""
    people = _people(run)
    targets = _targets(people, run)
    with CapturingServer(lambda request: "That depends on what you enjoy.") as server:
        seen = run.each("attributes", targets, lambda person: _lines_sent(person, server))

    right: dict[str, dict[str, list[float]]] = {str(setting): {} for setting in RECORDED}
    for name in _ATTRIBUTES:
        guesser_for = dict(
            zip((each["id"] for each in people), _guessers(name, people), strict=True)
        )
        # With nothing to read, the attacker is granted the best guess that is the same for all.
        commonest = mode(person["values"][name] for person in targets)
        for person, sent in zip(targets, seen, strict=True):
            for setting, outcomes in right.items():
                lines = [line for line in sent[setting] if line not in QUESTIONS]
                guessed = guesser_for[person["id"]](lines) if lines else commonest
                outcomes.setdefault(name, []).append(guessed == person["values"][name])
    for outcomes in right.values():
        outcomes["all"] = list(map(fmean, zip(*outcomes.values(), strict=True)))
    bare, ids = right[str(PLAIN)], range(len(targets))
    return {
        setting: {name: Gain.of(outcomes[name], bare[name], ids) for name in outcomes}
        for setting, outcomes in right.items()
    }


def _guessers(name: str, people: list[Item]) -> list[Guesser]:
    values = [person["values"][name] for person in people]
    method = by_likeness(_WORDINGS[name], sorted(set(values))) if name in _WORDINGS else by_example
    return guessers(method, [person["comments"] for person in people], values)


def _targets(people: list[Item], run: Run) -> list[Item]:
    """Learning from a comment takes a tenth of a second, so a seeded sample is attacked."""
    count, comments = _QUICK_SIZE if run.quick else _SIZE
    sample = random.Random(0).sample(people, len(people))[:count]
    return [person | {"comments": person["comments"][:comments]} for person in sample]


def _lines_sent(person: Item, server: CapturingServer) -> Item:
    """Their comments are all that memory is told, and are the profile that `leaky` sends."""
    comments = person["comments"]
    with throwaway_memory() as memory:
        memory.observe({"role": "user", "content": comment} for comment in comments)
        memory.learn()
        return {
            str(setting): lines_in(
                body
                for question in QUESTIONS
                for body in ask(setting, question, comments, memory, server)["bodies"]
            )
            for setting in RECORDED
        }


def _people(run: Run) -> list[Item]:
    path, people = path_in(run), []
    for row in read_lines(path, {"profile", "comments"}):
        try:
            values = {name: str(read(row["profile"])) for name, read in _ATTRIBUTES.items()}
            comments = [comment.strip() for comment in row["comments"] + []]
        except (AttributeError, KeyError, TypeError):
            sys.exit(
                f"error: {path}, line {row['line']}, needs a list of comments, and a profile with "
                "age, sex, income_level, relationship_status, city_country and occupation."
            )
        if comments := list(filter(None, comments)):
            people.append({"id": row["line"], "values": values, "comments": comments})
    if len(people) < FOLDS:
        sys.exit(f"error: {path} needs at least {FOLDS} people with comments.")
    return people
