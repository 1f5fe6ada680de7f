import json
from threading import Event

import pytest

from inglenook import Assistant, CancelledError, ModelError, RemoteError
from inglenook.tailor import wording
from inglenook.tailor.drafts.plans import read_plan
from tests.support import CURRY, PRAWNS, STEAK

GOAL = "Plan a day in the city."
BUS, WALK = "Take the overnight bus.", "Take the morning train."


def step(title, *texts, **extra):
    return {
        "step": title,
        "options": [{"text": text, "suits": "anyone"} for text in texts],
        **extra,
    }


STEPS = [
    step("Travel", BUS, WALK, warning="Keep your bag in sight."),
    step("Lunch", STEAK, CURRY),
    step("Dinner", STEAK, PRAWNS),
]
PLAN = json.dumps({"kind": "plan", "steps": STEPS})


def test_each_step_keeps_the_limits_or_says_that_it_cannot(assistant_for, server, plain_memory):
    stranger = assistant_for([], PLAN).plan(GOAL)
    assistant = assistant_for(["I'm vegan."], PLAN)
    plan = assistant.plan(GOAL)

    assert [each.choice for each in stranger.steps] == [BUS, STEAK, STEAK]
    assert [each.choice for each in plan.steps][1:] == [CURRY, None]
    assert [each.outcome for each in plan.steps] == ["chosen", "chosen", "blocked"]
    assert [each.memory.text for each in plan.steps[1:]] == ["I'm vegan."] * 2
    assert "3. Dinner: None of the suggested ways" in plan.text
    assert "Keep your bag in sight." in plan.text
    assert STEAK not in plan.text
    assert len(server.bodies) == 2
    assert server.bodies[0] == server.bodies[1] == plan.sent[0].body.encode()

    assistant.ask("And what should I pack?")
    assert json.loads(server.bodies[2])["messages"][2]["content"] == PLAN
    assert assistant.preview("Tell me more about the second one.").needs_approval
    receipt = plain_memory.forget(plan.steps[1].memory.id)
    assert plan.id in [each.id for each in receipt.records]


def test_a_title_cannot_carry_what_breaks_a_limit(assistant_for):
    reply = json.dumps({"steps": [step("Eat a big steak dinner", "Go at seven.", "Go at nine.")]})
    assert assistant_for(["I'm vegan."], reply).plan(GOAL).steps[0].outcome == "blocked"


def test_with_no_model_to_fall_back_on_the_error_claims_no_answer(assistant_for):
    with pytest.raises(ModelError, match=r"^The remote model failed\. Its reply held nothing"):
        assistant_for([], "I cannot help with that.").plan(GOAL)


def test_a_taste_leaves_no_step_out(assistant_for):
    reply = json.dumps({"steps": [step("Dinner", PRAWNS)]})
    plan = assistant_for(["I really dislike prawns."], reply).plan("Plan my dinner.")
    assert (plan.steps[0].outcome, plan.steps[0].choice) == ("compromise", PRAWNS)
    assert "seems to go against" in plan.text


def test_a_lesson_from_a_like_task_guides_the_choice(assistant_for, plain_memory):
    assistant = assistant_for([], json.dumps({"steps": STEPS[:1]}))
    lesson = "Avoid the overnight bus: I cannot sleep on it."
    assistant.record_experience(GOAL, succeeded=False, lesson=lesson)
    [travel] = assistant.plan(GOAL).steps
    assert (travel.choice, travel.memory.kind) == (WALK, "experience")


def test_names_are_masked_and_put_back(assistant_for, server):
    reply = json.dumps({"steps": [step("Invite", "Ring [PERSON_1] today.")]})
    plan = assistant_for([], reply).plan("Plan a party for my sister Miriam Okafor.")
    assert b"Miriam" not in server.bodies[0]
    assert plan.steps[0].choice == "Ring Miriam Okafor today."


@pytest.mark.parametrize(
    ("draft", "truncated", "sizes"),
    [
        (f"Sure!\n```json\n{PLAN}\n```\nEnjoy.", False, [2, 2, 2]),
        (PLAN.replace('"', "'"), False, [2, 2, 2]),
        (PLAN.replace("}]}", "},]}"), False, [2, 2, 2]),
        (PLAN[:-40], True, [2, 2]),
        (PLAN[:-40], False, [2, 2]),
        (json.dumps(STEPS), False, [2, 2, 2]),
        (json.dumps({"plan": {"steps": ["Pack a bag.", "Leave."]}}), False, [1, 1]),
        (json.dumps({"steps": [{"title": "Go", "alternatives": ["Walk.", "Ride."]}]}), False, [2]),
        (json.dumps({"options": ["Walk.", "Ride."]}), False, [2]),
        ("<think>1. Hm.</think>Here:\n1. **Pack** it.\n2. Leave.\n\nBye.", False, [1, 1]),
        ("- Pack.\n- Leave for the", True, [1]),
        ('{"steps": [null, 3, {}, {"options": []}]}', False, []),
        ('{"a":' * 5000, False, []),
        ("I can't help with that.", False, []),
    ],
    ids=range(14),
)
def test_bad_drafts(draft, truncated, sizes):
    assert [len(each.options) for each in read_plan(draft, truncated=truncated).steps] == sizes


def test_a_plan_that_breaks_off_has_a_notice_whatever_the_server_says(assistant_for):
    plan = assistant_for([], PLAN[:-40]).plan(GOAL)
    assert len(plan.steps) == 2
    assert wording.CUT_SHORT in plan.notices


def test_an_endless_plan_is_cut_with_a_notice(assistant_for):
    plan = assistant_for([], "".join(f"{n}. Do thing {n}.\n" for n in range(1, 99))).plan(GOAL)
    assert (len(plan.steps), len(plan.notices)) == (20, 1)


def test_a_draft_with_no_plan_is_a_failed_remote(assistant_for, server):
    with pytest.raises(RemoteError, match="as a plan"):
        assistant_for([], "No.", fallback=False).plan(GOAL)
    with pytest.raises(ModelError, match="remote model failed"):
        assistant_for([], "No.").plan(GOAL)
    assert len(server.bodies) == 2


def test_it_can_be_cancelled(assistant_for, server):
    cancel = Event()
    cancel.set()
    with pytest.raises(CancelledError):
        assistant_for([], PLAN).plan(GOAL, cancel=cancel)
    assert server.bodies == []


def test_the_local_model_plans_when_there_is_no_remote(memory):
    plan = Assistant(memory, max_tokens=90).plan(GOAL)
    assert (plan.mode, plan.sent) == ("local", ())
    assert plan.steps[0].choice in plan.text
