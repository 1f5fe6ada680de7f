import keyring
import pytest
from keyring.backend import KeyringBackend

from inglenook import Memory
from tests.support import KEY
from tests.vault.stores import QUICK


class KeychainInRam(KeyringBackend):
    priority = 1

    def __init__(self):
        super().__init__()
        self.entries = {}

    def get_password(self, service, username):
        return self.entries.get((service, username))

    def set_password(self, service, username, password):
        self.entries[service, username] = password

    def delete_password(self, service, username):
        del self.entries[service, username]


@pytest.fixture
def keychain():
    before, backend = keyring.get_keyring(), KeychainInRam()
    keyring.set_keyring(backend)
    yield backend
    keyring.set_keyring(before)


@pytest.fixture
def quick_memory(store):
    with Memory.create(store, key=KEY, models=QUICK) as memory:
        yield memory
