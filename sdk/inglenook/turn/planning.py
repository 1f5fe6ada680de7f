"""Plans: drafted by the remote model or the local one, and fitted on the device."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from inglenook.agent.planner import Planner, as_concerns
from inglenook.answers import Plan, StatusEvent
from inglenook.errors import RemoteError
from inglenook.models import load_language_model
from inglenook.privacy import Gate, Request
from inglenook.records import Mode, Record
from inglenook.relay import Relay
from inglenook.tailor import wording
from inglenook.tailor.drafts.plans import read_plan
from inglenook.tailor.edits import Editor
from inglenook.tailor.local_prompt import build_prompt
from inglenook.tailor.slots import Slots
from inglenook.tailor.style import Styler
from inglenook.turn.local import no_local_model
from inglenook.turn.safety import risks_of, warning_about
from inglenook.turn.situation import Answering, Situation

_LOCAL_TOKENS = 300
_LOCAL_ORDER = "Reply with a numbered plan of three to six steps, each one concrete sentence."
_LOCAL_GRAMMAR = r"""
root ::= "1" step "2" step "3" step ("4" step ("5" step ("6" step)?)?)?
step ::= ". " [A-Z] [^\n]{8,200} "\n"
"""


def plan_remotely(turn: Situation, gate: Gate, request: Request) -> Answering:
    passage = gate.admit(request, turn.sent.append)
    placeholders = request.masker.placeholders
    yield StatusEvent("drafting")
    with Relay(passage.send, turn.cancel) as draft:
        for _ in draft:
            pass
        reply = draft.result()
    risks = risks_of(turn, request)
    plan, shown = fit_plan(
        turn, reply.text, gate.policy.mode, placeholders.restore, risks, truncated=reply.truncated
    )
    if not plan.steps:
        raise RemoteError("Its reply held nothing that could be read as a plan.")
    passage.note_shown(shown)
    turn.seen += request.history
    if placeholders.left_in(plan.text):
        turn.notices.append(wording.PLACEHOLDERS_LEFT)
    blocking = [step.memory for step in plan.steps if step.outcome != "chosen"]
    helpful = [*turn.details(), *(each for each in turn.profile if each in blocking)]
    return replace(
        plan,
        used=tuple(dict.fromkeys([*plan.used, *request.disclosed])),
        withheld=request.withheld,
        would_help=tuple(each for each in dict.fromkeys(helpful) if each not in request.disclosed),
        usage=reply.usage,
    )


def plan_locally(turn: Situation) -> Answering:
    """The local model writes one way to do each step, with the relevant memories in sight."""
    yield StatusEvent("answering_locally")
    model = load_language_model(turn.memory._models)
    if model is None:
        raise no_local_model(turn, "plan")
    prompt = build_prompt(
        model,
        f"{turn.question.text}\n\n{_LOCAL_ORDER}",
        turn.settings.system,
        [*turn.details(), *turn.relevant(and_limits=True)],
        turn.history,
        None,
        min(turn.settings.max_tokens, _LOCAL_TOKENS),
    )
    written = model.generate(
        prompt.messages, max_tokens=prompt.max_tokens, grammar=_LOCAL_GRAMMAR, cancel=turn.cancel
    )
    plan, _ = fit_plan(turn, written.text, "local", str, (), truncated=written.truncated)
    turn.seen += [message.id for message in prompt.history]
    return replace(
        plan,
        text=plan.text or "The local model had no plan for that.",
        used=tuple(dict.fromkeys([*plan.used, *prompt.memories])),
    )


def fit_plan(
    turn: Situation,
    draft: str,
    mode: Mode,
    restore: Callable[[str], str],
    risks: Sequence[Record],
    *,
    truncated: bool,
) -> tuple[Plan, list[str]]:
    """The plan, and its choices in the server's own words."""
    goal = turn.question.text
    styler = Styler(turn.profile, goal, Editor(turn.memory._models, turn.cancel))
    lessons = as_concerns(turn.settings.lessons_for(goal))
    planner = Planner(
        goal,
        lambda step: [*turn.concerns(step), *lessons],
        turn.adapter,
        Slots(turn.profile, goal),
        styler,
        restore,
        turn.cancel,
    )
    drafted = read_plan(draft, truncated=truncated)
    plan = planner.fit(drafted, draft, mode, warning_about(risks))
    notices = (*plan.notices, *[wording.CUT_SHORT] * (truncated or drafted.breaks_off))
    used = tuple(dict.fromkeys([*plan.used, *risks]))
    return replace(plan, notices=notices, used=used), planner.drafted_choices
