"""Telling whether a server continues a partial answer. No reply says so outright."""

import re

from inglenook.errors import InputError
from inglenook.privacy.outcomes import Reply

CANNOT_CONTINUE = (
    "The mode steer needs a server that continues a partial answer, as llama-server and vLLM do."
)

_STARTED_AFRESH = f"{CANNOT_CONTINUE} This one ignored it and started afresh."
_OPENING_CHARS = 12
_LONGEST_WORD = 20  # only inside a longer one, such as a link, does a round stop short
_STARTS_A_WORD = re.compile(r"[a-z0-9#*`\"]")
_STARTS_AN_ANSWER = re.compile(r"[\"“*]{0,3}[A-Z]|#+ |```")
_MAX_GLUED = 2  # a reply or two may really be adding to the last word


class Continuations:
    """Reads one turn's replies. A space where a word has ended is proof of continuing."""

    def __init__(self) -> None:
        self.proven = False
        self._opening = ""
        self._glued = 0

    def new_text(self, reply: Reply, so_far: str, *, more_was_due: bool) -> str:
        """What `reply` adds to `so_far`. Raises `InputError` if the server started afresh."""
        text = reply.text
        if not so_far:
            self._opening = text[:_OPENING_CHARS]
        if self.proven or not so_far:
            return text
        # Some versions of both servers repeat the partial answer before they continue it.
        for echo in (so_far, so_far.lstrip()):
            if text.startswith(echo):
                rest = text[len(echo) :]
                if reply.truncated and not rest.strip():  # its tokens went on writing that again
                    raise InputError(_STARTED_AFRESH)
                return rest
        word_ended = len(so_far.rsplit(maxsplit=1)[-1]) <= _LONGEST_WORD
        self._glued += word_ended and bool(_STARTS_A_WORD.match(text))
        if (
            text.startswith(self._opening)
            or (word_ended and _STARTS_AN_ANSWER.match(text))
            or (more_was_due and not (text or reply.truncated))
        ):
            raise InputError(_STARTED_AFRESH)
        if self._glued > _MAX_GLUED:
            raise InputError(f"{CANNOT_CONTINUE} This one starts afresh, or drops the first space.")
        # Some models begin every answer with a space, but none with a space and a small letter.
        is_telling = not self._opening[:1].isspace() or text.lstrip()[:1].islower()
        self.proven = text[:1].isspace() and is_telling
        return text
