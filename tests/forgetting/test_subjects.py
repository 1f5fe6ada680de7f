import json

import pytest

from inglenook import InputError
from tests.importers.exports import claude, mem0
from tests.support import said, texts


def left_after(memory, about, messages):
    for text in messages:
        memory.observe(said(text))
    memory.forget(about=about)
    return texts(memory.records("message"))


@pytest.mark.parametrize("about", ["my ex, Sam", "my ex Sam", "Sam", "sam", "my ex", "Sam Okafor"])
def test_one_person_goes_by_every_name_that_the_store_has(plain_memory, about):
    gone = [
        "My ex, Sam Okafor, kept the sofa.",
        "sam's birthday is in May",
        "My ex-boyfriend rang again.",
        "Everyone calls Sam late. Sam, aka Sammy, is never on time.",
        "Sammy still has my keys.",
        "Should I write to Mr Okafor?",
    ]
    kept = [
        "I want the same sofa.",
        "My sister's ex is a pilot.",
        "Ada Okafor runs the bakery.",
        "Play something by Sam Cooke.",
        "My ex-colleague moved away.",
    ]
    assert left_after(plain_memory, about, gone + kept) == kept


def test_others_of_the_same_relation_or_name_stay(plain_memory):
    gone = ["My friend Priya owes me money.", "Priya never pays."]
    kept = ["My friend Tom is kind.", "My friend is late.", "My niece Priya turned three."]
    assert left_after(plain_memory, "my friend Priya", gone + kept) == kept


def test_a_name_that_is_also_a_word_goes_only_as_a_name(plain_memory):
    gone = ["I had lunch with Mark.", "Mark is moving."]
    kept = ["What mark did I get?", "Mark this as done."]
    assert left_after(plain_memory, "Mark", gone + kept) == kept


@pytest.mark.parametrize(
    ("about", "gone", "kept"),
    [
        ("my divorce", "We divorced in 2019.", "We married in 2009."),
        ("the trip to Lisbon", "My Lisbon trips were costly.", "Is Lisbon hilly?"),
        ("Zoë", "ZOE called.", "The zoo is shut."),
        ("王芳", "我和王芳吃了饭。", "我吃了饭。"),
        ("100% of it", "It was 100% wool.", "It was wool."),
    ],
)
def test_things_and_other_spellings(plain_memory, about, gone, kept):
    assert left_after(plain_memory, about, [gone, kept]) == [kept]


def test_talk_that_goes_on_about_them_goes_until_the_subject_changes(plain_memory):
    turns = ["Sam left.", "Sorry.", "He took the dog too.", "Oh no."]
    turns += ["Who was Bach?", "A composer.", "When did he die?"]
    plain_memory.observe(
        {"role": ("user", "assistant")[at % 2], "content": text} for at, text in enumerate(turns)
    )
    plain_memory.forget(about="Sam")
    assert texts(plain_memory.records()) == turns[4:]


def test_speakers_metadata_and_old_wordings_count(plain_memory):
    plain_memory.observe([{"role": "user", "name": "Sam", "content": "Hello."}])
    plain_memory.remember("I like walks.", metadata={"with": ["Sam"]})
    plain_memory.update(plain_memory.remember("I cook for Sam.").id, "I cook for one.")
    plain_memory.forget(about="Sam")
    assert plain_memory.records(status=None) == []


def test_the_receipt_gives_counts_terms_and_names_no_longer_masked(plain_memory):
    plain_memory.observe(said("My ex, Sam, hates jazz."))
    plain_memory.remember("My sister Ines is a vet.", "fact")
    plain_memory.learn()
    receipt = plain_memory.forget(about="Sam")
    assert (receipt.counts["message"], receipt.counts["fact"]) == (1, 1)
    assert (receipt.terms, receipt.unmasked) == (("Sam", "my ex"), ("Sam",))


@pytest.mark.parametrize("about", ["", "the", "my", "?!", 3])
def test_a_subject_that_names_nothing_is_refused(plain_memory, about):
    plain_memory.remember("I like the rain on my roof.")
    with pytest.raises(InputError):
        plain_memory.forget(about=about)
    assert len(plain_memory.records()) == 1


def test_other_apps_notes_and_replies_to_attachments_count(plain_memory, tmp_path):
    chat = claude("chat", "", "The writer wants the ring back.", "Thanks.")
    chat["chat_messages"][0]["attachments"] = [
        {"extracted_content": "From your sister: return it."}
    ]
    notes = [mem0(1, "Sister is vegan"), mem0(2, "Likes jazz")]
    (tmp_path / "export.json").write_text(json.dumps([chat, *notes]))
    plain_memory.import_file(tmp_path / "export.json")
    plain_memory.forget(about="my sister")
    assert sorted(texts(plain_memory.records())) == ["Likes jazz", "Thanks."]


def test_the_users_own_limit_outlives_a_person_named_beside_it(plain_memory):
    plain_memory.observe(said("Sam is coming to dinner. I'm allergic to nuts. I hate his cooking."))
    plain_memory.observe(said("Sam rang. I love sea swimming."))
    plain_memory.learn()
    plain_memory.forget(about="Sam")
    assert texts(plain_memory.records(["message", "fact"], status=None)) == []
    left = texts(plain_memory.records(["preference"], status=None))
    assert left == ["I'm allergic to nuts.", "I love sea swimming."]


def test_a_message_goes_even_if_all_that_it_taught_stays(plain_memory):
    plain_memory.observe(said("Should I ring Sam? I'm allergic to nuts."))
    plain_memory.learn()
    assert plain_memory.forget(about="Sam").counts == {"message": 1}


def test_an_ex_goes_under_what_they_were_before(plain_memory):
    gone = ["My boyfriend Tom snores.", "My husband, Tom, cooks.", "My ex has my drill."]
    kept = ["My nephew Tom is three.", "My boyfriend loves jazz."]
    assert left_after(plain_memory, "my ex, Tom", gone + kept) == kept


def test_a_famous_namesake_stays_though_no_surname_is_known(plain_memory):
    gone, kept = ["My brother Tom rang.", "Is Tom Reid in?"], ["I love Tom Hanks."]
    assert left_after(plain_memory, "my brother", gone + kept) == kept
