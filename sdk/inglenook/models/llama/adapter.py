"""Applying a GGUF LoRA adapter.

llama.cpp aborts the process on some malformed ones, so the file is checked here first.
"""

import ctypes
import math
import os
from pathlib import Path
from typing import Any

import llama_cpp
import numpy as np
from gguf import GGMLQuantizationType, GGUFReader, GGUFValueType, ReaderTensor
from gguf.quants import dequantize

from inglenook.errors import ModelError, ModelMissingError
from inglenook.progress import checked

_MAGIC = b"GGUF"
_ALPHA = "adapter.lora.alpha"
_NAME_BYTES = 256
_NUMBER_TYPES = ("F32", "F16", "BF16", "Q8_0")  # those that llama.cpp's converter writes


class _StrictReader(GGUFReader):
    """Its parent reads on past the end of the file, for as long as a damaged count says."""

    def _get(self, offset: int, dtype: Any, count: int = 1, override_order: Any = None) -> Any:
        if offset + np.dtype(dtype).itemsize * int(count) > len(self.data):
            raise EOFError
        return super()._get(offset, dtype, count, override_order)


def check_adapter(path: Path) -> str:
    """Returns the architecture that it is for."""
    if not path.is_file():
        raise ModelMissingError(f"There is no adapter at {path}.")
    try:
        with path.open("rb") as file:
            if file.read(len(_MAGIC)) != _MAGIC:
                raise ModelError(
                    f"The adapter {path} is not a GGUF file. llama.cpp's convert_lora_to_gguf.py "
                    "converts a PEFT adapter."
                )
        return _checked(_StrictReader(path), path)
    except OSError as error:
        raise ModelError(f"The adapter {path} cannot be read: {error.strerror}.") from None
    except (EOFError, ValueError, LookupError, ArithmeticError, TypeError, RecursionError):
        raise ModelError(f"The adapter {path} is damaged or cut short.") from None


def apply_adapter(
    path: Path, architecture: str, model: llama_cpp.llama_model_p, context: Any
) -> None:
    """The adapter is freed with the model."""
    name = ctypes.create_string_buffer(_NAME_BYTES)
    llama_cpp.llama_model_meta_val_str(model, b"general.architecture", name, len(name))
    if (own := name.value.decode(errors="replace")) != architecture:
        raise ModelError(
            f"The adapter {path} is for a model of the architecture {architecture[:40]!r}, "
            f"and this one is {own!r}."
        )
    adapter = llama_cpp.llama_adapter_lora_init(model, os.fsencode(path))
    if not adapter or llama_cpp.llama_set_adapters_lora(
        context, (llama_cpp.llama_adapter_lora_p_ctypes * 1)(adapter), 1, (ctypes.c_float * 1)(1)
    ):
        raise ModelError(
            f"The adapter {path} was made for another model: its tensors do not fit this one's."
        )


def _checked(reader: GGUFReader, path: Path) -> str:
    def value(key: str, kind: GGUFValueType) -> Any:
        field = reader.get_field(key)
        if field and field.types != [kind]:
            raise ModelError(f"The adapter {path} is damaged: {key} must be a {kind.name}.")
        return field and field.contents()

    kinds = [value(key, GGUFValueType.STRING) for key in ("general.type", "adapter.type")]
    if kinds != ["adapter", "lora"]:
        raise ModelError(f"{path} is a GGUF file, but not a LoRA adapter.")
    if reader.get_field("adapter.alora.invocation_tokens"):
        raise ModelError(f"{path} is an activated LoRA, which is not supported.")
    if not math.isfinite(value(_ALPHA, GGUFValueType.FLOAT32) or 0):
        raise ModelError(f"The adapter {path} is damaged: {_ALPHA} is not a finite number.")
    halves = [each for each in reader.tensors if not each.name.endswith("_norm.weight")]
    if not halves:
        raise ModelError(f"The adapter {path} holds no weights.")
    names = {each.name for each in halves}
    for tensor in checked(halves):
        if fault := _fault_of(tensor, names):
            raise ModelError(f"The adapter {path} is damaged: {tensor.name!r} {fault}.")
    return str(value("general.architecture", GGUFValueType.STRING))


def _fault_of(tensor: ReaderTensor, names: set[str]) -> str | None:
    base, _, half = tensor.name.rpartition(".lora_")
    if half not in ("a", "b") or not {f"{base}.lora_a", f"{base}.lora_b"} <= names:
        return "is not one of a pair"
    if len(tensor.shape) < 2 or not tensor.n_elements:
        return "is not a matrix"
    if GGMLQuantizationType(tensor.tensor_type).name not in _NUMBER_TYPES:
        return f"is not of a type among {', '.join(_NUMBER_TYPES)}"
    if not np.isfinite(dequantize(tensor.data, tensor.tensor_type)).all():
        return "holds a number that is not finite"
    return None
