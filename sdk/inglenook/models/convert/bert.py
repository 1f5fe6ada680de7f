"""Converts a Hugging Face BERT checkpoint to an int8 ONNX graph.

The graph takes `input_ids` and `token_type_ids` (batch × tokens, padded on the right) and
`lengths`. Its one output depends on the checkpoint's architecture: hidden states, logits per
sequence, or logits per token.
"""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from onnx.external_data_helper import set_external_data
from safetensors.numpy import load_file
from tokenizers import Tokenizer, normalizers, pre_tokenizers
from tokenizers.models import WordPiece

from inglenook.errors import ModelError
from inglenook.models.folder import LABELS_FILE, ONNX_FILE, TOKENIZER_FILE
from inglenook.progress import checkpoint

_FUSED = "com.microsoft"
_WORDS_FILE = "words.bin"
_ARCHITECTURES = ("BertModel", "BertForSequenceClassification", "BertForTokenClassification")


def convert_bert(source: Path, target: Path) -> None:
    """Reads config.json, tokenizer_config.json, vocab.txt and model.safetensors in `source`."""
    config = json.loads((source / "config.json").read_bytes())
    graph = build_bert_graph(config, load_file(source / "model.safetensors"))
    # onnxruntime maps a separate file, so only the rows of the words that occur take up RAM.
    words = max(graph.graph.initializer, key=lambda tensor: len(tensor.raw_data))
    (target / _WORDS_FILE).write_bytes(words.raw_data)
    set_external_data(words, _WORDS_FILE)
    words.ClearField("raw_data")
    (target / ONNX_FILE).write_bytes(graph.SerializeToString())
    (target / TOKENIZER_FILE).write_bytes(_build_tokenizer(source).to_str().encode())
    names = config.get("id2label", {})
    labels = [names[str(index)] for index in range(len(names))]
    (target / LABELS_FILE).write_text(json.dumps(labels), encoding="utf-8")


def _build_tokenizer(source: Path) -> Tokenizer:
    settings = json.loads((source / "tokenizer_config.json").read_bytes())
    # No special tokens are registered, so "[SEP]" in a user's text stays ordinary text.
    tokenizer = Tokenizer(WordPiece.from_file(str(source / "vocab.txt"), unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.BertNormalizer(lowercase=settings["do_lower_case"])
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    return tokenizer


def build_bert_graph(
    config: Mapping[str, Any], weights: Mapping[str, NDArray[Any]]
) -> onnx.ModelProto:
    architecture = config["architectures"][0]
    if architecture not in _ARCHITECTURES or config["hidden_act"] != "gelu":
        raise ModelError(f"Only these, with GELU, can be converted: {', '.join(_ARCHITECTURES)}.")
    graph = _BertGraph(config, weights)
    output = graph.embeddings()
    for layer in range(config["num_hidden_layers"]):
        checkpoint()
        output = graph.encoder_layer(output, f"encoder.layer.{layer}")
    if architecture == "BertForSequenceClassification":
        first_token = graph.node("Gather", output, graph.constant(np.array(0, np.int64)), axis=1)
        output = graph.node("Tanh", graph.float_linear(first_token, "pooler.dense"))
    if architecture != "BertModel":
        output = graph.float_linear(output, "classifier")
    return graph.finish(output)


class _Quantised(NamedTuple):
    """Activations as bytes, and the largest magnitude in each token's row."""

    values: str
    peaks: str


class _BertGraph:
    """Each method adds nodes and returns the name of their result."""

    def __init__(self, config: Mapping[str, Any], weights: Mapping[str, NDArray[Any]]) -> None:
        self._heads: int = config["num_attention_heads"]
        self._epsilon: float = config["layer_norm_eps"]
        self._weights = {name.removeprefix("bert."): value for name, value in weights.items()}
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []
        self._byte_step = self.constant(np.array(1 / 127, np.float32))
        self._byte_zero = self.constant(np.array(128, np.uint8))

    def node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"{operator}_{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [name], **attributes))
        return name

    def constant(self, value: NDArray[Any]) -> str:
        name = f"constant_{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(value, name))
        return name

    def embeddings(self) -> str:
        zero, one = (self.constant(np.array(value, np.int64)) for value in (0, 1))
        width = self.node("Gather", self.node("Shape", "input_ids"), one)
        words = self._look_up("word", "input_ids")
        types = self._look_up("token_type", "token_type_ids")
        positions = self._look_up("position", self.node("Range", zero, width, one))
        total = self.node("Add", self.node("Add", words, types), positions)
        return self._norm(total, "embeddings")

    def encoder_layer(self, hidden: str, layer: str) -> str:
        projections = [f"{layer}.attention.self.{part}" for part in ("query", "key", "value")]
        biases = np.concatenate([self._weight(f"{name}.bias") for name in projections])
        quantised = self._quantise(hidden)
        attended = self.node(
            "MultiHeadAttention",
            *(self._int8_product(quantised, name) for name in projections),
            self.constant(biases),
            "lengths",
            num_heads=self._heads,
            domain=_FUSED,
        )
        hidden = self._project_and_norm(attended, hidden, f"{layer}.attention.output")
        widened = self._int8_product(self._quantise(hidden), f"{layer}.intermediate.dense")
        bias = self._parameter(f"{layer}.intermediate.dense.bias")
        activated = self.node("BiasGelu", widened, bias, domain=_FUSED)
        return self._project_and_norm(activated, hidden, f"{layer}.output")

    def float_linear(self, values: str, name: str) -> str:
        product = self.node("MatMul", values, self.constant(self._weight(f"{name}.weight").T))
        return self.node("Add", product, self._parameter(f"{name}.bias"))

    def finish(self, output: str) -> onnx.ModelProto:
        inputs = [
            helper.make_tensor_value_info("input_ids", TensorProto.INT32, ["batch", "tokens"]),
            helper.make_tensor_value_info("token_type_ids", TensorProto.INT32, ["batch", "tokens"]),
            helper.make_tensor_value_info("lengths", TensorProto.INT32, ["batch"]),
        ]
        outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)]
        return helper.make_model(
            helper.make_graph(self._nodes, "bert", inputs, outputs, self._constants),
            opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)],
            ir_version=8,  # The onnx package's own default can be newer than onnxruntime reads.
        )

    def _weight(self, name: str) -> NDArray[np.float32]:
        return np.asarray(self._weights[name], np.float32)

    def _parameter(self, name: str) -> str:
        return self.constant(self._weight(name))

    def _norm(self, values: str, block: str) -> str:
        scale, shift = (self._parameter(f"{block}.LayerNorm.{part}") for part in ("weight", "bias"))
        return self.node("LayerNormalization", values, scale, shift, epsilon=self._epsilon)

    def _look_up(self, kind: str, indices: str) -> str:
        table = self._weight(f"embeddings.{kind}_embeddings.weight").astype(np.float16)
        rows = self.node("Gather", self.constant(table), indices)
        return self.node("Cast", rows, to=TensorProto.FLOAT)

    def _quantise(self, values: str) -> _Quantised:
        # onnxruntime's dynamic quantisation picks one scale for the whole batch, which makes a
        # text's result depend on its neighbours. A scale per token does not, and is finer.
        peaks = self.node("ReduceMax", self.node("Abs", values), axes=[-1])
        peaks = self.node("Max", peaks, self.constant(np.array(1e-12, np.float32)))
        unit = self.node("Div", values, peaks)
        as_bytes = self.node("QuantizeLinear", unit, self._byte_step, self._byte_zero)
        return _Quantised(as_bytes, peaks)

    def _int8_product(self, activations: _Quantised, name: str) -> str:
        """A linear layer without its bias, which the operator after it adds."""
        weight = self._weight(f"{name}.weight").T
        steps = np.maximum(np.abs(weight).max(axis=0), 1e-12) / 127
        product = self.node(
            "MatMulIntegerToFloat",
            activations.values,
            self.constant(np.round(weight / steps).astype(np.int8)),
            self._byte_step,
            self.constant(steps),
            self._byte_zero,
            domain=_FUSED,
        )
        return self.node("Mul", product, activations.peaks)

    def _project_and_norm(self, values: str, residual: str, block: str) -> str:
        # onnxruntime's fused SkipLayerNormalization takes six times as long as these three.
        product = self._int8_product(self._quantise(values), f"{block}.dense")
        biased = self.node("Add", product, self._parameter(f"{block}.dense.bias"))
        return self._norm(self.node("Add", biased, residual), block)
