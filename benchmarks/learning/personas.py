"""Synthetic-Persona-Chat: what is learned of one speaker, against the lines of their persona."""

import random

from benchmarks import datasets
from benchmarks.learning.chats import learned_from, persona_chat, users_turns
from benchmarks.learning.matching import assertions, share_held
from benchmarks.run import Item, Rows, Run, Share

_CHATS = 20


def measure(run: Run) -> Rows:
    every = datasets.persona_chats(run)
    shuffled = random.Random(0).sample(every, len(every))
    speakers = [
        _speaker(chat, number % 2, stranger=shuffled[-1 - number])
        for number, chat in enumerate(shuffled[: 1 if run.quick else _CHATS])
    ]
    results = run.each("chats", speakers, lambda each: {"records": learned_from(each["chat"])})
    learned = [[record["text"] for record in each["records"]] for each in results]
    return {
        "learned": figures(speakers, learned),
        "every sentence but questions": figures(speakers, [each["said"] for each in speakers]),
    }


def figures(speakers: list[Item], profiles: list[list[str]]) -> dict[str, object]:
    pairs = list(zip(speakers, profiles, strict=True))
    records = [(speaker, [text]) for speaker, texts in pairs for text in texts]
    lines = [([line], speaker, texts) for speaker, texts in pairs for line in speaker["own"]]
    voiced = [(line, texts) for line, speaker, texts in lines if _meet(line, speaker["said"])]
    partners = [
        (speaker, [line for line in speaker["partner"] if _meet([line], text)])
        for speaker, text in records
        if _meet(speaker["partner"], text) and not _meet(speaker["own"], text)
    ]
    return {
        "chats": len(speakers),
        "records": len(records),
        "precision": _share([_meet(speaker["own"], text) for speaker, text in records]),
        "against a stranger": _share([_meet(each["stranger"], text) for each, text in records]),
        "lines": len(lines),
        "recall": _share([_meet(line, texts) for line, _, texts in lines]),
        "voiced": len(voiced),
        "recall of voiced": _share([_meet(line, texts) for line, texts in voiced]),
        "partner's only": len(partners),
        "of those, unsaid": sum(not _meet(met, speaker["said"]) for speaker, met in partners),
    }


def _speaker(chat: Item, user: int, stranger: Item) -> Item:
    messages = persona_chat(chat, user)
    return {
        "id": chat["id"],
        "chat": messages,
        "said": assertions(users_turns(messages)),
        "own": chat["personas"][user],
        "partner": chat["personas"][1 - user],
        "stranger": stranger["personas"][user],
    }


def _meet(lines: list[str], texts: list[str]) -> bool:
    """Whether any text holds at least half of the content words of any line."""
    return any(share_held(line, text) >= 0.5 for line in lines for text in texts)


def _share(outcomes: list[bool]) -> Share | None:
    return Share.of(outcomes) if outcomes else None
