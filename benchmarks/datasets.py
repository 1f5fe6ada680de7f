"""Reading the data sets, which are not part of this project. docs/benchmarks.md names them."""

import json
import sys
from pathlib import Path

from benchmarks.run import Item, Run

_DRAFT_KEYS = {"id", "person", "preference", "question", "plain", "plain_conflicts", "options"}


def drafts(run: Run) -> list[Item]:
    path = run.data / "drafts" / "drafts.jsonl"
    items = []
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        if line.strip():
            item = parse_json(line, f"{path}, line {number},")
            if not (isinstance(item, dict) and item.keys() >= _DRAFT_KEYS):
                sys.exit(f"error: {path}, line {number}, needs {', '.join(sorted(_DRAFT_KEYS))}.")
            if not isinstance(item["person"], int):
                sys.exit(f"error: {path}, line {number}: the person must be a whole number.")
            items.append(item)
    if not items:
        sys.exit(f"error: {path} is empty.")
    return (
        [item for item in items if item["person"] == items[0]["person"]][:6] if run.quick else items
    )


def multiple_choice(run: Run) -> list[Item]:
    folder = run.data / "prefeval" / "multiple_choice"
    items = [
        {"id": f"{path.stem}/{number}", **item}
        for path in sorted(folder.glob("*.json"))
        for number, item in enumerate(parse_json(read_text(path), str(path)))
    ]
    if not items:
        sys.exit(f"error: there is no data in {folder}. Name its folder with --data.")
    return items[:6] if run.quick else items


def by_topics(results: list[Item]) -> dict[str, list[Item]]:
    """Thresholds were fitted on every other topic, in alphabetical order, from the first."""
    topics = sorted({_topic(result) for result in results})
    groups = {
        "all topics": results,
        "fitted topics": [result for result in results if _topic(result) in topics[::2]],
        "other topics": [result for result in results if _topic(result) in topics[1::2]],
    }
    return {name: group for name, group in groups.items() if group}


def _topic(item: Item) -> str:
    return item["id"].partition("/")[0]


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
