from contextlib import ExitStack

import pytest

from inglenook import Models
from inglenook.serve.service import Service
from tests.serve.running import running
from tests.support import KEY, SMALL_MODEL


@pytest.fixture
def start_sidecar(store):
    """Starts one with `Service`'s arguments, and unless `create=False` a new, unlocked store."""
    with ExitStack() as stack:

        def start(*, path=store, create=True, origins=(), **arguments):
            service = Service(path, **{"models": Models(language_model=SMALL_MODEL), **arguments})
            if create:
                service.create(key=KEY)
            return stack.enter_context(running(service, origins))

        yield start


@pytest.fixture
def sidecar(start_sidecar, server):
    """In blind mode, with the `server` fixture as its remote and no background learning."""
    return start_sidecar(remote=server.remote())
