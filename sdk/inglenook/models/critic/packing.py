"""The critic's input, laid out the same way for training and for use.

One passage and several statements share a sequence. The passage sees only itself, and each
statement sees only the passage and itself, so the passage is encoded once and no statement
sways the verdict on another.
"""

from collections.abc import Sequence
from typing import NamedTuple

LABELS = ("violates", "fits", "neutral")
PASSAGE_TOKENS = 128
STATEMENT_TOKENS = 64

START, END = 1, 2


class Packed(NamedTuple):
    tokens: list[int]
    positions: list[int]
    segments: list[int]  # 0 for the passage, then one number for each statement
    readouts: list[int]  # where each statement's verdict is read


def describe(text: str, suits: str = "", not_for: str = "") -> str:
    """A passage with its tags, as the critic reads it."""
    tags = [f"Suits: {suits}." if suits else "", f"Not for: {not_for}." if not_for else ""]
    return " ".join(filter(None, [text, *tags]))


def describe_question(question: str) -> str:
    """Against this, a statement "fits" if it bears on how the question should be answered."""
    return f"Question: {question}"


def pack(passage: Sequence[int], statements: Sequence[Sequence[int]]) -> Packed:
    tokens = [START, *passage, END]
    after_passage = len(tokens)
    packed = Packed(tokens, list(range(after_passage)), [0] * after_passage, [])
    for number, statement in enumerate(statements, start=1):
        packed.readouts.append(len(tokens))
        tokens.extend([START, *statement, END])
        packed.positions.extend([0, *range(after_passage, after_passage + len(statement) + 1)])
        packed.segments.extend([number] * (len(statement) + 2))
    return packed
