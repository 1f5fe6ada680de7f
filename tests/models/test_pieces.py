import lzma

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tokenizers import Tokenizer

from inglenook.models.clerk import runner as clerk
from inglenook.models.critic import runner as critic
from inglenook.models.pieces import PackagedTokenizer
from inglenook.models.reader import runner as reader
from training.scenarios import load_scenarios


@pytest.fixture(scope="module", params=[critic, reader, clerk], ids=["critic", "reader", "clerk"])
def both(request):
    whole = Tokenizer.from_buffer(lzma.decompress(request.param.TOKENIZER.read_bytes()))
    return whole, PackagedTokenizer(request.param.TOKENIZER)


def assert_same(both, text):
    whole, ours = (each.encode(text) for each in both)
    assert (ours.ids, ours.offsets) == (whole.ids, whole.offsets)


def test_everyday_text_is_cut_as_the_whole_vocabulary_cuts_it(both):
    for scenario in load_scenarios()[::5]:
        assert_same(both, f"{scenario.question} {scenario.people[0].statement}")
        assert_same(both, scenario.options[0].text.upper())


def test_so_is_any_text(both):
    @settings(max_examples=300, deadline=None)
    @given(st.lists(st.text() | st.sampled_from(["[UNK]", "[SEP]", " ", "\n", "ﬁ", "vegan", "▁"])))
    def check(parts):
        assert_same(both, "".join(parts))

    check()


def test_a_piece_is_known_only_if_it_is_in_the_vocabulary(both):
    assert "▁peanuts" in both[1]
    assert "▁zzqqx" not in both[1]
