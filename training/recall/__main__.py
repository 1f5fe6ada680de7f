"""`python -m training.recall` overwrites the packaged weights."""

from collections.abc import Callable, Sequence
from typing import get_args

import numpy as np

from inglenook.models import Models, load_embedder
from inglenook.recall.fitted import WEIGHTS, Side
from inglenook.recall.keywords import stems
from inglenook.recall.topics import TITLES
from inglenook.recall.vectors import Vector
from training.recall.linear import fit_expansion, fit_topics
from training.recall.texts import lessons, pairs

Embed = Callable[[Sequence[str], Side], Vector]


def fit(embed: Embed) -> dict[str, np.ndarray]:
    known = sorted({s for side in get_args(Side) for e in lessons(side) for s in stems(e.text)})
    arrays = {"stems": _packed(known), "topics": _packed(list(TITLES))}
    for side in get_args(Side):
        fitted = _fit_side(side, {stem: row for row, stem in enumerate(known)}, embed)
        arrays |= {f"{side}_{name}": each.astype(np.float16) for name, each in fitted.items()}
    return arrays


def _fit_side(side: Side, stem_rows: dict[str, int], embed: Embed) -> dict[str, Vector]:
    taught = list(lessons(side))
    embedded = embed([each.text for each in taught if each.is_embedded], side)
    centre = embedded.mean(axis=0)
    vectors = np.zeros((len(taught), len(centre)), np.float32)
    vectors[[each.is_embedded for each in taught]] = embedded - centre
    rows = [[stem_rows[stem] for stem in stems(each.text)] for each in taught]
    targets = np.array(
        [[e.weight * e.topics.count(t) / len(e.topics) for t in TITLES] for e in taught]
    )
    # Halfway to equal, so that a topic with few lessons is not drowned.
    targets *= np.sqrt(targets.sum(axis=0).mean() / targets.sum(axis=0))
    by_stem, by_vector = fit_topics(rows, vectors, targets, len(stem_rows))
    asking, wanted = zip(*pairs(side), strict=True)
    found = embed(wanted, "statement")
    return {
        "stem_topics": by_stem,
        "centre": centre,
        "vector_topics": by_vector,
        "expansion": fit_expansion(embed(asking, side) - centre, found - found.mean(axis=0)),
    }


def _packed(words: Sequence[str]) -> np.ndarray:
    return np.frombuffer(" ".join(words).encode(), np.uint8)


def embedding_once() -> Embed:
    embedder, known = load_embedder(Models()), {"question": {}, "statement": {}}

    def embed(texts: Sequence[str], side: Side) -> Vector:
        new = [text for text in dict.fromkeys(texts) if text not in known[side]]
        known[side].update(zip(new, embedder.embed(new, query=side == "question"), strict=True))
        return np.array([known[side][text] for text in texts])

    return embed


if __name__ == "__main__":
    np.savez_compressed(WEIGHTS, **fit(embedding_once()))
