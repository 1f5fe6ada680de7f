import zlib
from collections import Counter
from datetime import UTC, datetime
from itertools import permutations

import numpy as np
import pytest

from inglenook import InputError, Models, Record
from inglenook.detect.sensitive import topics_of
from inglenook.detect.words import words
from inglenook.models import load_embedder
from inglenook.privacy.cover import GROUP_SIZES, cover_for
from inglenook.privacy.cover.catalogue import load_catalogue
from inglenook.privacy.cover.mentions import mentions_in

MODELS = Models(language_model=None)
FAMILIES = load_catalogue().families
STATEMENTS = [entry.statement for family in FAMILIES for entry in family.entries]
DINNER = "What should I make for dinner tonight?"
MUSIC = "What should I listen to this evening?"


def preference(text):
    return Record(text=text, kind="preference", at=datetime.now(UTC))


def group_for(question, text, k=4, models=MODELS):
    cover = cover_for(question, [preference(text)], models, k)
    return cover.group if cover else ()


def family_of(statement):
    return next(
        [entry.statement for entry in family.entries]
        for family in FAMILIES
        if any(entry.statement == statement for entry in family.entries)
    )


def test_the_catalogue_is_families_of_eight_short_and_distinct_statements():
    assert len(FAMILIES) >= 100
    assert {len(family.entries) for family in FAMILIES} == {8}
    assert [text for text, count in Counter(STATEMENTS).items() if count > 1] == []
    assert [text for text in STATEMENTS if len(text) > 60 or "i" not in words(text)] == []


def test_no_statement_is_sensitive():
    assert [text for text in STATEMENTS if topics_of(text)] == []


def test_every_statement_names_its_own_entry():
    for family in FAMILIES:
        for entry in family.entries:
            assert entry in {each.entry for each in mentions_in(entry.statement)}


@pytest.mark.parametrize("k", GROUP_SIZES)
@pytest.mark.parametrize(
    ("question", "member"),
    [(DINNER, "I can't stand mushrooms."), (MUSIC, "I love listening to jazz.")],
)
def test_every_member_of_a_group_sends_that_group(question, member, k):
    family = family_of(member)
    for at, statement in enumerate(family):
        start = at - at % k
        assert group_for(question, statement, k) == tuple(family[start : start + k])


@pytest.mark.parametrize(
    ("question", "text", "entry"),
    [
        (DINNER, "Please, no cilantro in anything, I hate it", "I can't stand coriander."),
        (DINNER, "I hate Korean food.", "I don't care for Korean food."),
        (DINNER, "I love Korean food.", "I love Korean food."),
        (MUSIC, "I don't enjoy rap at all.", "I don't like listening to hip-hop."),
        (MUSIC, "I enjoy rap a lot.", "I love listening to hip-hop."),
    ],
)
def test_the_group_holds_the_same_thing_with_the_same_stance(question, text, entry):
    assert entry in group_for(question, text)


@pytest.mark.parametrize(
    ("question", "text"),
    [
        (DINNER, "I love mushrooms."),  # the catalogue has only the aversion
        (MUSIC, "I hate reggae."),  # and here only the liking
        (DINNER, "I like my plates warmed."),
        (DINNER, "I love jazz."),
        (DINNER, "I hate mushrooms. " * 50),
        ("", "✨"),
    ],
    ids=lambda text: text[:24],
)
def test_nothing_is_sent_when_nothing_is_near(question, text):
    assert group_for(question, text) == ()


def test_different_questions_draw_the_same_group_or_none():
    questions = [DINNER, MUSIC, "What should I have for breakfast?", "Which cake should I bake?"]
    groups = {group_for(question, "I hate eggs and cinnamon.") for question in questions}
    assert len(groups - {()}) == 1


def test_a_question_that_names_a_member_draws_the_group_from_none_of_them():
    members = group_for(DINNER, "I can't stand mushrooms.")
    assert len(members) == 4
    question = "What should I make for dinner instead of mushroom risotto?"
    assert {group_for(question, member) for member in members} == {()}


def test_the_order_of_the_preferences_does_not_choose_between_groups():
    records = [preference(text) for text in ("I hate olives.", "I love Thai food.", "I love jazz.")]
    (cover,) = {cover_for(DINNER, order, MODELS) for order in permutations(records)}
    assert cover.record in records[:2]
    assert cover_for(MUSIC, records, MODELS).record == records[2]


class Rescaled:
    """The built-in model, with every cosine squeezed towards 1."""

    name = "rescaled"

    def embed(self, texts, *, query):
        vectors = load_embedder(MODELS).embed(texts, query=query)
        return np.hstack([vectors, np.full((len(texts), 1), 3)])


class BagOfWords:
    """Its cosines are near 0."""

    name = "bag of words"

    def embed(self, texts, *, query):
        slots = ([zlib.crc32(word.encode()) % 512 for word in words(text)] for text in texts)
        return [np.bincount(each, minlength=512) for each in slots]


@pytest.mark.parametrize("embedder", [Rescaled(), BagOfWords()], ids=lambda each: each.name)
def test_an_apps_embedder_may_have_any_scale(embedder):
    models = Models(language_model=None, embedder=embedder)
    question = "What music should I listen to?"
    assert "I love listening to jazz." in group_for(question, "I love jazz music.", 4, models)
    assert group_for(question, "I hate reggae music.", 4, models) == ()


def test_an_embedder_that_tells_nothing_apart_sends_nothing():
    class Blind:
        name = "blind"

        def embed(self, texts, *, query):
            return [[1.0]] * len(texts)

    models = Models(language_model=None, embedder=Blind())
    assert group_for(DINNER, "I love Thai food.", 4, models) == ()


def test_first_use_embeds_only_a_small_part_of_the_catalogue():
    seen = []

    class Counting(BagOfWords):
        name = "counting"

        def embed(self, texts, *, query):
            seen.extend(texts)
            return super().embed(texts, query=query)

    models = Models(language_model=None, embedder=Counting())
    assert group_for("What music should I listen to?", "I love jazz music.", 4, models)
    assert len(seen) < len(STATEMENTS) / 6


@pytest.mark.parametrize("k", [0, 1, 3, 16, 4.0, "4", None])
def test_other_group_sizes_are_refused(k):
    with pytest.raises(InputError):
        cover_for(DINNER, [], MODELS, k)
