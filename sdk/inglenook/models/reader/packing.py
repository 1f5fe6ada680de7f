"""The reader's input, laid out the same way for training and for use.

Several short texts share one sequence, each seeing only itself, which saves a run for each.
"""

from collections.abc import Iterable, Iterator, Sequence

from inglenook.models.critic.packing import END, START, Packed

WINDOW = 126
STATEMENT_TOKENS = 62
_TOKENS_PER_RUN = 160  # attention is quadratic, so longer sequences stop paying


def frame_message(tokens: Sequence[int]) -> list[int]:
    """Each token's output is its mark."""
    return [START, *tokens[:WINDOW], END]


def frame_pair(earlier: Sequence[int], later: Sequence[int]) -> list[int]:
    """The first token's output is how the two are related."""
    return [START, *earlier[:STATEMENT_TOKENS], END, *later[:STATEMENT_TOKENS], END]


def pack_apart(framed: Iterable[Sequence[int]]) -> Iterator[Packed]:
    """Every token is read out, in the order given."""
    packed = Packed([], [], [], [])
    for number, tokens in enumerate(framed, start=1):
        if packed.tokens and len(packed.tokens) + len(tokens) > _TOKENS_PER_RUN:
            yield packed
            packed = Packed([], [], [], [])
        packed.readouts.extend(range(len(packed.tokens), len(packed.tokens) + len(tokens)))
        packed.tokens.extend(tokens)
        packed.positions.extend(range(len(tokens)))
        packed.segments.extend([number] * len(tokens))
    if packed.tokens:
        yield packed
