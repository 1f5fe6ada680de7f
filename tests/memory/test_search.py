import pytest

from inglenook import Memory, ModelMissingError, Models
from tests.support import KEY, HashEmbedder, said

NOTES = [
    "I'm allergic to shellfish.",
    "My bicycle has a puncture.",
    "The parcel number is ZX-4471.",
    "我对花生过敏。",
    "Zoë teaches the violin.",
    "I sleep badly when the room is warm.",
]


def best(memory, query, **options):
    return memory.search(query, **options)[0].record.text


@pytest.mark.parametrize("rerank", [False, True])
def test_search_goes_by_meaning_and_by_wording(memory, rerank):
    memory.observe([message for note in NOTES for message in said(note)])
    assert best(memory, "flat tyre on the bike", rerank=rerank) == NOTES[1]
    assert best(memory, "zx 4471", rerank=rerank) == NOTES[2]
    scores = [hit.score for hit in memory.search("insomnia", limit=4, rerank=rerank)]
    assert len(scores) == 4
    assert scores == sorted(scores, reverse=True)


@pytest.mark.parametrize(("query", "note"), [("花生", 3), ("ZOE", 4), ("ｖｉｏｌｉｎｓ", 4)])
def test_keywords_ignore_script_case_accent_and_width(memory, query, note):
    memory.observe([message for note in NOTES for message in said(note)])
    assert best(memory, query) == NOTES[note]
    assert memory.search(query)[0].score > 0.6  # more than vectors alone can give


@pytest.mark.parametrize("query", ['"', "NEAR(a b)", "terms: x*", "a AND (", "^-", "\0", "🙂"])
def test_a_query_is_never_syntax(memory, query):
    memory.remember("I like rain.")
    assert best(memory, query) == "I like rain."


def test_a_rare_kind_is_not_crowded_out(store):
    with Memory.create(store, key=KEY, models=Models(embedder=HashEmbedder())) as memory:
        assert memory.search("tea") == []
        memory.remember("Gluten disagrees with me.")
        memory.observe([{"role": "user", "content": f"tea {number}"} for number in range(500)])
        assert best(memory, "tea", kinds=["preference"]) == "Gluten disagrees with me."
        assert len(memory.search("tea", limit=300)) == 300


def test_the_end_of_a_long_text_is_found_by_meaning(memory):
    long = "The committee reviewed the quarterly budget. " * 150 + "\n\n"
    long += "Our puppy chewed the sofa and barked at the postman. " * 40
    memory.observe([*said(long), *said("The budget is tight."), *said("It may snow.")])
    hits = memory.search("naughty dog")
    assert len(hits) == 3
    assert hits[0].record.text == long


def test_a_missing_model_names_the_command(store, tmp_path):
    with Memory.create(store, key=KEY, models=Models(tmp_path / "none")) as memory:
        with pytest.raises(ModelMissingError, match="inglenook models pull"):
            memory.remember("I like rain.")
        assert memory.records() == []


def test_an_apps_own_embedder_needs_no_download(store, tmp_path):
    models = Models(tmp_path / "none", embedder=HashEmbedder(), language_model=None)
    with Memory.create(store, key=KEY, models=models) as memory:
        memory.observe(said("I like rain."))
        memory.learn()
        assert best(memory, "rain", kinds=["preference"]) == "I like rain."
