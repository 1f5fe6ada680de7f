"""Converts a SmolLM2 checkpoint straight to a quantised GGUF file, one tensor at a time."""

import json
import math
from collections.abc import Callable, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401  (teaches numpy the bfloat16 that the checkpoints use)
import numpy as np
from gguf import GGMLQuantizationType
from numpy.typing import NDArray
from safetensors import safe_open

from inglenook.progress import checkpoint as notice_cancellation

_ROWS_AT_ONCE = 128  # Small enough to stay in the processor's cache.


def convert_smollm(
    source: Path, target: Path, quantisation: str, on_step: Callable[[int, int], object]
) -> None:
    """`quantisation` is "Q4_0" or "Q8_0". `on_step(done, total)` counts tensors."""
    config = json.loads((source / "config.json").read_bytes())
    checkpoint = source / "model.safetensors"
    with safe_open(checkpoint, framework="numpy") as tensors:
        shapes = {name: tensors.get_slice(name).get_shape() for name in sorted(tensors.keys())}
    types = {name: _type_of(name, shape, quantisation) for name, shape in shapes.items()}
    gguf_names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])

    with closing(gguf.GGUFWriter(target, "llama")) as writer:
        writer.add_file_type(gguf.LlamaFileType[f"MOSTLY_{quantisation}"])
        _describe_architecture(writer, config)
        _describe_tokenizer(writer, source, config)
        for name, shape in shapes.items():
            size = math.prod(gguf.quant_shape_to_byte_shape(shape, types[name]))
            gguf_name = f"{gguf_names[name.removesuffix('.weight')]}.weight"
            writer.add_tensor_info(gguf_name, shape, np.dtype(np.float32), size, types[name])
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_ti_data_to_file()

    # Appended here because the writer's own method reports a full disk without an errno.
    with target.open("ab") as output:
        for done, name in enumerate(shapes):
            on_step(done, len(shapes))
            output.write(bytes(-output.tell() % gguf.GGUF_DEFAULT_ALIGNMENT))
            weight = _read(checkpoint, name, config)
            for start in range(0, len(weight), _ROWS_AT_ONCE):
                notice_cancellation()
                rows = weight[start : start + _ROWS_AT_ONCE].astype(np.float32)
                output.write(gguf.quantize(rows, types[name]).tobytes())
        output.write(bytes(-output.tell() % gguf.GGUF_DEFAULT_ALIGNMENT))
    on_step(len(shapes), len(shapes))


def _type_of(name: str, shape: list[int], quantisation: str) -> GGMLQuantizationType:
    if len(shape) == 1:
        return GGMLQuantizationType.F32
    if "embed_tokens" in name:  # It is also the output layer, where four bits cost the most.
        return GGMLQuantizationType.Q8_0
    return GGMLQuantizationType[quantisation]


def _read(checkpoint: Path, name: str, config: Mapping[str, Any]) -> NDArray[Any]:
    # Opened for each tensor, so that the pages already read do not stay mapped.
    with safe_open(checkpoint, framework="numpy") as tensors:
        weight: NDArray[Any] = tensors.get_tensor(name)
    if "q_proj" in name:
        return _interleave_halves(weight, config["num_attention_heads"])
    if "k_proj" in name:
        return _interleave_halves(weight, config["num_key_value_heads"])
    return weight


def _interleave_halves(weight: NDArray[Any], heads: int) -> NDArray[Any]:
    """Rotary embeddings pair a head's two halves in transformers, but neighbours in llama.cpp."""
    return weight.reshape(heads, 2, -1, weight.shape[1]).swapaxes(1, 2).reshape(weight.shape)


def _describe_architecture(writer: gguf.GGUFWriter, config: Mapping[str, Any]) -> None:
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    writer.add_vocab_size(config["vocab_size"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])


def _describe_tokenizer(writer: gguf.GGUFWriter, source: Path, config: Mapping[str, Any]) -> None:
    tokenizer = json.loads((source / "tokenizer.json").read_bytes())
    settings = json.loads((source / "tokenizer_config.json").read_bytes())
    ids = tokenizer["model"]["vocab"]
    tokens = sorted(ids, key=ids.get)
    control = {token["content"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if token in control else gguf.TokenType.NORMAL for token in tokens]
    )
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(settings["chat_template"])
