import itertools

import pytest

from inglenook import Models
from tests.serve.completions.chats import Client


@pytest.fixture
def connect(start_sidecar, server, tmp_path):
    """A client of a new sidecar with no language model, whose user has told it `memories`."""
    numbers, clients = itertools.count(), []

    def connect(*memories, **arguments):
        usual = {"remote": server.remote(), "models": Models(language_model=None)}
        sidecar = start_sidecar(path=tmp_path / f"{next(numbers)}.nook", **usual | arguments)
        for text in memories:
            sidecar.memory.remember(text)
        clients.append(Client(sidecar))
        clients[-1].sidecar = sidecar
        return clients[-1]

    yield connect
    for client in clients:
        client.api.close()


@pytest.fixture
def client(connect):
    return connect("I'm vegan.")
