import json

import pytest

from tests.support import last_message

LETTER = "Dear Mr Müller,\nMy café is closed today, so please write to kim@example.org.\n"
MASKED = "Dear Mr [PERSON_1],\nMy café is closed today, so please write to [EMAIL_1].\n"


def test_redact_uses_the_store_if_there_is_one(run):
    assert "no store" in run("redact", "Is pickle too thin?").err
    run("init")
    run("remember", "My cat is called Pickle.")
    printed = run("redact", "Is pickle too thin?")
    assert (printed.out, printed.err) == ("Is [PERSON_1] too thin?\n", "[PERSON_1]  pickle\n")
    assert run("redact", "Is pickle too thin?", "--no-memory").out == "Is pickle too thin?\n"
    assert len(json.loads(run("list", "--json").out)) == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_redact_reads_a_file_however_it_was_saved(run, tmp_path, encoding):
    path = tmp_path / "letter.txt"
    path.write_text(LETTER, encoding=encoding, newline="\r\n")
    assert json.loads(run("redact", "--file", path, "--json").out)["text"] == MASKED


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "empty"), (bytes(range(256)) * 9, "not text"), (b"a " * 3_000_000, "limit of 1 MB")],
    ids=["empty", "binary", "large"],
)
def test_redact_names_what_is_wrong_with_a_file(run, tmp_path, content, cause):
    (tmp_path / "file").write_bytes(content)
    assert cause in run("redact", "--file", tmp_path / "file", status=1).err


def test_redact_fails_when_a_check_cannot_run(run):
    assert "only English" in run("redact", "给我的邻居写一封信", status=1).err


def test_the_policy_options_reach_the_request(run, server):
    run("init")
    flags = ("--redaction", "strict", "--allow", "health", "--always-hide", "hike")
    question = "I have asthma. Can I hike in Peru?"
    printed = run("ask", question, "--preview", "--remote", server.url, "--model", "m", *flags)
    assert last_message(printed.out) == "I have asthma. Can I [TEXT_1] in [PLACE_1]?"


def test_chat_offers_a_memory_and_the_ledger_shows_its_release(run, server):
    run("init")
    run("remember", "I live in Kendal.", "--kind", "fact")
    [home] = json.loads(run("list", "--json").out)
    typed = f"Where can I swim near me?\n/share {home['id']}\n"
    printed = run("chat", "--remote", server.url, "--model", "m", typed=typed)
    assert printed.err.count(f"/share {home['id']}") == 1
    assert [b"Kendal" in body for body in server.bodies] == [False, True]
    printed = run("ledger", "--keep-days", 7)
    assert f"Memories disclosed: {home['id']}" in printed.out
    assert "7 days" in printed.err
