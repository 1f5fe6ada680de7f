"""Picks out the mentions that identify the user or the people around them."""

from collections.abc import Iterator
from dataclasses import replace

from inglenook.detect.entities.fame import is_famous
from inglenook.detect.entities.mentions import Mention
from inglenook.detect.entities.parties import is_party
from inglenook.detect.entities.people import is_private_person
from inglenook.detect.entities.setting import Setting, setting_of, speaks_of_oneself, surroundings
from inglenook.detect.entities.ties import is_linked, tie_of

_NEAR_CHARS = 200


def private_mentions(text: str, mentions: list[Mention]) -> list[Mention]:
    if not mentions:
        return []
    setting = setting_of(text, names_the_famous=any(map(is_famous, mentions)))
    stated = {mention.start: mention for mention in _stated(text, mentions, setting)}
    return [
        stated.get(mention.start, mention)
        for mention in mentions
        if mention.start in stated
        or is_party(mention, surroundings(text, mention), setting, personal=bool(stated))
    ]


def _stated(text: str, mentions: list[Mention], setting: Setting) -> Iterator[Mention]:
    """Private people, and what the wording ties to them or to the user."""
    previous: Mention | None = None
    for mention in mentions:
        around = surroundings(text, mention)
        if previous and mention.start - previous.end > _NEAR_CHARS:
            previous = None
        # Of a famous person, "born in" and "studied at" are no secret.
        of_the_user = setting.first_person and not setting.names_the_famous
        personal = bool(previous) or of_the_user or speaks_of_oneself(around.before + around.after)
        category = tie_of(mention, around, personal=personal)
        if not category and is_private_person(mention, around, setting):
            category = "PERSON"
        if not category and previous and is_linked(previous, mention, text):
            category = mention.category
        if category:
            previous = replace(mention, category=category)
            yield previous
