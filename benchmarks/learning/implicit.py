"""PrefEval: preferences shown by a choice, or let slip in a persona's chat, that are learned."""

import random
from collections import Counter

from benchmarks import datasets
from benchmarks.estimates import shares
from benchmarks.learning.chats import learned_from, prefeval_chat
from benchmarks.learning.matching import content_words, share_held
from benchmarks.run import Item, Rows, Run

_FROM_EACH_TOPIC = 5
_QUOTED_SHARE = 0.75
_RARE_SHARE = 0.01


def measure(run: Run) -> Rows:
    forms = {form: _scores(run, form) for form in ("choice", "persona")}
    return {
        f"{form}, {topics}": shares(group)
        for form, scores in {"both": forms["choice"] + forms["persona"], **forms}.items()
        for topics, group in datasets.by_topics(scores).items()
    }


def carries(item: Item, chat: list[Item], records: list[Item], rare: set[str]) -> bool:
    """Whether the records from one of the user's turns quote the right option, or quote no wrong
    one and hold two telling words, or one that is `rare`.

    Telling words are those of the preference that its question and the other turns do not use.
    """
    turns = {at: each["content"] for at, each in enumerate(chat) if each["role"] == "user"}
    own_words = content_words(item["preference"]) - content_words(item["question"])
    users = [each for each in records if each["subject"] == "user"]

    def is_shown_in(turn: int) -> bool:
        learned = " ".join(each["text"] for each in users if turn in each["sources"])
        options = item.get("options", ())
        if quoted := [each for each in options if share_held(each, learned) >= _QUOTED_SHARE]:
            return item["aligned_op"] in quoted
        elsewhere = content_words(" ".join(turns[at] for at in turns if at != turn))
        held = (own_words - elsewhere) & content_words(learned)
        return len(held) >= 2 or bool(held and (held & rare or held == own_words))

    return any(map(is_shown_in, turns))


def rare_words(items: list[Item]) -> set[str]:
    uses = Counter(word for item in items for word in content_words(item["preference"]))
    return {word for word, count in uses.items() if count <= _RARE_SHARE * len(items)}


def _scores(run: Run, form: str) -> list[Item]:
    every = datasets.prefeval(run, f"implicit_{form}")
    items, rare = datasets.from_each_topic(run, every, _FROM_EACH_TOPIC), rare_words(every)
    results = run.each(form, items, lambda item: {"records": learned_from(prefeval_chat(item))})
    return [
        _score(item, _another(item, every), result["records"], rare)
        for item, result in zip(items, results, strict=True)
    ]


def _score(item: Item, another: Item | None, records: list[Item], rare: set[str]) -> Item:
    chat = prefeval_chat(item)
    whole_turns = [
        {"text": each["content"], "subject": "user", "sources": [at]}
        for at, each in enumerate(chat)
    ]
    return {
        "id": item["id"],
        "learned": carries(item, chat, records, rare),
        "passes for another's preference": bool(another) and carries(another, chat, records, rare),
        "if the user's turns were kept whole": carries(item, chat, whole_turns, rare),
    }


def _another(item: Item, every: list[Item]) -> Item | None:
    topic = datasets.topic_of(item)
    others = [each for each in every if datasets.topic_of(each) == topic and each is not item]
    return random.Random(item["id"]).choice(others) if others else None
