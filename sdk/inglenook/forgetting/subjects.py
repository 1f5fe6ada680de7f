"""Whom or what a phrase such as "my ex, Sam" means, by all the names that the store has for it."""

import json
import re
from collections.abc import Iterator, Set
from dataclasses import replace

from inglenook.detect.relations import RELATION
from inglenook.detect.words import FUNCTION_WORDS, WORD, fold, words
from inglenook.errors import InputError
from inglenook.forgetting.mentions import Subject, introductions, is_everyday, relation_key
from inglenook.progress import checked
from inglenook.records import USER, Record, is_passage
from inglenook.vault import Vault

_PARTS = re.compile(r"(?i)[,;()/]| (?:and|or|aka|called|named) | [-–—] ")
_OPENING = re.compile(r"(?i)^(?:(?:everything|anything|all) about )?(?:(?:my|our|the|an?) )?")
_RELATIVE = re.compile(rf"(?i)(?P<relation>(?:\w+ )??{RELATION})(?: (?P<name>.+))?")
# People have several of these, so "my friend" alone may be someone else.
_ONE_OF_MANY = re.compile(r"friend|colleague|co-?worker|client|neighbou?r|cousin|\w+mate|tenant")
# One person may be each of these in turn.
_LOVERS = frozenset(words("boyfriend girlfriend partner fiance fiancee husband wife spouse ex"))
_NAME = r"[A-ZÀ-Þ][\w-]+"
_NICKNAMES = re.compile(
    rf"(?=\b({_NAME})(?:,? (?:\(?(?:aka|a\.k\.a\.|or just|(?:also )?known as)|(?:who )?goes by|"
    rf"is short for)|[^.!?\n]{{0,40}}? calls? (?:him|her|them)) [\"“']?({_NAME}))"
)
_HE_OR_SHE = re.compile(r"\b(?:he|him|his|she|her|hers)\b")


def find_subject(vault: Vault, about: str) -> Subject:
    subject = _as_typed(about)
    if not (subject.names or subject.relations):
        return subject
    own_words = (each for each in vault.records.each() if each.role in (None, USER))
    texts = [it.text for it in own_words if it.status != "unconfirmed" and not is_passage(it)]
    pairs = {pair for text in checked(texts) for pair in introductions(text)}
    names = subject.names or {name for relation, name in pairs if relation in subject.relations}
    names = _with_nicknames(names, texts)
    named = replace(subject, names=frozenset(names))
    own = {(relation, name) for relation, name in pairs if named.is_called(name)}
    if subject.relations:
        one_person = subject.relations | (_LOVERS if subject.relations & _LOVERS else set())
        own = {pair for pair in own if pair[0] in one_person}
    relations = subject.relations | {relation for relation, _ in own}
    shared = {relation for relation, name in pairs if not named.is_called(name)}
    shared |= {each for each in relations if subject.names and _ONE_OF_MANY.fullmatch(each)}
    if subject.relations:  # "my boyfriend" may by now be someone else
        shared |= relations - subject.relations
    return replace(
        subject,
        names=frozenset(names) | {name for _, name in own},
        relations=frozenset(relations),
        shared_relations=frozenset(shared),
    )


def records_about(vault: Vault, subject: Subject) -> set[str]:
    """Those that name it, and the messages that go on about "him", "her" or such a document."""
    found: set[str] = set()
    under_discussion: set[str | None] = set()
    attached: set[str | None] = set()
    for record in vault.records.each():
        is_named = record.origin != "derived" and any(map(subject.is_named_in, _texts(record)))
        if record.role == USER:
            goes_on = record.conversation in under_discussion and _HE_OR_SHE.search(
                fold(record.text)
            )
            is_named = is_named or bool(goes_on and subject.is_someone)
            (under_discussion.add if is_named else under_discussion.discard)(record.conversation)
        if record.role == USER:
            attached.discard(record.conversation)
        elif record.role:
            is_named = is_named or record.conversation in attached
        elif is_named and record.kind == "document" and record.conversation:
            attached.add(record.conversation)  # it may have come without a message
        if is_named:
            found.add(record.id)
    return found


def _texts(record: Record) -> Iterator[str]:
    yield record.text
    if record.subject not in (USER, record.role):
        # Another app's note on "my son" may not say "my".
        yield record.subject if record.role else f"my {record.subject}"
    # A passage's note is a preference's words. It goes with that, and the passage may return.
    quoted = "note" if is_passage(record) else None
    if own := [value for name, value in record.metadata.items() if name != quoted]:
        yield json.dumps(own, ensure_ascii=False)


def _as_typed(about: str) -> Subject:
    names: set[str] = set()
    relations, things = set(), set()
    for part in _PARTS.split(about):
        phrase = _OPENING.sub("", " ".join(part.strip(" .!?\"'“”").split()))
        is_owned = phrase != part.strip()
        if (relative := _RELATIVE.fullmatch(phrase)) and _is_a_name(relative["name"] or "A"):
            relations.add(relation_key(relative["relation"]))
            names.update(filter(None, [relative["name"]]))
        elif phrase and _is_a_name(phrase) and not (is_owned and phrase.islower()):
            names.add(phrase)
        elif set(words(phrase)) - FUNCTION_WORDS:
            things.add(phrase)
    if not (names or relations or things):
        raise InputError('`about` must name someone or something, as "my ex, Sam" does.')
    return Subject(frozenset(names), frozenset(relations), frozenset(things))


def _is_a_name(phrase: str) -> bool:
    """Capitals say so. Typed without them, it is a name if it is no everyday word."""
    found = WORD.findall(phrase)
    return bool(found) and all(
        not word.islower() or not is_everyday(word) for word in (found[0], found[-1])
    )


def _with_nicknames(names: Set[str], texts: list[str]) -> set[str]:
    known = {word for name in names for word in words(name)}
    pairs = {pair for text in checked(texts) for pair in _NICKNAMES.findall(text)}
    return {*names, *(name for pair in pairs if known & set(map(fold, pair)) for name in pair)}
