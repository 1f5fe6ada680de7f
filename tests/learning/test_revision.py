from datetime import UTC, datetime, timedelta
from itertools import permutations

import pytest

from tests.support import said, texts

PROFILE = ["preference", "fact"]


def month(number):
    return datetime(2024, number, 10, 9, tzinfo=UTC)


def tell(memory, *statements, months=None):
    """Each a month after the last, in its own conversation, and learned at once."""
    for at, text in zip(months or range(1, 13), statements, strict=False):
        memory.observe(said(text), at=month(at))
        report = memory.learn()
    return report


def held(memory, status="current"):
    return texts(memory.records(PROFILE, status))


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("I live in Tartu.", "We've moved to Bergen."),
        ("I work at a bakery.", "I left the bakery and now work at a library."),
        ("I love running.", "I don't enjoy running any more."),
        ("I'm vegan.", "I'm not vegan any more."),
    ],
)
def test_a_change_supersedes_and_keeps_the_history(memory, earlier, later):
    [old] = tell(memory, earlier, later).retired
    assert held(memory) == [later]
    assert (old.status, old.until) == ("superseded", month(2))
    assert texts(memory.history(old.id)) == texts(memory.history(old.replaced_by))
    assert texts(memory.history(old.id)) == [earlier, later]


@pytest.mark.parametrize(
    "both",
    [
        ("I play the cello.", "I play chess."),
        ("I hate celery.", "I hate liver."),
        ("I love hot summers.", "I love cold winters."),
        ("I love symphony number 5.", "I love symphony number 9."),
        ("I live in Tartu.", "My brother moved to Bergen."),
        ("At work I drink coffee.", "At home I only drink tea."),
    ],
)
def test_compatible_statements_stay_side_by_side(memory, both):
    tell(memory, *both)
    assert held(memory) == list(both)


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_the_time_said_decides_and_not_the_order_of_arrival(memory, order):
    homes = ["I live in Tartu.", "I live in Bergen.", "I live in Tartu."]
    tell(memory, *(homes[at] for at in order), months=[3 * at + 1 for at in order])
    assert held(memory) == homes[2:]
    for at, home in enumerate(homes):
        hits = memory.search("Where do I live?", kinds=PROFILE, as_of=month(3 * at + 2))
        assert [hit.record.text for hit in hits] == [home]


def test_a_relative_date_is_read_in_the_messages_own_zone(memory):
    memory.observe(said("I moved to Bergen yesterday."), at="2024-03-01T00:30:00+13:00")
    [record] = memory.learn().added
    assert record.since.isoformat() == "2024-02-29T00:00:00+13:00"


def test_what_was_never_true_is_retracted(memory):
    tell(memory, "I'm a pilot.", "I was never a pilot, that was a joke.")
    assert (held(memory), held(memory, "retracted")) == ([], ["I'm a pilot."])
    assert memory.search("pilot", kinds=PROFILE, as_of=month(1) + timedelta(days=1)) == []


def test_a_hard_limit_is_flagged_and_not_retired_on_a_guess(memory):
    report = tell(memory, "I'm allergic to walnuts.", "I love walnuts.")
    assert held(memory) == texts(report.flagged) == ["I'm allergic to walnuts.", "I love walnuts."]


def test_the_users_own_edit_is_never_overridden(memory):
    [record] = tell(memory, "I live in Tartu.").added
    memory.update(record.id, "I live in Narva.")
    memory.observe(said("I moved to Bergen."))
    assert texts(memory.learn().flagged) == ["I live in Narva.", "I moved to Bergen."]
    hits = memory.search("Where do I live? Narva?", kinds=PROFILE)
    assert [hit.record.text for hit in hits] == ["I moved to Bergen.", "I live in Narva."]


def test_a_remembered_record_revises_the_profile_too(memory):
    tell(memory, "I live in Tartu.")
    memory.remember("I live in Bergen now.", "fact")
    assert texts(memory.learn().retired) == ["I live in Tartu."]


def test_a_repeat_in_other_words_reinforces(memory):
    [first] = tell(memory, "I hate celery.").added
    [again] = tell(memory, "I can't stand celery.", months=[5]).reinforced
    assert (again.id, again.last_said, len(again.sources)) == (first.id, month(5), 2)
    assert again.confidence > first.confidence


def test_a_plan_expires_when_it_is_over(memory):
    tell(memory, "I'm flying to Accra next week.")
    assert (held(memory), held(memory, "expired")) == ([], ["I'm flying to Accra next week."])
    assert memory.search("Accra", kinds=PROFILE, as_of=month(1) + timedelta(days=6))


def test_forgetting_a_record_takes_what_it_replaced(memory):
    [new] = tell(memory, "I live in Tartu.", "I moved to Bergen.").added
    memory.forget(new.id)
    assert memory.records(status=None) == []


def test_long_statements_in_one_tone_are_not_taken_for_repeats(memory):
    told = [
        "I will not have anything to do with fireworks, as they terrify the animals nearby.",
        "I will not have anything to do with lotteries, as they prey on the poorest people.",
        "I refuse to sit through musicals, because people bursting into song embarrasses me.",
    ]
    tell(memory, *told)
    assert len(held(memory)) == len(told)
    assert not any(record.conflicts for record in memory.records(PROFILE))


@pytest.mark.parametrize(
    "both",
    [
        ("I use an iPhone.", "I'm fully vegan now, since the start of June."),
        ("I'm married.", "I was made redundant."),
        ("At work I prefer formal emails.", "I got the job!"),
        ("I live in Tartu.", "I left Siemens yesterday."),
        ("I'm allergic to cashews.", "I'm vegan now."),
        ("I have a cat called Biscuit.", "I'm seeing someone new, his name is Marcus."),
    ],
)
def test_news_leaves_the_rest_of_life_as_it_is(memory, both):
    report = tell(memory, *both)
    assert (held(memory), report.flagged) == (list(both), ())


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("I work at Tesco.", "I was made redundant."),
        ("I work at Siemens.", "I left Siemens yesterday."),
        ("I rent a flat in Hull.", "We moved to Derby."),
    ],
)
def test_news_ends_what_it_is_about(memory, earlier, later):
    assert texts(tell(memory, earlier, later).retired) == [earlier]


@pytest.mark.parametrize(
    ("told", "edited", "subject"),
    [
        ("My sister is coeliac.", "I'm coeliac.", "user"),
        ("I'm coeliac.", "My son is coeliac.", "son"),
        ("My sister is coeliac.", "She is vegan.", "sister"),
    ],
)
def test_an_edit_corrects_whom_a_record_is_about(memory, told, edited, subject):
    [record] = tell(memory, told).added
    assert memory.update(record.id, edited).subject == subject
