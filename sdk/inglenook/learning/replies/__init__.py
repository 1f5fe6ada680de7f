"""What a short reply says about the user, read beside the question that it answers."""

import re

from inglenook.learning.statement import Statement

_ARE_YOU = re.compile(r"(?i)\bare you ((?:an? )?[a-z-]{3,20})\?\s*\Z")
_YES = re.compile(r"(?i)(?:yes|yep|yeah)\W*")


def reply_in(assistant: str, user: str) -> Statement | None:
    asked = _ARE_YOU.search(assistant[-200:])
    if asked and _YES.fullmatch(user):
        return Statement(text=f"I am {asked[1]}.", kind="fact", confidence=0.8, origin="reply")
    return None
