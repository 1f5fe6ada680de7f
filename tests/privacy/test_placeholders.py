import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inglenook import Assistant
from inglenook.detect.spans import Span
from inglenook.privacy.placeholders import Placeholders
from inglenook.tailor.drafts import DraftReader
from tests.support import last_message

PRIVATE = {
    "Marta": "PERSON",
    "Zoë 🎉": "PERSON",
    "李明": "PERSON",
    "Ghent": "PLACE",
    "a\\1b$&": "SECRET",
    "A\\1B$&": "SECRET",
    "PERSON_2": "HANDLE",
}
LOOKALIKES = ["[PERSON_1]", "PERSON_1", "[place 1]", "{SECRET_2}", "[TEXT_1]", "<PLACE_1>"]
PLAIN = ["hello", "𝒳", "é", "and so.", "\n", "[note]", "42", "Then!"]
PIECES = st.lists(st.sampled_from([*PRIVATE, *LOOKALIKES, *PLAIN]), min_size=1, max_size=12)


def with_spans(pieces):
    text, spans = "", []
    for piece in pieces:
        if piece in PRIVATE:
            spans.append(Span(len(text), len(text) + len(piece), PRIVATE[piece]))
        text += f"{piece} "
    return text, spans


def knowing(**values):
    placeholders = Placeholders()
    for category, text in values.items():
        placeholders.mask(text, [Span(0, len(text), category)])
    return placeholders


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.lists(PIECES, min_size=1, max_size=4), st.integers(1, 40))
def test_every_turn_comes_back_as_typed_however_it_is_cut(turns, size):
    withheld, sent = [], []
    for pieces in turns:
        placeholders = Placeholders(withheld)  # afresh each turn, as after a restart
        for earlier in sent:
            placeholders.reserve(earlier)
        text, spans = with_spans(pieces)
        masked, items = placeholders.mask(text, spans)
        withheld += items
        sent.append(masked)
        assert not any(value in masked for value in PRIVATE if value != "PERSON_2")
        assert placeholders.restore(masked) == text

        opening = "A long opening. " * 15
        reply, reader = opening + masked, DraftReader(json_wanted=True, whole_paragraphs=False)
        chunks = [reply[start : start + size] for start in range(0, len(reply), size)]
        runs = [run for chunk in chunks for run in reader.feed(chunk)]
        runs += reader.finish(truncated=False)
        assert "".join(map(placeholders.restore, runs)) == opening + text
    assert len({item.placeholder for item in withheld}) == len({item.text for item in withheld})


@pytest.mark.parametrize(
    "altered",
    [
        *("[PERSON_1]", "[person_1]", "[Person 1]", "[PERSON-1]", "[PERSON1]", "[ PERSON_1 ]"),
        *("[PERSON\\_1]", "\\[PERSON\\_1\\]", "PERSON_1", "Person_1", "PERSON 1", "[PERSON_01]"),
        *("{PERSON_1}", "{{PERSON_1}}", "<PERSON_1>", "【PERSON_1】"),
    ],
)
def test_a_slightly_altered_placeholder_is_restored(altered):
    restore = knowing(PERSON="Marta").restore
    assert restore(f"Ask **{altered}**, or {altered}'s aunt.") == "Ask **Marta**, or Marta's aunt."


@pytest.mark.parametrize(
    "text",
    [
        "The person 1 metre away, PERSON_12, [PERSON_2] and my_PERSON_1.",
        "See https://example.org/PERSON_1 or PERSON_1.example.org now.",
        "Run `greet PERSON_1` now.",
        '<img alt="PERSON_1">',
        "Open [LINK_1]/[PERSON_1] now.",
    ],
)
def test_nothing_else_is_restored(text):
    assert knowing(PERSON="Marta", LINK="marta.example").restore(text) == text


def test_a_lookalike_in_code_is_sent_as_typed_and_survives(plain_memory, server):
    server.reply = lambda request: "Tell [PERSON_2] to use `PERSON_1 = 2`, not PERSON_1."
    question = "My colleague Marta asks why `PERSON_1 == 2` fails."
    answer = Assistant(plain_memory, server.remote()).ask(question)
    assert last_message(server.bodies[0]) == question.replace("Marta", "[PERSON_2]")
    assert answer.text == "Tell Marta to use `PERSON_1 = 2`, not PERSON_1."
    assert answer.notices == ()


def test_the_answer_explains_a_placeholder_left_in_code(plain_memory, server):
    server.reply = lambda request: "Run `git config user.email [EMAIL_1]` once."
    answer = Assistant(plain_memory, server.remote()).ask("Set git to use kim@example.org")
    assert "[EMAIL_1]" in answer.text
    assert "placeholder" in answer.notices[0]
