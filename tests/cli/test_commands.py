import json
import re

import pytest

from tests.support import CURRY, DINNERS, SMALL_MODEL, STEAK, last_message


def test_remember_search_list_and_forget(run):
    run("init")
    run("remember", "I keep bees.", "--kind", "fact")
    run("remember", "I hate olives.")
    [hit] = json.loads(run("search", "honey", "--limit", "1", "--json").out)
    bees = hit["record"]
    assert (bees["text"], bees["kind"]) == ("I keep bees.", "fact")
    assert re.search(rf"{bees['id']} +fact .* I keep bees\.", run("list").out)
    assert "Would erase 1" in run("forget", bees["id"], "--dry-run").out
    assert "Nothing was erased" in run("forget", bees["id"], status=1).err
    assert "Erased 1" in run("forget", bees["id"], typed="y\n").out
    assert [each["text"] for each in json.loads(run("list", "--json").out)] == ["I hate olives."]


def test_the_recovery_code_resets_the_passphrase(run, monkeypatch):
    code = re.search(r"code: (\S+)", run("init").out)[1]
    monkeypatch.setenv("INGLENOOK_RECOVERY_CODE", code)
    monkeypatch.setenv("INGLENOOK_NEW_PASSPHRASE", "pear tree")
    run("passphrase", "--recover")
    assert run("list", status=1).err == "error: Wrong passphrase for this store.\n"
    monkeypatch.setenv("INGLENOOK_PASSPHRASE", "pear tree")
    run("list")


def test_the_store_option_works_on_either_side_of_the_command(run, tmp_path, store):
    run("--store", tmp_path / "other.nook", "init")
    assert run("list", "--json", "--store", tmp_path / "other.nook").out == "[]\n"
    assert not store.exists()


def test_ask_uses_the_key_from_the_environment_and_fills_the_ledger(run, server, monkeypatch):
    monkeypatch.setenv("INGLENOOK_API_KEY", "sk-test")
    server.reply = lambda request: DINNERS
    remote = ("--remote", server.url, "--model", "m")
    run("init")
    run("remember", "I'm vegan.")
    preview = run("ask", "Dinner ideas?", "--preview", *remote).out
    printed = run("ask", "Dinner ideas?", *remote)
    assert CURRY in printed.out
    assert STEAK not in printed.out
    assert "I'm vegan." in printed.err
    assert server.authorizations == ["Bearer sk-test"]
    [entry] = json.loads(run("ledger", "--json").out)
    assert entry["body"] == server.bodies[0].decode() == preview.strip()
    assert entry["body"] in run("ledger").out


def test_a_providers_key_is_not_offered_to_other_hosts(monkeypatch):
    from inglenook.cli.options import _api_key

    monkeypatch.delenv("INGLENOOK_API_KEY", raising=False)
    monkeypatch.setenv("OPENAI_API_KEY", "sk-test")
    assert _api_key("https://api.openai.com/v1", "openai") == "sk-test"
    assert _api_key("https://example.org/v1", "openai") is None


def test_chat_learns_between_turns(run, server):
    server.reply = lambda request: DINNERS if len(request["messages"]) > 2 else "Noted."
    run("init")
    typed = "I'm vegan.\n\nDinner ideas?\n/quit\nnever sent\n"
    printed = run("chat", "--remote", server.url, "--model", "m", typed=typed)
    assert "Learned: “I'm vegan.”" in printed.err
    assert CURRY in printed.out
    assert STEAK not in printed.out
    assert len(server.bodies) == 2


def test_text_cannot_drive_the_terminal(run, server):
    hostile = "[bold]Hi[/nothing] \x1b]0;title\x07 \x1b[2J"
    server.reply = lambda request: hostile
    run("init")
    printed = run("ask", "Say hi.", "--remote", server.url, "--model", "m").out + run("list").out
    assert printed.count("[bold]Hi[/nothing]") == 2
    assert "\x1b" not in printed


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["list"], "inglenook init"),
        (["ask", "Hi", "--remote", "http://127.0.0.1:9"], "--model"),
        (["models", "pull", "nonsense"], "nonsense"),
    ],
)
def test_errors_take_one_line(run, arguments, cause):
    [line] = run(*arguments, status=1).err.splitlines()
    assert line.startswith("error: ")
    assert cause in line


def test_models_list_shows_size_licence_and_state(run):
    assert re.search(r"e5-small\* +installed +[\d.]+ MB +[\d.]+ MB +MIT", run("models", "list").out)
    listed = {each["name"]: each for each in json.loads(run("models", "list", "--json").out)}
    assert listed[SMALL_MODEL]["state"] == "installed"


def test_the_demo_takes_a_question_and_a_remote(run, server, store):
    server.reply = lambda request: DINNERS
    printed = run("demo", "Dinner for Marta?", "--remote", server.url, "--model", "m").out
    assert last_message(server.bodies[0]) == "Dinner for [PERSON_1]?"
    assert re.search(r"What left the device .* The draft .* The tailored answer", printed)
    assert f"✗ {STEAK}" in printed
    assert "plays the blind server" not in printed
    assert not store.exists()


def test_the_demo_needs_no_account(run):
    printed = run("demo").out
    assert "plays the blind server" in printed
    assert "[PERSON_1]" in printed
    assert "Memories used:" in printed
