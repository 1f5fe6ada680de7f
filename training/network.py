"""DeBERTa-v3's encoder, taking packed input."""

from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor, nn

from training.vocabulary import WORDS, pruned_tokenizer, quantized_words

BASE = "cross-encoder/nli-deberta-v3-xsmall"
BASE_REVISION = "a150876415327c80daeff35ca6f68f5ed8cf5c24"

WIDTH, HEADS, _LAYERS = 384, 6, 12
REACH = 127  # the base model's relative positions are exact up to here
_BASE_NAMES = {
    "query": "attention.self.query_proj",
    "key": "attention.self.key_proj",
    "value": "attention.self.value_proj",
    "mix": "attention.output.dense",
    "mix_norm": "attention.output.LayerNorm",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
    "out_norm": "output.LayerNorm",
}


def _norm() -> nn.LayerNorm:
    return nn.LayerNorm(WIDTH, eps=1e-7)


def _by_head(rows: Tensor) -> Tensor:
    return rows.reshape(-1, HEADS, WIDTH // HEADS).transpose(0, 1)


def _dots(these: Tensor, those: Tensor) -> Tensor:
    return these @ those.transpose(1, 2)


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.query, self.key, self.value, self.mix = (nn.Linear(WIDTH, WIDTH) for _ in range(4))
        self.widen, self.narrow = nn.Linear(WIDTH, 4 * WIDTH), nn.Linear(4 * WIDTH, WIDTH)
        self.mix_norm, self.out_norm = _norm(), _norm()

    def forward(self, rows: Tensor, relative: Tensor, distance: Tensor, hidden: Tensor) -> Tensor:
        query, key = _by_head(self.query(rows)), _by_head(self.key(rows))
        to_position = _dots(query, _by_head(self.key(relative))).gather(2, distance)
        from_position = _dots(_by_head(self.query(relative)), key).gather(1, distance)
        scores = (_dots(query, key) + to_position + from_position) * (3 * WIDTH / HEADS) ** -0.5
        attended = (scores + hidden).softmax(-1) @ _by_head(self.value(rows))
        rows = self.mix_norm(rows + self.mix(attended.transpose(0, 1).reshape(-1, WIDTH)))
        return self.out_norm(rows + self.narrow(nn.functional.gelu(self.widen(rows))))


class Network(nn.Module):
    """Segment 0 is seen by all. Every other segment is seen only by itself."""

    def __init__(self, words: int = WORDS, labels: int = 3) -> None:
        super().__init__()
        self.register_buffer("codebook", torch.zeros(256, 3))
        self.register_buffer("codes", torch.zeros(words, WIDTH // 3, dtype=torch.uint8))
        self.register_buffer("relative", torch.zeros(2 * REACH + 1, WIDTH))
        self.word_norm = _norm()
        self.layers = nn.ModuleList(Layer() for _ in range(_LAYERS))
        self.pool, self.verdict = nn.Linear(WIDTH, WIDTH), nn.Linear(WIDTH, labels)

    def forward(
        self, tokens: Tensor, positions: Tensor, segments: Tensor, readouts: Tensor
    ) -> Tensor:
        rows = self.word_norm(self.codebook[self.codes[tokens].long()].reshape(-1, WIDTH))
        reach = positions.max().clamp(max=REACH)
        relative = self.relative[torch.arange(REACH - reach, REACH + reach + 1)]
        distance = (positions[:, None] - positions[None]).clamp(-REACH, REACH) + reach
        distance = distance.expand(HEADS, -1, -1)
        visible = (segments[None] == 0) | (segments[None] == segments[:, None])
        hidden = torch.where(visible, 0.0, -1e4)
        for layer in self.layers:
            rows = layer(rows, relative, distance, hidden)
        return self.verdict(nn.functional.gelu(self.pool(rows[readouts])))


def load_network(*checkpoints: Path) -> Network:
    network = Network()
    network.load_state_dict(averaged([torch.load(checkpoint) for checkpoint in checkpoints]))
    return network


def averaged(states: list[dict[str, Tensor]]) -> dict[str, Tensor]:
    """It keeps what a later pass learned and an earlier one knew."""
    return {
        name: sum(state[name] for state in states) / len(states)
        if weights.is_floating_point()
        else weights
        for name, weights in states[0].items()
    }


def base_tokenizer(words: int = WORDS) -> Tokenizer:
    return pruned_tokenizer(Path(_base_file("tokenizer.json")).read_text(encoding="utf-8"), words)


def base_network() -> Network:
    """The entailment model. Its three classes line up with violates, fits and neutral."""
    base = load_file(_base_file("model.safetensors"))
    names = {
        "word_norm": "deberta.embeddings.LayerNorm",
        "pool": "pooler.dense",
        "verdict": "classifier",
    } | {
        f"layers.{number}.{ours}": f"deberta.encoder.layer.{number}.{theirs}"
        for number in range(_LAYERS)
        for ours, theirs in _BASE_NAMES.items()
    }
    state = {
        f"{ours}.{part}": base[f"{theirs}.{part}"]
        for ours, theirs in names.items()
        for part in ("weight", "bias")
    }
    words = base["deberta.embeddings.word_embeddings.weight"]
    state["codebook"], state["codes"] = quantized_words(words)
    state["relative"] = nn.functional.layer_norm(
        base["deberta.encoder.rel_embeddings.weight"][256 - REACH : 256 + REACH + 1],
        (WIDTH,),
        base["deberta.encoder.LayerNorm.weight"],
        base["deberta.encoder.LayerNorm.bias"],
        eps=1e-7,
    )
    network = Network()
    network.load_state_dict(state)
    return network


def _base_file(name: str) -> str:
    return hf_hub_download(BASE, name, revision=BASE_REVISION, token=False)
