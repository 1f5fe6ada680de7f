"""Runs in a mount namespace of its own, where it can fill and lock a real file system."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from inglenook import Memory, StoreError
from tests.support import KEY, texts
from tests.vault.stores import BACKUP_KEY, QUICK, assert_sound, contents, opened, restored


def fill(disk, leaving=0):
    (disk / "ballast").unlink(missing_ok=True)
    status = os.statvfs(disk)
    (disk / "ballast").write_bytes(bytes(status.f_bavail * status.f_frsize - leaving))


def refused(cause, call, *arguments, **options):
    with pytest.raises(StoreError, match=cause):
        call(*arguments, **options)


def full(disk, store, backup):
    with opened(store) as memory:
        doomed = memory.remember("Doomed")
        memory.keys._database.truncate_log()
        fill(disk)
        refused("disk is full", memory.remember, "I like snow.")
        refused("disk is full", memory.forget, doomed.id)
        refused("disk is full", memory.keys.set_key, bytes(32))
        refused("disk is full", memory.keys.rotate, key=KEY)
        memory.backup(backup, key=BACKUP_KEY, overwrite=True)  # to another disk
        assert texts(memory.records()) == ["I like rain.", "Doomed"]
        for room in (0, 40_000, 120_000, memory.keys._database.value("PRAGMA page_count") * 4400):
            fill(disk, room)
            refused("disk is full", memory.backup, disk / "b", key=BACKUP_KEY)
            refused("disk is full", restored, backup, disk / "new")
            assert {path.name for path in disk.iterdir()} == {"ballast", store.name}
        fill(disk, 160_000)
        refused("disk is full", memory.forget, doomed.id)  # it is deleted, but not yet scrubbed
    fill(disk)
    refused("disk is full", opened, store)
    refused("disk is full", Memory.create, disk / "new", key=KEY)
    (disk / "ballast").unlink()


def full_during_rotation(disk, store, backup):
    from inglenook.vault import rotation

    rotation._refuse_without_room = lambda _: fill(disk, 100_000)
    with opened(store) as memory:
        refused("disk is full", memory.keys.rotate, key=KEY)
        (disk / "ballast").unlink()
        memory.forget(memory.remember("Doomed").id)


def read_only(disk, store, backup):
    before = contents(store)
    subprocess.run(["mount", "-o", "remount,ro", disk], check=True)
    refused("read-only", opened, store)
    refused("read-only", Memory.create, disk / "new", key=KEY)
    refused("read-only", restored, backup, disk / "new")
    with restored(backup, backup.with_name("writable")) as memory:
        refused("read-only", memory.backup, disk / "b", key=BACKUP_KEY)
    assert contents(store) == before
    subprocess.run(["mount", "-o", "remount,rw", disk], check=True)


def main(scenario, folder):
    disk, backup = Path(folder, "disk"), Path(folder, "backup")
    disk.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", disk], check=True)
    with Memory.create(disk / "me.nook", key=KEY, models=QUICK) as memory:
        memory.remember("I like rain.")
        memory.backup(backup, key=BACKUP_KEY)
    globals()[scenario](disk, disk / "me.nook", backup)
    with opened(disk / "me.nook") as memory:
        memory.remember("I like sun.")
        assert texts(memory.records()) == ["I like rain.", "I like sun."]
        assert_sound(memory)


if __name__ == "__main__":
    main(*sys.argv[1:])
