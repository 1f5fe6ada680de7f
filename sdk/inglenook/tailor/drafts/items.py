"""The items of a draft that a follow-up can point at, as in "the second one"."""

import re
from collections.abc import Callable, Sequence

from inglenook.answers import Decision
from inglenook.detect.sentences import split_sentences
from inglenook.tailor.drafts.plans import read_plan
from inglenook.tailor.drafts.reader import options_in

_LIST_ITEM = re.compile(r"^(?:[-*•]|\d{1,3}[.)]) +(\S.*)", re.MULTILINE)


def offers_choices(draft: str) -> bool:
    """Whether tailoring, for anyone at all, could have dropped or reordered its items."""
    if options_in(draft) or len(_LIST_ITEM.findall(draft)) > 1:
        return True
    return bool(read_plan(draft, truncated=False).steps[1:])


def surviving_items(
    draft: str, decisions: Sequence[Decision], restore: Callable[[str], str]
) -> list[str]:
    """The list items of a prose draft that were shown, in the server's own words."""
    dropped = {each.text for each in decisions if each.outcome == "dropped"}
    return [
        item
        for item in _LIST_ITEM.findall(draft)
        if split_sentences(restore(item))[0].rstrip() not in dropped
    ]
