"""Answers that are made on the device."""

import json
import re
from collections.abc import Callable, Sequence
from threading import Event

from inglenook.answers import Answer, StatusEvent
from inglenook.documents import passages_for, source_of
from inglenook.errors import ModelError
from inglenook.models import Generation, LanguageModel, load_language_model
from inglenook.records import Record
from inglenook.relay import Relay
from inglenook.tailor import wording
from inglenook.tailor.local_prompt import SOURCES, build_prompt, standing_profile
from inglenook.tailor.recollection import recollect
from inglenook.tailor.tailor import Tailor
from inglenook.turn.latent import LatentMemory
from inglenook.turn.situation import Answering, Ending, Situation
from inglenook.turn.transcripts import IncognitoTranscript

_MAX_TOKENS = 400
_ANSWERED_HERE = re.compile(r", \w+ this was answered on this device")
_JSON_GRAMMAR = r"""
root ::= object
value ::= object | array | string | number | "true" | "false" | "null"
object ::= "{" " "? (string ": " value (", " string ": " value)*)? " "? "}"
array ::= "[" (value (", " value)*)? "]"
string ::= "\"" ([^"\\\x00-\x1f] | "\\" ["\\nt])* "\""
number ::= "-"? ("0" | [1-9] [0-9]{0,15}) ("." [0-9]{1,16})?
"""


def answer_locally(turn: Situation) -> Answering:
    yield StatusEvent("answering_locally")
    if turn.is_about_the_past:
        text, quoted = recollect(turn.question.text, turn.memory._index, turn.profile)
        return (yield from _from_memory(turn, text, quoted))
    if model := _language_model(turn):
        return (yield from _drafted(turn, model))
    if turn.format and turn.format.shape:  # a program could not read the apology below
        raise no_local_model(turn, "answer")
    text = "I can't write an answer without a language model."
    if relevant := turn.relevant(and_limits=True):
        quotes = wording.dated_quotes((record, record.text) for record in relevant)
        text += f" This is what I remember that may bear on it:\n\n{quotes}"
    if passages := _passages(turn):
        lines = (f"- {source}: {wording.quote(each.text)}" for each, source in passages.items())
        text += "\n".join(["\n\nYour documents say this:\n", *lines])
    return (yield from _from_memory(turn, text, [*relevant, *passages]))


def no_local_model(turn: Situation, task: str) -> ModelError:
    """With why the remote was not used, less the notice's claim that this was then answered."""
    causes = [_ANSWERED_HERE.sub("", notice) for notice in turn.notices]
    return ModelError(" ".join([*causes, f"There is no local language model to {task}."]))


def _drafted(turn: Situation, model: LanguageModel) -> Answering:
    # Rewriting would wait on the very model that is drafting.
    tailor = Tailor(turn.brief, rewrite=False)
    summary = turn.settings.transcript.summary()
    is_latent = turn.memory._models.latent_memory
    profile = standing_profile(model, turn.profile, turn.settings.system) if is_latent else []
    memories = [*turn.details(), *turn.relevant(and_limits=True), *tailor.styler.hints()]
    passages = _passages(turn)
    prompt = build_prompt(
        model,
        turn.question.text,
        _system(turn),
        [each for each in memories if each not in profile or _bears_repeating(each, turn)],
        turn.history,
        summary,
        min(turn.settings.max_tokens, _MAX_TOKENS),
        turn.material.text if turn.material else None,
        profile=profile,
        passages=passages,
    )
    grammar = _JSON_GRAMMAR if turn.ask.extras.json_only else None
    is_incognito = isinstance(turn.settings.transcript, IncognitoTranscript)
    latent = LatentMemory(turn.memory._vault, profile, is_writable=not is_incognito)

    def generate(emit: Callable[[str], None], stop: Event) -> Generation:
        if prompt.stable:
            model.prime(prompt.stable, latent, stop)
        return model.generate(
            prompt.messages,
            max_tokens=prompt.max_tokens,
            grammar=grammar,
            on_text=emit,
            cancel=stop,
        )

    with Relay(generate, turn.cancel) as draft:
        for piece in draft:
            yield from turn.show(tailor.feed(piece))
        written = draft.result()
    yield from turn.show(tailor.finish(truncated=written.truncated))
    if not turn.shown:
        yield from turn.show(["The local model had no answer to that."])
    elif prompt.passages and not turn.format:
        sources = dict.fromkeys(passages[each] for each in prompt.passages)
        yield from turn.show([SOURCES + "; ".join(sources)])
    latent.store()
    if prompt.shortened:
        turn.notices.append(
            "The message is too long for the local model: it read only the start and the end."
        )
    turn.seen += [each.id for each in (*prompt.history, *profile)]
    turn.seen += summary.sources if summary else ()
    turn.seen += [turn.material.id] if turn.material else ()
    turn.ending = Ending(written.truncated, tailor.was_data)
    prompted = [each for each in memories if each in prompt.memories or each in profile]
    return turn.answer(tailor, "local", written.text, [*prompted, *prompt.passages])


def _bears_repeating(record: Record, turn: Situation) -> bool:
    """A small model heeds best what stands next to the question."""
    return record in (*turn.details(), *turn.relevant()[:1])


def _passages(turn: Situation) -> dict[Record, str]:
    """Each with its source."""
    memory = turn.memory
    if turn.works_on_material or not memory._vault.files.has_documents():
        return {}
    found = passages_for(turn.question.text, memory._vault.files, memory._index, memory._models)
    return {each: source_of(each) for each in found}


def _system(turn: Situation) -> str | None:
    extras = turn.ask.extras
    if not extras.json_only:
        return turn.settings.system
    schema = extras.schema and extras.schema.fields.get("schema")
    order = f"Reply with JSON that fits this: {json.dumps(schema)}" if schema else "Reply in JSON."
    return "\n\n".join(filter(None, [turn.settings.system, order]))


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
