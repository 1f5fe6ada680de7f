"""The user's own tastes and limits, which outlive a person who was named in the same message."""

import re
from collections.abc import Set

from inglenook.detect.sentences import split_sentences
from inglenook.detect.words import fold
from inglenook.forgetting.mentions import Subject
from inglenook.records import USER, Record
from inglenook.vault import Vault

_OF_OTHERS = re.compile(r"\b(?:he|him|his|she|her|hers|they|them|their|we|us|our)\b")


def spare_bystanders(vault: Vault, subject: Subject, found: Set[str]) -> tuple[set[str], set[str]]:
    """What goes outright, and the messages that go without all that they taught."""
    ids, emptied = set(found), set()
    for message in vault.records.with_ids(found) if not subject.things else ():
        taught = vault.records.taught_by(message.id) if message.role == USER else []
        spared = [each for each in taught if _stands_apart(each, message, subject)]
        if spared:
            emptied.add(message.id)
            others = (each for each in taught if each not in spared and each.origin != "derived")
            ids |= {each.id for each in others if set(each.sources) <= found}
    return ids - emptied, emptied


def _stands_apart(lesson: Record, message: Record, subject: Subject) -> bool:
    if lesson.kind != "preference" or lesson.subject != USER or lesson.origin != "stated":
        return False
    around = [each for each in split_sentences(message.text) if lesson.text.strip(".!") in each]
    return bool(around) and not any(
        subject.is_named_in(each) or _OF_OTHERS.search(fold(each)) for each in around
    )
