import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inglenook import Models
from inglenook.detect.entities import find_entities
from inglenook.detect.names import introduced_names
from inglenook.errors import ModelError
from inglenook.models import load_name_tagger
from tests.support import processor_seconds

MODELS = Models(language_model=None)
# Model-written. `standard` must hide what is in {braces}, and keep what is in <angles>. A prompt
# with no braces must be left as it is.
PROMPTS = Path(__file__).with_name("prompts.txt").read_text("utf-8").rstrip().split("\n---\n")


def masked(text, *, strict=False):
    for span in reversed(find_entities(text, MODELS, strict=strict)):
        text = f"{text[: span.start]}[{span.category}]{text[span.end :]}"
    return text


def bare(prompt):
    return re.sub(r"[{}<>]", "", prompt)


def showing(prompt, result):
    """The private details of which any word is left."""
    return [
        detail
        for detail in re.findall(r"\{(.*?)\}", prompt)
        if any(
            re.search(rf"\b{word}\b", result)
            for word in re.findall(r"\w{3,}", detail)
            if bare(prompt).count(word) == "".join(re.findall(r"\{.*?\}", prompt)).count(word)
        )
    ]


@pytest.mark.parametrize("prompt", PROMPTS, ids=lambda prompt: bare(prompt)[:30])
def test_standard_hides_the_private_and_keeps_the_public(prompt):
    result = masked(bare(prompt))
    if "{" not in prompt:
        assert result == prompt
    assert showing(prompt, result) == []
    assert [kept for kept in re.findall(r"<(.*?)>", prompt) if kept not in result] == []


@pytest.mark.parametrize("recase", [str, str.lower, str.upper])
def test_strict_lets_under_a_tenth_through_in_any_case(recase):
    prompts = [recase(prompt) for prompt in PROMPTS]
    leaks = [leak for each in prompts for leak in showing(each, masked(bare(each), strict=True))]
    assert len(leaks) < sum(prompt.count("{") for prompt in prompts) / 10


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I work at Tallowmere in Truro.", "I work at [EMPLOYER] in [PLACE]."),
        ("I went to Yale. Is Oslo cold?", "I went to [ORG]. Is Oslo cold?"),
        ("I live in London. What is on in Paris?", "I live in [PLACE]. What is on in Paris?"),
        ("hey its oyelaran baker, any news", "hey its [PERSON], any news"),
        ("SEND THE KEYS TO ANNETTE FORSYTH NOW", "SEND THE KEYS TO [PERSON] NOW"),
        ("🎂Wiktoria🎂 is 30 𝕏 \ud800 so ask Kaveh", "🎂[PERSON]🎂 is 30 𝕏 \ud800 so ask [PERSON]"),
        ("Ask J. R. van der Berg or Sean O'Neill.", "Ask [PERSON] or [PERSON]."),
        ("**Nia Osei** sent cv_nia_osei.pdf", "**[PERSON]** sent cv_[PERSON].pdf"),
        ("My colleague 王伟 is late.", "My colleague [PERSON] is late."),
        ("Tell Will that I will be late in May.", "Tell [PERSON] that I will be late in May."),
        ("Ask obrien or An Nguyen", "Ask [PERSON] or [PERSON]"),
        ("send it to john(my boss)", "send it to [PERSON](my boss)"),
        ("Is Mr Parkinson's report in?", "Is Mr [PERSON] report in?"),
        ("Is Parkinson's rare? Did Le Guin or Mr Darcy have it?", None),
        ("Ask Darwin for the file.", "Ask [PERSON] for the file."),
        ("What would Imogen make of Tolkien?", "What would [PERSON] make of Tolkien?"),
        ("6 yrs at Rabobank in Utrecht.", "6 yrs at [EMPLOYER] in [PLACE]."),
        ("i teach at st anne's school", "i teach at [EMPLOYER]"),
        ("I need a car. Which brands are from Germany?", None),
        ("I want a hotel located in Soho.", None),
        ("I moved to Linux. Who is the CEO of Nvidia?", None),
        ("Suggest a page-turner for New Year's Eve.", None),
        ("Can you mark this essay and check the bill?", None),
        ("Dear [Hiring Manager], I am [Your Name], and [PERSON_1] sent me.", None),
        ("", None),
    ],
)
def test_standard(text, expected):
    assert masked(text) == (text if expected is None else expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Did Charles Darwin visit Chile?", "Did [PERSON] visit [PLACE]?"),
        ("flights from new york to port talbot", "flights from [PLACE] to [PLACE]"),
        ("is nokia or the university of tartu older", "is [ORG] or the [ORG] older"),
        ("Is the iPhone 15 sold by Blue Harbour Ltd?", "Is the [NAME] sold by [ORG]?"),
        ("Translate this PDF into Polish by Friday.", None),
        ("Senior Software Engineer, Product Development", None),
        ("i realy dont know, its sooo embarassing", None),
        ("cfg = np.arange(len(idx))", None),
    ],
)
def test_strict(text, expected):
    assert masked(text, strict=True) == (text if expected is None else expected)


@pytest.mark.parametrize("strict", [False, True])
def test_a_name_found_once_is_hidden_throughout_a_long_text(strict):
    filler = "The delivery was late and nobody knows why. " * 400
    text = f"ask about brook. {filler}My client Brook Tessaly rang. {filler}TESSALY agrees."
    result = masked(text, strict=strict)
    assert not re.search("(?i)brook|tessaly", result)
    assert result.count(filler) == 2


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("I'M FINE", []),
        ("I'm EXHAUSTED and my boss is AWFUL", []),
        ("I WORK AT NIGHT AND MY DOG IS SICK", []),
        ("MY SISTER ANA LOVES CATS", ["ANA"]),
        ("I'M KWAME MENSAH", ["KWAME MENSAH"]),
        ("MY DOG IS CALLED BISCUIT", ["BISCUIT"]),
        ("I work at SKY", ["SKY"]),
    ],
)
def test_shouting_does_not_make_a_name(text, names):
    assert list(introduced_names(text)) == names


PIECES = ["Ann", "van", "Ltd", "of", "Dear ", "I work at ", "J", "ß", "İ", "王", "🎉", "\u0301"]


@settings(max_examples=60, deadline=None)
@given(st.lists(st.sampled_from([*PIECES, *" .,'-&\n"]) | st.text(max_size=3)), st.booleans())
def test_spans_are_in_order_and_apart(pieces, strict):
    text = "".join(pieces)
    edges = [edge for span in find_entities(text, MODELS, strict=strict) for edge in span[:2]]
    assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])


@pytest.mark.parametrize("unit", ["Bob ", "Ann-", "A. ", "Ltd ", "I am a a at Leeds ", " ", "a.b("])
def test_time_is_linear(unit):
    def seconds(length):
        text = "Dear " + unit * (length // len(unit)) + "Smith"
        return processor_seconds(lambda: masked(text))

    seconds(2_000)  # the first use loads the tagger
    assert seconds(16_000) < 16 * seconds(2_000) + 0.2


def test_a_missing_model_is_an_error_even_for_a_text_with_no_doubts(tmp_path):
    with pytest.raises(ModelError):
        find_entities("hello", Models(tmp_path), strict=False)


def test_the_model_weighs_each_text_apart():
    texts = ["We met Ingrid in Bergen.", "", "Nothing here."]
    found = [
        [(text[word.start : word.end], word.label) for word in words if word.chance > 0.5]
        for text, words in zip(texts, load_name_tagger(MODELS).weigh(texts), strict=True)
    ]
    assert found == [[("Ingrid", "PER"), ("Bergen", "LOC")], [], []]
