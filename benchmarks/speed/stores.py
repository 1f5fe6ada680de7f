"""One history at each size, filled once through the public interface and shared by the parts."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np
from rich.console import Console
from rich.progress import track

from benchmarks.replay import WITHOUT_LANGUAGE_MODEL
from benchmarks.run import Run
from benchmarks.speed.texts import Chat, chats
from inglenook import Memory, Models
from inglenook.models import load_embedder

KEY = bytes(32)  # the texts are public
_RECORDS_PER_CHAT = 100


@dataclass(frozen=True)
class Store:
    size: int
    folder: Path

    @property
    def path(self) -> Path:
        return self.folder / "me.nook"

    def open(self, models: Models = WITHOUT_LANGUAGE_MODEL) -> Memory:
        return Memory.open(self.path, key=KEY, models=models)

    @contextmanager
    def copied(self) -> Iterator["Store"]:
        """For a part that writes."""
        with TemporaryDirectory() as folder:
            copy = Store(self.size, Path(folder))
            shutil.copytree(self.path, copy.path)
            yield copy

    def texts(self) -> list[str]:
        return [text for chat in self.chats() for text in chat.texts]

    def chats(self) -> list[Chat]:
        return list(islice(chats(), self.size // _RECORDS_PER_CHAT))

    def vectors(self) -> np.ndarray:
        """For each text, as the embedder gave it, before the store rounded it."""
        return np.load(self.folder / "vectors.npy")


def stores(run: Run) -> list[Store]:
    """Smallest first. Each is a copy of the one before it, with more added."""
    root = run.out / "speed-stores"
    sizes = (100, 200) if run.quick else (1000, 10_000, 100_000)
    found = [Store(size, root / str(size)) for size in sizes]
    for store, smaller in zip(found, [None, *found], strict=False):
        if not store.folder.exists():
            _fill(store, smaller)
    return found


def _fill(store: Store, smaller: Store | None) -> None:
    draft = Store(store.size, store.folder.with_suffix(".partial"))
    shutil.rmtree(draft.folder, ignore_errors=True)
    if smaller:
        shutil.copytree(smaller.path, draft.path)
    else:
        Memory.create(draft.path, key=KEY).close()
    added = store.chats()[len(smaller.chats()) if smaller else 0 :]
    vectors = [smaller.vectors()] if smaller else []
    label, console = f"storing {store.size:,}", Console(stderr=True)
    with draft.open() as memory, _keeping(vectors):
        for chat in track(added, label, console=console, transient=True):
            memory.observe(chat.messages, at=chat.at)
            for preference in chat.preferences:
                memory.remember(preference, at=chat.at)
    np.save(draft.folder / "vectors.npy", np.concatenate(vectors))
    draft.folder.rename(store.folder)


@contextmanager
def _keeping(vectors: list[np.ndarray]) -> Iterator[None]:
    """The peers get these too, which spares embedding everything again."""
    embedder = load_embedder(WITHOUT_LANGUAGE_MODEL)
    embed = embedder.embed

    def kept(texts: Sequence[str], *, query: bool) -> np.ndarray:
        vectors.append(embed(texts, query=query))
        return vectors[-1]

    with patch.object(embedder, "embed", kept):
        yield
