"""What the server is asked for. It depends on the app's settings and never on the user."""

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


def instruction(options: int, *, with_system: bool = False, prose: bool = False) -> str:
    text = _PROSE_INSTRUCTION if prose else _INSTRUCTION.replace("COUNT", str(options))
    return f"{text}\n\n{_APP_COMES_FIRST}" if with_system else text
