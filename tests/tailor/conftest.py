import pytest

from inglenook import Assistant


@pytest.fixture
def tailored(plain_memory, server):
    """Answers a message from a given draft, for a person who has said the given things."""

    def answer(memories, message, reply, **settings):
        for text in memories:
            plain_memory.remember(text)
        server.reply = lambda request: reply
        return Assistant(plain_memory, server.remote(), **settings).ask(message)

    return answer


@pytest.fixture
def local_model_writes(monkeypatch):
    """Scripts the local model's edits, to show what happens to good and bad ones."""

    def script(text):
        prompts = []

        def write(self, messages, max_tokens, **options):
            prompts.append(messages)
            return text

        monkeypatch.setattr("inglenook.tailor.edits.Editor.write", write)
        return prompts

    return script
