import json
from threading import Event, Thread

import httpx
import pytest

from inglenook import Memory, Models, Progress
from inglenook.serve.routes import long_calls
from tests.models.loopback_hub import Hub, serve
from tests.serve.running import events_in, ok, refused
from tests.support import KEY, said

NAME = "hf:owner/repo/tiny.gguf@abc123"


def streamed(client, path, /, **body):
    with client.stream("POST", path, json={**body, "stream": True}) as response:
        return list(events_in(response))


@pytest.fixture
def hub(monkeypatch):
    hub = Hub(files={"/owner/repo/resolve/abc123/tiny.gguf": bytes(300_000)})
    with serve(hub) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield hub
        server.shutdown()


def test_a_model_is_pulled_with_progress_before_there_is_a_store(start_sidecar, hub, tmp_path):
    models = Models(tmp_path / "models", language_model=NAME)
    client = start_sidecar(create=False, models=models).client
    assert ok(client.get("/api/models"))["models"][-1]["state"] == "missing"
    other = {"names": ["hf:owner/repo/other.gguf@abc123"]}
    refused(client.post("/api/models/pull", json=other), 400, "invalid_input")
    assert hub.requests == []

    *steps, last = streamed(client, "/api/models/pull", names=[NAME])
    assert steps[-1]["progress"] == {
        "task": f"Downloading {NAME}",
        "done": 300_000,
        "total": 300_000,
    }
    assert last["result"]["models"][-1]["state"] == "installed"
    assert NAME not in ok(client.get("/api/status"))["missing_models"]


def test_an_import_and_learning_stream_their_progress(sidecar, tmp_path):
    export = tmp_path / "chat.json"
    export.write_text(json.dumps(said("Hello! I like rain.")))
    *steps, last = streamed(sidecar.client, "/api/import", path=str(export))
    assert steps[-1]["progress"]["done"] > 0
    assert last["result"]["added"] == 1
    assert ok(sidecar.client.post("/api/import", json={"path": str(export)}))["present"] == 1
    *steps, last = streamed(sidecar.client, "/api/learn")
    assert steps
    assert [each["text"] for each in last["result"]["added"]] == ["I like rain."]


def test_a_backup_is_merged_with_its_own_secret(sidecar, plain_memory, tmp_path):
    plain_memory.remember("I like rain.")
    plain_memory.backup(tmp_path / "backup", key=KEY)
    body = {"path": str(tmp_path / "backup"), "key": KEY.hex()}
    assert ok(sidecar.client.post("/api/import", json=body))["added"] == 1


def test_a_failure_is_a_status_or_the_last_event(sidecar, tmp_path):
    path = str(tmp_path / "missing.zip")
    response = sidecar.client.post("/api/import", json={"path": path})
    refused(response, 400, "invalid_input")
    assert streamed(sidecar.client, "/api/import", path=path) == [response.json()]


@pytest.fixture
def cancelled(monkeypatch):
    """Makes `learn` last until it is cancelled, and is set when it has been."""
    noticed = Event()

    def learn(self, *, progress, cancel):
        progress(Progress("Learning", 1, 2))
        if cancel.wait(60):
            noticed.set()

    monkeypatch.setattr(Memory, "learn", learn)
    return noticed


def test_a_stream_is_kept_alive_and_stops_when_its_client_goes(sidecar, cancelled, monkeypatch):
    monkeypatch.setattr(long_calls, "_QUIET_REPORTS", 2)
    with sidecar.client.stream("POST", "/api/learn", json={"stream": True}) as response:
        lines = response.iter_lines()
        assert any('"done": 1' in line for line in lines)
        assert ": working" in lines
        assert not cancelled.is_set()
    assert cancelled.wait(30)


@pytest.mark.parametrize("dry_run", [True, False])
def test_an_erasure_outlasts_its_client_but_a_preview_does_not(sidecar, monkeypatch, dry_run):
    sidecar.memory.remember("I like rain.")
    forget, finished = Memory.forget, Event()

    def forget_late(self, *, progress, cancel=None, **scope):
        progress(Progress("Waiting", 0, 1))
        was_cancelled = (cancel or Event()).wait(30 if dry_run else 1)
        if was_cancelled == dry_run:
            forget(self, **scope)
            finished.set()

    monkeypatch.setattr(Memory, "forget", forget_late)
    body = {"everything": True, "dry_run": dry_run, "stream": True}
    with sidecar.client.stream("POST", "/api/forget", json=body) as response:
        next(events_in(response))
    assert finished.wait(40)
    assert len(sidecar.memory.records()) == dry_run


def test_a_plain_call_stops_when_its_client_goes(sidecar, cancelled):
    with pytest.raises(httpx.ReadTimeout):
        sidecar.client.post("/api/learn", json={}, timeout=httpx.Timeout(30, read=0.5))
    assert cancelled.wait(30)
