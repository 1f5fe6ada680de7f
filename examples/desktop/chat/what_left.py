"""What left this device for one answer."""

from functools import partial

from inglenook import LedgerEntry

from ..ui.cards import Fold, card, listed, section
from ..ui.widgets import Part, column, frame, label
from ..ui.words import counted, when
from .modes import NAMES
from .requests import kept_back, placeholders, readable
from .turns import Turn

_NO_COPY = "Its words are not kept: only the time, the address and the size."


def what_left(turn: Turn) -> list[Part]:
    if not turn.sent:
        return [_headline(*_nothing_to_show(turn))]
    *earlier, last = turn.sent
    withheld = turn.answer.withheld if turn.answer else ()
    marked = placeholders(withheld) or [each for each in last.masked if each.startswith("[")]
    used = turn.answer.used if turn.answer else ()
    behind = listed([each for each in used if each.id in last.disclosed])
    total = sum(entry.size for entry in turn.sent)
    title = f"{counted(len(turn.sent), 'request')}, {total:,} bytes"
    if last.disclosed:
        promise = f"It drew on {counted(len(last.disclosed), 'memory', 'memories')}."
    else:
        promise = "Nothing from your memory was added." if last.body else ""
    parts = [_headline(title, promise), *_request(last, marked)]
    parts += section("Memories behind it", behind)
    if withheld:
        parts += kept_back(withheld)
    elif last.masked:
        parts += section("Kept on this device", [card("", ", ".join(last.masked))])
    folds = [
        Fold(f"request {number}", partial(_request, entry, marked))
        for number, entry in enumerate(earlier, start=1)
    ]
    return parts + section("Sent before it", folds)


def _nothing_to_show(turn: Turn) -> tuple[str, str]:
    if turn.answer:
        return "Nothing left", "This was answered on this device alone."
    if turn.may_have_left:
        return "A request may have left", f"The answer was never finished. {_NO_COPY}"
    return "Nothing on the ledger", "It holds no request for this message."


def _headline(title: str, text: str) -> Part:
    lines = [label(title, "strong"), *([label(text)] if text else [])]
    return frame(column(*lines, gap=2, pad=12), "news")


def _request(entry: LedgerEntry, marked: list[str]) -> list[Part]:
    mode = NAMES.get(entry.mode, entry.mode.capitalize())
    address = card(f"Sent to this address · {mode} · {when(entry.at)}", entry.destination)
    if entry.body is None:
        return [address, label(_NO_COPY, "hint")]
    return [address, *readable(entry.body, marked)]
