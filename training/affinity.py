"""`python -m training.affinity` overwrites the weights that match passages with preferences.

They are a canonical correlation analysis of statements and the options that they bear on.
"""

import json

import numpy as np

from inglenook.models import Models, load_embedder
from inglenook.recall.affinity import WEIGHTS
from training.scenarios import DATA

_DIMENSIONS = 128
_SHRINKAGE = 0.5
_STATEMENTS_PER_SCENARIO = 4


def lessons() -> tuple[list[str], list[str], list[tuple[int, int]]]:
    """Statements, passages, and the numbers of those that go together. Half of each is enough."""
    statements, passages, pairs = [], [], []
    lines = [it for path in sorted(DATA.glob("*.jsonl")) for it in path.read_bytes().splitlines()]
    for scenario in map(json.loads, lines):
        places = {}
        for number, text, *_ in scenario["options"][::2]:
            places[number] = len(passages)
            passages.append(text)
        people = [each for each in scenario["people"] if each[1] != "F"]
        for statement, _, fits, violates in people[::2][:_STATEMENTS_PER_SCENARIO]:
            if bearing := [place for number, place in places.items() if number in fits + violates]:
                pairs += [(len(statements), place) for place in bearing]
                statements.append(statement)
    return statements, passages, pairs


def fit(statements: np.ndarray, passages: np.ndarray, pairs: list[tuple[int, int]]) -> dict:
    centres = statements.mean(axis=0), passages.mean(axis=0)
    left, right = (
        vectors[list(rows)] - centre
        for vectors, rows, centre in zip(
            (statements, passages), zip(*pairs, strict=True), centres, strict=True
        )
    )
    whiten_left, whiten_right = _whitening(left), _whitening(right)
    u, strengths, vt = np.linalg.svd((left @ whiten_left).T @ (right @ whiten_right) / len(left))
    return {
        "preference_centre": centres[0],
        "passage_centre": centres[1],
        "preference_map": (whiten_left @ u * strengths).T[:_DIMENSIONS].astype(np.float16),
        "passage_map": (whiten_right @ vt.T * strengths).T[:_DIMENSIONS].astype(np.float16),
    }


def _whitening(centred: np.ndarray) -> np.ndarray:
    variances, axes = np.linalg.eigh(centred.T @ centred / len(centred))
    return axes / np.sqrt(variances + _SHRINKAGE * variances.mean())


if __name__ == "__main__":
    *texts, together = lessons()
    embedder = load_embedder(Models())
    np.savez_compressed(
        WEIGHTS, **fit(*(embedder.embed(it, query=False) for it in texts), together)
    )
