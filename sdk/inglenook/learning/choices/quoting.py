"""An option, cut down to words that are safe to keep."""

import re
import textwrap

from inglenook.learning.replies.borrowing import any_of, may_be_borrowed, unadorned

MAX_QUOTE_CHARS = 160
_READ_CHARS = 1000

_LINK_OR_NOTE = re.compile(r"\(?<?(?:https?://|www\.)\S+|\[\d+\]|[\"“”«»„]")
_LINE_BREAK = re.compile(r"(?<!\s)\s*+(?<=\n)[-•] |(?<!\s)[ \t]*+[\n|][\s|]*+(?:[-•] )?")
_CLAUSE_ENDS = re.compile(r"(?<=[.,;:!?]) | (?=[(–—-]|(?:since|because|as|if) you\b)")
# The server must not speak as the user, nor say what the user is like.
_OF_A_PERSON = any_of(
    r"(?<!war )i(?![-.])|my|(?-i:me|we)|you(?:'re|'ve| are| were| have| had| do not| don't| never)",
    r"you (?:always|said|told|mentioned|love|hate|no longer)|(?:since|because|as) you",
    r"your (?:\w+ )?(?:allerg\w+|condition|diagnosis|medication|doctor)",
)


def quotable(option: str) -> str | None:
    """Its opening clauses, up to the first that is not plain description."""
    text = _LINK_OR_NOTE.sub("", unadorned(option[:_READ_CHARS])).replace("’", "'").strip()
    text = re.sub(r"^(?:#+|[-•]|\d\d?[.)]) +", "", text)
    text = re.sub(r"([.,;:!?]),", r"\1", _LINE_BREAK.sub(", ", text))
    kept = ""
    for clause in _CLAUSE_ENDS.split(" ".join(text.split())):
        longer = f"{kept} {clause}".strip()
        if len(kept) >= MAX_QUOTE_CHARS or _OF_A_PERSON.search(clause) or not may_be_borrowed(longer):
            break
        kept = longer
    kept = textwrap.shorten(kept.rstrip(" .,;:!?–—-"), MAX_QUOTE_CHARS, placeholder="…")
    return kept if re.search(r"[^\W\d]", kept) else None
