"""Answers that are made on the device."""

import json
from collections.abc import Sequence
from functools import partial

from inglenook.answers import Answer, StatusEvent
from inglenook.errors import ModelError
from inglenook.models import LanguageModel, load_language_model
from inglenook.records import Record
from inglenook.relay import Relay
from inglenook.tailor import wording
from inglenook.tailor.local_prompt import build_prompt
from inglenook.tailor.recollection import recollect
from inglenook.tailor.tailor import Tailor
from inglenook.turn.situation import Answering, Ending, Situation

_MAX_TOKENS = 400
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
        raise ModelError(" ".join([*turn.notices, "There is no local language model to answer."]))
    text = "I can't write an answer without a language model."
    if relevant := turn.relevant(and_limits=True):
        quotes = wording.dated_quotes((record, record.text) for record in relevant)
        text += f" This is what I remember that may bear on it:\n\n{quotes}"
    return (yield from _from_memory(turn, text, relevant))


def _drafted(turn: Situation, model: LanguageModel) -> Answering:
    # Rewriting would wait on the very model that is drafting.
    tailor = Tailor(turn.brief, rewrite=False)
    summary = turn.settings.transcript.summary()
    prompt = build_prompt(
        model,
        turn.question.text,
        _system(turn),
        [*turn.details(), *turn.relevant(and_limits=True), *tailor.styler.hints()],
        turn.history,
        summary,
        min(turn.settings.max_tokens, _MAX_TOKENS),
        turn.material.text if turn.material else None,
    )
    grammar = _JSON_GRAMMAR if turn.ask.extras.json_only else None
    generate = partial(
        model.generate, prompt.messages, max_tokens=prompt.max_tokens, grammar=grammar
    )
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
    turn.seen += [turn.material.id] if turn.material else ()
    turn.ending = Ending(written.truncated, tailor.was_data)
    return turn.answer(tailor, "local", written.text, prompt.memories)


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
