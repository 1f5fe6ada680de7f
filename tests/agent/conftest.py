import pytest

from inglenook import Assistant


@pytest.fixture
def assistant_for(plain_memory, server):
    """An assistant for someone who has said these things, whose server sends this draft."""

    def make(memories, reply, **settings):
        for text in memories:
            plain_memory.remember(text)
        server.reply = lambda request: reply
        return Assistant(plain_memory, server.remote(), **settings)

    return make
