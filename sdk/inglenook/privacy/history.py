"""Earlier turns as the server knows them, and follow-ups that would tell it more."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from inglenook.detect.references import points_at_a_choice
from inglenook.privacy.resent import Past, Unchecked
from inglenook.vault.exchanges import Exchange

# No tokenizer is asked: the remote's is unknown, and the count must be the same for everyone.
_BYTES_PER_TOKEN = 4
_REACH = 6


class Pointer(NamedTuple):
    """Why a follow-up needs approval, and the words that tell the server what is meant."""

    reason: str
    note: str


def within_budget(past: Sequence[Past], tokens: int, *, in_mid_turn: bool) -> Sequence[Past]:
    """The latest whole turns that fit. The one in hand is free, as is the latest with material."""
    start, room = len(past), tokens * _BYTES_PER_TOKEN
    is_free, had_material = in_mid_turn, False
    for place in reversed(range(len(past))):
        step = past[place]
        if isinstance(step, Exchange) and step.has_material and not had_material:
            had_material = True
        elif not is_free and (room := room - _size(step)) < 0:
            break
        if not step.results:
            start, is_free = place, False
    return past[start:]


def pointer_in(
    message: str,
    exchanges: Sequence[Exchange],
    previous_question: str | None,
    offers_choices: Callable[[str], bool],
) -> Pointer | None:
    """Whether there is one depends on the messages and drafts alone, not on what was chosen."""
    reference = points_at_a_choice(message) if previous_question else None
    if reference is None:
        return None
    # "It" means something in the last answer, but "the second one" can reach further back.
    within_reach = (
        exchanges[-_REACH:]
        if reference.positions
        else [each for each in exchanges[-1:] if each.question_id == previous_question]
    )
    offer = next((each for each in reversed(within_reach) if offers_choices(each.draft)), None)
    if offer is None:
        was_sent = bool(exchanges) and exchanges[-1].question_id == previous_question
        return None if was_sent else Pointer("It follows an answer made on this device.", "")
    shown = offer.shown
    meant = [shown[place] for place in reference.positions if -len(shown) <= place < len(shown)]
    lines = [f"- {text}" for text in dict.fromkeys(meant or shown)]
    return Pointer(
        "It points at a suggestion that was chosen for you, which the remote model would learn.",
        "\n".join(["From your earlier reply, I mean:", *lines]) if lines else "",
    )


def _size(step: Past) -> int:
    texts = [step.said] if isinstance(step, Unchecked) else [step.sent, step.draft]
    texts += [*step.results, *(call.arguments for call in step.calls)]
    return sum(len(text.encode(errors="replace")) for text in texts)
