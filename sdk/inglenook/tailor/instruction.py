"""What the server is asked for. It depends on the app's settings and never on the user."""

from inglenook.tailor.formats import Format

_INSTRUCTION = """\
You know only what the person asking writes. Their device will fit your reply to them.

Where the best answer depends on the person, reply with only this JSON:
{"kind": "choices", "options": [{"text": "...", "suits": "...", "not_for": "..."}]}
Give COUNT options that differ widely in style, setting, cost and demands, the usual answer \
first and some unusual ones too, so that almost anyone finds one. "text" is one or two sentences \
of concrete advice that stand alone. "suits" and "not_for" are a few comma-separated tastes, \
needs or limits. For an explanation that different readers need differently, set "kind" to \
"versions" and give up to three complete versions, each saying whom it suits.

Answer anything else (a fact, a letter, code) as ordinary text, not JSON. Put a slot such as \
[your name] where a personal detail belongs. Copy placeholders such as [PERSON_1] exactly."""

_PROSE_INSTRUCTION = """\
Answer in ordinary prose, directly and concretely. Put a slot such as [your name] where a \
personal detail belongs. Copy placeholders such as [PERSON_1] exactly."""

_APP_COMES_FIRST = "Follow the instructions below too. If they set an output format, use theirs."
_COPY = "Copy placeholders such as [PERSON_1] exactly."
_THEIR_FORMAT = f"Follow the instructions below, and use their output format. {_COPY}"
_JSON_ONLY = f"Reply with only JSON. {_COPY}"


def instruction(
    options: int, *, with_system: bool = False, prose: bool = False, own: Format | None = None
) -> str:
    """`own` is the app's output format, which replaces ours."""
    if own:
        return _JSON_ONLY if own.json_only else _THEIR_FORMAT
    text = _PROSE_INSTRUCTION if prose else _INSTRUCTION.replace("COUNT", str(options))
    return f"{text}\n\n{_APP_COMES_FIRST}" if with_system else text
