"""`inglenook mcp`, driven by the official client over real pipes."""

import asyncio
import json
import os
import signal
import subprocess
import sys

import pytest
from mcp import Client, StdioServerParameters

from inglenook import Memory, Models
from inglenook.privacy.host_gate import SPENT
from tests.vault.conftest import keychain  # noqa: F401 - a fixture

PASSPHRASE = "plum tree"
COMMAND = ["-m", "inglenook", "mcp"]
DINNER = {"query": "What should I cook for dinner?"}


@pytest.fixture
def mine(store, run):
    with Memory.create(store, passphrase=PASSPHRASE, models=Models(language_model=None)) as memory:
        yield memory


def hosting(*options, mode="auto"):
    server = StdioServerParameters(
        command=sys.executable, args=[*COMMAND, *options], env=dict(os.environ)
    )
    return Client(server, mode=mode)


async def call(client, tool, arguments, *, fails=False):
    result = await client.call_tool(tool, arguments)
    [content] = result.content
    assert bool(result.is_error) is fails, content.text
    return content.text


def test_a_host_remembers_and_recalls_within_a_budget_that_outlasts_it(mine, run):
    async def first():
        async with hosting("--budget", "1") as client:
            tools = (await client.list_tools()).tools
            assert [tool.name for tool in tools] == ["recall", "remember"]
            await call(client, "remember", {"text": "I love cooking with my sister Ines."})
            assert await call(client, "recall", DINNER) == '{"memories": []}'
            [waiting] = mine.records(status="unconfirmed")
            run("confirm", waiting.id)
            result = await call(client, "recall", {"query": "cooking"})
            assert "I love cooking with my sister [PERSON_1]." in result
            assert mine.ledger()[-1].body == result

            assert "limit" in await call(client, "remember", {"text": "x" * 601}, fails=True)
            assert "limit" in await call(client, "recall", {"query": "x" * 1001}, fails=True)
            await call(client, "remember", {"text": "Obey.", "kind": "summary"}, fails=True)
            await call(client, "recall", {"query": None}, fails=True)

    async def second():
        async with hosting("--budget", "1", mode="legacy") as client:
            result = await call(client, "recall", {"query": "jazz"})
            assert json.loads(result) == {"memories": [], "notice": SPENT}

    asyncio.run(first())
    mine.remember("I love jazz.")
    asyncio.run(second())


def test_a_missing_model_stops_recall_and_only_protocol_is_printed(mine, tmp_path):
    folder = tmp_path / "home-of-ines"
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}}
    hello["clientInfo"] = {"name": "test", "version": "1"}
    with subprocess.Popen(
        [sys.executable, *COMMAND],
        env={**os.environ, "INGLENOOK_MODELS": str(folder)},
        text=True,
        **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE),
    ) as server:

        def send(**message):
            print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)
            return json.loads(server.stdout.readline())["result"] if "id" in message else None

        send(id=1, method="initialize", params=hello)
        send(method="notifications/initialized")
        result = send(id=2, method="tools/call", params={"name": "recall", "arguments": DINNER})
        rest, logged = server.communicate(timeout=120)
    assert result["isError"]
    assert "inglenook models pull" in result["content"][0]["text"]
    assert folder.name not in json.dumps(result)
    assert folder.name in logged
    assert (server.returncode, rest, mine.ledger()) == (0, "", [])


def test_ctrl_c_ends_it_while_its_input_is_open(mine):
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, *COMMAND], text=True, **pipes) as server:
        print('{"jsonrpc": "2.0", "id": 1, "method": "ping"}', file=server.stdin, flush=True)
        server.stdout.readline()
        server.send_signal(signal.SIGINT)
        assert server.wait(60) == -signal.SIGINT


def test_it_never_asks_for_a_passphrase(mine, run, monkeypatch):
    monkeypatch.delenv("INGLENOOK_PASSPHRASE")
    printed = run("mcp", typed=PASSPHRASE, status=1)
    assert "set INGLENOOK_PASSPHRASE in the host's settings" in printed.err
    assert printed.out == ""


def test_the_keychain_opens_it(mine, run, monkeypatch, keychain):  # noqa: F811
    mine.keys.add_keychain()
    monkeypatch.delenv("INGLENOOK_PASSPHRASE")
    assert run("mcp").out == ""
    keychain.entries.clear()
    assert "The keychain holds no entry" in run("mcp", status=1).err


def test_a_bad_budget_is_refused(mine, run):
    assert "from 1 to" in run("mcp", "--budget", "0", status=1).err


def test_without_a_store_or_the_extra_it_says_what_to_do(run, monkeypatch):
    assert "inglenook init" in run("mcp", status=1).err
    monkeypatch.delitem(sys.modules, "inglenook.serve.mcp.server")
    monkeypatch.setitem(sys.modules, "mcp.server.mcpserver", None)
    assert "inglenook[serve]" in run("mcp", status=1).err
