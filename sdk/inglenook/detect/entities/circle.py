"""Picks out the mentions that identify the user or the people around them."""

from collections.abc import Iterator
from dataclasses import replace

from inglenook.detect.entities.mentions import Mention
from inglenook.detect.entities.people import is_close, is_famous, is_private_person
from inglenook.detect.entities.setting import setting_of, surroundings
from inglenook.detect.entities.ties import is_party, tie_of
from inglenook.detect.vocabulary import Kind

# What may lie between two names that share a tie: "at Acme in Leeds", "in Leeds, Yorkshire".
_SAME_TIE = frozenset({", ", " in ", " at ", " near ", " and ", " (", " - "})
_NEAR_CHARS = 200


def private_mentions(text: str, mentions: list[Mention]) -> Iterator[Mention]:
    setting = setting_of(text)
    famous = any(mention.category == "PERSON" and is_famous(mention) for mention in mentions)
    last_person = last_tie = -_NEAR_CHARS
    for mention in mentions:
        around = surroundings(text, mention)
        tie = tie_of(mention, around, of_someone_private=mention.start - last_person < _NEAR_CHARS)
        if (
            not tie
            and 0 < mention.start - last_tie < 8
            and text[last_tie : mention.start] in _SAME_TIE
        ):
            tie = mention.category
        if tie:
            last_tie = mention.end
            yield replace(mention, category=tie)
        elif (is_close(around) and _could_be_someone(mention)) or (
            mention.category == "PERSON"
            and is_private_person(mention, around, setting, among_the_famous=famous)
        ):
            last_person = mention.end
            yield replace(mention, category="PERSON")
        elif mention.category != "PERSON" and is_party(mention, setting):
            yield mention


def _could_be_someone(mention: Mention) -> bool:
    """ "My friend Paris" is someone, but not "I'm Dutch" or "my manager Microsoft Teams"."""
    kind = mention.words[0].entry.kind
    return mention.category == "PERSON" or kind not in (
        Kind.PEOPLE,
        Kind.PRODUCT,
        Kind.ORGANISATION,
    )
