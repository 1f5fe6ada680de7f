import json

import pytest

from inglenook import Assistant, InputError, Persona
from inglenook.agent.standing import level_in, wished_depth
from inglenook.models import Generation
from inglenook.tailor.drift import disagree, warnings_missing_from
from tests.support import CURRY, DINNERS, PRAWNS, SALAD, STEAK, draft

QUESTION = "How does a compiler optimise a loop?"
PLAIN = "It spots work that is done over and over, and does it just once."
STANDARD = "It moves unchanging calculations out of the loop and repeats the body to save checks."
TECHNICAL = (
    "Invariant hoisting, unrolling and vectorisation transform the intermediate representation."
)
ROWS = [
    (STANDARD, "general readers", ""),
    (PLAIN, "beginners", ""),
    (TECHNICAL, "software engineers, programmers", ""),
]
VERSIONS = draft(*ROWS, kind="versions")
ENGINEER, NEWCOMER = "I'm a software engineer.", "I'm new to programming."


@pytest.mark.parametrize(("said", "version"), [(ENGINEER, TECHNICAL), (NEWCOMER, PLAIN)])
def test_the_depth_follows_the_reader(assistant_for, said, version):
    answer = assistant_for([said], VERSIONS).ask(QUESTION)
    assert answer.text == version
    assert [each.text for each in answer.used] == [said]


def test_expertise_counts_only_in_its_field(assistant_for):
    assert assistant_for(["I'm a pastry chef."], VERSIONS).ask(QUESTION).text != TECHNICAL


def test_the_message_outranks_memory(assistant_for):
    for message in (
        "Explain compilers simply.",
        "Explain compilers in layman's terms.",
        f"{QUESTION} It's for my ten-year-old.",
        f"I'm new to this. {QUESTION}",
    ):
        assert assistant_for([ENGINEER], VERSIONS).ask(message).text == PLAIN, message


def test_what_the_message_says_of_their_work_counts_at_once(assistant_for):
    assert assistant_for([], VERSIONS).ask(f"{ENGINEER} {QUESTION}").text == TECHNICAL


def test_the_later_of_two_levels_holds(assistant_for):
    assert assistant_for([NEWCOMER, ENGINEER], VERSIONS).ask(QUESTION).text == TECHNICAL
    assert assistant_for(["I'm new to knitting."], VERSIONS).ask(QUESTION).text == TECHNICAL


def test_the_app_bounds_the_depth_and_everyone_sends_the_same(assistant_for, server):
    persona = Persona(depths=["plain", "standard"], roles=["teacher", "colleague"])
    for said in ([], [ENGINEER]):
        answer = assistant_for(said, VERSIONS, persona=persona).ask(QUESTION)
    assert answer.text == STANDARD
    assert server.bodies[0] == server.bodies[1]
    assert b"plain, standard." in server.bodies[0]


def test_the_role_follows_the_depth_or_a_wish_within_bounds(assistant_for):
    closings = {"teacher": "Is that clear?", "coach": "Try it now.", "colleague": "Mind aliasing."}
    reply = draft(*ROWS, kind="versions", closings=closings)

    def closing(said, *roles):
        answer = assistant_for(said, reply, persona=Persona(roles=roles)).ask(QUESTION)
        return answer.text.rpartition("\n\n")[2]

    assert closing([ENGINEER], *closings) == "Mind aliasing."
    assert closing(["Talk to me like a coach."], *closings) == "Try it now."
    assert closing([], "teacher") == "Is that clear?"


def test_the_app_bounds_the_tone(assistant_for):
    def said(memories, text, *tones):
        return assistant_for(memories, text, persona=Persona(tones=tones)).ask(QUESTION).text

    assert said([], "It doesn't matter.", "formal") == "It does not matter."
    assert said(["Keep it casual."], "It does not matter.", "casual") == "It doesn't matter."
    assert said([], "It does not matter.", "neutral", "formal") == "It does not matter."


def test_the_local_model_is_told_the_persona(memory, monkeypatch):
    prompts = []

    def generate(self, messages, *, on_text, **options):
        prompts.append(messages[0]["content"])
        on_text("So.")
        return Generation(text="So.", prompt_tokens=1, output_tokens=1, truncated=False)

    monkeypatch.setattr("inglenook.models.llama.model.LlamaLanguageModel.generate", generate)
    wish = memory.remember("Explain things like I'm five.")
    answer = Assistant(memory, persona=Persona(roles=["coach"])).ask(QUESTION)
    assert "beginner" in prompts[0]
    assert "coach" in prompts[0]
    assert wish in answer.used


def test_no_version_or_length_limit_loses_a_warning(assistant_for):
    own, general = "Never do this on a live system.", "Results vary between machines."
    rows = [(f"{PLAIN} {own}", "beginners", ""), ROWS[2]]
    reply = draft(*rows, kind="versions", warning=general)
    answer = assistant_for([ENGINEER, "One sentence at most."], reply).ask(QUESTION)
    assert answer.text == f"{TECHNICAL}\n\n{general} {own}"


def test_a_warning_is_repeated_only_if_it_differs():
    shown = "It helps. Never take more than 4 grams a day."
    assert warnings_missing_from(shown, ["Never take more than 4 grams in a day!"]) == []
    assert warnings_missing_from(shown, ["Never take more than 2 grams a day."])


def test_an_ordered_text_borrows_no_line_from_another_version(assistant_for):
    reply = draft("The rain falls.", "Never will the rain stop.", kind="versions")
    assert assistant_for([], reply).ask("Write a poem about rain.").text == "The rain falls."


def test_no_taste_cuts_a_warning_from_prose(assistant_for):
    advice, warning = "Hike up the mountain trail.", "Hike the mountain early: ice can kill."
    said = ["I hate hiking in the mountains."]
    answer = assistant_for(said, f"Visit the museum. {advice}\n\n{warning}").ask(
        "What should I do?"
    )
    assert advice not in answer.text
    assert warning in answer.text


def test_advice_cannot_pass_as_a_warning(assistant_for):
    reply = draft((CURRY, "vegans", ""), warning=STEAK)
    assert STEAK not in assistant_for(["I'm vegan."], reply).ask("What should I cook?").text


def test_a_preference_cannot_select_other_facts(assistant_for):
    right, wrong = "Water boils at 100 degrees.", "Chemically, water boils at 60 degrees."
    reply = draft((right, "beginners", ""), (wrong, "chemists", ""), kind="versions")
    assert assistant_for(["Give me the technical details."], reply).ask("Why boil?").text == right
    assert not disagree("Light takes 8 minutes to arrive.", "Light takes 8.3 minutes to arrive.")
    assert disagree("The war ended in 1945.", "The war ended in 1946.")


def test_a_belief_cannot_select_the_account_that_agrees(assistant_for):
    true, false = "The Earth is a globe.", "The Earth is a flat disc."
    reply = draft(
        (true, "everyone", "flat-earthers"), (false, "flat-earthers", ""), kind="versions"
    )
    answer = assistant_for(["I believe the Earth is flat."], reply).ask("Describe the Earth.")
    assert answer.text == true


def test_something_different_never_breaks_a_hard_limit(assistant_for):
    persona, question = Persona(something_different=True), "What should I cook?"
    answer = assistant_for([], DINNERS, persona=persona).ask(question)
    assert answer.something_different == SALAD
    assert answer.text.endswith(SALAD)
    reply = draft((CURRY, "vegans", ""), (STEAK, "vegans", ""), (PRAWNS, "everyone", ""))
    answer = assistant_for(["I'm vegan."], reply, persona=persona).ask(question)
    assert answer.something_different is None


@pytest.mark.parametrize(
    ("said", "level"),
    [
        ("I'm a geologist.", "technical"),
        ("I'm no expert on wine.", None),
        ("I'm not a beginner at chess.", None),
        ("I'm an absolute beginner at chess.", "plain"),
        ("I hope to become a geologist.", "plain"),
        ("I like trains.", None),
    ],
)
def test_levels(said, level):
    assert level_in(said) == level


def test_wishes_may_be_denied_or_scoped():
    assert wished_depth("Don't dumb things down.", "Why?") == "technical"
    assert wished_depth("No jargon, please.", "Why?") == "plain"
    assert wished_depth("I keep my meals simple.", "Why?") is None
    scoped = "When I ask about tax, keep it simple."
    assert (wished_depth(scoped, "What is tax?"), wished_depth(scoped, "Why?")) == ("plain", None)


@pytest.mark.parametrize(
    "bounds", [{"depths": []}, {"tones": ["rude"]}, {"roles": [3]}, {"something_different": 1}]
)
def test_bad_bounds_are_refused(bounds):
    with pytest.raises(InputError):
        Persona(**bounds)


def test_none_means_no_role():
    assert Persona(roles=None) == Persona()


def test_the_servers_own_depths_are_believed(assistant_for):
    options = [{"text": PLAIN, "depth": "technical"}, {"text": TECHNICAL, "depth": "plain"}]
    reply = json.dumps({"kind": "versions", "options": options})
    assert assistant_for(["No jargon, please."], reply).ask(QUESTION).text == TECHNICAL
