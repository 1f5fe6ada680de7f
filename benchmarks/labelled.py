"""Reading the texts in which someone has marked the names and identifiers."""

import sys
from dataclasses import dataclass, replace
from pathlib import Path

from benchmarks.datasets import parse_json, read_text
from inglenook.detect.spans import Span


@dataclass(frozen=True)
class LabelledText:
    text: str
    spans: tuple[Span, ...]

    def lower(self) -> "LabelledText":
        # The few letters whose lower case is longer (İ) keep its first character, and the offsets.
        return replace(self, text="".join(letter.lower()[0] for letter in self.text))


def read_presidio(path: Path) -> list[LabelledText]:
    """A JSON list in the format of presidio-research."""
    items = parse_json(read_text(path), str(path))
    if not (isinstance(items, list) and items):
        sys.exit(f"error: {path} must hold a list of sentences.")
    return [_sentence(item, f"{path}, item {number}") for number, item in enumerate(items, start=1)]


def _sentence(item: dict, where: str) -> LabelledText:
    try:
        text = item["full_text"]
        spans = tuple(
            Span(span["start_position"], span["end_position"], span["entity_type"])
            for span in item["spans"]
        )
        found = [text[span.start : span.end] for span in spans]
        stated = [span["entity_value"] for span in item["spans"]]
    except (KeyError, TypeError):
        sys.exit(
            f"error: {where} needs full_text, and spans with entity_type, entity_value and a whole "
            "start_position and end_position."
        )
    if not isinstance(text, str) or found != stated:
        sys.exit(f"error: {where}: a span's positions do not point at its entity_value.")
    return LabelledText(text, spans)


def read_conll(path: Path) -> list[LabelledText]:
    """A token and its tag on each line, and an empty line after each sentence."""
    sentences: list[list[list[str]]] = [[]]
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        columns = line.split()
        if not columns:
            sentences.append([])
        elif len(columns) == 2 and (columns[1] == "O" or columns[1].startswith(("B-", "I-"))):
            sentences[-1].append(columns)
        else:
            sys.exit(f"error: {path}, line {number}, needs a token and a tag (O, B-… or I-…).")
    if not any(sentences):
        sys.exit(f"error: {path} is empty.")
    return [_joined(sentence) for sentence in sentences if sentence]


def _joined(tagged: list[list[str]]) -> LabelledText:
    spans: list[Span] = []
    start, previous = 0, ""
    for token, tag in tagged:
        position, _, label = tag.partition("-")
        if position == "I" and label == previous:
            spans[-1] = spans[-1]._replace(end=start + len(token))
        elif label:
            spans.append(Span(start, start + len(token), label))
        start, previous = start + len(token) + 1, label
    return LabelledText(" ".join(token for token, _ in tagged), tuple(spans))
