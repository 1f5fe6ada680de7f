"""Wishes for the moment. They steer their own conversation, and never reach the profile."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from inglenook.detect.words import fold
from inglenook.learning.extraction import read_message
from inglenook.records import USER, Record

MOST_WISHES = 3
_LASTS = timedelta(hours=24)
_MOST_READ = 6
_FOR_ONCE = re.compile(
    r"\b(?:to(?:night|day|morrow)|for (?:now|once|a change)|right now|at the moment|exception|"
    r"this (?:once|one|time|morning|afternoon|evening|week(?:end)?|trip|occasion))\b"
)
_CRAVES = re.compile(r"\b(?:fanc(?:y|ying)|crav\w+|mood|feel(?:ing)? like|up for)\b")


def wishes_in(messages: Sequence[Record]) -> list[Record]:
    """The latest wishes, each under the id of its message. The newest message comes last."""
    hinting = [
        message
        for message in messages
        if message.role == message.subject == USER
        and messages[-1].at - message.at <= _LASTS
        and (is_an_exception(message.text) or _CRAVES.search(fold(message.text)))
    ]
    return [
        replace(message, text=statement.text)
        for message in hinting[-_MOST_READ:]
        for statement in read_message(message.text).statements
        if statement.nature == "wish"
    ][-MOST_WISHES:]


def is_an_exception(wish: str) -> bool:
    """A mere craving may be meant within one's habits; "just for tonight" is not."""
    return bool(_FOR_ONCE.search(fold(wish)))
