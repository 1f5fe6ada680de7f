"""Time to import a generated history and to forget from it, and the memory that takes."""

import json
import random
import subprocess
import sys
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np

from benchmarks.ram import peak_megabytes
from benchmarks.run import Item, Rows, Run
from inglenook import Memory, Models
from inglenook.importers.files import Files
from inglenook.importers.reading import Reading
from inglenook.progress import Pace

_TURNS = 20
_WORDS = {"user": 15, "assistant": 60}
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
_COMMON = "the of and to in that it for with you can this on a is or your more time from".split()  # noqa: SIM905
_SEARCH_RESULTS = 12


class StandIn:
    """Vectors as wide as the real embedder's that cost almost nothing, and mean nothing."""

    name = "stand-in"
    _vectors = np.random.default_rng(0).normal(size=(1024, 384))

    def embed(self, texts: Sequence[str], *, query: bool) -> np.ndarray:
        return self._vectors[[zlib.crc32(text.encode()) % 1024 for text in texts]]


def measure(run: Run) -> Rows:
    sizes, real, megabytes = (
        ((200, 600), 40, 2) if run.quick else ((10**4, 30_000, 10**5), 1000, 2000)
    )
    stores = [{"id": f"{size:,} messages, stand-in embedder", "size": size} for size in sizes]
    stores.append({"id": f"{real:,} messages, real embedder", "size": real, "is_real": True})
    large = {"id": f"reading a {megabytes:,} MB export, storing nothing", "megabytes": megabytes}
    rows = [*run.each("stores", stores, _in_a_process), *run.each("large", [large], _in_a_process)]
    return {row.pop("id"): row for row in rows}


def _in_a_process(item: Item) -> Item:
    """Each has a peak of memory of its own."""
    command = [sys.executable, "-m", __name__, json.dumps(item)]
    return dict(json.loads(subprocess.check_output(command)))


def _import_and_forget(folder: Path, size: int, is_real: bool) -> Item:
    path, figures = folder / "export.zip", {}
    _write(path, map(json.dumps, _conversations(size // _TURNS)))
    models = Models(language_model=None, embedder=None if is_real else StandIn())
    with Memory.create(folder / "store", key=bytes(32), models=models) as memory:
        record = memory.remember("I keep bees.")
        before = peak_megabytes()
        with _timed(figures, "import s"):
            added = memory.import_file(path).added
        figures["messages/s"] = round(added / figures["import s"])
        figures["peak MB added"] = peak_megabytes() - before
        with _timed(figures, "again s"):
            memory.import_file(path)
        with _timed(figures, "forget s"):
            memory.forget(record.id)
    return {**figures, "store MB": (folder / "store" / "memory.db").stat().st_size // 10**6}


def _read(folder: Path, megabytes: int) -> Item:
    """Most of its bytes are search results, which are parsed and not kept."""
    path, figures = folder / "export.zip", {}
    block = ",".join(map(json.dumps, _conversations(5, _SEARCH_RESULTS)))
    _write(path, (block for _ in range(megabytes * 10**6 // len(block))))
    before = peak_megabytes()
    with _timed(figures, "import s"):
        read = sum(hasattr(each, "record") for each in Reading(Files(path, Pace())))
    rate = round(read / figures["import s"])
    return {**figures, "messages/s": rate, "peak MB added": peak_megabytes() - before}


def _conversations(count: int, search_results: int = 0) -> Iterator[Item]:
    """In ChatGPT's format. Half of the words are common ones, and the rest made up."""
    chance = random.Random(0)
    rare = ["".join(chance.choices(_SYLLABLES, k=3)) for _ in range(20_000)]
    vocabulary = rare + _COMMON * (len(rare) // len(_COMMON))

    def words(length: int) -> str:
        return " ".join(chance.choices(vocabulary, k=length)).capitalize() + "."

    for number in range(count):
        mapping = {}
        for turn in range(_TURNS):
            role = ("user", "assistant")[turn % 2]
            found = [{"title": words(8), "snippet": words(300)} for _ in range(search_results)]
            message = {
                "author": {"role": role},
                "create_time": 1.7e9 + 600 * number + turn,
                "content": {"content_type": "text", "parts": [words(_WORDS[role])]},
                "metadata": {"search_results": found},
            }
            mapping[str(turn)] = {"parent": str(turn - 1) if turn else None, "message": message}
        yield {"id": f"chat-{number}", "mapping": mapping, "current_node": str(_TURNS - 1)}


def _write(path: Path, conversations: Iterator[str]) -> None:
    with (
        ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("conversations.json", "w", force_zip64=True) as file,
    ):
        for number, conversation in enumerate(conversations):
            file.write((("," if number else "[") + conversation).encode())
        file.write(b"]")


@contextmanager
def _timed(figures: Item, name: str) -> Iterator[None]:
    """The processor's time too, which other work on the machine disturbs less."""
    began, used = time.perf_counter(), time.process_time()
    yield
    figures[name] = round(time.perf_counter() - began, 4)
    figures[name.replace(" s", " CPU s")] = round(time.process_time() - used, 4)


if __name__ == "__main__":
    asked = json.loads(sys.argv[1])
    with TemporaryDirectory() as scratch:
        if "megabytes" in asked:
            print(json.dumps(_read(Path(scratch), asked["megabytes"])))
        else:
            print(json.dumps(_import_and_forget(Path(scratch), asked["size"], "is_real" in asked)))
