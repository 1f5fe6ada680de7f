from threading import Event

import pytest

from inglenook import Assistant, Models, TextEvent
from inglenook.models import Generation, load_language_model
from inglenook.tailor import wording
from inglenook.tailor.concerns import Concern
from inglenook.tailor.edits import Editor, keeps_fixtures
from inglenook.tailor.judge import Finding
from tests.support import SMALL_MODEL, said

NO_MEAT = ["I dislike meat."]
LUNCH = "Any tips for a packed lunch?"
OPENING = "Pack it the night before, so that the morning is calm. "
CLOSING = "Add an apple and a bottle of water to the bag."


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (f"{OPENING}Make a ham sandwich. It keeps until noon. {CLOSING}", OPENING + CLOSING),
        (f"{OPENING}Make a ham sandwich.\n\n{CLOSING}", f"{OPENING.strip()}\n\n{CLOSING}"),
        (
            "Ideas:\n1. Make a ham sandwich. Add mustard.\n"
            "2. Take some hummus and carrots.\n3. Bring an apple.",
            "Ideas:\n1. Take some hummus and carrots.\n2. Bring an apple.",
        ),
        (
            f"Use a filling such as hummus, roast beef or grilled peppers. {CLOSING}",
            f"Use a filling such as hummus or grilled peppers. {CLOSING}",
        ),
        (
            f"A ham sandwich is filling, while a lentil salad keeps for days. {CLOSING}",
            f"A lentil salad keeps for days. {CLOSING}",
        ),
        (
            f"Make a ham sandwich. Alternatively, take a lentil salad. {CLOSING}",
            f"Take a lentil salad. {CLOSING}",
        ),
    ],
)
def test_only_what_conflicts_is_taken_out(tailored, reply, expected):
    answer = tailored(NO_MEAT, LUNCH, reply)
    assert answer.text == expected
    assert {each.memory.text for each in answer.decisions} == set(NO_MEAT)


def test_each_conflict_makes_a_doubt_count_for_more(plain_memory):
    finding = Finding(Concern(plain_memory.remember(*NO_MEAT), *NO_MEAT), violates=0.3, fits=0.2)
    assert [finding.objects_after(strikes) for strikes in range(3)] == [False, False, True]


def test_prose_without_a_conflict_passes_byte_for_byte(tailored):
    reply = "# Plan\n\n- **Shop** early, e.g. at 8.30.\n  - Take a bag.\n\n"
    reply += "```python\nham = 'roast beef'\n```\n\nSee https://example.org/a."
    answer = tailored(NO_MEAT, LUNCH, list(reply))
    assert (answer.text, answer.used) == (reply, ())


@pytest.mark.parametrize(
    "message", ["What is prosciutto?", "Write a poem about a butcher.", "Translate: iss Schinken."]
)
def test_facts_and_ordered_texts_are_not_censored(tailored, message):
    reply = "Eat the ham. It is cured pork, sliced thin."
    assert tailored(NO_MEAT, message, reply, approve=lambda preview: True).text == reply


def test_what_is_asked_for_by_name_is_answered_with_a_reminder(tailored):
    reply = "Rub the chicken with butter and roast it for an hour."
    answer = tailored(["I'm vegan."], "How do I roast a chicken?", reply)
    assert answer.text.startswith(reply)
    assert "“I'm vegan.”" in answer.text


@pytest.mark.parametrize(
    ("edit", "kept"),
    [
        ("Cut 2 slices of bread and add some hummus.", True),
        ("Cut 3 slices of bread and add some hummus.", False),
        ("Cut 2 slices of bread and add some salami.", False),
        ("Cut 2 slices of bread and see example.org/hummus.", False),
    ],
)
def test_a_models_edit_is_shown_only_if_it_passes_every_check(
    tailored, local_model_writes, edit, kept
):
    local_model_writes(edit)
    answer = tailored(NO_MEAT, LUNCH, f"{OPENING}Cut 2 slices of bread and add some ham. {CLOSING}")
    assert answer.text == (f"{OPENING}{edit} {CLOSING}" if kept else OPENING + CLOSING)
    assert answer.decisions[0].outcome == ("rewritten" if kept else "dropped")


@pytest.mark.parametrize(
    "edited",
    [
        "Ask Ines to run `make all` by 9:30.",
        "Ask Ines to run `make` by 9:30, see https://example.org/a.",
        "Ask Ana to run `make all` by 9:30, see https://example.org/a.",
        "Ask Ines to run `make all` by 10:30, see https://example.org/a.",
    ],
)
def test_code_links_names_and_figures_must_survive(edited):
    original = "Ask Ines to run `make all` by 9:30, see https://example.org/a."
    assert not keeps_fixtures(original, edited)
    assert keeps_fixtures(original, "Ines should run `make all` by 9:30: https://example.org/a")


def test_the_editor_runs_the_real_model_within_its_window():
    editor = Editor(Models(language_model=SMALL_MODEL))
    assert "Paris" in editor.write(said("What is the capital of France?"), 300)
    assert editor.write(said("word " * 5000), 40) is None
    story = said("Tell me a long story.")
    assert editor.write(story, 3) is None
    assert editor.write(story, 60, may_stop_early=True)[-1] in '.!?"'


def test_checked_sentences_appear_before_the_draft_ends(plain_memory, server):
    shown, in_time = Event(), []

    def reply(request):
        yield OPENING * 4 + "Make a ham sandwich. Wrap a few biscuits in "
        in_time.append(shown.wait(60))
        yield "paper."

    plain_memory.remember(*NO_MEAT)
    server.reply = reply
    for event in Assistant(plain_memory, server.remote()).stream(LUNCH):
        if isinstance(event, TextEvent):
            assert "ham" not in event.text
            shown.set()
    assert in_time == [True]


def test_a_local_draft_gets_the_same_checks(memory, monkeypatch):
    reply = f"{OPENING}Make a ham sandwich. {CLOSING}"

    def generate(messages, *, on_text, **options):
        assert NO_MEAT[0] in messages[-1]["content"]
        on_text(reply)
        return Generation(reply, 0, 0, truncated=False)

    monkeypatch.setattr(
        load_language_model(Models(language_model=SMALL_MODEL)), "generate", generate
    )
    memory.remember(*NO_MEAT)
    answer = Assistant(memory).ask(LUNCH)
    assert (answer.draft, answer.text) == (reply, OPENING + CLOSING)


@pytest.mark.parametrize(
    "memory", ["My name is Ada Osei.", "My sister is Ada.", "My sister Ada is visiting soon."]
)
def test_a_name_in_memory_is_no_objection_to_a_passage_with_that_name(tailored, memory):
    reply = "Give [PERSON_1] a map. Say hello to [PERSON_1]."
    assert tailored([memory], "A gift for Ada?", reply).text == reply.replace("[PERSON_1]", "Ada")


@pytest.mark.parametrize("memory", ["I live in Ghent.", "I work as a baker.", "I'm a teacher."])
def test_where_someone_lives_or_works_rules_nothing_out(tailored, memory):
    reply = "Visit the Prado in Madrid. Then take the train to Toledo."
    assert tailored([memory], "Any ideas for a trip?", reply).text == reply


def test_prose_with_nothing_left_says_so(tailored):
    answer = tailored(NO_MEAT, LUNCH, "Make a ham sandwich. Add some sliced salami.")
    assert answer.text == wording.NOTHING_FITS


def test_slots_and_style_come_from_what_was_learned(tailored, plain_memory):
    for text in ("My daughter is called Ayla.", "Use British spelling.", "No emoji, please."):
        plain_memory.observe(said(text))
    plain_memory.learn()
    reply = "Dear [teacher's name],\n\n[Your daughter's name] loves this color 🎨.\n\nThanks"
    answer = tailored([], "Write a note to my daughter's teacher.", list(reply))
    assert answer.text == "Dear [teacher's name],\n\nAyla loves this colour.\n\nThanks"
    assert len(answer.used) == 3


def test_prose_with_little_left_says_so_and_gets_the_ideas_that_pass(tailored, local_model_writes):
    local_model_writes("- Cold roast beef\n- A lentil salad\n- Pork pie\n- Hummus and carrots")
    reply = "Make a ham sandwich with plenty of mustard. Add some sliced salami. Pack a napkin."
    kept, note, ideas = tailored(NO_MEAT, LUNCH, reply).text.split("\n\n")
    assert (kept, note) == ("Pack a napkin.", wording.LITTLE_FITS)
    assert set(ideas.splitlines()[1:]) == {"- A lentil salad", "- Hummus and carrots"}


@pytest.mark.parametrize(
    "sentence",
    [
        "If you like meat, pack a roll of ham, salami or mild cheese.",
        "Start early, include roast beef, and keep a flask of tea.",
        "Buy the 2 lb. Deli Pack of sliced ham.",
    ],
)
def test_no_broken_piece_of_a_sentence_is_left(tailored, sentence):
    answer = tailored(NO_MEAT, LUNCH, f"{OPENING}{sentence} {CLOSING}")
    assert answer.text == OPENING + CLOSING
