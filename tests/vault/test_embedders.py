"""A change of embedder, and rebuilding what is derived."""

from threading import Event

import pytest

from inglenook import CancelledError, Memory, ModelMissingError, Models, StoreError
from inglenook.progress import Pace
from tests.support import KEY, said, texts
from tests.vault.stores import QUICK, WordEmbedder, assert_sound, found, models_with, opened

ALLERGY = "I am allergic to peanuts."
OTTERS = "Otters hold hands while they sleep."


def replies(*texts):
    return [{"role": "assistant", "content": text} for text in texts]


def vectors(memory):
    sql = "SELECT record, vector FROM vectors ORDER BY record, seq"
    return memory.keys._database.run(sql)


def stopping_after_a_batch():
    cancel = Event()
    return {"cancel": cancel, "progress": lambda _: cancel.set()}


@pytest.fixture
def old(quick_memory):
    quick_memory.observe(replies(OTTERS), at="2020-01-01")
    quick_memory.observe(replies(*(f"Filler number {number}." for number in range(80))))
    quick_memory.update(quick_memory.remember("I play the oboe.").id, "I play the cello.")
    quick_memory.remember(ALLERGY)
    quick_memory.learn()
    return quick_memory


@pytest.fixture
def embedder():
    return WordEmbedder(96)


@pytest.fixture
def new(old, store, embedder):
    with opened(store, models_with(embedder)) as new:
        yield new


def assert_finds_things(memory):
    assert found(memory, "otters", 1) == [OTTERS]
    assert found(memory, "What shall I cook for dinner?", 1, kinds="preference") == [ALLERGY]
    assert len(found(memory, "anything", kinds="preference")) == 2


def test_learning_re_embeds_resumably_and_search_works_throughout(old, new, store, embedder):
    count = len(vectors(old))
    assert_finds_things(new)
    with pytest.raises(CancelledError):
        new.learn(**stopping_after_a_batch())
    assert ALLERGY in embedder.embedded
    assert OTTERS not in embedder.embedded
    assert_finds_things(new)
    with opened(store, models_with(embedder)) as later:
        later.learn()
        assert_finds_things(later)
        assert [len(vector) for _, vector in vectors(later)] == [2 * 96] * count
        assert_sound(later)
    assert embedder.embedded.count(ALLERGY) == embedder.embedded.count(OTTERS) == 1


def test_changing_back_gives_the_same_index(old, new, store):
    before, hits = vectors(old), found(old, "filler number 7 cello")
    new.learn()
    with opened(store) as back:
        back.learn()
        assert (vectors(back), found(back, "filler number 7 cello")) == (before, hits)


def test_rebuilding_gives_the_same_index_and_summaries(old):
    def derived():
        tables = ("SELECT rowid, * FROM keywords", "SELECT * FROM topics", "SELECT * FROM names")
        rows = [sorted(old.keys._database.run(sql)) for sql in tables]
        return vectors(old), rows, texts(old.records("summary"))

    old.observe(said("My sister Ada wants a ferry from Oban on 3 May.") + replies("Yes.") * 14)
    old.learn()
    before = derived()
    assert {summary.conversation is None for summary in old.records("summary")} == {True, False}
    old._upkeep.rebuild(Pace())
    assert derived() == before
    assert_sound(old)


def test_searching_and_writing_alone_cost_the_store_no_vectors(old, new):
    before = vectors(old)
    new.observe(replies("Wombats dig burrows."))
    assert vectors(old) == before
    assert found(new, "wombats", 1) == found(old, "wombats", 1) == ["Wombats dig burrows."]
    old.learn()
    assert [len(vector) for _, vector in vectors(old)] == [2 * 64] * (len(before) + 1)


def test_the_later_of_two_processes_wins_once_and_for_all(old, new):
    new.learn()
    old.observe(replies("Wombats dig burrows."))
    assert_finds_things(old)
    with pytest.raises(StoreError, match=r"embedder 'words-96'.*open the store again"):
        old.learn()
    new.learn()
    assert {len(vector) for _, vector in vectors(new)} == {2 * 96}
    assert_sound(new)


def test_work_that_is_overtaken_is_not_stored(old, new, store, embedder, monkeypatch):
    def overtake(texts, *, query):
        if ALLERGY in texts:
            with opened(store, models_with(WordEmbedder(32))) as third:
                third.learn()
        return WordEmbedder.embed(embedder, texts, query=query)

    monkeypatch.setattr(embedder, "embed", overtake)
    with pytest.raises(StoreError, match="words-32"):
        new.learn()
    assert {len(vector) for _, vector in vectors(new)} == {2 * 32}


def test_an_edit_during_its_batch_keeps_the_new_wording(new, embedder, monkeypatch):
    def edit(texts, *, query):
        if OTTERS in texts:
            new.update(new.records("message")[0].id, "Badgers snore.")
        return WordEmbedder.embed(embedder, texts, query=query)

    monkeypatch.setattr(embedder, "embed", edit)
    new.learn()
    assert len({record for record, _ in vectors(new)}) == len(vectors(new))
    assert found(new, "badgers snore", 1) == ["Badgers snore."]


def test_an_embedder_that_does_not_work_takes_nothing_over(old, store):
    before = vectors(old)
    missing = Models("no-models", language_model=None)
    with opened(store, missing) as broken, pytest.raises(ModelMissingError):
        broken.learn()
    assert vectors(old) == before


def test_meaning_is_found_again_with_the_real_embedder(store):
    with Memory.create(store, key=KEY, models=QUICK) as memory:
        memory.observe(replies("Puppies need walks.", "Interest rates rose.", "Paris is big."))
    with opened(store, Models(language_model=None)) as memory:
        assert found(memory, "dog exercise") == []
        with memory.learn_in_background() as worker:
            assert worker.wait()
        assert found(memory, "dog exercise", 1) == ["Puppies need walks."]
