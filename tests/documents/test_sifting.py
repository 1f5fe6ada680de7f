import pytest

from inglenook import InputError
from tests.documents.samples import written
from tests.support import texts
from tests.vault.test_forgetting import decrypted_pages

ROAST = "Roast a leg of lamb with rosemary, and serve it with gravy."
CURRY = "Simmer a chickpea and spinach curry in coconut milk, with rice."
FLIGHT = "Take the morning flight to Rome, which lands in under three hours."
MINUTES = "The board approved the minutes and deferred the audit to March."
ALL = {"a.txt": ROAST, "b.txt": CURRY, "c.txt": FLIGHT, "d.txt": MINUTES}


@pytest.fixture
def sift(plain_memory, folder):
    written(folder, ALL)
    return lambda: plain_memory.add_documents(folder, preferences_only=True)


def notes(memory):
    return {each.text: each.metadata.get("note") for each in memory.records("document")}


def test_it_keeps_what_bears_on_a_preference_and_follows_changes(plain_memory, folder, sift):
    with pytest.raises(InputError, match="no preference"):
        sift()
    plain_memory.remember("I'm vegan.")
    assert sift().left_out == 2
    assert notes(plain_memory) == {ROAST: "Goes against: I'm vegan.", CURRY: "Fits: I'm vegan."}
    assert sift().unchanged == 4
    plain_memory.remember("I am afraid of flying.")
    assert sift().passages == 1
    assert FLIGHT in notes(plain_memory)
    plain_memory.add_documents(folder)
    assert notes(plain_memory) == dict.fromkeys(ALL.values())


@pytest.mark.parametrize("by", ["id", "about"])
def test_a_forgotten_preference_takes_its_notes_but_bars_no_passage(plain_memory, folder, sift, by):
    diet = plain_memory.remember("I'm vegan.")
    sift()
    receipt = plain_memory.forget(**{by: diet.id if by == "id" else "vegan"})
    assert receipt.counts == {"preference": 1, "document": 2}
    assert b"vegan" not in decrypted_pages(plain_memory, plain_memory._vault.folder)
    assert plain_memory.add_documents(folder).passages == 4


def test_a_note_is_short(plain_memory, sift):
    plain_memory.remember(f"I'm vegan, and {'I really truly mean that, ' * 5}for good.")
    sift()
    assert notes(plain_memory)[ROAST].endswith("…")
    assert len(notes(plain_memory)[ROAST]) < 100


def test_the_nearest_preference_steers_a_search(plain_memory, sift, monkeypatch):
    plain_memory.remember("I'm vegan.")
    plain_memory.remember("I am afraid of flying.")
    sift()

    def ranked():
        return plain_memory.search("How should I get to Italy?", kinds="document")

    steered = ranked()
    monkeypatch.setattr("inglenook.recall.steering._WEIGHT", -20)
    assert texts(hit.record for hit in steered)[0] == FLIGHT != ranked()[0].record.text


def test_it_works_with_an_apps_own_embedder(quick_memory, folder):
    quick_memory.remember("I never eat roast leg of lamb with gravy.")
    quick_memory.add_documents(written(folder, ALL), preferences_only=True)
    assert list(notes(quick_memory)) == [ROAST]
