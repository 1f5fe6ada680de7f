import pytest

from inglenook import Memory
from tests.support import KEY
from tests.vault.stores import QUICK


@pytest.fixture
def quick(store):
    """A memory with a cheap embedder and no language model."""
    with Memory.create(store, key=KEY, models=QUICK) as memory:
        yield memory
