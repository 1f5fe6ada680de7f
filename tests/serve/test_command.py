import json
import os
import signal
import socket
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from threading import Event

import httpx
import pytest

from inglenook import InglenookError, Memory
from inglenook.cli.app import app
from tests.serve.running import client_for, eventually, ok, refused
from tests.support import CURRY, DINNERS, SMALL_MODEL, STEAK, program, said

ROOT = Path(__file__).parents[2]
SERVE = [sys.executable, "-m", "inglenook", "serve", "--port", "0"]
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
LAUNCHER = """
import subprocess, sys
subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
sys.stdin.read()
"""

posix_only = pytest.mark.skipif(os.name != "posix", reason="it sends a signal")


@pytest.fixture(autouse=True)
def environment(store, monkeypatch):
    for name in ("TOKEN", "PASSPHRASE", "REMOTE", "REMOTE_MODEL"):
        monkeypatch.delenv(f"INGLENOOK_{name}", raising=False)
    monkeypatch.setenv("INGLENOOK_STORE", str(store))
    monkeypatch.setenv("INGLENOOK_LANGUAGE_MODEL", SMALL_MODEL)


@pytest.fixture
def spawn():
    """Starts a process, and returns it with its ready line."""
    with ExitStack() as stack:

        def start(*command):
            process = stack.enter_context(subprocess.Popen(command, stdin=subprocess.PIPE, **PIPES))
            stack.callback(process.kill)
            return process, json.loads(process.stdout.readline() or process.stderr.read())

        yield start


def serve_here(*arguments):
    app(["serve", *arguments], standalone_mode=False)


@posix_only
def test_it_serves_silently_and_a_signal_ends_it_in_mid_turn(spawn, store, server, monkeypatch):
    Memory.create(store, passphrase="plum tree").close()
    monkeypatch.setenv("INGLENOOK_PASSPHRASE", "plum tree")
    monkeypatch.setenv("INGLENOOK_TOKEN", "a-token-of-our-own")
    monkeypatch.setenv("INGLENOOK_API_KEY", "sk-remote")
    flags = ["--remote", server.url, "--model", "replay", "--always-hide", "Skylark"]
    process, ready = spawn(*SERVE, *flags, "--allow-origin", "tauri://localhost")
    assert list(ready) == ["url"]
    release = Event()
    server.reply = lambda request: release.wait(120) and 500
    body = {"messages": said("How do I announce Skylark?"), "stream": True}
    with ExitStack() as stack:
        stack.callback(release.set)
        client = stack.enter_context(client_for(ready["url"], "a-token-of-our-own"))
        assert ok(client.get("/api/learning", headers={"Origin": "tauri://localhost"}))["enabled"]
        turn = client.build_request("POST", "/v1/chat/completions", json=body)
        pool = stack.enter_context(ThreadPoolExecutor(1))
        reply = pool.submit(client.send, turn)
        eventually(lambda: server.bodies)
        process.send_signal(signal.SIGTERM)
        assert process.communicate(timeout=60) == ("", "")
        assert isinstance(reply.exception(), httpx.TransportError)
    assert process.returncode == 0
    assert b"Skylark" not in server.bodies[0]
    assert server.authorizations == ["Bearer sk-remote"]
    assert not (store / "memory.db-wal").exists()  # the store was closed


def test_it_starts_locked_with_advice_and_ends_with_its_input(spawn, store, tmp_path, monkeypatch):
    Memory.create(store, passphrase="plum tree").close()
    monkeypatch.setenv("INGLENOOK_MODELS", str(tmp_path / "no models"))
    process, ready = spawn(*SERVE, "--exit-with-parent")
    assert ready["url"].startswith("http://127.0.0.1:")
    assert len(ready["token"]) > 40
    with client_for(**ready) as client:
        refused(client.get("/api/records"), 423, "locked")
    _, notes = process.communicate(timeout=60)
    assert process.returncode == 0
    assert "POST /api/unlock" in notes
    assert "inglenook models pull" in notes
    assert ready["token"] not in notes


@posix_only
def test_it_ends_when_its_parent_is_killed(spawn):
    launcher, ready = spawn(sys.executable, "-c", LAUNCHER, *SERVE, "--exit-with-parent")
    with client_for(**ready) as client:
        assert ok(client.get("/api/status"))["store"] == "absent"
    launcher.kill()
    _, notes = launcher.communicate(timeout=60)  # the sidecar holds these pipes until it ends
    assert "Traceback" not in notes


def test_a_port_in_use_says_what_to_do():
    with closing(socket.create_server(("127.0.0.1", 0))) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(InglenookError, match=f"Port {port} is in use.*--port 0"):
            serve_here("--port", str(port))


@pytest.mark.parametrize(
    ("flags", "advice"),
    [
        (["--mode", "cover"], "needs --remote"),
        (["--allow", "gossip"], "health"),
        (["--allow-origin", "*"], "exact origin"),
        ([], "Wrong passphrase"),
    ],
)
def test_a_bad_setting_stops_it_at_the_start(store, monkeypatch, flags, advice):
    if not flags:
        Memory.create(store, passphrase="plum tree").close()
        monkeypatch.setenv("INGLENOOK_PASSPHRASE", "pear tree")
    with pytest.raises(InglenookError, match=advice):
        serve_here("--port", "0", *flags)


def test_a_missing_extra_says_what_to_install():
    hidden = "import sys; sys.modules.update(dict.fromkeys(['fastapi', 'starlette', 'uvicorn']))"
    code = f"{hidden}; from inglenook.cli import main; main()"
    ended = subprocess.run([sys.executable, "-c", code, "serve", "--port", "0"], **PIPES)
    assert ended.returncode == 1
    assert 'pip install "inglenook[serve]"' in ended.stderr
    assert "Traceback" not in ended.stderr


def test_the_node_example_streams_a_tailored_answer(server, monkeypatch):
    node = program("node")
    server.reply = lambda request: DINNERS
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    flags = ["--remote", server.url, "--model", "replay"]
    ended = subprocess.run([node, ROOT / "examples/node/ask.mjs", *flags], timeout=300, **PIPES)
    assert ended.returncode == 0, ended.stderr
    assert CURRY in ended.stdout
    assert STEAK not in ended.stdout
    assert "Requests that left this device: 1" in ended.stdout
