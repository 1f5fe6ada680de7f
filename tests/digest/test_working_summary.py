import pytest

from inglenook import Assistant
from inglenook.models import load_language_model
from tests.vault.test_forgetting import CANARY, decrypted_pages

OPENING = "Help me plan a weekend in Ghent."
PADDING = ["Thanks!"] * 6  # with their replies, as many as a prompt holds whole


def chat(memory, *turns):
    """Each turn is the user's text, or that and the reply to it."""
    pairs = [(turn, "Noted.") if isinstance(turn, str) else turn for turn in turns]
    roles = ("user", "assistant")
    messages = [{"role": r, "content": t} for p in pairs for r, t in zip(roles, p, strict=True)]
    return memory.observe(messages, "trip")


def stored(memory):
    memory.learn()
    return next((each for each in memory.records(["summary"]) if each.conversation), None)


def lines(memory):
    return [line["text"] for line in stored(memory).metadata["lines"]]


@pytest.fixture
def prompts(memory, monkeypatch):
    """What the local model is given."""
    model, seen = load_language_model(memory._models), []
    generate = model.generate

    def spy(messages, **options):
        seen.append(messages[-1]["content"])
        return generate(messages, **options)

    monkeypatch.setattr(model, "generate", spy)
    return seen


def ask(memory):
    return Assistant(memory, conversation="trip", max_tokens=4).ask("Which museum is best?")


def test_it_holds_what_has_scrolled_out_and_names_the_messages(memory):
    opening = chat(memory, OPENING, *PADDING[1:])[0]
    assert stored(memory) is None
    chat(memory, "The budget is 300 euros.")
    assert stored(memory).sources == (opening.id,)
    chat(memory, *PADDING)
    assert lines(memory) == [OPENING, "The budget is 300 euros."]


def test_old_questions_roll_out_but_the_opening_and_limits_stay(memory):
    questions = [f"When does museum {number} open?" for number in range(8)]
    chat(memory, OPENING, "I can't climb stairs.", *questions, *PADDING)
    assert lines(memory) == [OPENING, "I can't climb stairs.", *questions[-4:]]


def test_a_short_reply_keeps_what_it_answers(memory):
    chat(memory, (OPENING, "How many nights will you stay?"), "Three.", *PADDING)
    assert lines(memory)[1] == (
        "Three. (answering the assistant's question “How many nights will you stay?”)"
    )


@pytest.mark.parametrize(
    "text",
    [
        f"My password is {CANARY}99!x.",
        f"Translate this:\nI adore {CANARY} pie.",
        f"> I adore {CANARY} pie.",
        ("Go on.", f"You adore {CANARY} pie."),
    ],
)
def test_secrets_and_the_words_of_others_stay_out(memory, text):
    chat(memory, OPENING, text, *PADDING)
    assert CANARY not in stored(memory).text


def test_it_follows_an_edit_and_a_forget(memory, store):
    message = chat(memory, OPENING, "The hotel is the Astoria.", *PADDING, "Thanks!")[2]
    memory.learn()
    memory.update(message.id, f"The hotel is the {CANARY}.")
    assert lines(memory) == [OPENING, f"The hotel is the {CANARY}."]
    memory.forget(message.id)
    assert CANARY.encode() not in decrypted_pages(memory, store)
    assert lines(memory) == [OPENING]


def test_context_ends_with_it_even_before_learn(memory):
    chat(memory, OPENING, "Let's go by train.", *PADDING)
    context = memory.context("Which museum is best?", conversation="trip")
    assert context.endswith(f"oldest first:\n- {OPENING}\n- Let's go by train.")
    assert OPENING not in memory.context("Which museum is best?")


def test_a_local_answer_is_given_it_and_is_forgotten_with_it(memory, prompts):
    opening = chat(memory, OPENING, *PADDING)[0]
    answer = ask(memory)
    assert OPENING in prompts[0]
    assert answer.id in {each.id for each in memory.forget(opening.id).records}


def test_a_summary_too_long_for_the_prompt_keeps_its_weightiest_lines(memory, prompts):
    view = "looks over the canal, the old fish market, the castle and a row of guild houses"
    remarks = [f"Room {number} {view}, and room {number + 20} {view}." for number in range(8)]
    decisions = [f"Let's book room {number}, which {view}." for number in range(6)]
    chat(memory, OPENING, "I can't climb stairs.", *remarks, *decisions, *PADDING)
    ask(memory)
    assert all(line in prompts[0] for line in (OPENING, "I can't climb stairs.", decisions[-1]))
    assert remarks[0] not in prompts[0]
