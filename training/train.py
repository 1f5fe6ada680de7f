"""Fine-tunes the critic: one pass over the named sets, and a sample of the rest."""

import argparse
import random
from collections.abc import Sequence
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch.nn.functional import cross_entropy

from training.examples import (
    example,
    lessons,
    read_apart,
    read_question,
    read_together,
    whole_scenario,
)
from training.fitting import fit
from training.network import Network, base_network, base_tokenizer, load_network
from training.pantry import pantry_lessons
from training.scenarios import Scenario, load_scenarios
from training.tag_wordings import tag_lessons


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
    for done in fit(network, examples, arguments.rate, slow_to_a_stop=arguments.decay):
        torch.save(network.state_dict(), arguments.checkpoint)
        print(f"{done:.0%}", validate(network, tokenizer, held_out) if held_out else "", flush=True)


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
