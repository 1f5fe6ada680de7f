import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inglenook.detect.sensitive import (
    Disclosure,
    bears_on_safety,
    find_disclosures,
    topics_of,
    without,
)
from tests.support import processor_seconds

# Model-written. The rules were revised on these, so they guard against regressions and say
# nothing of recall on new text.
CASES = [
    json.loads(line)
    for line in Path(__file__).with_name("sensitive_cases.jsonl").read_text("utf-8").splitlines()
]


def sent(message):
    return without(message, find_disclosures(message))


@pytest.mark.parametrize("recase", [str, str.lower, str.upper])
def test_the_cases_are_told_apart_in_any_letter_case(recase):
    telling = [case for case in CASES if case["topic"]]
    harmless = [recase(case["message"]) for case in CASES if not case["topic"]]
    leaked = [c for c in telling if c["secret"].lower() in sent(recase(c["message"])).lower()]
    changed = [message for message in harmless if sent(message) != message]
    assert len(leaked) <= 0.01 * len(telling), leaked
    assert len(changed) <= 0.04 * len(harmless), changed


@pytest.mark.parametrize(
    ("message", "left"),
    [
        ("I have type 1 diabetes. What should I order?", "What should I order?"),
        ("As a Sikh, which helmet should I buy?", "Which helmet should I buy?"),
        ("Find a quiet hotel because I'm autistic.", "Find a quiet hotel."),
        ("Recommend a mouse for my arthritis and gout.", "Recommend a mouse."),
        ("A gift for my gay brother?", "A gift for my brother?"),
        ("Can I eat kale while taking warfarin?", "Can I eat kale?"),
        ("im pregnant what cheese can i eat", "what cheese can i eat"),
        ("what cheese can i eat im pregnant", "what cheese can i eat"),
        ("I'm diabetic, can I take aspirin?", "Can I take aspirin?"),
        ("I'm bankrupt and need a hobby.", "I need a hobby."),
        ("I'm a diabetic who loves cake. Recipes?", "I love cake. Recipes?"),
        ("What can I eat if I have gout and want to bulk?", "What can I eat if I want to bulk?"),
        ("Suggest hikes (I have lupus) near Boston.", "Suggest hikes near Boston."),
        ("My mum, who is deaf, is visiting. Outings?", "My mum is visiting. Outings?"),
        ("My daughter, Zoe, is autistic. Gift ideas?", "Gift ideas?"),
        ("My son has ADHD. What films would he like?", "What films would my son like?"),
        ("I have gout. It flares at night. Suggest a duvet.", "Suggest a duvet."),
        ("Plan my week.\n- I have ADHD\n- I work nights", "Plan my week.\n- I work nights"),
        ("I'm deaf. Fix this:\n\n    x  =  1", "Fix this:\n\n    x  =  1"),
        ("İstanbul 🎉 tips? I’m pregnant.", "İstanbul 🎉 tips?"),
        ("How do I keep my insulin cool?", "How do I keep [withheld] cool?"),
        ("How do I tell my boss I'm pregnant?", "How do I tell my boss I'm [withheld]?"),
    ],
)
def test_the_gap_is_mended(message, left):
    assert sent(message) == left


@pytest.mark.parametrize(
    ("message", "left"),
    [
        ("I have diabetes. Name a breakfast for diabetics.", "Name a breakfast."),
        ("I'm pregnant. Give me a pregnancy workout.", "Give me a workout."),
        ("I'm coeliac. List coeliac-friendly beers.", "List beers."),
        ("I was diagnosed with Kleine-Levin. Jobs for Kleine-Levin?", "Jobs?"),
        ("I have gout. Who discovered insulin?", "Who discovered insulin?"),
    ],
)
def test_another_mention_of_the_same_thing_goes_too(message, left):
    assert sent(message) == left


@pytest.mark.parametrize(
    "message",
    [
        "I have asthma.",
        "I have asthma. I love jazz.",
        "I have asthma. What should I do?",
        "I have asthma. Does it run in families?",
        "How do I manage my asthma?",
    ],
)
def test_nothing_is_left_when_no_request_is(message):
    assert sent(message) == ""


@pytest.mark.parametrize(
    ("message", "topic", "statement"),
    [
        ("Hi, I owe $9,000, so suggest free outings.", "money", "I owe $9,000."),
        ("As a devout Catholic, where should I go?", "religion", "I am a devout Catholic."),
        ("Which soap is best for my son's eczema?", "health", "My son has eczema."),
        ("A gift for my trans sister?", "sexuality", "My sister is trans."),
        ("Is wine fine with my fosinopril?", "health", "I am on fosinopril."),
        ("I live alone and have pericarditis. Hobbies?", "health", "I have pericarditis."),
        ("Write a note saying I was arrested.", "legal", "I was arrested."),
        ("We always vote Labour. Which paper?", "politics", "We always vote Labour."),
    ],
)
def test_a_disclosure_is_restated_on_its_own(message, topic, statement):
    assert {found[2:] for found in find_disclosures(message)} == {(topic, statement)}


def test_only_the_given_disclosures_are_cut():
    message = "I'm Jewish and I have asthma. Where should I ski?"
    health = [found for found in find_disclosures(message) if found.topic == "health"]
    assert without(message, health) == "I'm Jewish. Where should I ski?"
    assert without(message, []) == message


def test_a_span_from_elsewhere_is_withheld_in_place():
    assert without("Is zorbing fun?", [Disclosure(3, 10, "health", "")]) == "Is [withheld] fun?"


@pytest.mark.parametrize(
    ("statement", "topics"),
    [
        ("Last time I ate shrimp my lips swelled up.", {"health"}),
        ("Nut allergy", {"health"}),
        ("I have a bad knee.", {"health"}),
        ("I have a cold.", {"health"}),
        ("We keep a halal kitchen.", {"religion"}),
        ("I'm a gay Muslim.", {"sexuality", "religion"}),
        ("I'm poor.", {"money"}),
        ("I'm vegan.", set()),
        ("I like cheap hotels.", set()),
        ("I like rich sauces and hate cold weather.", set()),
        ("I run in April.", set()),
    ],
)
def test_a_memory_is_judged_with_caution(statement, topics):
    assert topics_of(statement) == topics


@pytest.mark.parametrize(
    ("text", "bears"),
    [
        ("I take ramipril.", True),
        ("I'm allergic to sesame.", True),
        ("I'm 12 weeks pregnant.", True),
        ("I have type 1 diabetes.", True),
        ("How much ibuprofen can I take?", True),
        ("Plan a three-day fast.", True),
        ("Give me a HIIT session.", True),
        ("I'm dyslexic.", False),
        ("Which fast laptop should I buy?", False),
    ],
)
def test_what_bears_on_safety(text, bears):
    assert bears_on_safety(text) == bears


PIECES = (
    "I|I'm|my son|have|asthma|gay|my|for|as a|who is|and|because|what|?|.|,|(|)|:|\n|İ|🎉| |owe $5"
)


@settings(max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=14).map(" ".join))
def test_any_jumble_is_cut_without_error(jumble):
    message = f"I have lupus. {jumble}"
    found = find_disclosures(message)
    assert all(0 <= start < end <= len(message) for start, end, _, _ in found)
    assert "lupus" not in without(message, found)


@pytest.mark.parametrize("unit", ["my asthma, ", "i i gay ", "I have gout. ", " ", "("])
def test_time_grows_with_the_length_of_the_text(unit):
    def seconds(chars):
        message = f"I have gout {unit * (chars // len(unit))} why?"
        return processor_seconds(lambda: sent(message))

    seconds(2_000)  # the first use compiles the patterns
    assert seconds(16_000) < 24 * seconds(2_000) + 0.1
