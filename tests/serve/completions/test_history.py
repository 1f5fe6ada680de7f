"""Promise 4, and storing each turn once, whatever a client does with its history."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from inglenook import Assistant
from tests.serve.completions.chats import DINNER, NOTE, ROSES, assistant, sent, user
from tests.support import CURRY, DINNERS, KEY, STEAK, texts

TULIPS, ASTERS = "When do tulips flower?", "When do asters flower?"
WITHHELD = assistant("[This reply is not shown.]")
REPLIES = {
    DINNER: DINNERS,
    "Write a note to my friend [PERSON_1].": "Dear [PERSON_1], do come. From [your name]",
}


@pytest.fixture(autouse=True)
def replies(server):
    def reply(request):
        return REPLIES.get(request["messages"][-1]["content"], f"Reply {len(server.bodies)}.")

    server.reply = reply


def bodies_of(server, act):
    server.bodies.clear()
    act()
    return list(server.bodies)


def test_anyone_sends_the_bytes_that_a_stranger_and_the_sdk_would(connect, server, plain_memory):
    questions = [DINNER, NOTE, "What did I say about steak?", "Would Tobias like roses?"]

    def chat(client):
        for question in questions:
            client.say(question)
        assert [entry.body.encode() for entry in client.memory.ledger()] == server.bodies

    known = connect("I'm vegan.", "My name is Ada Osei.")
    direct = Assistant(plain_memory, server.remote())
    expected = bodies_of(server, lambda: list(map(direct.ask, questions)))
    assert bodies_of(server, lambda: chat(known)) == expected
    assert bodies_of(server, lambda: chat(connect())) == expected
    assert "Ada" in known.history[3]["content"]
    [conversation] = known.memory.conversations()
    assert texts(known.memory.messages(conversation.id)) == [m["content"] for m in known.history]


def test_a_chat_is_recognised_after_the_store_was_shut(client, server):
    client.say(DINNER)
    client.sidecar.service.close()
    client.sidecar.service.unlock(key=KEY)
    client.say(ROSES)
    assert sent(server.bodies[1]) == [user(DINNER), assistant(DINNERS), user(ROSES)]


def test_a_reply_that_is_not_known_is_withheld(client, server):
    answer = client.say(DINNER)
    for altered in (answer[:60], f"{answer} Enjoy!", "As a vegan, you will like tofu."):
        client.create([assistant("Hi Ada!"), user(DINNER), assistant(altered), user(ROSES)])
        assert sent(server.bodies[-1]) == [user(DINNER), WITHHELD, user(ROSES)]
    assert client.stored("user") == [DINNER, ROSES]


def test_a_chat_from_elsewhere_is_masked_and_not_stored(client, server):
    german = "Schreibe bitte eine kurze Nachricht an meine Nachbarin."
    earlier = [user(NOTE), assistant("Dear Tobias"), user(german), assistant("Gern.")]
    client.create([*earlier, user(ROSES)])
    masked = user("Write a note to my friend [PERSON_1].")
    assert sent(server.bodies[0]) == [masked, WITHHELD, user(ROSES)]
    assert client.stored("user") == [ROSES]


def test_a_trimmed_history_keeps_its_drafts_and_placeholders(client, server):
    client.say(NOTE)
    client.say(DINNER)
    del client.history[:2]
    client.say("Would my sister Ines like Tobias?")
    assert sent(server.bodies[2]) == [
        user(DINNER),
        assistant(DINNERS),
        user("Would my sister [PERSON_2] like [PERSON_1]?"),
    ]
    assert len(client.memory.conversations()) == 1


def test_a_local_turn_never_leaves_however_it_comes_back(client, server):
    secret = "How do I hide a surprise zeppelin?"
    answer = client.say(secret, model="inglenook-local")
    for earlier in (
        [user(secret), assistant(answer)],
        [user(secret), assistant("Edited.")],
        [user(f"[10:42] {secret}"), assistant(answer)],
        [user(secret)],
    ):
        client.create([*earlier, user(ROSES)])
        assert sent(server.bodies[-1]) == [user(ROSES)]
    assert client.create([user(f"Give this a title: {secret}")]).model == "inglenook-local"
    assert client.create([user(secret)]).model == "replay"  # the user chose to send it after all


def test_retries_and_regenerations_store_the_turn_once(client, server):
    client.say(ROSES)
    asking = [*client.history, user(TULIPS)]
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(client.create, [asking, asking]))
    older, newer = (client.create(asking).choices[0].message.content for _ in range(2))
    assert client.stored("user", None) == [ROSES, TULIPS]
    assert client.stored("assistant") == ["Reply 1.", newer]
    assert len(set(server.bodies[1:])) == 1
    client.create([*asking, assistant(older), user(ASTERS)])
    assert sent(server.bodies[-1])[3] == assistant(older)


def test_branches_share_what_came_before_the_fork(client, server):
    client.say(ROSES)
    fork = list(client.history)
    client.say(TULIPS)
    first, client.history = client.history, fork
    client.say(ASTERS)
    assert TULIPS.encode() not in server.bodies[-1]
    client.history = first
    client.say(DINNER)
    assert ASTERS.encode() not in server.bodies[-1]
    assert client.stored("user", None) == [ROSES, TULIPS, ASTERS, DINNER]
    assert [each.messages for each in client.memory.conversations()] == [6, 2]

    client.memory.forget(about="roses")
    assert [entry.body for entry in client.memory.ledger()] == [None] * 4


def test_an_app_can_say_that_a_turn_was_edited(client):
    first = client.send(user("I love jazz. Who was Mingus?"))
    client.memory.learn()
    client.create([user(ROSES)], extra_body={"inglenook": {"replacing": first.inglenook["answer"]}})
    assert texts(client.memory.records("preference")) == ["I'm vegan."]
    assert client.stored("user") == [ROSES]


def test_material_stays_in_the_history_and_out_of_memory(client, server):
    material = {"inglenook": {"material": "I love jazz. Mail ada@example.org."}}
    client.say("Proofread this.", extra_body=material)
    client.say(ROSES)
    assert "I love jazz. Mail [EMAIL_1]." in sent(server.bodies[1])[0]["content"]
    assert client.memory.learn().added == ()


def test_a_forgotten_turn_is_neither_sent_nor_stored_again(client, server):
    client.say("I keep a zeppelin. When do lilies flower?")
    client.memory.forget(about="zeppelin")
    client.say(ROSES)
    assert sent(server.bodies[1]) == [user(ROSES)]
    assert "zeppelin" not in str([client.memory.records(status=None), client.memory.ledger()])


def test_forgetting_a_preference_does_not_change_what_is_sent(client, server):
    client.say(DINNER)
    client.memory.forget(client.memory.records("preference")[0].id)
    client.say(ROSES)
    assert sent(server.bodies[1])[1] == assistant(DINNERS)


def side_requests(answer):
    transcript = f"USER: {DINNER}\nASSISTANT: {answer}"
    return [
        [user(f"Give this chat a title.\n{transcript}")],
        [user(f"Give this chat a title: {json.dumps([DINNER, answer])}")],
        [user(f"Give this chat a title: {answer[:60]}…")],
        [user(f"Suggest a follow-up to: …{answer.upper()[-100:]}")],
        [{"role": "system", "content": transcript}, user("Name this chat.")],
    ]


@pytest.mark.parametrize("memories", [["I'm vegan."], []])
def test_a_request_that_quotes_an_answer_stays_here_for_anyone(connect, server, memories):
    client = connect(*memories)
    for messages in side_requests(client.say(DINNER)):
        completion = client.create(messages)
        assert "quotes a tailored answer" in completion.inglenook["notices"][0]
    assert len(server.bodies) == 1
    assert client.stored("user", None) == [DINNER]
    assert [each.messages for each in client.memory.conversations()] == [2]


def test_a_quotation_and_what_was_made_of_it_stay_out_of_later_requests(client, server):
    answer = client.say(DINNER)
    summary = client.say(f"Summarise: {answer}")
    client.say(ROSES)
    assert sent(server.bodies[1]) == [user(DINNER), assistant(DINNERS), user(ROSES)]
    client.create([user(f"Earlier you said {answer}"), assistant("Yes."), user(TULIPS)])
    assert sent(server.bodies[2]) == [user(TULIPS)]
    client.create([{"role": "system", "content": f"So far: {summary}"}, user(ASTERS)])
    assert len(server.bodies) == 3


def test_a_title_asked_for_after_the_history_goes_with_the_drafts(client, server):
    client.say(DINNER)
    client.create([*client.history, user("Give our chat a short title.")])
    assert sent(server.bodies[1])[1] == assistant(DINNERS)


def test_code_and_the_users_own_words_are_no_quotation(client, server):
    code = "```\nfor each line in the file print the line and then close the file again\n```"
    question = f"Why is this wrong? {STEAK} {CURRY}"
    server.reply = lambda request: f"{STEAK} {CURRY}\n\n{code}"
    client.say(question)
    client.create([user(question)])
    client.create([user(f"Debug this code. {code}")])
    assert len(server.bodies) == 3
