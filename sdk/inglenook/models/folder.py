"""The layout of the model folder.

<model>/               an installed model and its manifest; it appears by a single rename
.partial/<model>/      downloads and conversions under way
.partial/<model>.lock  held by whoever is pulling that model
"""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

from inglenook.models.catalogue import Pullable
from inglenook.progress import checkpoint

ONNX_FILE = "model.onnx"
GGUF_FILE = "model.gguf"
TOKENIZER_FILE = "tokenizer.json"
LABELS_FILE = "labels.json"
_MANIFEST_FILE = "manifest.json"
_BLOCK_BYTES = 1 << 22


@dataclass(frozen=True, slots=True)
class ModelPaths:
    installed: Path
    partial: Path
    lock: Path


def paths_of(folder: Path, model: Pullable) -> ModelPaths:
    name = model.folder_name
    return ModelPaths(
        folder / name, folder / ".partial" / name, folder / ".partial" / f"{name}.lock"
    )


def sha256_of(path: Path) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(_BLOCK_BYTES):
            checkpoint()
            digest.update(block)
    return digest.hexdigest()


def bytes_in(directory: Path) -> int:
    try:
        return sum(path.stat().st_size for path in directory.rglob("*") if path.is_file())
    except FileNotFoundError:  # Another process has just finished with it.
        return 0


def write_manifest(directory: Path, source: str) -> None:
    """Records every file now in `directory`, so that later damage can be noticed."""
    files = {
        path.name: {"size": path.stat().st_size, "sha256": sha256_of(path)}
        for path in sorted(directory.iterdir())
    }
    manifest = json.dumps({"source": source, "files": files}, indent=2)
    (directory / _MANIFEST_FILE).write_text(manifest, encoding="utf-8")


def is_intact(directory: Path, *, check_hashes: bool) -> bool:
    """Whether the files match the manifest: by size, and by content if asked."""
    try:
        files = json.loads((directory / _MANIFEST_FILE).read_bytes())["files"]
        return bool(files) and all(
            (directory / name).stat().st_size == expected["size"]
            and (not check_hashes or sha256_of(directory / name) == expected["sha256"])
            for name, expected in files.items()
        )
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return False
