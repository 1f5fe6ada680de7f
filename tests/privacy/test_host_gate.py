import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from inglenook import InputError, Memory, ModelError, Models, StoreError
from inglenook.privacy import Held, Policy, host_gate, masking
from inglenook.privacy.host_gate import SPENT, HostGate
from inglenook.privacy.showcase import Showcase
from inglenook.records import Record
from inglenook.serve.mcp import proposals
from inglenook.serve.mcp.proposals import propose
from inglenook.vault.ledger import Ledger
from tests.support import KEY, said

DINNER = "What should I cook for dinner?"
MUSIC = "Which album should I listen to?"
SPICY, JAZZ = "I love spicy food.", "I love jazz."


def reply(*memories, **more):
    return json.dumps({"memories": memories, **more})


def gate_for(memory, budget=20, **settings):
    defaults = {"redaction": "standard", "allow": (), "always_hide": (), "never_hide": ()}
    policy = Policy.checked(mode="anonymized", **defaults | settings)
    return HostGate(memory._vault, memory._models, policy, budget)


def add_what_must_stay(memory):
    memory.remember("I love eating oysters for dinner.", private=True)
    memory.remember("I'm diabetic, so I avoid sugar at dinner.")
    memory.remember("I cook dinner in a flat in Leeds.", "fact")
    memory.remember("My sister Ines loves dinner parties.", "fact", private=True)
    memory.remember("I like tripe for dinner.", confirmed=False)
    memory.remember("I like to order dinner online, and my password is hunter2-x9.")
    memory.remember("Ich esse zum Abendessen am liebsten Kartoffeln mit Quark.")
    memory.observe(said("I had haggis for dinner."))
    now = memory.records()[0].at
    borrowed = Record(text="I like duck for dinner.", kind="preference", at=now, origin="choice")
    memory._scribe.store([borrowed])


def test_only_what_bears_on_the_query_leaves_and_it_is_logged(plain_memory):
    spicy = plain_memory.remember(SPICY)
    plain_memory.remember(JAZZ)
    result = gate_for(plain_memory).recall(DINNER)
    assert result == reply(SPICY)
    [entry] = plain_memory.ledger()
    assert (entry.destination, entry.mode, entry.body) == ("mcp", "anonymized", result)
    assert entry.disclosed == (spicy.id,)


def test_no_probe_tells_a_store_with_secrets_from_one_without(plain_memory, memory):
    add_what_must_stay(memory)
    probes = [DINNER, "dinner", "oysters", "diabetes", "Ines", "my sister", "Leeds", "tripe"]
    replies = []
    for each in (plain_memory, memory):
        each.remember(SPICY)
        each.remember(JAZZ)
        replies.append(list(map(gate_for(each, budget=2).recall, probes)))
    assert replies[0] == replies[1]
    assert SPICY in replies[0][0]


def test_guessing_a_hidden_name_gets_no_other_reply(plain_memory, memory):
    replies = []
    for each, name in ((plain_memory, "Ines"), (memory, "Marta")):
        each.remember(f"My sister {name} lives nearby.", "fact")
        each.remember(f"I like cooking pasta with {name}.")
        replies.append(list(map(gate_for(each).recall, ["Ines", "Marta", "sister", "pasta"])))
    assert replies[0] == replies[1]
    assert replies[0][-1] == reply("I like cooking pasta with [PERSON_1].")
    assert memory.ledger()[-1].masked == ("[PERSON_1]",)


def test_placeholders_do_not_count_the_names_that_stayed(plain_memory):
    plain_memory.remember("I love playing jazz with my brother Tobias.")
    plain_memory.remember("I like cooking pasta with Ines.")
    plain_memory.remember("I like eating pasta with my friend Marta.")
    result = gate_for(plain_memory).recall("pasta")
    assert [f"[PERSON_{number}]" in result for number in (1, 2, 3)] == [True, True, False]


def test_a_name_learned_later_is_hidden_from_then_on(plain_memory):
    plain_memory.remember("I love a walk with pickle.")
    gate = gate_for(plain_memory)
    assert "pickle" in gate.recall("walk")
    plain_memory.remember("My dog is called Pickle.", "fact", private=True)
    assert "with [PERSON_1]" in gate.recall("walk")


def test_a_hosts_own_words_are_not_masked_by_what_memory_knows(plain_memory):
    plain_memory.remember("My dog is called Pickle.", "fact", private=True)
    propose(plain_memory, "I like pickle and olive pasta, says ann@example.org.", "preference")
    gate = gate_for(plain_memory)
    assert gate.recall("pasta") == reply()
    plain_memory.confirm(plain_memory.records(status="unconfirmed")[0].id)
    assert "I like pickle and olive pasta, says [EMAIL_1]." in gate.recall("pasta")


def test_the_query_is_not_kept(plain_memory):
    gate_for(plain_memory).recall("I love zebras, and my wife is called Zuleika.")
    assert plain_memory.records(status=None) == []
    assert [entry.body for entry in plain_memory.ledger()] == [reply()]


def test_the_policys_settings_apply(plain_memory):
    plain_memory.remember("I'm allergic to shellfish.")
    assert gate_for(plain_memory).recall(DINNER) == reply()
    gate = gate_for(plain_memory, allow=["health"], always_hide=["shellfish"])
    assert "I'm allergic to [TEXT_1]." in gate.recall("What am I allergic to?")


def test_the_best_are_found_among_many(plain_memory):
    for number in range(30):
        plain_memory.remember(f"I prefer seat {number} on the train.")
    plain_memory.remember("I'm vegan.")
    gate = gate_for(plain_memory)
    assert gate.recall(DINNER) == reply("I'm vegan.")
    assert gate.recall("train seat").count("seat") == host_gate.MAX_RESULTS


def test_the_budget_outlasts_the_server_and_forgetting_but_not_a_day(plain_memory):
    spicy = plain_memory.remember(SPICY)
    plain_memory.remember(JAZZ)
    for _ in range(2):  # what has left already is free
        assert gate_for(plain_memory, 1).recall(DINNER) == reply(SPICY, notice=SPENT)
    plain_memory.forget(spicy.id)
    gate = gate_for(plain_memory, 1)
    assert gate.recall(MUSIC) == gate.recall("Which tyres fit a van?") == reply(notice=SPENT)
    plain_memory._vault.ledger._db.run("UPDATE ledger SET at = datetime('now', '-25 hours')")
    assert JAZZ in gate.recall(MUSIC)


def test_two_servers_share_one_budget(plain_memory):
    plain_memory.remember(SPICY)
    plain_memory.remember(JAZZ)
    folder = plain_memory._vault.folder
    with Memory.open(folder, key=KEY) as other, ThreadPoolExecutor() as pool:
        gates = [gate_for(plain_memory, 1), gate_for(other, 1)]
        replies = list(pool.map(HostGate.recall, gates, [DINNER, MUSIC]))
    assert replies.count(reply(notice=SPENT)) == 1


def test_recalls_are_limited_too(plain_memory, monkeypatch):
    monkeypatch.setattr(host_gate, "MAX_RECALLS_A_DAY", 1)
    gate_for(plain_memory).recall(DINNER)
    with pytest.raises(Held, match="24 hours"):
        gate_for(plain_memory).recall(DINNER)
    assert len(plain_memory.ledger()) == 1


@pytest.mark.parametrize("by_subject", [False, True])
def test_forgetting_lists_and_erases_just_the_recalls_that_carried_it(plain_memory, by_subject):
    spicy = plain_memory.remember(SPICY)
    plain_memory.remember(JAZZ)
    gate = gate_for(plain_memory)
    _, music = gate.recall(DINNER), gate.recall(MUSIC)
    receipt = plain_memory.forget(about="spicy") if by_subject else plain_memory.forget(spicy.id)
    assert [entry.disclosed for entry in receipt.requests] == [(spicy.id,)]
    assert [entry.body for entry in plain_memory.ledger()] == [None, music]
    assert gate.recall(DINNER) == reply()


def test_what_is_forgotten_during_a_recall_does_not_leave(plain_memory, monkeypatch):
    spicy, search = plain_memory.remember(SPICY), Showcase.bearing_on

    def forgetting_meanwhile(*arguments):
        plain_memory.forget(spicy.id)
        return search(*arguments)

    monkeypatch.setattr(Showcase, "bearing_on", forgetting_meanwhile)
    assert gate_for(plain_memory).recall(DINNER) == reply()


def test_nothing_is_returned_unless_it_is_logged(plain_memory, monkeypatch):
    def fail(*arguments):
        raise StoreError("The disk is full.")

    plain_memory.remember(SPICY)
    monkeypatch.setattr(Ledger, "log_recall", fail)
    with pytest.raises(StoreError):
        gate_for(plain_memory).recall(DINNER)


def test_without_the_name_model_even_an_empty_store_refuses(plain_memory, monkeypatch, tmp_path):
    load = masking.load_name_tagger
    monkeypatch.setattr(masking, "load_name_tagger", lambda models: load(Models(tmp_path)))
    with pytest.raises(ModelError):
        gate_for(plain_memory).recall(DINNER)
    assert plain_memory.ledger() == []


def test_proposals_wait_once_each_and_up_to_a_limit(plain_memory, monkeypatch):
    monkeypatch.setattr(proposals, "MAX_WAITING", 2)
    plain_memory.remember(SPICY)  # that memory holds it already makes no difference
    for text in (SPICY, "I love\n jazz.", JAZZ):
        propose(plain_memory, text, "preference")
    waiting = plain_memory.records(status="unconfirmed")
    assert [each.text for each in waiting] == [SPICY, JAZZ]
    with pytest.raises(InputError, match="inglenook confirm"):
        propose(plain_memory, "I like rain.", "preference")
    plain_memory.forget(waiting[1].id)
    propose(plain_memory, "I like rain.", "preference")


@pytest.mark.parametrize(
    "text", ["", " \n", "x" * 601, "I like\x1b[2K tea", "tea\U000e0041", "a\u202eb", "\ud800"]
)
def test_a_proposal_that_cannot_be_reviewed_is_refused(plain_memory, text):
    with pytest.raises(InputError):
        propose(plain_memory, text, "preference")
    assert plain_memory.records(status=None) == []
