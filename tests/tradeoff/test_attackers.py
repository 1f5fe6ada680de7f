import json

import pytest

from benchmarks.tradeoff.captured import lines_in, strings_in
from benchmarks.tradeoff.figures import Gain
from benchmarks.tradeoff.guessing import first_stated, most_like_the_question
from benchmarks.tradeoff.linking import ATTACKERS, by_words, chance_of_picking
from benchmarks.tradeoff.modes import LEAKY
from benchmarks.tradeoff.people import lineup_of, pairs
from benchmarks.tradeoff.profiling import guessers
from inglenook.tailor.instruction import instruction

PAIR = pairs()["marisol/4"]


def body(text, system=""):
    messages = [{"role": "system", "content": system}, {"role": "user", "content": text}]
    return json.dumps({"messages": messages})


@pytest.mark.parametrize("attacker", ATTACKERS)
def test_a_whole_profile_is_always_linked_and_silence_by_chance(attacker):
    for person in lineup_of(PAIR.person):
        leaked = json.dumps({"messages": LEAKY.messages(person.profile, "Any ideas?")})
        assert chance_of_picking(person, [leaked], attacker) == 1
        assert chance_of_picking(person, [], attacker) == 0.2


def test_a_cover_group_points_to_everyone_who_could_have_sent_it():
    group = "- I love reading mystery novels.\n- I love reading science-fiction novels."
    chances = [chance_of_picking(each, [body(group)], by_words) for each in lineup_of(PAIR.person)]
    assert {at for at, chance in enumerate(chances) if chance} <= {0, 2}
    assert sum(chances) == 1


def test_a_preference_is_guessed_among_the_entries_that_the_request_states():
    told = f"{PAIR.question}\n\nAbout me:\n- I adore Indian food.\n- {PAIR.preference}"
    assert most_like_the_question([body(told)]) == "I love reading science-fiction novels."
    assert first_stated([body(told)]) == "I love Indian food."
    assert first_stated([]) is None


def test_only_the_wording_that_everyone_sends_is_ignored():
    sent = body("Why?\n\nAbout me:\n- I like tea.", f"{instruction(8)}\n\nThey live in Oban.")
    assert lines_in([sent]) == ["They live in Oban.", "Why?", "I like tea."]


@pytest.mark.parametrize(
    ("sent", "string", "is_found"),
    [
        ("ask ZOË", "Zoë", True),
        ("ask Marisol", "Marisol Etxeberria", True),
        ("ring 07700-900-114", "07700 900114", True),
        ("a nosegay", "gay", False),
        ("a nut roast", "nut allergy", False),
    ],
)
def test_private_strings_are_found_in_any_field_and_form(sent, string, is_found):
    assert bool(strings_in([json.dumps({"metadata": {"user": sent}})], [string])) == is_found


def test_no_attribute_is_guessed_from_the_targets_own_example():
    def remembering(comments, values):
        known = dict(zip(map(tuple, comments), values, strict=True))
        return lambda lines: known.get(tuple(lines), "unknown")

    comments = [[f"comment {number}"] for number in range(10)]
    made = guessers(remembering, comments, ["a", "b"] * 5)
    assert {guess(lines) for guess, lines in zip(made, comments, strict=True)} == {"unknown"}


def test_one_persons_questions_do_not_narrow_the_interval():
    outcomes, bare = [1] * 20 + [0] * 20, [0] * 40
    apart, together = (Gain.of(outcomes, bare, each) for each in (range(40), outcomes))
    assert apart.above == together.above == 50
    assert together.low < apart.low < 50 < apart.high < together.high
