"""Fine-tunes the clerk from the entailment model, and writes it into the package."""

import argparse
import random
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch.optim import Optimizer

from inglenook.models.clerk.runner import TOKENIZER, WEIGHTS
from training.clerk.cases import Case, load_cases
from training.clerk.fitting import DEVICE, Lessons, fit, optimizer_for
from training.clerk.lessons import lesson
from training.clerk.network import ClerkNetwork
from training.clerk.scores import share_right
from training.export import write_model
from training.network import averaged, base_network, base_tokenizer

_STEPS_PER_SAVE = 100


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path, help="where to save; if it exists, work resumes")
    parser.add_argument("--start", type=Path, help="begin with another checkpoint's weights")
    parser.add_argument("--mix", type=Path, nargs="*", default=[], help="checkpoints to average in")
    parser.add_argument("--steps", type=int, default=7000)
    parser.add_argument("--tokens", type=int, default=1400, help="in each step")
    parser.add_argument("--rate", type=float, default=2.5e-4, help="the peak learning rate")
    parser.add_argument("--frozen", type=int, default=3, help="how many of the lowest layers")
    parser.add_argument("--dropout", type=float, default=0.0)
    parser.add_argument("--singly", type=float, default=0.02, help="share asked field by field")
    given = parser.parse_args()

    torch.manual_seed(0)
    torch.set_flush_denormal(True)  # sure answers have tiny gradients, which a processor crawls on
    tokenizer, network = base_tokenizer(), ClerkNetwork(base_network(), given.dropout)
    optimizer, done = optimizer_for(network, given.rate, given.frozen), 0
    if given.checkpoint.exists():
        saved = torch.load(given.checkpoint, DEVICE)
        network.load_state_dict(saved["network"])
        optimizer.load_state_dict(saved["optimizer"])
        done = saved["step"]
    elif given.start:
        network.load_state_dict(torch.load(given.start, DEVICE)["network"])
    random.seed(f"{given.checkpoint.name} {done}")
    torch.manual_seed(random.getrandbits(32))

    cases = load_cases()
    taught = [case for case in cases if not case.is_held_out]
    lessons = Lessons(tokenizer, taught, given.tokens, given.singly)
    shares = ((step + 0.5) / given.steps for step in range(done, given.steps))
    for step, loss in enumerate(fit(network, optimizer, lessons, shares), done + 1):
        if step % _STEPS_PER_SAVE == 0 or step == given.steps:
            save(network, optimizer, step, given.checkpoint)
            print(f"step {step}: loss {loss:.2f}", flush=True)
    others = [torch.load(path, DEVICE)["network"] for path in given.mix]
    network.load_state_dict(averaged([network.state_dict(), *others]))
    held_out = [case for case in cases if case.is_held_out]
    print(f"held-out cases wholly as marked: {share_right(network, tokenizer, held_out):.1%}")
    export(network, tokenizer, cases[0])


def save(network: ClerkNetwork, optimizer: Optimizer, step: int, path: Path) -> None:
    state = {"network": network.state_dict(), "optimizer": optimizer.state_dict(), "step": step}
    torch.save(state, partial := path.with_suffix(".partial"))
    partial.replace(path)


def export(network: ClerkNetwork, tokenizer: Tokenizer, case: Case) -> None:
    sheet = lesson(tokenizer.encode, case, range(len(case.blanks))).sheet
    inputs = {name: torch.tensor(each) for name, each in sheet.inputs._asdict().items()}
    write_model(network.cpu(), inputs, tokenizer, (WEIGHTS, TOKENIZER))


if __name__ == "__main__":
    main()
