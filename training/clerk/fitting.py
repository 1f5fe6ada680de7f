"""The clerk's training loop. It runs on a GPU if there is one."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import torch
from tokenizers import Tokenizer
from torch.optim import Optimizer
from torch.utils.data import DataLoader, IterableDataset

from training.clerk.cases import Case
from training.clerk.lessons import Batch, batches, loss
from training.clerk.network import ClerkNetwork
from training.fitting import HAS_BFLOAT16

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
_WARM_UP = 0.05
_DECAY_PER_LAYER = 0.92
_HEAD_RATE = 4  # times that of the top layer
_NEAR_RATE = 100  # its few weights must grow large
_OWN_RATES = ("layers.", "likeness.near.")
_MOST_WORKERS = 4


@dataclass
class Lessons(IterableDataset):
    tokenizer: Tokenizer
    cases: Sequence[Case]
    tokens: int
    singly: float

    def __iter__(self) -> Iterator[Batch]:
        encode = lru_cache(50_000)(self.tokenizer.encode)
        return batches(encode, self.cases, self.tokens, self.singly)


def run(network: ClerkNetwork, batch: Batch) -> torch.Tensor:
    with torch.autocast(DEVICE.type, torch.bfloat16, enabled=DEVICE.type == "cuda" or HAS_BFLOAT16):
        return network(*batch[:4])


def on_device(batch: Batch) -> Batch:
    return Batch(*(each.to(DEVICE, non_blocking=True) for each in batch))


def fit(
    network: ClerkNetwork, optimizer: Optimizer, lessons: Lessons, shares: Iterator[float]
) -> Iterator[torch.Tensor]:
    """Takes a step for each share of the work done, and yields its loss."""
    network.train()
    workers = min(_MOST_WORKERS, os.cpu_count() or 1) if DEVICE.type == "cuda" else 0
    loader = DataLoader(lessons, None, num_workers=workers, pin_memory=bool(workers))
    for batch, done in zip(map(on_device, loader), shares, strict=False):
        for group in optimizer.param_groups:
            group["lr"] = group["peak"] * min(done / _WARM_UP, 1 - done)
        lost = loss(run(network, batch), batch)
        optimizer.zero_grad()
        lost.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        yield lost.detach()


def optimizer_for(network: ClerkNetwork, rate: float, frozen: int) -> Optimizer:
    """The lowest `frozen` layers stay as they are, which saves time."""
    for part in (network.word_norm, network.roles, network.layers[:frozen]):
        part.requires_grad_(not frozen)
    network.to(DEVICE)
    groups = [
        {"params": list(layer.parameters()), "peak": rate * _DECAY_PER_LAYER**depth}
        for depth, layer in enumerate(reversed(network.layers))
    ]
    new = [it for name, it in network.named_parameters() if not name.startswith(_OWN_RATES)]
    groups.append({"params": list(network.likeness.near.parameters()), "peak": _NEAR_RATE * rate})
    groups.append({"params": new, "peak": _HEAD_RATE * rate})
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
