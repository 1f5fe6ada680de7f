"""Why an answer came out as it did."""

from collections.abc import Callable
from functools import partial

from inglenook import Answer, Decision, Record

from ..ui.cards import MOST_CARDS, Fold, card, section
from ..ui.passage import Passage
from ..ui.widgets import Part, button, column, frame, label, row
from ..ui.words import describe

_OUTCOMES = {  # the words, their look, and how the memory behind it is introduced
    "chosen": ("✓ Chosen", "good", "Suits"),
    "rewritten": ("✎ Rewritten", "count", "To fit"),
    "dropped": ("✕ Dropped", "bad", "Goes against"),
    "passed_over": ("Passed over", "section", "The chosen one better suits"),
}
_NOT_KEPT = (
    "The store keeps an answer but not its reasons. They are here until you lock, quit or forget "
    "something."
)
_UNSHAPED = "No memory shaped this answer. Say what you like, or what you avoid, and some will."


def why(
    answer: Answer | None, show: Callable[[str], object], share: Callable[[Record], object] | None
) -> list[Part]:
    """`show` opens a memory by its id. `share` asks again with one, if that can be done."""
    if answer is None:
        return [label(_NOT_KEPT, "soft")]
    used = [_memory(each, "Open", partial(show, each.id)) for each in answer.used[:MOST_CARDS]]
    ranked = sorted(answer.decisions, key=lambda each: list(_OUTCOMES).index(each.outcome))
    decided = [_decision(each) for each in ranked[:MOST_CARDS]]
    helpful = [
        _memory(each, "Send it once and ask again", partial(share, each))
        for each in answer.would_help[:MOST_CARDS]
        if share
    ]
    parts = section("Memories used", used, len(answer.used))[1:] or [label(_UNSHAPED, "soft")]
    parts += section("What was drafted, and what became of it", decided, len(ranked))
    parts += section("The remote model could do better if it knew", helpful)
    if answer.draft and answer.draft != answer.text:
        parts.append(Fold("the draft as it came", lambda: [card("", answer.draft)]))
    return parts


def _memory(record: Record, action: str, act: Callable[[], object]) -> Part:
    foot = row(label(describe(record), "hint"), button(action, act, "link"))
    foot.setStretch(0, 1)
    return card("", record.text, foot)


def _decision(decision: Decision) -> Part:
    words, look, link = _OUTCOMES[decision.outcome]
    parts: list[Part] = [label(words, look), Passage(decision.text, "small")]
    if decision.memory:
        parts.append(Passage(f"{link} “{decision.memory.text}”", "hint"))
    return frame(column(*parts, gap=4, pad=11), "card")
