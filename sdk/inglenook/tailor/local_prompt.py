"""Fitting a question, memories and recent turns into the local model's window."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from inglenook.errors import InputError
from inglenook.models import LanguageModel, Message
from inglenook.privacy.requests import with_material
from inglenook.records import Record
from inglenook.tailor.concerns import excerpt

_ROLE = "You are a helpful assistant. Answer directly and concisely."
_ABOUT = "I have told you this about myself:\n{}\nRespect it where it matters.\n\n"
_CUT = "\n[…]\n"
# A small model reads slowly and loses the thread, so each gets far less than the window allows.
_MEMORY_TOKENS = 300
_SUMMARY_TOKENS = 400
_HISTORY_TOKENS = 800
_FRAME_TOKENS = 16  # of the tags around material


@dataclass(frozen=True, slots=True)
class LocalPrompt:
    messages: list[Message]
    max_tokens: int
    memories: list[Record]
    history: list[Record]
    shortened: bool


def build_prompt(
    model: LanguageModel,
    question: str,
    system: str | None,
    memories: Sequence[Record],
    history: Sequence[Record],
    summary: Record | None,
    max_tokens: int,
    material: str | None = None,
) -> LocalPrompt:
    """`memories` come most important first, and `history` oldest first, after its `summary`."""
    max_tokens = min(max_tokens, model.window // 4)
    opening = {"role": "system", "content": system or _ROLE}
    frame = [opening, {"role": "user", "content": _ABOUT}]
    room = model.window - max_tokens - model.count_prompt_tokens(frame)
    if room < model.window // 8:
        raise InputError("The system prompt leaves no room in the local model's window.")

    notes = {each: f"- {excerpt(each.text, question)}" for each in memories}
    noted, spent = _that_fit(model, notes, min(_MEMORY_TOKENS, room // 3))
    asked = _shortened(model, question, room - spent)
    room -= spent + model.count_tokens(asked)
    # The last answer keeps some room, since a follow-up on the material is about both.
    spared = min(room // 3, sum(len(each.text) for each in history[-2:]))
    enclosed = (
        _shortened(model, material, max(1, room - spared - _FRAME_TOKENS)) if material else ""
    )
    room -= model.count_tokens(enclosed) + _FRAME_TOKENS if enclosed else 0
    earlier = {summary: f"{summary.text}\n\n"} if summary else {}
    summarised, spent = _that_fit(model, earlier, min(_SUMMARY_TOKENS, room // 2))
    room -= spent
    recent = {each: each.text for each in reversed(history)}
    turns = _whole_turns(_that_fit(model, recent, min(_HISTORY_TOKENS, room))[0][::-1])

    about = _ABOUT.format("\n".join(notes[each] for each in noted)) if noted else ""
    preface = "".join(earlier[each] for each in summarised) + about
    messages: list[Message] = [
        opening,
        *({"role": str(each.role), "content": each.text} for each in turns),
        {"role": "user", "content": preface + with_material(asked, enclosed)},
    ]
    shortened = asked != question or enclosed != (material or "")
    return LocalPrompt(messages, max_tokens, noted, turns, shortened)


def _that_fit(
    model: LanguageModel, texts: dict[Record, str], room: int
) -> tuple[list[Record], int]:
    kept, spent = [], 0
    for record, text in texts.items():
        cost = model.count_tokens(text[: 20 * room]) + 8  # with its share of the chat template
        if spent + cost > room:
            break
        kept.append(record)
        spent += cost
    return kept, spent


def _whole_turns(messages: Sequence[Record]) -> list[Record]:
    """Questions with their replies; some chat templates refuse anything but strict turns."""
    pairs = pairwise(messages)
    return [
        each
        for pair in pairs
        if [*(m.role for m in pair)] == ["user", "assistant"]
        for each in pair
    ]


def _shortened(model: LanguageModel, text: str, room: int) -> str:
    """Keeps the start and the end, which is where people put what they want done."""
    half = 4 * room
    kept = text if len(text) <= 2 * half else text[:half] + _CUT + text[-half:]
    while (tokens := model.count_tokens(kept)) > room and half > 1:
        half = max(1, int(min(half, len(kept) // 2) * 0.95 * room / tokens))
        kept = text[:half] + _CUT + text[-half:]
    return kept
