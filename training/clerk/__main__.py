"""Fine-tunes the clerk from the entailment model, and writes it into the package."""

import argparse
import random
from pathlib import Path

import torch
from tokenizers import Tokenizer

from inglenook.models.clerk.runner import TOKENIZER, WEIGHTS
from training.clerk.cases import Case, load_cases
from training.clerk.fitting import Lessons, fit
from training.clerk.lessons import batch, lesson
from training.clerk.network import ClerkNetwork
from training.clerk.scores import share_right
from training.export import write_model
from training.network import base_network, base_tokenizer

_DROPOUT = 0.1
_SINGLY = 0.6
_REPORTS = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path, help="where to save the weights")
    parser.add_argument("--steps", type=int, default=8000)
    parser.add_argument("--tokens", type=int, default=12_000, help="in each step")
    parser.add_argument("--rate", type=float, default=1.5e-4, help="the peak learning rate")
    arguments = parser.parse_args()
    random.seed(0)
    torch.manual_seed(0)

    tokenizer, network, cases = (
        base_tokenizer(),
        ClerkNetwork(base_network(), _DROPOUT),
        load_cases(),
    )
    taught = [case for case in cases if not case.is_held_out]
    lessons, steps = Lessons(tokenizer, taught, arguments.tokens, _SINGLY), arguments.steps
    shares = ((step + 0.5) / steps for step in range(steps))
    for step, loss in enumerate(fit(network, lessons, arguments.rate, shares), 1):
        if step % max(1, steps // _REPORTS) == 0 or step == steps:
            torch.save(network.state_dict(), arguments.checkpoint)
            print(f"step {step}: loss {loss:.3f}", flush=True)
    held_out = [case for case in cases if case.is_held_out]
    print(f"held-out cases wholly as marked: {share_right(network, tokenizer, held_out):.1%}")
    export(network, tokenizer, cases[0])


def export(network: ClerkNetwork, tokenizer: Tokenizer, case: Case) -> None:
    sample = lesson(tokenizer.encode, case, range(len(case.blanks)))
    inputs = dict(zip(sample.sheet.inputs._fields, batch([sample]), strict=False))
    write_model(network.cpu(), inputs, tokenizer, (WEIGHTS, TOKENIZER))


if __name__ == "__main__":
    main()
