"""Answers that a remote model drafts."""

from dataclasses import replace
from functools import partial

from inglenook.agent.persona import DEPTHS
from inglenook.answers import Answer, StatusEvent
from inglenook.errors import RemoteError
from inglenook.privacy import Gate, Outgoing, Request
from inglenook.records import USER, Record
from inglenook.relay import Relay
from inglenook.tailor import wording
from inglenook.tailor.drafts import offers_choices, surviving_items
from inglenook.tailor.instruction import instruction, plan_instruction
from inglenook.tailor.intent import Intent, read_intent
from inglenook.tailor.steering import NOT_STEERED, steerer_for
from inglenook.tailor.tailor import Tailor
from inglenook.turn.safety import risks_of, warning_about
from inglenook.turn.situation import Answering, Ending, Situation


def prepare(turn: Situation, gate: Gate) -> Request:
    settings, ask = turn.settings, turn.ask
    outgoing = Outgoing(
        question=turn.question,
        instruction=_instruction(turn, gate),
        system=settings.system,
        material=None if ask.results else ask.material,
        extras=ask.extras,
        resent=ask.resent,
        results=ask.results,
        max_tokens=settings.max_tokens,
        orders_a_text=read_intent(turn.question.text) is Intent.COMPOSITION,
        earlier=[message for message in turn.history if message.role == USER],
        offers_choices=offers_choices,
        # Sifting by the question would favour the member of a cover group that is most like it.
        memories=(lambda: turn.profile) if gate.policy.mode == "cover" else turn.nearest_relevant,
        released=ask.released,
        cancel=turn.cancel,
    )
    return gate.prepare(outgoing)


def _instruction(turn: Situation, gate: Gate) -> str:
    settings, persona = turn.settings, turn.settings.persona
    if turn.ask.plans:
        return plan_instruction(settings.options, with_system=settings.system is not None)
    return instruction(
        settings.options,
        with_system=settings.system is not None,
        prose=turn.ask.prose or gate.policy.mode == "steer",
        own=turn.format,
        depths=persona.depths if persona and len(persona.depths) < len(DEPTHS) else (),
        roles=persona.roles if persona else (),
    )


def answer_remotely(turn: Situation, gate: Gate, request: Request) -> Answering:
    steerer = steerer_for(request, gate.policy, gate.models)
    passage = gate.admit(request, turn.sent.append)
    placeholders = request.masker.placeholders
    yield StatusEvent("drafting")
    with Relay(partial(passage.steer, steerer) if steerer else passage.send, turn.cancel) as draft:
        unknown = risks_of(turn, request)
        # A rewrite would keep the model from steering, and the server could time the pause.
        tailor = Tailor(
            turn.brief,
            placeholders.restore,
            rewrite=not steerer,
            warning=warning_about(unknown),
            restore_in_data=placeholders.restore_in_data,
        )
        for piece in draft:
            yield from turn.show(tailor.feed(piece))
        reply = draft.result()
    yield StatusEvent("tailoring")
    yield from turn.show(tailor.finish(truncated=reply.truncated))
    if tailor.found_nothing and not reply.calls:
        raise RemoteError("Its reply held nothing that could be read as an answer.")
    passage.note_shown(
        tailor.drafted_choices
        or surviving_items(reply.text, tailor.decisions, placeholders.restore)
    )
    if steerer and not steerer.has_read:
        turn.notices.append(NOT_STEERED)
    turn.seen += request.history
    calls = (request.extras.for_the_app(call, placeholders.restore) for call in reply.calls)
    turn.ending = Ending(reply.truncated, tailor.was_data, tuple(calls))
    answer = turn.answer(tailor, gate.policy.mode, reply.text, [*request.disclosed, *unknown])
    if placeholders.left_in(answer.text):
        turn.notices.append(wording.PLACEHOLDERS_LEFT)
    return replace(
        answer,
        withheld=request.withheld,
        would_help=_would_help(turn, gate, request, answer),
        usage=reply.usage,
    )


def _would_help(
    turn: Situation, gate: Gate, request: Request, answer: Answer
) -> tuple[Record, ...]:
    """Details that the question leans on, and memories that the draft was the worse without."""
    helpful = turn.details()
    if not answer.choices:
        helpful += [each.memory for each in answer.decisions if each.memory in turn.profile]
    if gate.policy.mode in ("anonymized", "steer"):
        helpful += turn.relevant()
    return tuple(record for record in dict.fromkeys(helpful) if record not in request.disclosed)
