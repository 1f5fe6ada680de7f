from contextlib import ExitStack
from itertools import count

import pytest

from inglenook import Memory, Models
from tests.importers.exports import as_bytes
from tests.support import KEY, HashEmbedder


@pytest.fixture
def new_memory(tmp_path):
    numbers, models = count(), Models(language_model=None, embedder=HashEmbedder())
    with ExitStack() as stack:
        yield lambda: stack.enter_context(
            Memory.create(tmp_path / f"{next(numbers)}.nook", key=KEY, models=models)
        )


@pytest.fixture
def memory(new_memory):
    return new_memory()


@pytest.fixture
def save(tmp_path):
    """Writes bytes, text or a JSON value to a file."""

    def save(content, name="export.json"):
        path = tmp_path / "downloads" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(as_bytes(content))
        return path

    return save
