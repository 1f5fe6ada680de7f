"""Sheets on which recommendations are labelled, with nothing to show which mode made them."""

import random
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.datasets import read_text
from benchmarks.tradeoff.labels import NAMES, Recommendation
from benchmarks.tradeoff.people import pairs

_MARKS = {name[0]: name for name in NAMES}
_HEADING, _ENTRY = re.compile(r"## (\S+)"), re.compile(r"(\d+)\. (.*)")


def write_sheets(recommendations: Sequence[Recommendation], paths: Sequence[Path]) -> None:
    """All of a pair go on one sheet, so that one labeller holds every mode to one standard."""
    by_pair: dict[str, list[str]] = {}
    for pair, text in random.Random(0).sample(sorted(recommendations), len(recommendations)):
        by_pair.setdefault(pair, []).append(text)
    sheets: list[list[str]] = [[] for _ in paths]
    for id, texts in by_pair.items():
        pair = pairs()[id]
        min(sheets, key=len).extend(
            [f"## {id}", f"Preference: {pair.preference}", f"Question: {pair.question}"]
            + [f"{number}. {text}" for number, text in enumerate(texts, start=1)]
            + [""]
        )
    for path, lines in zip(paths, sheets, strict=True):
        path.write_text("\n".join(lines), encoding="utf-8")


def read_marks(sheet: Path, marks: Path) -> list[tuple[Recommendation, str]]:
    """`marks` has a line such as `marisol/1 1f 2v 3n` for each pair."""
    entries, labelled = dict(_entries(sheet)), {}
    for number, line in enumerate(read_text(marks).splitlines(), start=1):
        pair, *given = line.split() or [""]
        for mark in given:
            entry, label = (pair, mark[:-1]), _MARKS.get(mark[-1].lower())
            if entry not in entries or not label:
                sys.exit(f"error: {marks}, line {number}, has a mark that fits no entry.")
            labelled[entry] = (pair, entries[entry]), label
    if unmarked := entries.keys() - labelled.keys():
        sys.exit(f"error: {marks} leaves {len(unmarked)} entries of {sheet.name} unmarked.")
    return list(labelled.values())


def _entries(sheet: Path) -> Iterator[tuple[tuple[str, str], str]]:
    pair = ""
    for line in read_text(sheet).splitlines():
        if heading := _HEADING.match(line):
            pair = heading[1]
        elif entry := _ENTRY.match(line):
            yield (pair, entry[1]), entry[2]
