"""Reading the data sets, which are not part of this project. docs/benchmarks.md names them."""

import csv
import io
import json
import random
import re
import sys
from pathlib import Path

from benchmarks.run import Item, Run

_DRAFT_KEYS = {"id", "person", "preference", "question", "plain", "plain_conflicts", "options"}
_PREFEVAL_KEYS = {
    "explicit": (),
    "implicit_choice": ("conversation", "options", "aligned_op"),
    "implicit_persona": ("conversation",),
    "multiple_choice": ("classification_task_options",),
}
# Lines without a speaker are mostly stage directions, and are left out.
_TURN = re.compile(r"^[ *]*User ([12]):[ *]*([^\s*].*)", re.MULTILINE)


def drafts(run: Run) -> list[Item]:
    path = run.data / "drafts" / "drafts.jsonl"
    items = read_lines(path, _DRAFT_KEYS)
    for item in items:
        if not isinstance(item["person"], int):
            sys.exit(f"error: {path}, line {item['line']}: the person must be a whole number.")
    return (
        [item for item in items if item["person"] == items[0]["person"]][:6] if run.quick else items
    )


def multiple_choice(run: Run) -> list[Item]:
    items = prefeval(run, "multiple_choice")
    return items[:6] if run.quick else items


def prefeval(run: Run, form: str) -> list[Item]:
    """Every item of one form, even in a quick run."""
    folder, keys = run.data / "prefeval" / form, {"preference", "question", *_PREFEVAL_KEYS[form]}
    items = [
        {"id": f"{path.stem}/{number}", **_having(keys, item, f"{path}, item {number + 1},")}
        for path in sorted(folder.glob("*.json"))
        for number, item in enumerate(_read_list(path))
    ]
    if not items:
        sys.exit(f"error: there is no data in {folder}. Name its folder with --data.")
    return items


def persona_chats(run: Run) -> list[Item]:
    """Each has two `personas`, as lists of lines, and `turns` of a speaker (0 or 1) and a text."""
    path = run.data / "persona_chat" / "valid.csv"
    rows = [row for row in csv.reader(io.StringIO(read_text(path))) if row][1:]
    if not rows:
        sys.exit(f"error: {path} is empty.")
    chats = []
    for number, row in enumerate(rows, start=1):
        turns = [(int(speaker) - 1, text) for speaker, text in _TURN.findall(row[-1])]
        if len(row) != 3 or not turns:
            sys.exit(f"error: {path}, row {number}, needs two personas and a conversation.")
        personas = [persona.strip().splitlines() for persona in row[:2]]
        chats.append({"id": number, "personas": personas, "turns": turns})
    return chats


def from_each_topic(run: Run, items: list[Item], count: int) -> list[Item]:
    """A seeded sample, which a greater `count` extends. A quick run gets one from two topics."""
    shuffled = random.Random(0).sample(items, len(items))
    topics = sorted(set(map(topic_of, items)))
    if run.quick:
        topics, count = topics[:2], 1
    groups = ([item for item in shuffled if topic_of(item) == topic] for topic in topics)
    return [item for group in groups for item in group[:count]]


def by_topics(results: list[Item]) -> dict[str, list[Item]]:
    """Thresholds were fitted on every other topic, in alphabetical order, from the first."""
    topics = sorted({topic_of(result) for result in results})
    groups = {
        "all topics": results,
        "fitted topics": [result for result in results if topic_of(result) in topics[::2]],
        "other topics": [result for result in results if topic_of(result) in topics[1::2]],
    }
    return {name: group for name, group in groups.items() if group}


def topic_of(item: Item) -> str:
    return item["id"].partition("/")[0]


def read_lines(path: Path, keys: set[str]) -> list[Item]:
    """JSON lines, each with its `line` number."""
    items = []
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        if line.strip():
            where = f"{path}, line {number},"
            items.append({**_having(keys, parse_json(line, where), where), "line": number})
    if not items:
        sys.exit(f"error: {path} is empty.")
    return items


def _read_list(path: Path) -> list[Item]:
    items = parse_json(read_text(path), str(path))
    if not isinstance(items, list):
        sys.exit(f"error: {path} must hold a list.")
    return items


def _having(keys: set[str], item: object, where: str) -> Item:
    if not (isinstance(item, dict) and item.keys() >= keys):
        sys.exit(f"error: {where} needs {', '.join(sorted(keys))}.")
    return item


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        sys.exit(f"error: {path}: {error.strerror}. Name the data's folder with --data.")
    except UnicodeDecodeError:
        sys.exit(f"error: {path} is not UTF-8.")


def parse_json(text: str, where: str) -> Item | list[Item]:
    try:
        return json.loads(text)
    except ValueError as error:
        sys.exit(f"error: {where} is not JSON: {error}.")
