"""What other processes do in the tests of kills and crowds. Each tells of its finished work."""

import json
import shutil
import zlib
from concurrent.futures import ThreadPoolExecutor
from itertools import count

from inglenook import NotFoundError
from tests.support import KEY, said
from tests.vault.stores import BACKUP_KEY, WordEmbedder, found, models_with, opened, restored

BATCH = 5


def until_killed(step, store, name, pipe):
    with opened(store) as memory:
        for number in count():
            step(memory, store, f"{name}x{number}", pipe.send)
            if number == 0:
                pipe.send(None)  # all that is slow to load has loaded


def _keep(memory, name, tell):
    tell(("kept", memory.remember(f"Note {name}", "experience").text))


def writing(memory, store, name, tell):
    tell(("kept", memory.update(memory.remember("Draft", "document").id, f"Final {name}").text))
    for record in memory.observe([said(f"Part {part} of {name}")[0] for part in range(BATCH)]):
        tell(("kept", record.text))


def learning(memory, store, name, tell):
    number = zlib.crc32(name.encode()) % 100_000  # the reader takes a jumble of letters for code
    for part in range(2):
        tell(("kept", memory.observe(said(f"I love hiking on trail {number}{part}."))[0].text))
    memory.learn()


def importing(memory, store, name, tell):
    talks = [[f"Line {line} of {name}y{talk}" for line in range(BATCH)] for talk in range(4)]
    lines = [json.dumps({"messages": [said(text)[0] for text in talk]}) for talk in talks]
    staged = store.with_name("staged")
    staged.write_text("\n".join(lines))
    memory.import_file(staged.replace(store.with_name(f"{name}.jsonl")))
    for talk in talks:
        for text in talk:
            tell(("kept", text))


def purging(memory, store, name, tell):
    _keep(memory, name, tell)
    doomed = memory.remember(f"Secret {name}", "experience")
    memory.forget(doomed.id)
    tell(("forgotten", doomed.text))


def changing_keys(memory, store, name, tell):
    _keep(memory, name, tell)
    memory.keys.rotate(key=KEY, recovery_code=store.with_name("code").read_text())
    memory.keys.set_key(KEY)


def backing_up(memory, store, name, tell):
    _keep(memory, name, tell)
    memory.backup(store.with_name("backup"), key=BACKUP_KEY, overwrite=True)
    tell(("backed up", f"Note {name}"))
    restored(store.with_name("backup"), store.with_name(f"{name}.copy")).close()


def migrating(memory, store, name, tell):
    staged = shutil.copytree(store.with_name("old"), store.with_name(f"{name}.staged"))
    with opened(staged.rename(store.with_name(f"{name}.copy"))) as upgraded:
        _keep(upgraded, name, lambda told: tell((name, told[1])))


def re_embedding(memory, store, name, tell):
    _keep(memory, name, tell)
    for size in (32, 64):
        with opened(store, models_with(WordEmbedder(size))) as other:
            other.learn()


def crowd_member(store, name, threads, rounds, start):
    def work(thread):
        for number in range(rounds):
            tag = f"{name}x{thread}x{number}"
            kept = memory.remember(f"Kept {tag}", "experience")
            [doomed] = memory.observe(said(f"Doomed {tag}"))
            assert set(found(memory, tag, 2)) == {kept.text, doomed.text}
            assert memory.forget(doomed.id).records == (doomed,)
            hits = found(memory, tag, 1000)
            assert (hits.count(kept.text), hits.count(doomed.text)) == (1, 0)

    def contest(record):
        try:
            return len(memory.forget(record.id).records)
        except NotFoundError:
            return 0

    with opened(store) as memory, ThreadPoolExecutor(threads) as pool:
        contested = memory.records("document")
        start.wait()
        won = pool.map(contest, contested)
        list(pool.map(work, range(threads)))
        memory.remember(str(sum(won)), "summary")
