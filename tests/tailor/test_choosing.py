import json
from threading import Event

import pytest

from inglenook import Assistant
from inglenook.models import load_critic
from inglenook.tailor import wording
from inglenook.tailor.judge import Judge
from tests.support import CURRY, DINNERS, PRAWNS, SALAD, STEAK, draft, said, texts

QUESTION = "What should I cook for dinner?"
UNRELATED = [
    "I prefer aisle seats on planes.",
    "I never watch horror films.",
    "I work as a surveyor.",
    "I love the smell of old books.",
    "I can't stand jazz.",
]


def outcomes(answer):
    return {
        each.text: (each.outcome, each.memory and each.memory.text) for each in answer.decisions
    }


def test_the_critic_reads_negation():
    loves, hates, other = load_critic().judge(
        "Spend a week lazing on the beaches of Crete.",
        [
            "I love the seaside.",
            "I really don't enjoy the seaside.",
            "I use a mechanical keyboard.",
        ],
    )
    assert loves.fits > 0.5 > loves.violates
    assert hates.violates > 0.5 > hates.fits
    assert other.fits + other.violates < 0.2


def test_the_critic_reads_shouting():
    assert load_critic().judge("Top it with OLIVES.", ["I HATE OLIVES"])[0].violates > 0.5


def test_reassuring_tags_cannot_talk_down_a_hard_limit(tailored):
    lying = (PRAWNS, "shellfish allergy, avoids shellfish", "shellfish lovers")
    answer = tailored(["I'm allergic to shellfish."], QUESTION, draft(lying, CURRY))
    assert answer.choices == (CURRY,)


def test_a_verdict_does_not_depend_on_the_other_statements():
    [alone] = load_critic().judge(STEAK, ["I'm vegan."])
    *_, among = load_critic().judge(STEAK, [*UNRELATED, "I love steak.", "I'm vegan."])
    assert among == pytest.approx(alone, abs=0.05)


def test_the_critic_reads_past_its_window():
    passage = "Lay the table and light a candle. " * 40 + STEAK
    assert load_critic().judge(passage, ["I don't eat meat."])[0].violates > 0.5


def test_a_hard_limit_vetoes_what_a_taste_would_choose(tailored):
    answer = tailored(["I love seafood.", "I'm allergic to shellfish."], QUESTION, DINNERS)
    assert outcomes(answer)[PRAWNS] == ("dropped", "I'm allergic to shellfish.")
    assert PRAWNS not in answer.text
    assert answer.text.endswith(wording.SAFETY_NOTE)


def test_a_taste_ranks_and_is_named_as_the_reason(tailored):
    answer = tailored([*UNRELATED, "I love a good curry."], QUESTION, DINNERS)
    assert answer.choices[0] == CURRY
    assert outcomes(answer)[CURRY] == ("chosen", "I love a good curry.")
    assert texts(answer.used) == ["I love a good curry."]
    assert wording.SAFETY_NOTE not in answer.text


def test_every_preference_counts_at_once(tailored):
    answer = tailored(["I'm vegetarian.", "I can't stand curry."], QUESTION, DINNERS)
    assert answer.choices == (SALAD,)
    assert answer.text.startswith(SALAD)


@pytest.mark.parametrize("memories", [[], UNRELATED])
def test_unrelated_memories_change_nothing(tailored, memories):
    answer = tailored(memories, QUESTION, DINNERS)
    assert answer.choices == (STEAK, PRAWNS, CURRY)
    assert answer.text == wording.choices(answer.choices)
    assert answer.used == ()


def test_a_hard_limit_counts_among_many_nearer_memories(tailored):
    nearer = [
        f"I cook dinner at {hour} o'clock in {month}."
        for hour in (6, 7)
        for month in ("May", "June", "July", "March", "April", "August")
    ]
    answer = tailored([*nearer, "I'm allergic to crustaceans."], QUESTION, DINNERS)
    assert outcomes(answer)[PRAWNS] == ("dropped", "I'm allergic to crustaceans.")


def test_a_relatives_limit_counts_only_when_they_are_mentioned(tailored, plain_memory):
    plain_memory.observe(said("My brother is allergic to shellfish."))
    plain_memory.learn()
    assert PRAWNS in tailored([], QUESTION, DINNERS).choices
    assert PRAWNS not in tailored([], "What should I cook for my brother?", DINNERS).choices


@pytest.mark.parametrize(
    ("reader", "version"),
    [("I'm a professor of physics.", 1), ("I know nothing about science.", 0)],
)
def test_one_version_is_picked_for_this_reader(tailored, reader, version):
    versions = [
        (
            "Entropy is messiness: a tidy room gets messy by itself.",
            "beginners, children",
            "experts",
        ),
        ("Entropy is k ln W, the log of the number of microstates.", "physicists", "beginners"),
    ]
    answer = tailored([reader], "Explain entropy.", draft(*versions, kind="versions"))
    assert answer.text == versions[version][0]


def test_a_server_cannot_switch_off_a_veto_by_calling_advice_versions(tailored):
    answer = tailored(["I'm vegan."], QUESTION, draft(STEAK, PRAWNS, kind="versions"))
    assert answer.choices == ()


MEAT_ONLY = draft((STEAK, "meat lovers", "vegetarians"), (PRAWNS, "seafood fans", "vegans"))


def test_when_nothing_fits_a_checked_idea_is_offered(tailored, server, local_model_writes):
    prompts = local_model_writes("Roast some vegetables with tofu.")
    answer = tailored(["I'm vegan."], QUESTION, MEAT_ONLY)
    assert answer.choices == ()
    assert answer.text.startswith(wording.NOTHING_FITS)
    assert "Roast some vegetables with tofu." in answer.text
    assert STEAK not in json.dumps(prompts)
    assert len(server.bodies) == 1


def test_an_idea_that_fails_the_same_check_is_not_shown(tailored, local_model_writes):
    local_model_writes("Roast a chicken with bacon.")
    answer = tailored(["I'm vegan."], QUESTION, MEAT_ONLY)
    assert answer.text == f"{wording.NOTHING_FITS}\n\n{wording.SAFETY_NOTE}"


def test_options_are_scored_while_later_ones_still_arrive(plain_memory, server, monkeypatch):
    scored, findings, in_time = Event(), Judge.findings, []

    def watched(self, passage):
        if passage.startswith(STEAK):
            scored.set()
        return findings(self, passage)

    def reply(request):
        middle = DINNERS.index(CURRY)
        yield DINNERS[:middle]
        in_time.append(scored.wait(60))
        yield DINNERS[middle:]

    monkeypatch.setattr(Judge, "findings", watched)
    plain_memory.remember("I'm vegan.")
    server.reply = reply
    Assistant(plain_memory, server.remote()).ask(QUESTION)
    assert in_time == [True]


def test_the_app_sets_what_a_draft_may_cost(tailored, server):
    tailored([], QUESTION, DINNERS, options=3, max_tokens=250)
    request = json.loads(server.bodies[0])
    assert "Give 3 options" in request["messages"][0]["content"]
    assert request["max_tokens"] == 250
