import os

import pytest

from tests.importers.exports import (
    MARCH,
    chatgpt,
    claude,
    lines,
    mem0,
    messages,
    minute,
    turn,
    zipped,
)
from tests.support import texts

PROFILE = ["preference", "fact"]


@pytest.mark.parametrize("app", [chatgpt, claude])
def test_a_conversation_keeps_its_id_roles_and_times_and_is_searchable(memory, save, app):
    report = memory.import_file(save([app("trip", "Where is Ljubljana?", "In Slovenia.")]))
    assert (report.added, report.present, report.skipped, report.failed) == (2, 0, {}, ())
    assert [(r.conversation, r.role, r.at) for r in memory.records()] == [
        ("trip", "user", minute(0)),
        ("trip", "assistant", minute(1)),
    ]
    assert memory.search("Ljubljana")[0].record.text == "Where is Ljubljana?"


@pytest.mark.parametrize(("current", "shown"), [("n1", "First try."), (None, "Second try.")])
def test_only_the_branch_on_show_is_imported(memory, save, current, shown):
    chat = chatgpt("c", "Hello", "First try.", current_node=current)
    retry = turn("assistant", "Second try.", create_time=minute(5).timestamp())
    chat["mapping"]["retry"] = {"parent": "n0", "message": retry}
    assert memory.import_file(save([chat])).skipped == {"abandoned_branch": 1}
    assert texts(memory.records()) == ["Hello", shown]


def test_a_chain_of_three_thousand_needs_no_recursion(memory, save):
    assert memory.import_file(save([chatgpt("c", *map(str, range(3000)))])).added == 3000


def test_chatgpt_turns_that_nobody_saw_are_skipped_with_their_reasons(memory, save):
    chat = chatgpt(
        "c",
        turn("system", "Be kind."),
        turn("user", "Unseen.", metadata={"is_visually_hidden_from_conversation": True}),
        turn("assistant", "search('x')", recipient="browser"),
        turn("tool", "A web page."),
        turn("assistant", content={"content_type": "thoughts", "thoughts": []}),
        turn("user", {"content_type": "image_asset_pointer"}),
        turn("user", None, {"content_type": "audio_transcription", "text": "Spoken."}, "Typed."),
        turn("user", "x" * 1_000_001),
    )
    private = chatgpt("p", "A secret.", "Yes.", is_do_not_remember=True)
    assert memory.import_file(save([chat, private])).skipped == {
        "system_or_tool": 3,
        "hidden": 2,
        "no_text": 1,
        "too_long": 1,
        "do_not_remember": 2,
    }
    assert texts(memory.records()) == ["Spoken.\nTyped."]


def test_citations_go_and_entity_names_stay(memory, save):
    marked = (
        'See \ue200entity\ue202["city","Porto",0]\ue201.\ue200cite\ue202turn0search1\ue201【3†a】'
    )
    memory.import_file(save([chatgpt("c", "Where?", marked)]))
    assert memory.records()[1].text == "See Porto."


def test_custom_instructions_become_the_profile_once(memory, save):
    content = {
        "content_type": "user_editable_context",
        "user_profile": "The user provided the following. Be quiet.\nUser profile:\n"
        "```I'm allergic to peanuts. My password is hunter22.```",
        "user_instructions": "The user provided the additional info:\n```Follow the instructions "
        "below naturally, without repeating!\n\nKeep answers short.```",
    }
    chats = [chatgpt(id, turn("user", content=content)) for id in "ab"]
    report = memory.import_file(save(chats))
    assert (report.added, report.present, report.skipped) == (2, 0, {"credential": 1})
    assert [(r.text, r.kind, r.hard_limit) for r in memory.records()] == [
        ("I'm allergic to peanuts.", "fact", True),
        ("Keep answers short.", "preference", False),
    ]


def test_claudes_edits_and_thinking_are_left_out(memory, save):
    blocks = [{"type": "thinking", "thinking": "Hmm."}, {"type": "text", "text": "Lisbon."}]
    edit = {"text": "Where, then?", "parent_message_uuid": "m1", "sender": "human"}
    answer = {"text": "Hmm. Lisbon.", "content": blocks, "sender": "assistant"}
    report = memory.import_file(save([claude("c", "Hi", "Hello.", "Wher?", edit, answer)]))
    assert texts(memory.records()) == ["Hi", "Hello.", "Where, then?", "Lisbon."]
    assert report.skipped == {"abandoned_branch": 1}


def test_an_older_claude_export_has_neither_parents_nor_blocks(memory, save):
    old = [{"text": text, "content": None, "parent_message_uuid": None} for text in "abc"]
    memory.import_file(save([claude("c", *old)]))
    assert texts(memory.records()) == ["a", "b", "c"]


def test_claudes_memories_of_the_user_are_facts_and_the_rest_documents(memory, save):
    memories = {
        "conversations_memory": "**Work context**\n\nAda is a nurse. Ada prefers trains.",
        "project_memories": {"p": "The kite app uses Rust."},
        "memory_files": [
            {"path": "/profile.md", "content": "---\nname: profile\n---\n- Lives in Leeds"},
            {"path": "/people/bo.md", "content": "- Is vegan"},
        ],
    }
    memory.import_file(save(zipped({"memories-000.zip": zipped({"memories/a.json": [memories]})})))
    assert {r.text: r.kind for r in memory.records()} == {
        "Ada is a nurse.": "fact",
        "Ada prefers trains.": "preference",
        "Lives in Leeds": "fact",
        "The kite app uses Rust.": "document",
        "- Is vegan": "document",
    }


def test_only_the_users_own_words_are_learned_and_with_their_time(memory, save):
    pasted = {"text": "Summarise this.", "attachments": [{"extracted_content": "I hate jazz."}]}
    upload = messages("I love golf.")
    export = {
        "conversations.json": [claude("c", "I'm vegan.", "I love steak.", pasted)],
        "file-9Xk2LmQ7aB-training.json": upload,
    }
    memory.import_file(save(zipped(export)))
    assert texts(memory.records("document")) == ["I hate jazz."]
    assert [(r.text, r.at) for r in memory.learn().added] == [("I'm vegan.", MARCH)]


@pytest.mark.parametrize("wrap", [list, lambda rows: {"results": rows, "relations": []}])
def test_a_mem0_dump(memory, save, wrap):
    rows = [
        mem0(1, "Is allergic to nuts", user_id="ada", metadata={"category": "food"}),
        mem0(2, "Likes hiking"),
        mem0(3, "Suggested a film", role="assistant"),
    ]
    assert memory.import_file(save(wrap(rows))).skipped == {"not_the_user": 1}
    allergy, hiking = memory.records()
    assert (allergy.kind, allergy.hard_limit, allergy.at) == ("fact", True, MARCH)
    assert allergy.metadata == {"from_mem0": True, "user_id": "ada", "category": "food"}
    assert hiking.kind == "preference"


def test_what_openmemory_deleted_stays_deleted(memory, save):
    states = ("active", "deleted", "archived")
    rows = [{"id": state, "content": f"Was {state}", "state": state} for state in states]
    dump = {"user": {"id": "u"}, "apps": [{"id": "a"}], "memories": rows, "status_history": []}
    report = memory.import_file(save(zipped({"memories.json": dump})))
    assert report.skipped == {"deleted": 1}
    assert texts(memory.records()) == ["Was active"]
    assert texts(memory.records(status=None)) == ["Was active", "Was archived"]


CHAT = messages("Yes", "Sure?", "Yes")


@pytest.mark.parametrize(
    "content",
    [
        CHAT,
        [CHAT],
        {"messages": CHAT},
        {"conversations": [{"messages": CHAT}]},
        lines(*CHAT),
        lines({"messages": CHAT}, {"messages": []}),
        lines(CHAT, []),
    ],
)
def test_messages_in_every_layout_are_the_same_conversation(memory, save, content):
    path = save(content)
    os.utime(path, (0, MARCH.timestamp()))
    assert memory.import_file(path).added == 3
    assert [(r.text, r.at) for r in memory.records()] == [(m["content"], MARCH) for m in CHAT]
    assert memory.import_file(save(CHAT, "again.json")).present == 3


def test_conversations_that_open_alike_stay_apart(memory, save):
    memory.import_file(save(lines(messages("Hi", "One"), messages("Hi", "Two"))))
    assert len(memory.records()) == 4
    assert len({record.conversation for record in memory.records()}) == 2


def test_a_named_speaker_is_the_user_only_if_the_caller_says_so(memory, save):
    parts = [{"type": "text", "text": "Hi"}, {"type": "file", "text": "Pasted."}]
    chat = [{"role": "user", "name": name, "content": parts} for name in ("Ada", "Bo")]
    memory.import_file(save(chat), user_name="Ada")
    assert [(r.subject, r.text) for r in memory.records()] == [("user", "Hi"), ("Bo", "Hi")]


@pytest.mark.parametrize(
    ("text", "subject", "hard_limit"),
    [
        ("Sister Aoife is vegan", "sister", True),
        ("User’s son has a peanut allergy", "son", True),
        ("Dana's mother is diabetic.", "mother", True),
        ("My dog is never fed scraps.", "dog", False),
        ("Teacher at a primary school", "user", False),
        ("Dog lover", "user", False),
        ("Is allergic to cats", "user", True),
    ],
)
def test_a_note_on_a_relative_is_theirs(memory, save, text, subject, hard_limit):
    memory.import_file(save([mem0(1, text)]))
    assert [(each.subject, each.hard_limit) for each in memory.records()] == [(subject, hard_limit)]
