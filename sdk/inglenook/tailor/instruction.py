"""What the server is asked for. It depends on the app's settings and never on the user."""

from collections.abc import Sequence

from inglenook.tailor.formats import Format

_INSTRUCTION = """\
You know only what the person asking writes. Their device will fit your reply to them.

Where the best answer depends on the person, reply with only this JSON:
{"kind": "choices", "options": [{"text": "...", "suits": "...", "not_for": "..."}]}
Give COUNT options that differ widely in style, setting, cost and demands, the usual answer \
first and some unusual ones too, so that almost anyone finds one. "text" is one or two sentences \
of concrete advice that stand alone. "suits" and "not_for" are a few comma-separated tastes, \
needs or limits. For an explanation that different readers need differently, set "kind" to \
"versions" and give up to three complete versions, each saying whom it suits. All must state \
the same facts. Put any safety warning in a key "warning" beside "options".

Answer anything else (a fact, a letter, code) as ordinary text, not JSON. Put a slot such as \
[your name] where a personal detail belongs. Copy placeholders such as [PERSON_1] exactly."""

_PROSE_INSTRUCTION = """\
Answer in ordinary prose, directly and concretely. Put a slot such as [your name] where a \
personal detail belongs. Copy placeholders such as [PERSON_1] exactly."""

_PLAN_INSTRUCTION = """\
You know only what the person asking writes. Their device will fit your plan to them.

Reply with only this JSON:
{"kind": "plan", "steps": [{"step": "...", "options": [{"text": "...", "suits": "...", \
"not_for": "..."}], "warning": "..."}]}
Give three to seven steps, in order. "step" is a short title that holds for all of its options. \
Give each step COUNT options that differ widely in cost, setting and demands, the usual one first \
and one that almost anyone can manage. Each must work whichever option is taken at the other \
steps. "text" is one concrete sentence that stands alone. "suits" and "not_for" are a few \
comma-separated tastes, needs or limits. Add "warning" only where anyone would need one for \
safety. Put a slot such as [your name] where a personal detail belongs. Copy placeholders such \
as [PERSON_1] exactly."""
_MOST_PER_STEP = 4

_DEPTHS = """\
Write one version for each of these depths, and name it in a key "depth": LIST."""
_ROLES = """\
With versions, add beside "options" a key "closings": an object with one closing sentence for \
each of these roles: LIST."""
_ROLE_CLOSINGS = {
    "teacher": "checks understanding",
    "coach": "urges a next step",
    "colleague": "raises a finer point",
}

_APP_FOR_PLANS = "Follow the instructions below too, but keep to this format."
_APP_COMES_FIRST = "Follow the instructions below too. If they set an output format, use theirs."
_COPY = "Copy placeholders such as [PERSON_1] exactly."
_THEIR_FORMAT = f"Follow the instructions below, and use their output format. {_COPY}"
_JSON_ONLY = f"Reply with only JSON. {_COPY}"


def instruction(
    options: int,
    *,
    with_system: bool = False,
    prose: bool = False,
    own: Format | None = None,
    depths: Sequence[str] = (),
    roles: Sequence[str] = (),
) -> str:
    """`own` is the app's output format, which replaces ours. `depths` and `roles` are its too."""
    if own:
        return _JSON_ONLY if own.json_only else _THEIR_FORMAT
    text = _PROSE_INSTRUCTION if prose else _INSTRUCTION.replace("COUNT", str(options))
    if depths and not prose:
        text += "\n\n" + _DEPTHS.replace("LIST", ", ".join(depths))
    if roles and not prose:
        listed = ", ".join(f'"{role}" ({_ROLE_CLOSINGS[role]})' for role in roles)
        text += "\n\n" + _ROLES.replace("LIST", listed)
    return f"{text}\n\n{_APP_COMES_FIRST}" if with_system else text


def plan_instruction(options: int, *, with_system: bool) -> str:
    text = _PLAN_INSTRUCTION.replace("COUNT", str(min(options, _MOST_PER_STEP)))
    return f"{text}\n\n{_APP_FOR_PLANS}" if with_system else text
