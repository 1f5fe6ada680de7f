"""Fitting a draft again once the user has replied to a question. No gate is in reach of it."""

from dataclasses import replace
from threading import Event

from inglenook.agent import replies
from inglenook.answers import Answer, Plan
from inglenook.errors import InputError
from inglenook.foreground import attending
from inglenook.privacy.placeholders import Placeholders
from inglenook.tailor import wording
from inglenook.tailor.tailor import Tailor
from inglenook.turn.asking import Ask, Settings
from inglenook.turn.planning import fit_plan
from inglenook.turn.safety import unknown_risks, warning_about
from inglenook.turn.situation import Situation
from inglenook.turn.transcripts import IncognitoTranscript, StoredTranscript


def clarified(
    settings: Settings,
    transcript: StoredTranscript | IncognitoTranscript,
    answer: Answer,
    given: object,
    cancel: Event | None,
) -> Answer:
    """The answer keeps its id, and its place in the conversation."""
    if not isinstance(answer, Answer) or answer.question is None:
        raise InputError("Only an Answer that has a `question` can be clarified.")
    reply = replies.read_reply(answer.question, given)
    question = transcript.question_of(answer.id)
    told = settings.told
    if isinstance(transcript, IncognitoTranscript):
        replies.note(reply, question, told)
    else:
        told = replies.learn(reply, question, answer.id, settings.memory)
    ask = Ask(
        question=question,
        mode=answer.mode,
        material=transcript.enclosure(question).material,
        plans=isinstance(answer, Plan),
    )
    turn = Situation(replace(settings, told=told, interruption_cost=None), ask, cancel)
    disclosed = {each for entry in answer.sent for each in entry.disclosed}
    with attending():
        fitted, shown = _fitted_again(turn, answer, disclosed)
    used = dict.fromkeys([*fitted.used, *(each for each in answer.used if each.id in disclosed)])
    transcript.amend(answer.id, fitted.text, {record.id for record in used})
    if answer.mode != "local" and answer.sent:
        transcript.journal.note_shown(answer.sent[0].id, shown)
    return replace(
        fitted,
        id=answer.id,
        used=tuple(used),
        sent=answer.sent,
        withheld=answer.withheld,
        would_help=answer.would_help,
        notices=tuple(dict.fromkeys([*answer.notices, *fitted.notices])),
        usage=answer.usage,
    )


def _fitted_again(turn: Situation, answer: Answer, disclosed: set[str]) -> tuple[Answer, list[str]]:
    exchanges = turn.settings.transcript.journal.exchanges()
    earlier = (item for exchange in exchanges for item in exchange.withheld)
    restore = Placeholders([*earlier, *answer.withheld]).restore
    truncated = wording.CUT_SHORT in answer.notices
    risks = [] if answer.mode == "local" else unknown_risks(turn, "", answer.withheld, disclosed)
    if isinstance(answer, Plan):
        return fit_plan(turn, answer.draft, answer.mode, restore, risks, truncated=truncated)
    tailor = Tailor(turn.brief, restore, warning=warning_about(risks))
    turn.shown += [*tailor.feed(answer.draft), *tailor.finish(truncated=truncated)]
    return turn.answer(tailor, answer.mode, answer.draft, risks), tailor.drafted_choices
