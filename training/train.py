"""Fine-tunes the critic: one pass over the named sets, and a sample of the rest."""

import argparse
import os
import random
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch.nn.functional import cross_entropy

from training.examples import (
    Example,
    example,
    lessons,
    read_apart,
    read_question,
    read_together,
    whole_scenario,
)
from training.network import Network, base_network, base_tokenizer, load_network
from training.pantry import pantry_lessons
from training.scenarios import Scenario, load_scenarios
from training.tag_wordings import tag_lessons

_PASSAGES_PER_STEP = 4
_FROZEN_LAYERS = 3
_DECAY_PER_LAYER = 0.9
_WARM_UP_STEPS = 40
_REPORTS = 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path, help="where to save the weights")
    parser.add_argument("sets", nargs="*", help="files of training/data, without .jsonl")
    parser.add_argument("--start", type=Path, help="go on from these weights")
    parser.add_argument("--decay", action="store_true", help="slow the learning rate to a stop")
    parser.add_argument("--together", action="store_true", help="read tags with their text")
    parser.add_argument("--review", type=int, default=0, help="add passages from the other sets")
    parser.add_argument("--questions", type=int, default=0, help="add lessons on relevance")
    parser.add_argument("--tags", type=int, default=0, help="add tag lessons for each subject")
    parser.add_argument("--foods", type=int, default=0, help="add lessons on dietary limits")
    parser.add_argument("--rate", type=float, default=1e-4, help="the peak learning rate")
    arguments = parser.parse_intermixed_args()
    random.seed(arguments.checkpoint.name)
    torch.manual_seed(0)
    torch.set_num_threads(1)  # sequences are short, so a thread each is faster than sharing one

    named = load_scenarios(arguments.sets) if arguments.sets else []
    held_out = [scenario for scenario in named if scenario.held_out]
    taught = [scenario for scenario in load_scenarios() if not scenario.held_out]
    others = [scenario for scenario in taught if scenario.source not in arguments.sets]
    reading = read_together if arguments.together else read_apart
    not_about_food = [
        person.statement
        for scenario in taught
        if scenario.source in ("leisure", "work-and-learning")
        for person in scenario.people
    ]
    chosen = [
        *lessons([scenario for scenario in named if not scenario.held_out], reading),
        *random.sample(lessons(others, reading), arguments.review),
        *random.sample(lessons(taught, read_question), arguments.questions),
        *tag_lessons(arguments.tags),
        *pantry_lessons(arguments.foods, not_about_food),
    ]
    random.shuffle(chosen)
    tokenizer = base_tokenizer()
    examples = [example(tokenizer, *lesson) for lesson in chosen]
    network = load_network(arguments.start) if arguments.start else base_network()
    for done in _train(network, examples, arguments.rate, slow_to_a_stop=arguments.decay):
        torch.save(network.state_dict(), arguments.checkpoint)
        print(f"{done:.0%}", validate(network, tokenizer, held_out) if held_out else "", flush=True)


def _train(
    network: Network, examples: list[Example], rate: float, *, slow_to_a_stop: bool
) -> Iterator[float]:
    """Yields the share done, a few times along the way and at the end."""
    steps = len(examples) // _PASSAGES_PER_STEP
    optimizer = _optimizer(network, rate)
    weights = [weight for weight in network.parameters() if weight.requires_grad]
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / _WARM_UP_STEPS, 1 - slow_to_a_stop * step / steps)
    )

    def gradients(example: Example) -> tuple[torch.Tensor, ...]:
        loss = cross_entropy(network(*example.inputs), example.labels, reduction="sum")
        return torch.autograd.grad(loss, weights)

    with ThreadPoolExecutor(min(_PASSAGES_PER_STEP, os.cpu_count() or 1)) as pool:
        for step in range(1, steps + 1):
            batch = examples[(step - 1) * _PASSAGES_PER_STEP : step * _PASSAGES_PER_STEP]
            pairs = sum(len(example.labels) for example in batch)
            for weight, first, *rest in zip(weights, *pool.map(gradients, batch), strict=True):
                weight.grad = reduce(torch.Tensor.add_, rest, first).div_(pairs)
            torch.nn.utils.clip_grad_norm_(weights, 1.0)
            optimizer.step()
            schedule.step()
            if step in {steps * report // _REPORTS for report in range(1, _REPORTS + 1)}:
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


@torch.inference_mode()
def validate(network: Network, tokenizer: Tokenizer, scenarios: Sequence[Scenario]) -> str:
    """The loss, and how the option that the critic likes best is labelled."""
    losses, picked = [], []
    for scenario in scenarios:
        examples = list(whole_scenario(tokenizer, scenario))
        logits = torch.stack([network(*each.inputs) for each in examples])
        labels = torch.stack([each.labels for each in examples])
        losses.append(cross_entropy(logits.flatten(0, 1), labels.flatten()))
        chances = logits.softmax(-1)
        best = (chances[..., 1] - chances[..., 0]).argmax(0, keepdim=True)
        picked.append(labels.gather(0, best)[0][(labels == 1).any(0)])
    violates, fits, _ = torch.cat(picked).bincount(minlength=3) / len(torch.cat(picked))
    return f"loss {torch.stack(losses).mean():.3f}, fits {fits:.1%}, violates {violates:.1%}"


if __name__ == "__main__":
    main()
