"""Guessing the preference behind a question, among the entries of `cover`'s public catalogue."""

from collections.abc import Sequence
from functools import cache

from benchmarks.replay import WITHOUT_LANGUAGE_MODEL
from benchmarks.tradeoff.captured import lines_in, question_in
from benchmarks.tradeoff.vectors import vectors
from inglenook.models import load_embedder
from inglenook.privacy.cover.catalogue import load_catalogue
from inglenook.privacy.cover.matching import nearest_entry


@cache
def entry_for(statement: str) -> str | None:
    """The catalogue and the way into it are public, so a server can work this out too."""
    if statement in _entries():
        return statement
    found = nearest_entry(statement, load_embedder(WITHOUT_LANGUAGE_MODEL))
    return found and found.entry.statement


def most_like_the_question(bodies: Sequence[str]) -> str | None:
    """Of the entries that the request states, or else of all."""
    if not bodies:
        return None
    candidates = _stated(bodies) or _entries()
    return candidates[(vectors(candidates) @ vectors([question_in(bodies[0])])[0]).argmax()]


def first_stated(bodies: Sequence[str]) -> str | None:
    """A group's commoner members tend to come first."""
    return next(iter(_stated(bodies)), None) or most_like_the_question(bodies)


GUESSERS = (most_like_the_question, first_stated)


def group_in(bodies: Sequence[str]) -> list[str]:
    return [line for line in lines_in(bodies) if line in _entries()]


def _stated(bodies: Sequence[str]) -> list[str]:
    beside = (line for line in lines_in(bodies) if line != question_in(bodies[0]))
    return list(filter(None, map(entry_for, beside)))


@cache
def _entries() -> list[str]:
    return [entry.statement for family in load_catalogue().families for entry in family.entries]
