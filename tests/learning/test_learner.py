from threading import Event

import pytest

from inglenook import CancelledError
from tests.support import said, texts


def chat(*turns):
    return [{"role": ("user", "assistant")[at % 2], "content": t} for at, t in enumerate(turns)]


def test_learning_links_sources_and_happens_once(memory):
    [message] = memory.observe(said("Hi! I hate olives. How are you?"), at="2024-03-01T10:00:00Z")
    report = memory.learn()
    [record] = report.added
    assert report.messages == 1
    assert (record.text, record.sources, record.at) == ("I hate olives.", (message.id,), message.at)
    assert memory.learn().messages == 0


def test_only_the_user_is_learned_from(memory):
    memory.observe(
        [
            {"role": "system", "content": "I love rules."},
            {"role": "assistant", "content": "I love poems."},
            {"role": "tool", "content": "I love data."},
            {"role": "user", "name": "Ines", "content": "I love herons."},
        ]
    )
    assert memory.learn().added == ()


def test_saying_it_again_adds_a_source_and_no_record(memory):
    record = memory.remember("I don't like fennel.")
    [message] = memory.observe(said("i dont like FENNEL!"))
    report = memory.learn()
    assert report.added == ()
    assert [(each.id, each.sources) for each in report.reinforced] == [(record.id, (message.id,))]


def test_cancelling_keeps_what_is_done_and_loses_nothing(memory):
    likes = ["I love jazz.", "I love hiking.", "I love figs."]
    memory.observe(message for text in likes for message in said(text))
    cancel, seen = Event(), []

    def progress(update):
        seen.append((update.done, update.total))
        cancel.set()

    with pytest.raises(CancelledError):
        memory.learn(progress=progress, cancel=cancel)
    assert seen == [(1, 3)]
    assert texts(memory.learn().added) == likes[1:]


def test_a_record_says_where_when_and_how_surely(memory):
    memory.observe(said("At work I prefer standing meetings. I take insulin."))
    meetings, insulin = memory.learn().added
    assert (meetings.context.lower(), meetings.stance) == ("at work", "like")
    assert (insulin.sensitive, insulin.hard_limit, insulin.origin) == (("health",), True, "stated")
    assert 0.5 < insulin.confidence < 1
    assert insulin.expires is None


def test_a_role_play_teaches_nothing_until_it_ends(memory):
    turns = ["Let's role play: you are an innkeeper and I am a knight.", "Welcome, sir."]
    turns += ["I hate mead. I live in a castle.", "As you wish."]
    memory.observe(chat(*turns), "game")
    assert memory.learn().added == ()
    memory.observe(said("I love sailing."), "another")
    memory.observe(said("OK, let's stop the role play. I really do hate celery."), "game")
    assert texts(memory.learn().added) == ["I love sailing.", "I really do hate celery."]


def test_a_short_reply_is_read_with_its_question(memory):
    memory.observe(chat("Plan my week.", "Are you allergic to anything?", "Only celery."))
    [record] = memory.learn().added
    assert (record.origin, record.hard_limit) == ("reply", True)
    assert "allergic" in record.text
    assert "celery" in record.text


def test_a_pick_is_a_weak_lesson_that_goes_when_the_offer_does(memory):
    offer = "1. A night train with a sleeper cabin.\n2. An early budget flight."
    _, offered, _ = memory.observe(chat("How do I get to Vienna?", offer, "I'll take the first."))
    [record] = memory.learn().added
    assert (record.origin, "night train" in record.text) == ("choice", True)
    assert record.expires is not None
    memory.forget(offered.id)
    assert memory.records("preference") == []
