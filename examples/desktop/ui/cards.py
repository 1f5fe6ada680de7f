"""The pieces of which every account is made."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QBoxLayout, QFrame

from inglenook import Record

from .passage import Passage
from .widgets import STRETCH, Part, button, column, discard, frame, label, picture, row
from .words import describe

MOST_CARDS = 30


def card(caption: str, text: str, *extra: Part, marked: Sequence[str] = ()) -> QFrame:
    top = [label(caption, "hint")] if caption else []
    return frame(column(*top, Passage(text, "small", marked), *extra, gap=4, pad=11), "card")


def section(title: str, parts: Sequence[Part], total: int = 0) -> list[Part]:
    """Nothing, if there are no parts. `total` is how many there were before some were left out."""
    rest = [label(f"And {total - len(parts):,} more.", "hint")] if total > len(parts) else []
    return [8, label(title, "section"), *parts, *rest] if parts else []


def listed(records: Sequence[Record]) -> list[Part]:
    """A card for each, a page at a time."""
    cards: list[Part] = [card(describe(each), each.text) for each in records[:MOST_CARDS]]
    if rest := records[MOST_CARDS:]:
        cards.append(Fold(f"{len(rest):,} more", lambda: listed(rest)))
    return cards


def notice(text: str) -> QFrame:
    return frame(row(label(text), pad=10), "notice")


def empty_state(sign: str, title: str, text: str, *extra: Part) -> QBoxLayout:
    words = label(title, "heading", centred=True), label(text, "soft", centred=True)
    return column(STRETCH, picture(sign, 52), 4, *words, 8, *extra, STRETCH, pad=28)


class Fold(QFrame):
    """A link that makes and shows its content when asked."""

    def __init__(self, what: str, make: Callable[[], Sequence[Part]]) -> None:
        super().__init__()
        self._what, self._make = what, make
        self._content: QFrame | None = None
        self._link = button(f"Show {what}", self._toggle, "link")
        self._column = column(row(self._link, STRETCH), gap=4)
        self.setLayout(self._column)

    def _toggle(self) -> None:
        if self._content:
            discard(self._content)
            self._content = None
        else:
            self._content = frame(column(*self._make()))
            self._column.addWidget(self._content)
        self._link.setText(f"{'Hide' if self._content else 'Show'} {self._what}")
