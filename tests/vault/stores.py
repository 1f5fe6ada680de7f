"""Cheap models, and ways to look at a store from outside."""

import multiprocessing
import re
import zlib

from inglenook import Memory, Models
from tests.support import KEY

BACKUP_KEY = bytes(range(32, 64))


class WordEmbedder:
    """Texts are as near as the words they share. Each size is a vector space of its own."""

    def __init__(self, size):
        self.name = f"words-{size}"
        self.size = size
        self.embedded = []

    def embed(self, texts, *, query):
        self.embedded += [] if query else texts
        rows = [[0] * self.size for _ in texts]
        for row, text in zip(rows, texts, strict=True):
            for word in re.findall(r"\w+", text.lower()):
                row[zlib.crc32(word.encode()) % self.size] += 1
        return rows


def models_with(embedder):
    return Models("no-models", language_model=None, embedder=embedder)


QUICK = models_with(WordEmbedder(64))


def opened(store, models=QUICK):
    return Memory.open(store, key=KEY, models=models)


def restored(backup, store, **options):
    return Memory.restore(backup, store, backup_key=BACKUP_KEY, key=KEY, models=QUICK, **options)


def found(memory, query, limit=10, **options):
    return [hit.record.text for hit in memory.search(query, limit, **options)]


def assert_sound(memory):
    assert memory._vault.checkup.verify_pages()
    assert memory._vault.checkup.inconsistencies() == []


def flip_a_bit(path, position):
    data = bytearray(path.read_bytes())
    data[position] ^= 1
    path.write_bytes(data)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def processes():
    """Where it can, a process starts as a fork of one that has done the imports."""
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["pytest", "inglenook.memory", "inglenook.models.reader.runner"])
    return context
