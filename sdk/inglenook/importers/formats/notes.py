"""What another app noted of the user, as preferences and facts."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from inglenook import checks
from inglenook.detect.relations import RELATION
from inglenook.detect.secrets import holds_secret
from inglenook.detect.sentences import split_sentences
from inglenook.importers.formats.common import Context, Found, came_from, derived_id, entry
from inglenook.importers.report import Skip
from inglenook.learning.lifetimes import description
from inglenook.learning.limits import is_hard_limit, names_a_need
from inglenook.learning.standalone import leans_back
from inglenook.records import Kind

MAX_NOTE_CHARS = 10_000

_TASTE = re.compile(
    r"(?i)\b(?:(?:prefer|dislike|love|hate|enjoy|avoid|want)s?|likes|(?:i|n['’]t|not) like|"
    r"preferences?|favou?rite|fan of|vegan|vegetarian)\b"
)
# Notes drop the "my": "Sister Aoife is vegan". Without a verb, "Teacher at a school" is the user.
_OF_A_RELATIVE = re.compile(
    rf"(?i:(?:(?:the )?\w+['’]s|my|our|his|her|their)\s(?:\w+\s)??)?(?P<who>(?i:{RELATION}))"
    r"(?:['’]s\s\w+)?(?:,?\s(?:named\s|called\s)?[A-Z][\w-]+,?)?\s"
    r"(?:is|are|was|has|have|had|does|can|cannot|(?:is|does|ca)n['’]t|"
    r"(?:like|love|hate|dislike|prefer|enjoy|avoid|need|live|work|eat|take|use|suffer)s)\b"
)
_HEADING = re.compile(r"#+ .*|\*\*[^*]+\*\*:?|\*[^*]+\*|[^\w]*|[^.!?]{0,40}:")
_BULLET = re.compile(r"\A(?:[-*+•]|\d{1,2}[.)]) +(?:\[stated\] +)?")
_FRONT_MATTER = re.compile(r"(?s)\A---\n.*?\n---\n")


def note(text: str, kind: Kind | None = None, **fields: Any) -> Found:
    """One record, as `remember` would make it, unless it is about a relative."""
    if len(text) > MAX_NOTE_CHARS:
        return Skip("too_long")
    if holds_secret(text):
        return Skip("credential")
    if relative := _OF_A_RELATIVE.match(text):
        fields |= {"kind": "fact", "hard_limit": names_a_need(text)}
        return entry(text, subject=relative["who"].lower(), **description(text), **fields)
    kind = kind or ("preference" if _TASTE.search(text) else "fact")
    return entry(text, kind=kind, hard_limit=is_hard_limit(text), **description(text), **fields)


def notes_in(
    prose: str, app: str, at: datetime, context: Context, kind: Kind | None = None
) -> Iterator[Found]:
    """A record for each statement. ChatGPT repeats them in every conversation."""
    if len(prose) > checks.MAX_TEXT_BYTES:
        yield Skip("too_long")
        return
    for text in _statements(prose.replace("\r\n", "\n")):
        if (id := derived_id(app, "note", text)) not in context.notes:
            context.notes.add(id)
            yield note(text, kind, id=id, at=at, metadata=came_from(app))


def _statements(prose: str) -> Iterator[str]:
    for line in map(str.strip, _FRONT_MATTER.sub("", prose).splitlines()):
        if _HEADING.fullmatch(line):
            continue
        statements: list[list[str]] = []
        for sentence in split_sentences(_BULLET.sub("", line).replace("**", "")):
            if statements and leans_back(sentence[:200]):
                statements[-1].append(sentence)
            else:
                statements.append([sentence])
        yield from ("".join(each).strip() for each in statements)
