import json
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from inglenook import Memory, Models
from tests.serve.running import eventually, ok, refused
from tests.support import CURRY, DINNERS, KEY, last_message, said

QUESTION = "What should I cook tonight?"


@pytest.fixture
def client(sidecar):
    return sidecar.client


def texts(records):
    return [record["text"] for record in records]


def listed(client, **query):
    return texts(ok(client.get("/api/records", params=query))["records"])


def remember(client, text, **fields):
    return ok(client.post("/api/remember", json={"text": text, **fields}))


def answered(sidecar, text=QUESTION, **settings):
    answer = sidecar.service.assistant(**settings).ask(text)
    sidecar.service.keep(answer)
    return answer


def test_a_first_run_creates_the_store_and_a_later_one_unlocks_it(start_sidecar):
    first = start_sidecar(create=False)
    assert ok(first.client.get("/api/status"))["store"] == "absent"
    for response in (
        first.client.get("/api/records"),
        first.client.post("/api/unlock", json={"passphrase": "plum tree"}),
    ):
        assert "POST /api/create" in refused(response, 423, "locked")
    refused(first.client.post("/api/create", json={}), 400, "invalid_input")
    code = ok(first.client.post("/api/create", json={"passphrase": "plum tree"}))["recovery_code"]
    remember(first.client, "I like rain.")
    refused(first.client.post("/api/create", json={"key": KEY.hex()}), 409, "store_exists")

    client = start_sidecar(create=False).client
    status = ok(client.get("/api/status"))
    assert (status["store"], status["mode"], status["remote"]) == ("locked", "local", None)
    assert status["unlock_methods"] == ["passphrase", "recovery_code"]
    refused(client.post("/api/unlock", json={"passphrase": "pear tree"}), 403, "wrong_secret")
    assert ok(client.post("/api/unlock", json={"recovery_code": code}))["store"] == "unlocked"
    assert listed(client) == ["I like rain."]


def test_a_locked_store_says_how_to_unlock_it(client):
    record = remember(client, "I like rain.")
    assert ok(client.post("/api/lock"))["store"] == "locked"
    for response in (
        client.get(f"/api/records/{record['id']}"),
        client.get("/api/ledger"),
        client.post("/api/search", json={"query": "rain"}),
        client.post("/api/learn", json={"stream": True}),
        client.post("/v1/chat/completions", json={"messages": said("Hello")}),
    ):
        assert "POST /api/unlock" in refused(response, 423, "locked")
        assert response.headers["x-should-retry"] == "false"
    ok(client.post("/api/lock"))
    ok(client.post("/api/unlock", json={"key": KEY.hex()}))
    assert listed(client) == ["I like rain."]


def test_a_lock_ends_a_turn_that_is_under_way(client, server):
    release = Event()
    server.reply = lambda request: release.wait(120) and DINNERS
    with ThreadPoolExecutor(1) as pool:
        try:
            turn = pool.submit(
                client.post, "/v1/chat/completions", json={"messages": said(QUESTION)}
            )
            eventually(lambda: server.bodies)
            ok(client.post("/api/lock"))
            assert "POST /api/unlock" in refused(turn.result(60), 423, "locked")
        finally:
            release.set()


def test_a_wrong_secret_never_passes_for_a_right_one(client):
    refused(client.post("/api/unlock", json={"key": "0" * 64}), 403, "wrong_secret")
    assert ok(client.post("/api/unlock", json={"key": KEY.hex()}))["store"] == "unlocked"


def test_the_status_names_the_remote_but_not_its_key(start_sidecar, server):
    response = start_sidecar(remote=server.remote(api_key="sk-hush")).client.get("/api/status")
    status = ok(response)
    assert (status["mode"], status["remote"]["model"]) == ("blind", "replay")
    assert "127.0.0.1" in status["remote"]["destination"]
    assert status["missing_models"] == []
    assert "hush" not in response.text


def test_a_missing_model_says_how_to_get_it(start_sidecar, tmp_path):
    client = start_sidecar(models=Models(tmp_path / "none", language_model="own.gguf")).client
    assert len(ok(client.get("/api/status"))["missing_models"]) == 4
    response = client.post("/v1/chat/completions", json={"messages": said("Hello")})
    assert "POST /api/models/pull" in refused(response, 503, "model_missing")


def test_records_are_stored_found_paged_and_edited(client):
    tea = remember(client, "I drink green tea.", metadata={"app": [1]}, at="2024-05-01T09:00+02:00")
    assert (tea["metadata"], tea["at"]) == ({"app": [1]}, "2024-05-01T09:00:00+02:00")
    remember(client, "I live in Porto.", kind="fact", private=True)
    hits = ok(client.post("/api/search", json={"query": "hot drinks", "limit": 1}))["hits"]
    assert [hit["record"] for hit in hits] == [tea]
    assert listed(client, kind="fact") == ["I live in Porto."]
    page = ok(client.get("/api/records", params={"offset": 1, "limit": 1}))
    assert (texts(page["records"]), page["total"]) == (["I live in Porto."], 2)

    path = f"/api/records/{tea['id']}"
    assert ok(client.patch(path, json={"text": "I drink mint tea."}))["id"] == tea["id"]
    assert texts(ok(client.get(path))["history"]) == ["I drink green tea.", "I drink mint tea."]
    refused(client.get("/api/records/nothing"), 404, "not_found")


def test_odd_metadata_does_not_break_the_list(sidecar):
    metadata = {"half": ["\ud83d", {"big": 10**30}]}
    sidecar.memory.remember("I like rain \u2028 and 🌧.", metadata=metadata)
    [record] = ok(sidecar.client.get("/api/records"))["records"]
    assert (record["text"], record["metadata"]) == ("I like rain \u2028 and 🌧.", metadata)


def test_an_unconfirmed_record_waits_for_approval(client):
    record = remember(client, "I like rain.", confirmed=False)
    assert listed(client) == []
    assert listed(client, status="unconfirmed") == listed(client, status="all") == ["I like rain."]
    assert ok(client.post(f"/api/records/{record['id']}/confirm"))["status"] == "current"
    assert listed(client) == ["I like rain."]


def test_what_is_observed_is_learned_with_its_source(client):
    body = {"messages": said("Hello! I like rain."), "conversation": "mail/7 é"}
    [message] = ok(client.post("/api/observe", json=body))["records"]
    [learned] = ok(client.post("/api/learn", json={}))["added"]
    assert learned["text"] == "I like rain."
    assert ok(client.get(f"/api/records/{learned['id']}"))["sources"] == [message]
    [conversation] = ok(client.get("/api/conversations"))["conversations"]
    assert (conversation["id"], conversation["messages"]) == ("mail/7 é", 1)
    assert ok(client.get("/api/conversations/mail%2F7%20%C3%A9"))["messages"] == [message]


def test_background_learning_is_a_switch_that_outlasts_a_lock(client):
    assert ok(client.put("/api/learning", json={"enabled": True}))["enabled"]
    ok(client.post("/api/lock"))
    assert not ok(client.get("/api/learning"))["busy"]
    ok(client.post("/api/unlock", json={"key": KEY.hex()}))
    ok(client.post("/api/observe", json={"messages": said("Hello! I like rain.")}))
    eventually(lambda: ok(client.get("/api/learning"))["changes"])
    assert listed(client, kind="preference") == ["I like rain."]

    ok(client.put("/api/learning", json={"enabled": False}))
    ok(client.post("/api/observe", json={"messages": said("I love jazz.")}))
    assert ok(client.post("/api/learn", json={}))["messages"] == 1


def test_a_preview_is_what_the_ledger_later_holds(start_sidecar, server):
    sidecar = start_sidecar(remote=server.remote(), settings={"always_hide": ["Skylark"]})
    text = "How do I announce Skylark?"
    preview = ok(sidecar.client.post("/api/preview", json={"text": text, "system": "Be brief."}))
    assert texts(preview["withheld"]) == ["Skylark"]
    assert "Skylark" not in last_message(preview["body"])
    assert (server.bodies, listed(sidecar.client)) == ([], [])
    answered(sidecar, text, system="Be brief.")
    [entry] = ok(sidecar.client.get("/api/ledger"))["entries"]
    assert entry["body"] == preview["body"] == server.bodies[0].decode()
    local = ok(sidecar.client.post("/api/preview", json={"text": text, "mode": "local"}))
    assert local["body"] is None


def test_why_explains_an_answer_from_the_chat_route(client, server):
    server.reply = lambda request: DINNERS
    vegan = remember(client, "I'm vegan.")
    preview = ok(client.post("/api/preview", json={"text": QUESTION}))
    made = ok(client.post("/v1/chat/completions", json={"messages": said(QUESTION)}))["inglenook"]
    _, reply = ok(client.get(f"/api/conversations/{made['conversation']}"))["messages"]
    why = ok(client.get(f"/api/why/{made['answer']}"))
    assert [entry["body"] for entry in why["sent"]] == [preview["body"]]
    assert (why["text"], why["used"], why["draft"]) == (reply["text"], [vegan], DINNERS)
    assert CURRY in why["choices"]
    assert ("dropped", vegan) in [(each["outcome"], each["memory"]) for each in why["decisions"]]
    assert why["sent"] == ok(client.get("/api/ledger"))["entries"]


def test_forgetting_previews_then_erases_and_drops_recent_answers(sidecar, client, server):
    server.reply = lambda request: DINNERS
    unrelated = answered(sidecar)
    vegan = remember(client, "I'm vegan.")
    answer = answered(sidecar)
    preview = ok(client.post("/api/forget", json={"id": vegan["id"], "dry_run": True}))
    assert {each["id"] for each in preview["records"]} == {vegan["id"], answer.id}
    ok(client.get(f"/api/why/{answer.id}"))
    assert ok(client.post("/api/forget", json={"id": vegan["id"]})) == preview | {"dry_run": False}
    for each in (unrelated, answer):
        refused(client.get(f"/api/why/{each.id}"), 404, "not_found")
    assert "vegan." not in json.dumps(listed(client, status="all"))


def test_why_forgets_what_another_process_erased_and_all_at_a_lock(sidecar, client, store):
    answer = answered(sidecar)
    with Memory.open(store, key=KEY) as other:
        other.forget(answer.id)
    refused(client.get(f"/api/why/{answer.id}"), 404, "not_found")

    answer = answered(sidecar)
    ok(client.post("/api/lock"))
    ok(client.post("/api/unlock", json={"key": KEY.hex()}))
    refused(client.get(f"/api/why/{answer.id}"), 404, "not_found")


def test_only_the_latest_answers_are_held(sidecar, client, monkeypatch):
    monkeypatch.setattr("inglenook.serve.recent.MOST_ANSWERS", 1)
    older, newer = answered(sidecar), answered(sidecar)
    refused(client.get(f"/api/why/{older.id}"), 404, "not_found")
    ok(client.get(f"/api/why/{newer.id}"))
