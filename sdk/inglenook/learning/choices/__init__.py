"""What the user shows by picking one of the options that were offered.

`offers` finds the options, `pointing` and `attitudes` read the reply clause by clause, `picks`
weighs the clauses, and `quoting` keeps the server's links and orders out of the record.
"""

from collections.abc import Iterable

from inglenook.learning.choices.attitudes import Attitude, read_clauses
from inglenook.learning.choices.offers import invites_a_pick, listed_options, options_in_prose
from inglenook.learning.choices.picks import pick_among, remarks_on
from inglenook.learning.choices.pointing import Options
from inglenook.learning.choices.quoting import quotable
from inglenook.learning.replies import reply_in
from inglenook.learning.statement import Statement
from inglenook.records import Stance

_CONFIDENCE = 0.5
_MAX_CHARS = 599
# A longer message has moved on to a task of its own, or holds pasted text.
_MAX_MESSAGE_CHARS = 2000


def choice_in(assistant: str, user: str) -> Statement | None:
    if len(user) > _MAX_MESSAGE_CHARS or "```" in user:
        return None
    options = listed_options(assistant)
    # "Do you prefer tea or coffee?" draws a reply, which says more than a choice.
    if not options and (not (options := options_in_prose(assistant)) or reply_in(assistant, user)):
        return None
    clauses = list(read_clauses(user, Options(options)))
    pick = pick_among(clauses)
    if not pick or not pick.target or not 0 <= (place := pick.target.places[0]) < len(options):
        return None
    if pick.attitude == Attitude.NAMES and not invites_a_pick(assistant):
        return None
    return _statement("I chose", options[place], "like", remarks_on(pick, clauses))


def picked(option: str) -> Statement | None:
    return _statement("I chose", option, "like")


def turned_down(option: str) -> Statement | None:
    return _statement("I turned down", option, "dislike")


def _statement(
    verb: str, option: str, stance: Stance, remarks: Iterable[str] = ()
) -> Statement | None:
    if not (quote := quotable(option)):
        return None
    text = f"{verb} “{quote}”."
    for remark in remarks:
        if len(text) + 1 + len(remark) <= _MAX_CHARS:
            text += f" {remark}"
    return Statement(
        text=text, kind="preference", confidence=_CONFIDENCE, origin="choice", stance=stance
    )
