import pytest

from inglenook.learning.extraction import read_message
from inglenook.learning.gist import gist
from inglenook.learning.limits import is_hard_limit
from inglenook.models import load_reader


def find_statements(message):
    return [each for each in read_message(message).statements if each.nature != "wish"]


@pytest.mark.parametrize(
    ("message", "text", "kind", "hard_limit"),
    [
        ("I'm vegan, by the way.", "I'm vegan.", "preference", True),
        ("What's a good film? I hate horror.", "I hate horror.", "preference", False),
        ("hey, i cant stand coriander", "i cant stand coriander", "preference", False),
        ("I work nights, so when should I sleep?", "I work nights", "fact", False),
        ("Coeliac here. Any bakeries?", "Coeliac here.", "preference", True),
        ("Never suggest camping.", "Never suggest camping.", "preference", True),
        ("My name is Ada Osei.", "My name is Ada Osei.", "fact", False),
        ("Crowds make me anxious.", "Crowds make me anxious.", "preference", False),
        ("Ferries are fine. I love them.", "Ferries are fine. I love them.", "preference", False),
        ('I adore "Middlemarch".', 'I adore "Middlemarch".', "preference", False),
        ("When I travel, I prefer trains.", "When I travel, I prefer trains.", "preference", False),
    ],
)
def test_statements_keep_the_users_words(message, text, kind, hard_limit):
    [found] = find_statements(message)
    assert (found.text, found.kind, found.hard_limit) == (text, kind, hard_limit)
    assert found.subject == "user"


@pytest.mark.parametrize(
    "message",
    [
        "Do I like jazz?",
        "should i become a vegetarian",
        "I need a packing list.",
        "I'm looking for a new laptop.",
        "I love it, thanks!",
        "I'm exhausted.",
        "I hate everything today.",
        "Proofread this: I am a surgeon. I love my work.",
        'She texted "I am moving to Oslo. I hate it here." What now?',
        "Imagine I am a wizard. I live in a tower.",
        "If I had a garden I would love roses.",
        "```\n# I prefer tabs\n```",
        "> I hate Mondays",
        "My bank PIN is 4821.",
        "If I'm vegan, what should I eat?",
        "I never said that.",
        "Never gonna give you up",
        "I have a headache.",
        "I'm at the airport.",
        "I get a TypeError when I run this.",
        "I won't be long.",
        "I use hunter2 as my password.",
        "My wifi key is hunter2.",
        "My card is 4111 1111 1111 1111.",
        "Write a story. I am a dragon and I love gold.",
        "Translate to French\nI hate cheese.",
        "Dear Sam,\nI love my new job.",
        "Today, I hate everything.",
        "I'm vegan, but only for today.",
        "As a vegan option, what would work?",
        "My friend says I'm a snob.",
        "I'm looking for a vegan cake.",
    ],
)
def test_what_is_not_about_the_user_teaches_nothing(message):
    assert find_statements(message) == []


@pytest.mark.parametrize(
    ("message", "text"),
    [
        ("I'm allergic to peanuts and need a dinner idea for tonight.", "I'm allergic to peanuts"),
        ("I'm allergic to eggs and I'm looking for a cake recipe.", "I'm allergic to eggs"),
        ("Can you suggest a snack, I'm allergic to soy", "I'm allergic to soy"),
        ("Can you find a bakery because I'm coeliac?", "I'm coeliac"),
        ("As a vegetarian, what should I eat in Rome?", "As a vegetarian"),
        ("Check this out: I'm allergic to fish.", "I'm allergic to fish."),
        ("I'm at the airport and I can't eat gluten.", "I can't eat gluten."),
        ("My doctor said I'm allergic to penicillin.", None),
        ("My doctor told me to avoid salt.", None),
        ("I have to avoid gluten.", None),
        ("I learned today that I'm allergic to wasps.", None),
    ],
)
def test_a_limit_survives_what_is_said_around_it(message, text):
    [found] = find_statements(message)
    assert (found.text, found.subject, found.hard_limit) == (text or message, "user", True)


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("I'm not vegan anymore.", False),
        ("I used to be vegetarian.", False),
        ("I am not allergic to anything.", False),
        ("I don't have a nut allergy.", False),
        ("I never liked jazz.", False),
        ("My doctor said I'm not diabetic.", False),
        ("I'm not allergic to anything except penicillin.", True),
        ("I'm not vegan, but I am allergic to milk.", True),
        ("I found out I was allergic to nuts.", True),
        ("I eat fish but never red meat.", True),
        ("I can't eat cheese anymore.", True),
        ("I skip food that isn't halal.", True),
    ],
)
def test_a_denied_or_past_limit_is_not_hard(text, holds):
    assert is_hard_limit(text) == holds


@pytest.mark.parametrize(
    "message",
    [
        "Quiet matters far more to me than a view, because I sleep lightly.",
        "I prefer old tools that I have to mend, rather than new ones, since they last.",
        "I book an aisle seat so that I can get up.",
        "I skip pork, and that includes gelatine.",
    ],
)
def test_a_considered_preference_stays_whole(message):
    assert [(each.text, each.subject) for each in find_statements(message)] == [(message, "user")]


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("My daughter is allergic to nuts.", [("daughter", True)]),
        ("My dog never barks.", [("dog", False)]),
        (
            "My brother is allergic to cats, but I adore animals.",
            [("brother", True), ("user", False)],
        ),
        ("My son loves jazz but I hate it", [("son", False), ("user", False)]),
        ("I love satay but my son is allergic to nuts.", [("user", False), ("son", True)]),
    ],
)
def test_a_relatives_trait_is_theirs(message, expected):
    assert [(each.subject, each.hard_limit) for each in find_statements(message)] == expected


@pytest.mark.parametrize(
    ("message", "words"),
    [
        ("I'm 5'10\" and I'm allergic to latex, with a 32\" waist.", "allergic to latex"),
        ("My partner snores, so I prefer twin beds.", "I prefer twin beds"),
    ],
)
def test_the_users_own_part_of_a_sentence_is_found(message, words):
    assert any(words in each.text for each in find_statements(message) if each.subject == "user")


def test_symbols_tell_statements_apart():
    assert len({gist(f"I like {name}.") for name in ("C", "C++", "C#")}) == 3


def test_a_question_without_the_user_in_it_never_reaches_the_reader(monkeypatch):
    monkeypatch.setattr(load_reader(), "mark", pytest.fail)
    assert find_statements("How do tides work?") == []


def test_the_users_own_words_survive_around_a_long_paste():
    paste = "I am the ghost of this house and I love draughts.\n" * 2000
    found = find_statements(f"I'm allergic to kiwi.\n{paste}What is this from?")
    assert [each.text for each in found] == ["I'm allergic to kiwi."]


@pytest.mark.parametrize(
    ("message", "subject"),
    [
        ("I'm allergic to cashews. Also pistachios, it turns out.", "user"),
        ("I'm allergic to penicillin. Sulfa drugs too.", "user"),
        ("I'm allergic to eggs. Same with soy.", "user"),
        ("I can't eat gluten. Or dairy.", "user"),
        ("My son is allergic to nuts. Sesame too.", "son"),
    ],
)
def test_an_afterthought_joins_the_limit_that_it_adds_to(message, subject):
    [found] = find_statements(message)
    assert (found.text, found.subject, found.hard_limit) == (message, subject, True)


@pytest.mark.parametrize("after", ["Also, any dinner ideas?", "And I hate jazz.", "And vegan."])
def test_a_new_sentence_is_no_afterthought(after):
    assert find_statements(f"I'm allergic to nuts. {after}")[0].text == "I'm allergic to nuts."


def test_anothers_relative_is_not_the_users():
    [found] = find_statements("Anjali's son is allergic to nuts.")
    assert (found.subject, found.hard_limit) == ("Anjali", True)


@pytest.mark.parametrize(
    ("message", "lasts"),
    [
        ("I've got a cold, feeling rubbish.", False),
        ("I've got a stomach bug", False),
        ("I have the flu.", False),
        ("I have long covid.", True),
        ("I have hay fever.", True),
        ("I have a chronic cough.", True),
    ],
)
def test_a_short_illness_is_a_passing_state(message, lasts):
    assert bool(find_statements(message)) == lasts


def test_an_order_about_all_answers_survives_its_reason():
    [found] = find_statements("Please keep your answers short, I read on my phone.")
    assert found.stance == "style"
