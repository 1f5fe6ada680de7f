"""Promise 7: a kill at any moment loses no acknowledged write, and leaves a store that opens.

INGLENOOK_TEST_KILLS sets how many kills there are in all.
"""

import math
import os
import random
import shutil
import time
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path

import pytest

from inglenook import Memory
from inglenook.vault import Secrets, keyfile
from inglenook.vault.unlocking import unlock
from tests.support import KEY, texts
from tests.vault import workloads
from tests.vault.stores import BACKUP_KEY, assert_sound, found, opened, processes, restored

WORKLOADS = 8
KILLS_EACH = math.ceil(int(os.environ.get("INGLENOOK_TEST_KILLS", "16")) / WORKLOADS)
LONGEST_SECONDS = 0.2


@pytest.fixture
def kills(quick_memory, store):
    """Yields after each kill: the store, opened again, and all that has been acknowledged."""
    store.with_name("code").write_text(quick_memory.keys.new_recovery_code())
    quick_memory.close()

    def kills(step):
        told = defaultdict(list)
        for number in range(KILLS_EACH):
            for what, text in run_and_kill(step, store, f"run{number}"):
                told[what].append(text)
            with opened(store) as memory:
                held = Counter(texts(memory.records()))
                assert all(held[text] for text in told["kept"])
                assert all(text in found(memory, text, 20) for text in told["kept"][-3:])
                assert_sound(memory)
                yield memory, told

    return kills


def run_and_kill(step, store, name):
    context = processes()
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=workloads.until_killed, args=(step, store, name, theirs))
    process.start()
    theirs.close()
    try:
        told = list(iter(ours.recv, None))
        time.sleep(random.uniform(0, LONGEST_SECONDS))
        assert process.is_alive()
    finally:
        process.kill()
        process.join()
    with ours, suppress(EOFError):
        while True:
            told.append(ours.recv())
    return told


def copies(store):
    """The stores that a workload has made beside its own, each removed once it is checked."""
    for copy in list(store.parent.glob("*.copy")):
        with opened(copy) as memory:
            assert_sound(memory)
            yield copy.stem, texts(memory.records())
        shutil.rmtree(copy)


def test_writing(kills):
    for memory, _ in kills(workloads.writing):
        sizes = Counter(record.conversation for record in memory.records("message"))
        assert set(sizes.values()) == {workloads.BATCH}


def test_learning(kills):
    for memory, _ in kills(workloads.learning):
        memory.learn()
        learned = memory.records(["preference", "fact"], status=None)
        sources = [source for record in learned for source in record.sources]
        assert sorted(sources) == sorted(record.id for record in memory.records("message"))


def test_importing(kills, store):
    for memory, _ in kills(workloads.importing):
        for path in list(store.parent.glob("*.jsonl")):
            memory.import_file(path)
            held = Counter(text for text in texts(memory.records()) if f"{path.stem}y" in text)
            assert list(held.values()) == [1] * 4 * workloads.BATCH
            path.unlink()


def test_purging(kills):
    for memory, told in kills(workloads.purging):
        assert not set(told["forgotten"]) & set(texts(memory.records(status=None)))
        assert memory.keys._database.value("SELECT erasures = purged FROM state")


def test_changing_keys(kills, store):
    for memory, _ in kills(workloads.changing_keys):
        with Memory.open(store, recovery_code=store.with_name("code").read_text()) as recovered:
            assert recovered.records() == memory.records()


def test_backing_up_and_restoring(kills, store):
    for memory, told in kills(workloads.backing_up):
        assert all(f"Note {name}" in held for name, held in copies(store))
        restored(store.with_name("backup"), store.with_name("last.copy")).close()
        assert all(set(told["backed up"]) <= set(held) for _, held in copies(store))
        memory.backup(store.with_name("backup"), key=BACKUP_KEY, overwrite=True)
        assert not list(store.parent.glob(".*"))


def test_migrating(kills, store):
    old = shutil.copytree(Path(__file__).parent / "format-1", store.with_name("old"))
    database = unlock(old, Secrets("format one"))
    keyfile.write(old, keyfile.KeyFile.wrapping(database.data_key, {"key": KEY}, "old"))
    database.close()
    for _, told in kills(workloads.migrating):
        for name, held in copies(store):
            assert {"I love green tea.", *told[name]} <= set(held)


def test_re_embedding(kills):
    for memory, _ in kills(workloads.re_embedding):
        memory.learn()
        lengths = memory.keys._database.column("SELECT length(vector) FROM vectors")
        assert lengths == [2 * 64] * len(memory.records())
