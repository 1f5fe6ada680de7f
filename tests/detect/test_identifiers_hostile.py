from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inglenook.detect.foreign_names import capitalised_names
from inglenook.detect.identifiers import find_identifiers
from inglenook.detect.lexicon import Lexicon
from tests.support import processor_seconds

# Each almost matches some pattern, again and again.
PIECES = [
    *["1", "a", "A", ".", "-", "@", "/", "\u200b", "́", "王", "\n"],
    *["1 ", "1.", "1-", "(1)", "a.", "a@", "a ", "A ", "aB1", "a,b\n", '",', " ", "a:", "ab12 "],
    *["1 A St, ", "rue de ", "order ", "password=", "password is ", "born 1/1 ", "a at a dot "],
    *["http://", "://a:", "/home/", "?key=", "eyJ", "one ", "-----BEGIN PRIVATE KEY-----", "Mark"],
]
LEXICON = Lexicon({"Mark Ash": "PERSON", "王小明": "PERSON", "a a a a b": "TEXT", "--": "TEXT"})


def cost(find, text):
    return processor_seconds(lambda: list(find(text)))


@pytest.mark.parametrize("piece", PIECES)
@pytest.mark.parametrize(
    ("find", "size"),
    [(partial(find_identifiers, strict=True), 300), (LEXICON.find, 300), (capitalised_names, 1000)],
    ids=["identifiers", "lexicon", "foreign names"],
)
def test_time_grows_with_the_text_and_not_with_its_square(find, size, piece):
    short = piece * (size // len(piece))
    cost(find, short)
    # Sixteen times the text: linear time is 16 times as long, quadratic 256 times.
    assert any(cost(find, short * 16) < 48 * max(cost(find, short), 0.001) for _ in range(3))


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.lists(st.sampled_from([*PIECES, "\r\n", "jo@example.org", "07700 900123"]) | st.text()))
def test_spans_are_in_order_and_inside_any_text(pieces):
    text, position = "".join(pieces), 0
    for start, end, _ in find_identifiers(text, strict=True):
        assert position <= start < end <= len(text)
        position = end
