import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inglenook.learning.languages import foreign_statements, is_foreign, read_foreign
from inglenook.learning.languages.claims import CUES
from inglenook.learning.languages.language import TABLES, known_codes, language

LINES = Path(__file__).with_name("foreign_messages.txt").read_text(encoding="utf-8").splitlines()
CASES = [line.replace("\\n", "\n").split(" | ") for line in LINES if not line.startswith("#")]
GUARDS = ("no", "ask", "unreal", "voice", "secret", "today", "pointing", "aside")


def label(statement):
    lasting = statement.stance or "fact" if statement.nature == "lasting" else statement.nature
    name = "limit" if statement.hard_limit else lasting
    return name if statement.subject == "user" else f"{statement.subject}:{name}"


def texts(statements):
    return [statement.text for statement in statements]


@pytest.mark.parametrize(("expected", "message"), CASES)
def test_what_a_message_yields(expected, message):
    found = foreign_statements(message)
    assert expected == ("english" if found is None else " ".join(map(label, found)) or "nothing")


@pytest.mark.parametrize(
    ("message", "kept"),
    [
        (
            "Soy alérgica al kiwi, al mango y a la piña, ¿qué ceno?",
            ["Soy alérgica al kiwi, al mango y a la piña"],
        ),
        ("我对虾过敏，吃什么好？", ["我对虾过敏"]),
        ("Ich mag „Dune“ sehr.", ["Ich mag „Dune“ sehr."]),
        ("Au travail, je préfère le thé.", ["Au travail, je préfère le thé."]),
        ("Ich bin Veganer, gib mir ein Rezept.", ["Ich bin Veganer"]),
        ("Mi hija es celíaca y yo odio el apio.", ["Mi hija es celíaca", "yo odio el apio."]),
        ("> Ich bin Veganer.\nIch wohne in Ulm.\n```\nIch mag Tee.\n```", ["Ich wohne in Ulm."]),
        ("Ich wohne in Ulm. Meine PIN ist 4711 und ich mag Tee.", ["Ich wohne in Ulm."]),
    ],
)
def test_only_the_users_own_assertion_is_kept_word_for_word(message, kept):
    assert texts(foreign_statements(message)) == kept


def test_a_foreign_sentence_in_an_english_message_can_be_read_apart():
    message = "I have been looking for somewhere to eat all evening. Soy celíaca."
    assert foreign_statements(message) is None
    assert texts(read_foreign(message)) == ["Soy celíaca."]
    assert read_foreign(f"Translate the last part. {message}") == []
    assert is_foreign("Soy celíaca.")
    assert not is_foreign("I have been looking for somewhere to eat.")


@pytest.mark.parametrize("code", sorted(known_codes()))
def test_a_table_has_every_cue_and_guard(code):
    table = tomllib.loads((TABLES / f"{code}.toml").read_text(encoding="utf-8"))
    for name in (*CUES, *GUARDS, "later", "needs", "eats", "theirs", "common"):
        assert name in table
        assert not language(code).has(name, "")


@settings(max_examples=150, deadline=None)
@given(st.lists(st.sampled_from([m for _, m in CASES]) | st.text(max_size=4), max_size=4))
def test_any_mixture_yields_only_its_own_words(pieces):
    message = "".join(pieces)
    assert all(text and text in message for text in texts(read_foreign(message)))


@pytest.mark.parametrize("piece", ["Ich mag Tee. ", "我", "„", " ", "a", "ich bin, ", "'a "])
def test_a_megabyte_is_pasted_text_and_passed_over(piece):
    assert not foreign_statements(piece * (2**20 // len(piece)))
