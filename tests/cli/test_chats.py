import json

import pytest

from tests.support import last_message


@pytest.fixture
def remote(run, server):
    run("init")
    return ("--remote", server.url, "--model", "m")


def test_ask_resumes_takes_material_and_can_be_incognito(run, server, remote):
    assert "no conversation" in run("ask", "Hi.", "--resume", *remote, status=1).err
    run("ask", "Shorten this.", "--material", "-", *remote, typed="The harbour froze.")
    run("ask", "Who was Bach?", "--incognito", "--system", "Be brief.", *remote)
    assert "Shorten this." in run("ask", "Who was Monk?", "--resume", *remote).err
    assert b"Be brief." in server.bodies[1]
    assert b"harbour" in server.bodies[2]
    assert "Bach" not in run("list", "--all").out + (ledger := run("ledger").out)
    assert "(not kept)" in ledger


def test_chat_edits_regenerates_and_keeps_a_turn_local(run, server, remote):
    typed = "Who was Bach?\n/edit Who was Monk?\n/again\n/local What did I say about Monk?\n"
    run("chat", *remote, typed=typed)
    assert list(map(last_message, server.bodies)) == ["Who was Bach?", *["Who was Monk?"] * 2]
    assert len(json.loads(server.bodies[2])["messages"]) == 2
