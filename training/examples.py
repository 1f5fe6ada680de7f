"""Turning scenarios into packed, labelled sequences."""

import random
from collections.abc import Callable, Iterator, Sequence

import torch
from tokenizers import Tokenizer

from inglenook.models.critic.packing import (
    LABELS,
    PASSAGE_TOKENS,
    STATEMENT_TOKENS,
    describe,
    describe_question,
    pack,
)
from training.fitting import Example
from training.scenarios import Option, Scenario

_WITHOUT_TAGS = 0.25  # prose passages have none
_TAGS_ALONE = 0.5
_NEUTRALS_KEPT = 0.6  # they are the commonest label and teach the least
_STATEMENTS_PER_QUESTION = 5
_TAG_WORDINGS = (
    "{}",
    "For me it is a case of {}.",
    "I should mention one thing about myself: {}.",
    "Please bear in mind my situation, which is {}.",
    "I would describe myself this way: {}.",
)

Judged = tuple[str, str]  # a statement and its label
Lesson = tuple[str, list[Judged]]
Reading = Callable[[Scenario, Sequence[Scenario]], Iterator[Lesson]]


def example(tokenizer: Tokenizer, passage: str, judged: Sequence[Judged]) -> Example:
    statements = [tokenizer.encode(text).ids[:STATEMENT_TOKENS] for text, _ in judged]
    packed = pack(tokenizer.encode(passage).ids[:PASSAGE_TOKENS], statements)
    labels = [LABELS.index(label) for _, label in judged]
    return Example(tuple(map(torch.tensor, packed)), torch.tensor(labels), torch.ones(len(labels)))


def whole_scenario(tokenizer: Tokenizer, scenario: Scenario) -> Iterator[Example]:
    for number, option in enumerate(scenario.options):
        judged = [(person.statement, person.labels[number]) for person in scenario.people]
        yield example(tokenizer, option.text, judged)


def read_together(scenario: Scenario, elsewhere: Sequence[Scenario]) -> Iterator[Lesson]:
    """Each option with its tags, which is how the model first learns what they mean."""
    for number, option in enumerate(scenario.options):
        tags = () if random.random() < _WITHOUT_TAGS else (option.suits, option.not_for)
        echo = [_from_a_tag(option)] if any(tags) else []
        yield describe(option.text, *tags), [*_judged(scenario, number, elsewhere), *echo]


def read_apart(scenario: Scenario, elsewhere: Sequence[Scenario]) -> Iterator[Lesson]:
    """Texts and tags each on their own, as they are read in use."""
    for number, option in enumerate(scenario.options):
        yield option.text, _judged(scenario, number, elsewhere)
        if option.not_for and (scenario.tags_tell or random.random() < _TAGS_ALONE):
            judged = [*_judged(scenario, number, elsewhere), _from_a_tag(option)]
            yield describe("", option.suits, option.not_for), judged


def read_question(scenario: Scenario, elsewhere: Sequence[Scenario]) -> Iterator[Lesson]:
    """A statement bears on a question if it sways any of its options."""
    judged = [
        (person.statement, "neutral" if set(person.labels) == {"neutral"} else "fits")
        for person in random.sample(scenario.people, _STATEMENTS_PER_QUESTION)
    ]
    judged += [_stranger(elsewhere) for _ in range(_STATEMENTS_PER_QUESTION + 2)]
    yield describe_question(scenario.question), judged


def lessons(scenarios: Sequence[Scenario], reading: Reading) -> list[Lesson]:
    return [
        lesson
        for scenario in scenarios
        for lesson in reading(scenario, [each for each in scenarios if _unrelated(scenario, each)])
    ]


def _judged(scenario: Scenario, number: int, elsewhere: Sequence[Scenario]) -> list[Judged]:
    own = [
        (person.statement, person.labels[number])
        for person in scenario.people
        if person.labels[number] != "neutral" or random.random() < _NEUTRALS_KEPT
    ]
    return [*own, _stranger(elsewhere)]


def _stranger(elsewhere: Sequence[Scenario]) -> Judged:
    return random.choice(random.choice(elsewhere).people).statement, "neutral"


def _from_a_tag(option: Option) -> Judged:
    """The set's tags seldom name a conflict outright, so this teaches heeding one that does."""
    tags, label = (option.not_for, "violates") if random.random() < 0.7 else (option.suits, "fits")
    return random.choice(_TAG_WORDINGS).format(random.choice(tags.split(", "))), label


def _unrelated(one: Scenario, other: Scenario) -> bool:
    return not _topic_words(one) & _topic_words(other)


def _topic_words(scenario: Scenario) -> set[str]:
    return set(scenario.topic.replace(",", "").split()) - {"and"}
