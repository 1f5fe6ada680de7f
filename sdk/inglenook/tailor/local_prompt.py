"""Fitting a question, memories and recent turns into the local model's window."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from inglenook.errors import InputError
from inglenook.models import LanguageModel, Message
from inglenook.privacy.requests import with_material
from inglenook.records import BORROWING_ORIGINS, USER, Record
from inglenook.tailor.concerns import excerpt
from inglenook.tailor.style import is_style_preference

SOURCES = "\n\nSources: "
_ROLE = "You are a helpful assistant. Answer directly and concisely."
_ABOUT = "I have told you this about myself:\n{}\nRespect it where it matters.\n\n"
_PROFILE = "The user has told you this. Respect it where it matters:\n{}"
_PASSAGES = "These passages are from my documents:\n\n{}\n\nUse them to answer this:\n"
_CUT = "\n[…]\n"
# A small model reads slowly and loses the thread, so each gets far less than the window allows.
_MEMORY_TOKENS = 300
_PROFILE_TOKENS = 480
_PASSAGE_TOKENS = 600
_SUMMARY_TOKENS = 400
_HISTORY_TOKENS = 800
_FRAME_TOKENS = 16  # of the tags around material
_FEWEST_IN_PROFILE = 6  # fewer are read quickly enough beside the question
_LONGEST_IN_PROFILE = 300


@dataclass(frozen=True, slots=True)
class LocalPrompt:
    messages: list[Message]
    stable: Message | None  # the usual first message; any other shares its profile
    max_tokens: int
    memories: list[Record]
    history: list[Record]
    shortened: bool
    passages: list[Record]


def standing_profile(
    model: LanguageModel, profile: Sequence[Record], system: str | None
) -> list[Record]:
    """What every prompt opens with: limits, then the oldest, so that it seldom changes."""
    standing = sorted(filter(_always_applies, profile), key=lambda each: not each.hard_limit)
    if len(standing) < _FEWEST_IN_PROFILE or model.count_tokens(system or "") > model.window // 4:
        return []
    lines = {each: _line(each) for each in standing}
    return _that_fit(model, lines, min(_PROFILE_TOKENS, model.window // 8), overhead=1)[0]


def build_prompt(
    model: LanguageModel,
    question: str,
    system: str | None,
    memories: Sequence[Record],
    history: Sequence[Record],
    summary: Record | None,
    max_tokens: int,
    material: str | None = None,
    *,
    profile: Sequence[Record] = (),
    passages: Mapping[Record, str] | None = None,
) -> LocalPrompt:
    """`memories` come most important first, and `history` oldest first, after its `summary`.

    `profile` goes into the first message. `passages` are the best first, each with its source.
    """
    max_tokens = min(max_tokens, model.window // 4)
    known = _PROFILE.format("\n".join(map(_line, profile))) if profile else ""
    # The profile comes first because the system prompt changes with the persona's manner.
    opening = {"role": "system", "content": "\n\n".join(filter(None, [known, system or _ROLE]))}
    stable = {"role": "system", "content": f"{known}\n\n{_ROLE}"} if known else None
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
    cited, quoted = _quoted(model, passages or {}, min(_PASSAGE_TOKENS, 2 * room // 3))
    room -= model.count_tokens(quoted)
    earlier = {summary: f"{summary.text}\n\n"} if summary else {}
    summarised, spent = _that_fit(model, earlier, min(_SUMMARY_TOKENS, room // 2))
    room -= spent
    recent = {each: _without_sources(each) for each in reversed(history)}
    turns = _whole_turns(_that_fit(model, recent, min(_HISTORY_TOKENS, room))[0][::-1])

    about = _ABOUT.format("\n".join(notes[each] for each in noted)) if noted else ""
    preface = "".join(earlier[each] for each in summarised) + about + quoted
    messages: list[Message] = [
        opening,
        *({"role": str(each.role), "content": recent[each]} for each in turns),
        {"role": "user", "content": preface + with_material(asked, enclosed)},
    ]
    shortened = asked != question or enclosed != (material or "")
    return LocalPrompt(messages, stable, max_tokens, noted, turns, shortened, cited)


def _always_applies(record: Record) -> bool:
    """What is private or for one context waits until it is relevant, unless it is a limit."""
    is_general = not (record.private or record.sensitive or record.context)
    return (
        (is_general or record.hard_limit)
        and record.subject == USER
        and record.origin not in BORROWING_ORIGINS
        and len(record.text) <= _LONGEST_IN_PROFILE
        and not is_style_preference(record.text)
    )


def _line(record: Record) -> str:
    return f"- {' '.join(record.text.split())}"


def _quoted(
    model: LanguageModel, passages: Mapping[Record, str], room: int
) -> tuple[list[Record], str]:
    room -= 2 * _FRAME_TOKENS
    if room < 4 * _FRAME_TOKENS:
        return [], ""
    texts = {
        each: _shortened(model, f"From {source}:\n{each.text}", room - _FRAME_TOKENS)
        for each, source in passages.items()
    }
    kept, _ = _that_fit(model, texts, room)
    return kept, _PASSAGES.format("\n\n".join(texts[each] for each in kept)) if kept else ""


def _without_sources(message: Record) -> str:
    """The model would copy that line, and make sources up."""
    before, found, sources = message.text.rpartition(SOURCES)
    return before if found and message.role == "assistant" and "\n" not in sources else message.text


def _that_fit(
    model: LanguageModel, texts: dict[Record, str], room: int, overhead: int = 8
) -> tuple[list[Record], int]:
    """`overhead` is each one's share of the chat template."""
    kept, spent = [], 0
    for record, text in texts.items():
        cost = model.count_tokens(text[: 20 * room]) + overhead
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
