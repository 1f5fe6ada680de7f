"""What a conversation shows before its first message."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame

from ..ui.cards import empty_state
from ..ui.widgets import STRETCH, Part, button, frame, row

_STARTERS = (
    "I'm vegetarian, and I love spicy food.",
    "What should I cook tonight?",
    "Suggest something to do this weekend.",
)


def greeting(suggest: Callable[[str], object], set_up: Callable[[], object] | None) -> QFrame:
    """`set_up` opens the settings, and is given while there is no remote."""
    buttons = [button(each, partial(suggest, each), "chip") for each in _STARTERS]
    if set_up:
        buttons.append(button("Add a remote model for better answers", set_up, "link"))
    offers: list[Part] = [row(STRETCH, each, STRETCH) for each in buttons]
    text = "What you say about yourself is remembered here, and shapes later answers."
    return frame(empty_state("hearth", "Pull up a chair", text, *offers))


def incognito_greeting() -> QFrame:
    text = (
        "Your memory still shapes the answers, but nothing said here is kept or learned.\n"
        "Messages are sent as the mode below says, and the chat is gone when you leave it."
    )
    return frame(empty_state("incognito", "Incognito", text))
