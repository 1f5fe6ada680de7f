"""What the user shows by picking one of the options that were offered."""

import re

from inglenook.detect.markup import find_markup
from inglenook.detect.references import points_at_a_choice
from inglenook.learning.statement import Statement
from inglenook.records import Stance


def choice_in(assistant: str, user: str) -> Statement | None:
    options = re.split(r"(?<!\S)\d\. ", assistant[:8000])[1:]
    places = reference.positions if (reference := points_at_a_choice(user)) else ()
    if "?" in user or len(places) != 1 or places[0] >= len(options) or not options:
        return None
    return picked(options[places[0]])


def picked(option: str) -> Statement | None:
    return _verdict("I chose", option, "like")


def turned_down(option: str) -> Statement | None:
    return _verdict("I turned down", option, "dislike")


def _verdict(verb: str, option: str, stance: Stance) -> Statement | None:
    quote = option[:160].strip(" .\n")
    if not quote or find_markup(quote):
        return None
    text = f"{verb} “{quote}”."
    return Statement(text=text, kind="preference", confidence=0.5, origin="choice", stance=stance)
