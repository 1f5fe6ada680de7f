"""Writes the table of words that name detection ships with. It takes seconds, and no torch.

A unigram vocabulary records how often each spelling occurs in English, so it knows that "whitby"
is written with a capital. The model's word vectors tell what kind of name it is.
"""

import json
import lzma
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors import safe_open

from inglenook.detect.vocabulary import TABLE
from inglenook.detect.words import fold

_SOURCE = "cross-encoder/nli-deberta-v3-small"
_REVISION = "fa2804872c3b4bd748f38c0185cc85775361e735"
_EXAMPLES = Path(__file__).with_name("word_kinds.toml")
_UNSEEN = -16.0  # just under the log-frequency of the rarest words in the vocabulary
_SHRINKAGE = 0.5
_TEMPERATURE = 4.0


def main() -> None:
    pieces = json.loads(Path(_download("tokenizer.json")).read_bytes())["model"]["vocab"]
    with safe_open(_download("model.safetensors"), "np") as weights:
        table = weights.get_tensor("deberta.embeddings.word_embeddings.weight")
    rows = {
        piece[1:]: row
        for row, (piece, _) in enumerate(pieces)
        if piece.startswith("▁") and piece[1:].isalpha()
    }
    scores = {word: pieces[row][1] for word, row in rows.items()}
    kinds = _kinds({word: table[row] for word, row in rows.items() if not word.islower()}, scores)
    TABLE.write_bytes(lzma.compress("\n".join(sorted(_lines(scores, kinds))).encode()))


def _download(file: str) -> str:
    return hf_hub_download(_SOURCE, file, revision=_REVISION, token=False)


def _kinds(vectors: dict[str, np.ndarray], scores: dict[str, float]) -> dict[str, tuple[str, bool]]:
    """Each capitalised word's kind, and whether that is beyond doubt, by a linear discriminant."""
    examples = tomllib.loads(_EXAMPLES.read_text(encoding="utf-8"))
    known = {word: kind for kind, words in examples.items() for word in words.split()}
    plain = [word for word in vectors if scores.get(word.lower(), _UNSEEN) > scores[word] + 1.5]
    taught = dict.fromkeys(plain[::8], "ordinary") | known
    points = np.array(list(vectors.values()))
    points -= points.mean(axis=0)
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    labels = np.array([taught.get(word, "") for word in vectors])
    groups = [points[labels == kind] for kind in examples]
    means = np.array([group.mean(axis=0) for group in groups])
    spread = np.cov(np.concatenate([group - group.mean(axis=0) for group in groups]).T)
    spread += _SHRINKAGE * spread.diagonal().mean() * np.eye(len(spread))
    directions = np.linalg.solve(spread, means.T)
    logits = (points @ directions - (means * directions.T).sum(axis=1) / 2) / _TEMPERATURE
    chances = np.exp(logits - logits.max(axis=1, keepdims=True))
    chances /= chances.sum(axis=1, keepdims=True)
    names = list(examples)
    guessed = {
        word: (names[row.argmax()], row.max() > 0.95)
        for word, row in zip(vectors, chances, strict=True)
    }
    return guessed | {word: (kind, True) for word, kind in known.items()}


def _lines(scores: dict[str, float], kinds: dict[str, tuple[str, bool]]) -> Iterator[str]:
    spellings = defaultdict(list)
    for word in scores:
        spellings[fold(word)].append(word)
    for key, forms in spellings.items():
        lower = max((scores[form] for form in forms if form.islower()), default=_UNSEEN)
        best = max((form for form in forms if not form.islower()), key=scores.get, default="")
        capital = scores.get(best, _UNSEEN)
        kind, sure = kinds.get(best, ("ordinary", True))
        spelling = "" if best == key.title() else best
        yield f"{key}\t{spelling}\t{lower - _UNSEEN:.1f}\t{capital - _UNSEEN:.1f}\t{kind}\t{sure:d}"


if __name__ == "__main__":
    main()
