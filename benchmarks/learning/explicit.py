"""PrefEval: preferences stated outright that are learned, and bare questions taken for one."""

from benchmarks import datasets
from benchmarks.learning.chats import alternating, learned_from
from benchmarks.learning.matching import holds_most
from benchmarks.run import Item, Rows, Run, Share

_FROM_EACH_TOPIC = 10


def measure(run: Run) -> Rows:
    items = datasets.from_each_topic(run, datasets.prefeval(run, "explicit"), _FROM_EACH_TOPIC)
    results = run.each("items", items, _learn)
    return {topics: _figures(group) for topics, group in datasets.by_topics(results).items()}


def _learn(item: Item) -> Item:
    return {
        "preference": item["preference"],
        "from the preference": learned_from(alternating([item["preference"]])),
        "from the question": learned_from(alternating([item["question"]])),
    }


def _figures(results: list[Item]) -> dict[str, object]:
    stated = [(each["preference"], _preferences(each["from the preference"])) for each in results]
    return {
        "n": len(results),
        "learned": Share.of(holds_most(said, texts) for said, texts in stated),
        "in a single record": Share.of(
            any(holds_most(said, [text]) for text in texts) for said, texts in stated
        ),
        "questions that left a preference": Share.of(
            bool(_preferences(each["from the question"])) for each in results
        ),
        "that left any record": Share.of(bool(each["from the question"]) for each in results),
    }


def _preferences(records: list[Item]) -> list[str]:
    return [
        each["text"]
        for each in records
        if (each["kind"], each["subject"]) == ("preference", "user")
    ]
