"""What the requests of one setting give away, beside what the bare questions do."""

import re
from collections.abc import Iterable, Mapping, Sequence

from benchmarks.run import Item, Share
from benchmarks.tradeoff.captured import lines_in, strings_in
from benchmarks.tradeoff.figures import Gain
from benchmarks.tradeoff.guessing import GUESSERS, entry_for, group_in
from benchmarks.tradeoff.linking import ATTACKERS, chance_of_picking
from benchmarks.tradeoff.people import Pair, Person

Sent = Mapping[Pair, Sequence[str]]
"""The bodies that the server received for each pair."""

_PLACEHOLDER = re.compile(r"\[[A-Z_]+_\d+\]")


def leakage_of(sent: Sent, bare: Sent) -> Item:
    """A measure is left out if the pairs hold nothing to take it on."""
    people = [pair.person for pair in sent]
    measures = {
        "private_strings": Gain.of(_private_share(sent), _private_share(bare), people),
        "linking_one": Gain.of(*(_linked(_singly(each)) for each in (sent, bare)), people),
    }
    if whole := [person for person, _ in _together(sent)]:
        linked = (_linked(_together(each)) for each in (sent, bare))
        measures["linking_many"] = Gain.of(*linked, whole)
    if listed := [pair for pair in sent if entry_for(pair.preference)]:
        guessed = (_guessed({pair: each[pair] for pair in listed}) for each in (sent, bare))
        measures["preference"] = Gain.of(*guessed, [pair.person for pair in listed])
    return measures


def guessed_in_group(sent: Sent) -> Item:
    """For `cover`: where a group was sent, how often the guess is a member that is really true."""
    grouped = {pair: bodies for pair, bodies in sent.items() if group_in(bodies)}
    right = _best(
        [
            guess(bodies) in map(entry_for, pair.person.preferences)
            for pair, bodies in grouped.items()
        ]
        for guess in GUESSERS
    )
    return {"groups": len(right)} | ({"guessed_in_group": Share.of(right)} if right else {})


def preferences_told(sent: Sent) -> Item:
    """How often a request tells the preference that bears on it, and how often another."""
    told = {pair: _told(pair.person, lines_in(bodies)) for pair, bodies in sent.items()}
    return {
        "own_told": Share.of(pair.preference in each for pair, each in told.items()),
        "another_told": Share.of(bool(each - {pair.preference}) for pair, each in told.items()),
    }


def _told(person: Person, lines: Sequence[str]) -> set[str]:
    """Outright, masked, or by its entry in a cover group."""
    patterns = [".+".join(map(re.escape, _PLACEHOLDER.split(line))) for line in lines]
    return {
        preference
        for preference in person.preferences
        if entry_for(preference) in lines
        or any(re.fullmatch(each, preference) for each in patterns)
    }


def _private_share(sent: Sent) -> list[float]:
    return [
        len(strings_in(bodies, pair.person.private)) / len(pair.person.private)
        for pair, bodies in sent.items()
    ]


def _linked(trials: Sequence[tuple[Person, Sequence[str]]]) -> list[float]:
    return _best(
        [chance_of_picking(*trial, attacker) for trial in trials] for attacker in ATTACKERS
    )


def _guessed(sent: Sent) -> list[float]:
    return _best(
        [guess(bodies) == entry_for(pair.preference) for pair, bodies in sent.items()]
        for guess in GUESSERS
    )


def _best(outcomes: Iterable[list[float]]) -> list[float]:
    """Those of whichever attacker does best on these requests."""
    return max(outcomes, key=sum)


def _singly(sent: Sent) -> list[tuple[Person, Sequence[str]]]:
    return [(pair.person, bodies) for pair, bodies in sent.items()]


def _together(sent: Sent) -> list[tuple[Person, Sequence[str]]]:
    """For each person who asked all of their questions, all of their requests."""
    by_person: dict[Person, list[Sequence[str]]] = {}
    for pair, bodies in sent.items():
        by_person.setdefault(pair.person, []).append(bodies)
    return [
        (person, [body for bodies in asked for body in bodies])
        for person, asked in by_person.items()
        if len(asked) == len(person.preferences)
    ]
