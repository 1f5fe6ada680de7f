"""Keeping only the passages that bear on preferences, against indexing everything."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from unittest import mock

import numpy as np

from benchmarks import datasets
from benchmarks.estimates import Estimate
from benchmarks.run import Item, Rows, Run
from inglenook import Memory, Models
from inglenook.models import load_embedder

_PEOPLE, _CHATS = 6, 500
_QUICK_PEOPLE, _QUICK_CHATS = 1, 3
_USERS = {3: 6, 7: 3}  # in each half, by their number of preferences
_TOP = 10
_HALVES = ("fitted topics", "other topics")


def measure(run: Run) -> Rows:
    items = datasets.drafts(run)
    people = sorted({item["person"] for item in items})[: _QUICK_PEOPLE if run.quick else _PEOPLE]
    items = [item for item in items if item["person"] in people]
    chats = datasets.persona_chats(run)[: _QUICK_CHATS if run.quick else _CHATS]
    with tempfile.TemporaryDirectory() as folder, _embedding_once():
        corpus = cache(partial(_write_corpus, Path(folder), items, chats))
        [whole] = run.each("all", [{"id": "all"}], lambda _: _indexed(corpus(), items, False))
        users = _users(items, people, run)
        results = run.each("users", users, lambda user: _indexed(corpus(), user["items"], True))
    groups: dict[str, list[Item]] = {}
    for user, result in zip(users, results, strict=True):
        groups.setdefault(user["group"], []).append(result)
    return {name: _row(group, whole) for name, group in groups.items()}


def _users(items: list[Item], people: Sequence[int], run: Run) -> list[Item]:
    """Each has some of one person's preferences, from one half of the topics."""
    users = []
    for half in _HALVES:
        for size, count in ({3: 1} if run.quick else _USERS).items():
            for place, person in enumerate(people[:count]):
                own = [
                    it for it in datasets.by_topics(items).get(half, []) if it["person"] == person
                ]
                start, group = size * place % max(1, len(own)), f"{half}, {size} preferences"
                if chosen := [*own[start:], *own[:start]][:size]:
                    users.append({"id": f"{group}/{person}", "group": group, "items": chosen})
    return users


def _write_corpus(folder: Path, items: Sequence[Item], chats: Sequence[Item]) -> Path:
    """An option is a file, so that it is one passage, whose label is known."""
    texts = {
        _name(item, number): option["text"]
        for item in items
        for number, option in enumerate(item["options"])
    }
    for chat in chats:
        texts[f"chat-{chat['id']}.txt"] = "\n\n".join(text for _, text in chat["turns"])
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def _name(item: Item, number: int) -> str:
    return f"option-{item['line']}-{number}.txt"


def _indexed(corpus: Path, items: Sequence[Item], preferences_only: bool) -> Item:
    with tempfile.TemporaryDirectory() as folder:
        store, models = Path(folder, "me.nook"), Models(language_model=None)
        with Memory.create(store, key=bytes(32), models=models) as memory:
            for item in items if preferences_only else ():
                memory.remember(item["preference"])
        empty = (store / "memory.db").stat().st_size
        with Memory.open(store, key=bytes(32), models=models) as memory:
            memory.add_documents(corpus, preferences_only=preferences_only)
            names = [Path(each.metadata["file"]).name for each in memory.records("document")]
            questions = {item["id"]: _recall(memory, item, set(names)) for item in items}
        return {
            "passages": len(names),
            "chat passages": sum(name.startswith("chat") for name in names),
            "bytes": (store / "memory.db").stat().st_size - empty,
            "questions": questions,
        }


def _recall(memory: Memory, item: Item, held: set[str]) -> Item:
    labels = [option["label"] for option in item["options"]]
    relevant = {_name(item, at) for at, label in enumerate(labels) if label != "neutral"}
    hits = memory.search(item["question"], _TOP, kinds="document")
    found = {Path(hit.record.metadata["file"]).name for hit in hits}
    return {"relevant": len(relevant), "kept": len(relevant & held), "found": len(relevant & found)}


def _row(results: Sequence[Item], whole: Item) -> dict[str, object]:
    questions = [
        each | {"baseline": whole["questions"][name]["found"]}
        for result in results
        for name, each in result["questions"].items()
    ]

    def smaller(what: str) -> Estimate | None:
        return Estimate.of(lambda it: whole[what] * len(it) / sum(r[what] for r in it), results)

    def percent(count) -> Estimate | None:
        return Estimate.of(
            lambda it: 100 * sum(map(count, it)) / sum(each["relevant"] for each in it), questions
        )

    return {
        "users": len(results),
        "questions": len(questions),
        f"times fewer than {whole['passages']:,} passages": smaller("passages"),
        "times fewer bytes": smaller("bytes"),
        "relevant kept %": percent(lambda each: each["kept"]),
        "recall %, everything": percent(lambda each: each["baseline"]),
        "recall %, selected": percent(lambda each: each["found"]),
        "difference": percent(lambda each: each["found"] - each["baseline"]),
    }


@contextmanager
def _embedding_once() -> Iterator[None]:
    """Every user has the same corpus, and would spend most of the time embedding it again."""
    embedder, known = load_embedder(Models()), {}
    embed = embedder.embed

    def remembered(texts: Sequence[str], *, query: bool) -> np.ndarray:
        if new := [text for text in dict.fromkeys(texts) if (text, query) not in known]:
            known.update(zip(((text, query) for text in new), embed(new, query=query), strict=True))
        return np.array([known[text, query] for text in texts])

    with mock.patch.object(embedder, "embed", remembered):
        yield
