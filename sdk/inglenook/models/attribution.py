"""The notice that must travel with exported models."""

import textwrap
from collections.abc import Iterable
from pathlib import Path

from inglenook.models.catalogue import CatalogueModel, Pullable

LICENCES = Path(__file__).with_name("licences")

_AUTHORS = {
    "intfloat": "Copyright (c) Microsoft Corporation.",
    "cross-encoder": "By Sentence Transformers, from MiniLM (Microsoft Corporation, MIT).",
    "dslim": "Copyright (c) its author, dslim. From bert-base-cased (Google, Apache-2.0).",
    "HuggingFaceTB": "By Hugging Face.",
}
_FORMATS = {
    "onnx-int8": "ONNX, with 8-bit weights",
    "Q4_0": "GGUF, with 4-bit weights",
    "Q8_0": "GGUF, with 8-bit weights",
}
_OPENING = "The models in this folder are the work of others. Their licences are in licences/."
_PACKAGED = (
    "The inglenook package itself holds weights and word tables derived from "
    "cross-encoder/nli-deberta-v3-xsmall and nli-deberta-v3-small (Sentence Transformers, "
    "Apache-2.0), and through them from DeBERTaV3 (Microsoft Corporation, MIT). Its NOTICE file "
    "says how they were changed."
)


def notice_for(models: Iterable[Pullable]) -> str:
    return "\n\n".join([_OPENING, *map(_entry, models), textwrap.fill(_PACKAGED, 96)]) + "\n"


def _entry(model: Pullable) -> str:
    lines = [f"{model.folder_name}/", f"Source: {model.repository}, revision {model.revision}"]
    if isinstance(model, CatalogueModel):
        lines += [
            _AUTHORS[model.repository.partition("/")[0]],
            f"Licence: {model.licence}",
            f"Changes: converted to {_FORMATS[model.format]}.",
        ]
    else:
        lines += [f"File: {model.path}, unchanged", "Licence: unknown; see the source."]
    return "\n  ".join(lines)
