import json
import unicodedata

import keyring
import pytest
from keyring.backends import fail, null

from inglenook import InputError, Memory, StoreError, UnlockError
from tests.support import KEY, texts


def test_every_secret_opens_the_same_store(store, keychain):
    with Memory.create(store, passphrase="plum tree") as memory:
        memory.remember("I like rain.")
        memory.keys.set_key(KEY)
        memory.keys.add_keychain()
        code = memory.keys.new_recovery_code()
        assert memory.keys.methods() == ["key", "keychain", "passphrase", "recovery_code"]
    retyped = code.lower().replace("-", " ").replace("o", "0")
    for secret in (
        {"passphrase": "plum tree"},
        {"key": KEY},
        {"keychain": True},
        {"recovery_code": retyped},
    ):
        with Memory.open(store, **secret) as memory:
            assert texts(memory.records()) == ["I like rain."]


def test_a_changed_passphrase_replaces_the_old_one_only(store):
    with Memory.create(store, passphrase="old", key=KEY) as memory:
        memory.keys.set_passphrase("new")
    with pytest.raises(UnlockError, match="Wrong passphrase"):
        Memory.open(store, passphrase="old")
    Memory.open(store, passphrase="new").close()
    Memory.open(store, key=KEY).close()


def test_accents_may_be_composed_either_way(store):
    Memory.create(store, passphrase=unicodedata.normalize("NFC", "café")).close()
    Memory.open(store, passphrase=unicodedata.normalize("NFD", "café")).close()


def test_a_new_recovery_code_retires_the_last(memory, store):
    first = memory.keys.new_recovery_code()
    memory.keys.new_recovery_code()
    with pytest.raises(UnlockError, match="Wrong recovery code"):
        Memory.open(store, recovery_code=first)


def test_any_way_in_can_be_removed_but_the_last(memory, store, keychain):
    memory.keys.add_keychain()
    memory.keys.remove("keychain")
    assert keychain.entries == {}
    with pytest.raises(UnlockError, match="opens with its key, not a keychain"):
        Memory.open(store, keychain=True)
    with pytest.raises(InputError, match="only way"):
        memory.keys.remove("key")
    assert memory.keys.methods() == ["key"]


def test_two_handles_keep_each_others_changes(memory, store):
    with Memory.open(store, key=KEY) as other:
        other.keys.new_recovery_code()
    memory.keys.set_passphrase("later")
    assert memory.keys.methods() == ["key", "passphrase", "recovery_code"]


@pytest.mark.parametrize("backend", [null.Keyring, fail.Keyring])
def test_a_keychain_that_keeps_nothing_is_refused(store, keychain, backend):
    keyring.set_keyring(backend())
    with pytest.raises(StoreError, match="use a passphrase"):
        Memory.create(store, keychain=True)
    assert not store.exists()


@pytest.mark.parametrize(
    ("secret", "cause"),
    [
        ({}, "needs a secret"),
        ({"passphrase": ""}, "passphrase is empty"),
        ({"passphrase": b"bytes"}, "must be a string"),
        ({"key": b"short"}, "32 bytes"),
        ({"key": "k" * 32}, "32 bytes"),
    ],
)
def test_unusable_secrets_are_named(store, secret, cause):
    with pytest.raises(InputError, match=cause):
        Memory.create(store, **secret)
    assert not store.exists()


def test_a_key_file_cannot_demand_a_ruinous_cost(store):
    from inglenook.vault import keyfile

    Memory.create(store, passphrase="plum tree").close()
    keys = keyfile.read(store)
    keys.slots["passphrase"].cost.memory_kib = 2**31
    keyfile.write(store, keys)
    with pytest.raises(StoreError, match="damaged"):
        Memory.open(store, passphrase="plum tree")


def test_damage_is_not_mistaken_for_a_wrong_secret(memory, store):
    keys = json.loads((store / "keys.json").read_text())
    keys["slots"]["key"]["nonce"] = "00" * 12
    (store / "keys.json").write_text(json.dumps(keys))
    with pytest.raises(StoreError, match=r"damaged: keys\.json"):
        Memory.open(store, key=KEY)
