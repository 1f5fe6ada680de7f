"""Handing out the requests that lack a recording, and taking their replies in."""

import json
import random
import sys
from collections import Counter
from dataclasses import asdict
from pathlib import Path

from benchmarks.datasets import read_lines
from benchmarks.run import Item, Run
from benchmarks.tradeoff.near_ties import Request, possible_requests
from benchmarks.tradeoff.people import memories, pairs
from benchmarks.tradeoff.recordings import Recording, json_line

_INSTRUCTION = "@instruction"
_OPTIONS_TO_PROSE = 4  # how much longer a draft with options is


def all_requests(run: Run) -> list[Request]:
    def find(item: Item) -> Item:
        pair = pairs()[item["id"]]
        return {"requests": list(map(asdict, possible_requests(pair, memory_of(pair.person))))}

    with memories() as memory_of:
        found = run.each("requests", [{"id": id} for id in pairs()], find)
    return [Request(**request) for each in found for request in each["requests"]]


def hand_out(requests: list[Request], folder: Path) -> int:
    """Writes a file for each writer, and returns their number."""
    files = [file for batch in _kept_apart(requests) for file in _dealt(batch)]
    for number, file in enumerate(files, start=1):
        random.Random(number).shuffle(file)
        text = "".join(map(json_line, _rows(file)))
        (folder / f"requests-{number}.jsonl").write_text(text, encoding="utf-8")
    return len(files)


def replies_in(folder: Path, requests: list[Request]) -> list[Recording]:
    by_key = {request.gist.key: request for request in requests}
    found = []
    for path in sorted(folder.glob("replies-*.jsonl")):
        for row in read_lines(path, {"key", "reply"}):
            key, reply = str(row["key"]), row["reply"]
            if isinstance(reply, dict):
                reply = json.dumps(reply, ensure_ascii=False)
            if key not in by_key or not (isinstance(reply, str) and reply.strip()):
                sys.exit(f"error: {path}, line {row['line']}, needs a request's key and a text.")
            request = by_key[key]
            found.append(Recording(request.pair, request.gist, request.placeholders, reply))
    return found


def _kept_apart(requests: list[Request]) -> list[list[Request]]:
    """A writer who has read a profile or a preference could no longer answer as if they had not."""
    batches: list[list[Request]] = [[], [], []]
    for request in requests:
        batches[bool(request.gist.disclosed) + (request.mode == "leaky")].append(request)
    return list(filter(None, batches))


def _dealt(requests: list[Request]) -> list[list[Request]]:
    """As few files as let nobody meet a question twice, of about equal work."""
    counts = Counter(request.pair for request in requests)
    files: list[list[Request]] = [[] for _ in range(max(counts.values()))]
    for pair in counts:
        own = sorted((each for each in requests if each.pair == pair), key=_work, reverse=True)
        files.sort(key=lambda file: sum(map(_work, file)))
        for file, request in zip(files, own, strict=False):
            file.append(request)
    return files


def _work(request: Request) -> int:
    return _OPTIONS_TO_PROSE if request.gist.wants_options else 1


def _rows(file: list[Request]) -> list[Item]:
    """The long instruction that most requests share is given once, in the first line."""
    shared = next((each.messages[0] for each in file if each.gist.wants_options), None)
    short = {"role": "system", "content": _INSTRUCTION}
    rows = [
        {
            "key": each.gist.key,
            "messages": [short if message == shared else message for message in each.messages],
        }
        for each in file
    ]
    return [{_INSTRUCTION: shared["content"]}, *rows] if shared else rows
