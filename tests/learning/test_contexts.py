import pytest

from inglenook.learning.contexts import are_apart, context_in


@pytest.mark.parametrize(
    "marked",
    [
        "I like short answers [at work].",
        "[At home] I drink tea",
        "[With friends], I swear a lot",
        "I'm informal [with friends]",
        "I only eat meat [when I travel]",
        "[When I’m tired] I want short answers",
        "[When I travel] I prefer trains",
        "I listen to jazz [while cooking], mostly",
        "I like podcasts [while I'm driving]",
        "I'm vegetarian [on weekdays]",
        "I prefer blunt feedback [for code reviews]",
        "Use a formal tone [in work emails]",
        "[In Python], I prefer tabs",
        "I avoid coffee [in the evening]",
        "I like porridge [for breakfast]",
        "In general, I dress up [at the office]",
    ],
)
def test_the_setting_is_kept_in_the_users_words(marked):
    before, _, rest = marked.partition("[")
    setting, _, after = rest.partition("]")
    assert context_in(before + setting + after) == setting


@pytest.mark.parametrize(
    "text",
    [
        "I work at a bank",
        "I work at home",
        "I'm at work",
        "I love walking with my dog",
        "I love hiking with friends",
        "I live with my family",
        "I live in Leeds",
        "I have two cats at home",
        "I'm interested in cancer research",
        "I work as a tester in software development",
        "I love going on road trips",
        "I hate it when it rains",
        "I moved here when I was ten",
        "When I grow up I want to fly",
        "I met my wife at university",
        "I'm getting married in the spring",
        "In fact, I love olives",
        "For the record, I'm vegan",
        "In 2019 I went vegan",
        "In Spain I broke my leg",
        "My mother is strict while I am relaxed",
        "",
    ],
)
def test_an_object_a_place_or_one_event_is_no_setting(text):
    assert context_in(text) is None


@pytest.mark.parametrize(
    ("one", "other", "apart"),
    [
        ("at work", "at home", True),
        ("at work", "with friends", True),
        ("at work", "outside work", True),
        ("at work", "when I work out", True),
        ("on weekdays", "at weekends", True),
        ("on Mondays", "on Fridays", True),
        ("in work emails", "in personal emails", True),
        ("In Python", "in Go", True),
        ("at work", "in the office", False),
        ("At work", "when I'm working", False),
        ("at work", "in work emails", False),
        ("when I travel", "on trips", False),
        ("when I run", "while running", False),
        ("on Saturdays", "at the weekend", False),
        ("on weekdays", "during the week", False),
        ("at work", None, False),
        ("at work", "", False),
        (None, None, False),
    ],
)
def test_settings_are_apart_unless_one_includes_the_other(one, other, apart):
    assert are_apart(one, other) is are_apart(other, one) is apart


def test_only_the_opening_of_a_megabyte_is_read():
    padding = "so " * 350_000
    assert context_in(f"I drink tea at work, {padding}") == "at work"
    assert context_in(f"{padding} I drink tea at work") is None
