"""Tiny LoRA adapters for SmolLM2-135M."""

import gguf
import numpy as np

WIDTH, RANK = 576, 2


def write_adapter(
    path, *, width=WIDTH, architecture="llama", kind="adapter", fill=None, alpha=2.0, halves="ab"
):
    writer, lots = gguf.GGUFWriter(path, architecture), np.random.default_rng(0)
    writer.add_type(kind)
    writer.add_string("adapter.type", "lora")
    (writer.add_float32 if isinstance(alpha, float) else writer.add_uint32)(
        "adapter.lora.alpha", alpha
    )
    for half in halves:
        weights = lots.normal(size=(RANK, width) if half == "a" else (width, RANK))
        weights[0, 0] = fill or weights[0, 0]
        writer.add_tensor(f"blk.3.attn_output.weight.lora_{half}", weights.astype(np.float32))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return path
