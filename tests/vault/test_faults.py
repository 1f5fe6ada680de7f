"""A full disk, a read-only folder and a flipped bit give clear errors, and do no more damage."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from inglenook import StoreError
from tests.support import KEY, output_of, python, texts
from tests.vault.stores import BACKUP_KEY, contents, flip_a_bit, opened

PAGE = 4096
LONG = "I like rain. " * 1000  # it overflows into pages that have no structure to check


def unshared(*options):
    command = ["unshare", *options]
    if not shutil.which("unshare") or subprocess.run([*command, "true"], check=False).returncode:
        pytest.skip("user namespaces are not available")
    return command


@pytest.mark.parametrize("scenario", ["full", "full_during_rotation", "read_only"])
def test_a_small_disk(tmp_path, scenario):
    script = [sys.executable, "-m", "tests.vault.small_disk", scenario, tmp_path]
    command = [*unshared("--map-root-user", "--mount"), *script]
    subprocess.run(command, check=True, cwd=Path(__file__).parents[2])


@pytest.mark.skipif(os.name != "posix", reason="file modes are a POSIX matter")
@pytest.mark.parametrize("with_files", [False, True])
def test_a_folder_without_write_permission(quick_memory, store, with_files):
    quick_memory.remember("I like rain.")
    quick_memory.close()
    before, locked = contents(store), [store, *(store.iterdir() if with_files else ())]
    attempt = "try: Memory.open(sys.argv[1], key=KEY)\nexcept StoreError as error: print(error)"
    # In a user namespace root is only the owner, and so is held to the modes.
    wrapper = unshared("--user") if os.geteuid() == 0 else ()
    for path in locked:
        path.chmod(0o500)
    try:
        assert "it is read-only" in output_of(python(attempt, store, before=wrapper))
    finally:
        store.chmod(0o700)
    assert contents(store) == before


@pytest.mark.parametrize(
    "call",
    [
        lambda memory, _: memory.records(),
        lambda memory, _: memory.forget(memory.remember("Doomed").id),
        lambda memory, _: memory.keys.rotate(key=KEY),
        lambda memory, folder: memory.backup(folder / "b", key=BACKUP_KEY),
    ],
    ids=["read", "purge", "rotate", "back up"],
)
def test_a_flipped_bit_is_never_read_or_copied_as_data(quick_memory, store, tmp_path, call):
    quick_memory.remember("I like sun.", metadata={"note": LONG})
    quick_memory.remember(LONG)
    quick_memory.close()
    intact, errors = contents(store), []
    for position in range(PAGE + 100, len(intact["memory.db"]), PAGE):
        for name, content in intact.items():
            (store / name).write_bytes(content)
        flip_a_bit(store / "memory.db", position)
        flipped = (store / "memory.db").read_bytes()[position]
        try:
            with opened(store) as memory:
                call(memory, tmp_path)
                assert texts(memory.records()) == ["I like sun.", LONG]
        except StoreError as error:
            errors.append(str(error))
        assert not (tmp_path / "b").exists()
        assert (store / "memory.db").read_bytes()[position] == flipped
        flip_a_bit(store / "memory.db", position)
        with opened(store) as memory:
            assert texts(memory.records())[:2] == ["I like sun.", LONG]
            assert memory._vault.checkup.verify_pages()
    assert errors
    assert all("is damaged" in error for error in errors)
