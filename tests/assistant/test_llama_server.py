import json
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import httpx
import pytest

from benchmarks.server import partial_answer
from inglenook import Assistant, Models, Remote
from tests.support import SMALL_MODEL, last_message, program


@pytest.fixture(scope="module")
def llama_server():
    # The smallest model cannot follow the format unaided, so the server holds it to prose.
    with running("--grammar", 'root ::= [A-Z] [a-z ,]{20,200} "."') as url:
        yield url


@contextmanager
def running(*options):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    [model] = Models().folder.glob(f"{SMALL_MODEL}-*/*.gguf")
    command = [program("llama-server"), "-m", model, "--host", "127.0.0.1", "--port", str(port)]
    command += ["--ctx-size", "2048", "--temp", "0", "--threads", "1", *options]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            wait_until_healthy(f"http://127.0.0.1:{port}/health", process)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            process.kill()


def wait_until_healthy(url, process):
    for _ in range(600):
        assert process.poll() is None, "llama-server ended"
        with suppress(httpx.TransportError):
            if httpx.get(url, trust_env=False).is_success:
                return
        time.sleep(0.1)
    pytest.fail("llama-server did not start")


@pytest.mark.parametrize("provider", ["openai", "anthropic"])
def test_a_question_is_answered_through_a_real_server(memory, llama_server, provider):
    memory.remember("My sister is Marta.")
    remote = Remote(llama_server, model=SMALL_MODEL, provider=provider)
    answer = Assistant(memory, remote, fallback=False).ask("Marta asks: why is the sea salty?")
    assert answer.mode == "blind"
    assert len(answer.text) > 20
    assert answer.text == answer.draft
    assert answer.usage.output_tokens > 0
    assert last_message(answer.sent[0].body) == "[PERSON_1] asks: why is the sea salty?"


def test_a_real_server_is_steered(memory):
    question = "What should I cook for dinner?"
    memory.remember("I love spicy Thai food for dinner.")
    with running() as url:
        remote = Remote(url, model=SMALL_MODEL)
        unaided, steered = (
            Assistant(memory, remote, "steer", max_tokens=50, steer_threshold=each).ask(question)
            for each in (0, 0.3)
        )
    assert (steered.mode, steered.usage.output_tokens) == ("steer", 50)
    # Which words so small a model picks depends on the processor's rounding.
    assert steered.draft != unaided.draft
    sent = [partial_answer(json.loads(entry.body)) for entry in steered.sent]
    assert len(sent) == 5
    assert all(steered.draft.startswith(each) for each in sent)
