from concurrent.futures import ThreadPoolExecutor

import pytest

from inglenook import InputError, Memory, StoreError, UnlockError
from inglenook.vault import keyfile
from inglenook.vault.database import Database
from tests.support import KEY, texts
from tests.vault.stores import QUICK, assert_sound, found, opened


@pytest.fixture
def memory(quick_memory):
    quick_memory.remember("I like rain.")
    return quick_memory


def test_every_secret_opens_it_afterwards_and_the_old_key_file_does_not(memory, store, keychain):
    memory.keys.set_passphrase("plum")
    memory.keys.add_keychain()
    secrets = {"passphrase": "plum", "key": KEY, "recovery_code": memory.keys.new_recovery_code()}
    old_keys = (store / "keys.json").read_bytes()
    assert memory.keys.rotate(**secrets) is None
    memory.remember("I like snow.")
    for method, secret in {**secrets, "keychain": True}.items():
        with Memory.open(store, models=QUICK, **{method: secret}) as again:
            assert texts(again.records()) == ["I like rain.", "I like snow."]
            assert_sound(again)
    (store / "keys.json").write_bytes(old_keys)
    with pytest.raises(StoreError, match="damaged"):
        opened(store)


def test_a_recovery_code_that_is_not_given_is_replaced(memory, store):
    old = memory.keys.new_recovery_code()
    new = memory.keys.rotate(key=KEY)
    Memory.open(store, recovery_code=new).close()
    with pytest.raises(UnlockError):
        Memory.open(store, recovery_code=old)


@pytest.mark.parametrize(
    ("secrets", "error", "cause"),
    [
        ({}, InputError, "needs the store's key"),
        ({"key": bytes(32)}, UnlockError, "Wrong key"),
        ({"key": KEY, "passphrase": "plum"}, UnlockError, "not a passphrase"),
    ],
)
def test_it_locks_nobody_out(memory, store, secrets, error, cause):
    before = (store / "keys.json").read_bytes()
    with pytest.raises(error, match=cause):
        memory.keys.rotate(**secrets)
    assert (store / "keys.json").read_bytes() == before


def test_a_lost_keychain_entry_must_be_removed_first(memory, keychain):
    memory.keys.add_keychain()
    keychain.entries.clear()
    with pytest.raises(UnlockError, match="no entry"):
        memory.keys.rotate(key=KEY)


@pytest.mark.parametrize(
    "call",
    [
        lambda other, _: other.remember("I like snow."),
        lambda other, _: other.search("rain"),
        lambda other, _: other.keys.set_key(bytes(32)),
        lambda other, _: other.keys.rotate(key=KEY),
        lambda other, folder: other.backup(folder / "b", key=KEY),
    ],
)
def test_another_open_memory_is_told_and_changes_nothing(memory, store, tmp_path, call):
    with opened(store) as other:
        other.search("rain")
        memory.keys.rotate(key=KEY)
        for _ in range(2):
            with pytest.raises(StoreError, match=r"key rotated .* open it again"):
                call(other, tmp_path)
    with opened(store) as again:
        assert texts(again.records()) == ["I like rain."]
        assert_sound(again)


def test_threads_carry_on_and_others_reopen_without_losing_a_write(memory, store):
    def write(number):
        if number % 8 == 0:
            memory.keys.rotate(key=KEY)
        while number % 2:
            try:
                with opened(store) as other:
                    return other.remember(f"Note {number}")
            except StoreError as error:
                if "rotated" not in str(error):
                    raise
        return memory.remember(f"Note {number}")

    with ThreadPoolExecutor(4) as pool:
        written = list(pool.map(write, range(40)))
    assert sorted(found(memory, "note", 100)) == sorted([*texts(written), "I like rain."])


@pytest.mark.parametrize("steps", [["rekey"], ["truncate_log"], ["truncate_log", "rekey"] * 2])
def test_every_old_secret_outlasts_interrupted_rotations(memory, store, monkeypatch, steps):
    def interrupt(*_):
        raise KeyboardInterrupt

    code = memory.keys.new_recovery_code()
    for number, step in enumerate(steps):
        with monkeypatch.context() as broken:
            broken.setattr(Database, step, interrupt)
            with pytest.raises(KeyboardInterrupt):
                memory.keys.rotate(key=KEY)
        if number == 1:
            memory.keys.set_key(KEY)
        for secret in ({"key": KEY}, {"recovery_code": code}):
            with Memory.open(store, **secret) as again:
                assert texts(again.records()) == ["I like rain."]
    memory.keys.rotate(key=KEY)
    assert keyfile.read(store).successors is None
