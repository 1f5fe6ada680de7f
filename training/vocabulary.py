"""Shrinks the base model's word table, which is two thirds of its size, to fit the package."""

import json

import torch
from tokenizers import Tokenizer

WORDS = 112_000  # what follows is rare words and single characters of other scripts
_GROUP = 3
_SPECIALS = 4


def pruned_tokenizer(definition: str, words: int) -> Tokenizer:
    spec = json.loads(definition)
    vocabulary = spec["model"]["vocab"][:words]
    # No piece of text holds a space, so no text can spell a control token.
    vocabulary[:_SPECIALS] = [[f"control {number}", 0.0] for number in range(_SPECIALS)]
    spec["model"]["vocab"] = [[piece, round(score, 3)] for piece, score in vocabulary]
    spec.update(added_tokens=[], post_processor=None, truncation=None, padding=None)
    return Tokenizer.from_str(json.dumps(spec))


def quantized_words(table: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """A codebook of 256 triples, and one byte for every three numbers of every word."""
    table = table[:WORDS]
    # The layer norm that follows makes each word's own mean and scale irrelevant.
    table = (table - table.mean(1, keepdim=True)) / table.std(1, keepdim=True)
    triples = table.reshape(-1, _GROUP)
    sample = triples[torch.randperm(len(triples))[:200_000]]
    codebook = sample[:256].clone()
    for _ in range(25):
        nearest = _nearest(sample, codebook)[:, None].expand(-1, _GROUP)
        codebook.scatter_reduce_(0, nearest, sample, "mean", include_self=False)
    return codebook, _nearest(triples, codebook).to(torch.uint8).reshape(WORDS, -1)


def _nearest(points: torch.Tensor, codebook: torch.Tensor) -> torch.Tensor:
    bias = -0.5 * codebook.square().sum(1)
    return torch.cat([torch.addmm(bias, part, codebook.T).argmax(1) for part in points.split(4096)])
