"""Answers that are made on the device."""

from collections.abc import Sequence
from functools import partial

from inglenook.answers import Answer, StatusEvent
from inglenook.errors import ModelError
from inglenook.models import LanguageModel, load_language_model
from inglenook.records import Record
from inglenook.relay import Relay
from inglenook.tailor import wording
from inglenook.tailor.local_prompt import build_prompt
from inglenook.tailor.recollection import is_about_the_past, recollect
from inglenook.tailor.tailor import Tailor
from inglenook.turn.situation import Answering, Situation

_MAX_TOKENS = 400


def answer_locally(turn: Situation) -> Answering:
    yield StatusEvent("answering_locally")
    if is_about_the_past(turn.question.text):
        text, quoted = recollect(turn.question.text, turn.memory._index, turn.profile)
        return (yield from _from_memory(turn, text, quoted))
    if model := _language_model(turn):
        return (yield from _drafted(turn, model))
    text = "I can't write an answer without a language model."
    if relevant := turn.relevant(and_limits=True):
        quotes = wording.dated_quotes((record, record.text) for record in relevant)
        text += f" This is what I remember that may bear on it:\n\n{quotes}"
    return (yield from _from_memory(turn, text, relevant))


def _drafted(turn: Situation, model: LanguageModel) -> Answering:
    # Rewriting would wait on the very model that is drafting.
    tailor = Tailor(turn.brief, rewrite=False)
    summary = turn.memory._digest.working_summary(turn.settings.conversation)
    prompt = build_prompt(
        model,
        turn.question.text,
        turn.settings.system,
        [*turn.details(), *turn.relevant(and_limits=True), *tailor.styler.hints()],
        turn.history,
        summary,
        min(turn.settings.max_tokens, _MAX_TOKENS),
    )
    generate = partial(model.generate, prompt.messages, max_tokens=prompt.max_tokens)
    with Relay(lambda emit, stop: generate(on_text=emit, cancel=stop), turn.cancel) as draft:
        for piece in draft:
            yield from turn.show(tailor.feed(piece))
        written = draft.result()
    yield from turn.show(tailor.finish(truncated=written.truncated))
    if not turn.shown:
        yield from turn.show(["The local model had no answer to that."])
    if prompt.shortened:
        turn.notices.append(
            "The message is too long for the local model: it read only the start and the end."
        )
    turn.seen += [message.id for message in prompt.history]
    turn.seen += summary.sources if summary else ()
    return turn.answer(tailor, "local", written.text, prompt.memories)


def _from_memory(turn: Situation, text: str, quoted: Sequence[Record]) -> Answering:
    yield from turn.show([text])
    return Answer(text=text, mode="local", draft="", used=tuple(quoted))


def _language_model(turn: Situation) -> LanguageModel | None:
    try:
        return load_language_model(turn.memory._models)
    except ModelError as error:
        if not turn.notices:
            raise
        turn.notices.append(str(error))  # raising would hide why the remote was not used
        return None
