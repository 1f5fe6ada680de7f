"""The training loop that the critic and the reader share."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from typing import NamedTuple

import torch
from torch.nn.functional import cross_entropy

from training.network import Network

_EXAMPLES_PER_STEP = 4
_FROZEN_LAYERS = 3
_DECAY_PER_LAYER = 0.9
_WARM_UP_STEPS = 40
HAS_BFLOAT16 = torch.cpu._is_avx512_bf16_supported()  # over twice as fast where it is native


class Example(NamedTuple):
    """One packed sequence, with a label and a weight for each of its readouts."""

    inputs: tuple[torch.Tensor, ...]
    labels: torch.Tensor
    weights: torch.Tensor


def fit(
    network: Network,
    examples: list[Example],
    rate: float,
    *,
    slow_to_a_stop: bool,
    reports: int = 2,
) -> Iterator[float]:
    """Yields the share done, a few times along the way and at the end."""
    torch.set_num_threads(1)  # sequences are short, so a thread each is faster than sharing one
    steps = len(examples) // _EXAMPLES_PER_STEP
    optimizer = _optimizer(network, rate)
    weights = [weight for weight in network.parameters() if weight.requires_grad]
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / _WARM_UP_STEPS, 1 - slow_to_a_stop * step / steps)
    )

    def gradients(example: Example) -> tuple[torch.Tensor, ...]:
        with torch.autocast("cpu", torch.bfloat16, enabled=HAS_BFLOAT16):
            losses = cross_entropy(network(*example.inputs), example.labels, reduction="none")
        return torch.autograd.grad((losses * example.weights).sum(), weights)

    with ThreadPoolExecutor(min(_EXAMPLES_PER_STEP, os.cpu_count() or 1)) as pool:
        for step in range(1, steps + 1):
            batch = examples[(step - 1) * _EXAMPLES_PER_STEP : step * _EXAMPLES_PER_STEP]
            total = sum(example.weights.sum() for example in batch)
            for weight, first, *rest in zip(weights, *pool.map(gradients, batch), strict=True):
                weight.grad = reduce(torch.Tensor.add_, rest, first).div_(total)
            torch.nn.utils.clip_grad_norm_(weights, 1.0)
            optimizer.step()
            schedule.step()
            if step in {steps * report // reports for report in range(1, reports + 1)}:
                yield step / steps


def _optimizer(network: Network, rate: float) -> torch.optim.Optimizer:
    network.word_norm.requires_grad_(False)
    network.layers[:_FROZEN_LAYERS].requires_grad_(False)
    top_down = [network.verdict, network.pool, *reversed(network.layers[_FROZEN_LAYERS:])]
    groups = [
        {"params": part.parameters(), "lr": rate * _DECAY_PER_LAYER ** max(0, depth - 2)}
        for depth, part in enumerate(top_down)
    ]
    return torch.optim.AdamW(groups, weight_decay=0.01, fused=True)
