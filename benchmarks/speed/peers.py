"""mem0 and Citadel, given our embedder, with their defaults and without telemetry."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.replay import WITHOUT_LANGUAGE_MODEL
from inglenook.models import load_embedder

_RESULTS = 10
_WIDTH = 384


class Embedder:
    """It embeds each query anew. A stored text's vector is looked up, which is not timed."""

    dim, metric, model_id = _WIDTH, "cosine", "e5-small"

    def __init__(self, known: Mapping[str, np.ndarray]) -> None:
        self._known = known

    def embed(self, text: str, memory_action: str | None = None) -> list[float]:
        if memory_action != "search":
            return self._known[text].tolist()
        return load_embedder(WITHOUT_LANGUAGE_MODEL).embed([text], query=True)[0].tolist()

    def embed_with_cancel(self, texts: Sequence[str], cancel: object) -> list[list[float]]:
        return [self.embed(text) for text in texts]

    def embed_queries_with_cancel(self, texts: Sequence[str], cancel: object) -> list[list[float]]:
        return [self.embed(text, "search") for text in texts]


class Peer(NamedTuple):
    add: Callable[[Sequence[str]], object]
    search: Callable[[str], Sequence[object]]


@contextmanager
def _mem0(folder: Path, embedder: Embedder) -> Iterator[Peer]:
    os.environ |= {"MEM0_TELEMETRY": "False", "MEM0_DIR": str(folder)}  # read during the import
    from mem0 import Memory

    # It builds these clients at once. Nothing here calls the first, and the second is replaced.
    unused = {"provider": "openai", "config": {"api_key": "unused"}}
    qdrant = {"path": str(folder / "qdrant"), "embedding_model_dims": _WIDTH}
    memory = Memory.from_config(
        {
            "llm": unused,
            "embedder": unused,
            "vector_store": {"provider": "qdrant", "config": qdrant},
            "history_db_path": str(folder / "history.db"),
        }
    )
    memory.embedding_model = embedder

    def add(texts: Sequence[str]) -> None:
        memory.add([{"role": "user", "content": text} for text in texts], user_id="me", infer=False)

    def search(query: str) -> Sequence[object]:
        return memory.search(query, filters={"user_id": "me"}, top_k=_RESULTS)["results"]

    try:
        yield Peer(add, search)
    finally:
        memory.vector_store.client.close()


@contextmanager
def _citadel(folder: Path, embedder: Embedder) -> Iterator[Peer]:
    import citadeldb

    database = citadeldb.connect(str(folder / "memory.cdl"), key="benchmark", region_keys=True)
    memory = database.memory()
    memory.create_encrypted_region("chat", embedder)
    yield Peer(
        lambda texts: memory.remember_batch("chat", [{"kind": "fact", "text": t} for t in texts]),
        lambda query: memory.recall("chat", text=query, k=_RESULTS),
    )


Opener = Callable[[Path, Embedder], AbstractContextManager[Peer]]
PACKAGES = {"mem0": "mem0ai", "Citadel": "citadeldb"}


def installed() -> dict[str, Opener]:
    found = {"mem0": ("mem0", _mem0), "Citadel": ("citadeldb", _citadel)}
    return {name: opener for name, (module, opener) in found.items() if find_spec(module)}
