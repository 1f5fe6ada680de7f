"""Calibrates a checkpoint and writes it into the package: `python -m training.export FILE`."""

import argparse
import lzma
import tempfile
from pathlib import Path
from typing import Any

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from tokenizers import Tokenizer
from torch.nn.functional import cross_entropy

from inglenook.models.critic.packing import Packed
from inglenook.models.critic.runner import TOKENIZER, WEIGHTS
from training.examples import example, whole_scenario
from training.network import Network, base_tokenizer, load_network
from training.scenarios import load_scenarios


class Calibrated(torch.nn.Module):
    def __init__(self, network: Network, temperature: float) -> None:
        super().__init__()
        self.network = network
        self.temperature = temperature

    def forward(self, *inputs: torch.Tensor) -> torch.Tensor:
        return (self.network(*inputs) / self.temperature).softmax(-1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoints", type=Path, nargs="+", help="several are averaged")
    network, tokenizer = load_network(*parser.parse_args().checkpoints), base_tokenizer()
    temperature = _best_temperature(network, tokenizer)
    print(f"temperature {temperature:.2f}")
    sample = example(tokenizer, "A passage.", [("One statement.", "fits"), ("Another.", "fits")])
    inputs = Packed(*sample.inputs)._asdict()
    write_model(Calibrated(network, temperature), inputs, tokenizer, (WEIGHTS, TOKENIZER))


@torch.no_grad()
def _best_temperature(network: Network, tokenizer: Tokenizer) -> float:
    held_out = [scenario for scenario in load_scenarios() if scenario.held_out]
    examples = [each for scenario in held_out for each in whole_scenario(tokenizer, scenario)]
    logits = torch.cat([network(*each.inputs) for each in examples])
    labels = torch.cat([each.labels for each in examples])
    candidates = [hundredths / 100 for hundredths in range(50, 300, 5)]
    return min(candidates, key=lambda each: cross_entropy(logits / each, labels).item())


def write_model(
    model: torch.nn.Module, sample: dict[str, Any], tokenizer: Tokenizer, paths: tuple[Path, Path]
) -> None:
    """`sample` has a tensor for each input. `paths` are for the int8 weights and the tokenizer."""
    weights, words = paths
    with tempfile.TemporaryDirectory() as folder:
        full = Path(folder) / "full.onnx"
        torch.onnx.export(
            model.eval(),
            tuple(sample.values()),
            full,
            input_names=list(sample),
            output_names=["outputs"],
            dynamic_axes={name: {0: f"{name}_count"} for name in sample},
            do_constant_folding=False,  # it would store every layer's position table in floats
            dynamo=False,
        )
        # Seven bits: 8-bit products overflow on x86 processors that lack VNNI.
        quantize_dynamic(
            full,
            weights,
            op_types_to_quantize=["MatMul"],
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
        )
    words.write_bytes(lzma.compress(tokenizer.to_str().encode()))
    print(f"{sum(path.stat().st_size for path in paths) / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
