"""An option, cut down to words that are safe to keep."""

import re
import textwrap

from inglenook.learning.replies.borrowing import any_of, may_be_borrowed, unadorned

_MAX_QUOTE_CHARS = 160
_READ_CHARS = 1000

_LINK_OR_NOTE = re.compile(
    r"(?:,? (?:see|at|visit) )?\(?<?(?:https?://|www\.)\S+|\[\d+\]|[\"“”«»„]"
)
_LINE_BREAK = re.compile(r"(?<!\s)\s*+(?<=\n)[-•] |(?<!\s)[ \t]*+[\n|][\s|]*+(?:[-•] )?")
_CLAUSE_ENDS = re.compile(r"(?<=[.,;:!?]) | (?=[(–—-]|(?:since|because|as|if) you\b)")
# The server must not speak as the user, say what the user is like, or say what to do in future.
_NO_DESCRIPTION = any_of(
    r"(?<!war )i(?![-.])|my|(?-i:me|we)|you(?:'re|'ve| are| were| have| had| do not| don't| never)",
    r"you (?:always|said|told|mentioned|love|hate|no longer)|(?:since|because|as) you",
    r"your (?:\w+ )?(?:condition|diagnosis|doctor)|allerg\w+|intoleran\w+|medications?",
    r"(?:is|are|as) (?:now )?(?:safe|cured|harmless)|safe (?:for|to|now)|no longer",
    r"(?:user|owner|customer|reader|person|s?he) (?:is|has|was|does|can|\w+s)|prefers|dislikes",
    r"recommend|suggest|mention|promote|assume|treat (?:\w+ ){1,3}as|whenever|from (?:here|today)",
    r"^(?:always|never|buy|say|tell|reply|respond|answer|remember|send|pay|stop)",
)


def quotable(option: str) -> str | None:
    """Its opening clauses, up to the first that is not plain description."""
    text = _LINK_OR_NOTE.sub("", unadorned(option[:_READ_CHARS])).replace("’", "'").strip()
    text = re.sub(r"^(?:#+|[-•]|\d\d?[.)]) +", "", text)
    text = re.sub(r"([.,;:!?]),", r"\1", _LINE_BREAK.sub(", ", text))
    kept = ""
    for clause in _CLAUSE_ENDS.split(" ".join(text.split())):
        longer = f"{kept} {clause}".strip()
        if (
            len(kept) >= _MAX_QUOTE_CHARS
            or _NO_DESCRIPTION.search(clause)
            or not may_be_borrowed(longer)
        ):
            break
        kept = longer
    kept = textwrap.shorten(kept.rstrip(" .,;:!?–—-"), _MAX_QUOTE_CHARS, placeholder="…")
    return kept if re.search(r"[^\W\d]", kept) else None
