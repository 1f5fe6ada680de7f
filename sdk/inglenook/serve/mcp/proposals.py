"""What a host asks to have remembered. It is data, and counts for nothing until confirmed."""

import unicodedata

from inglenook import checks
from inglenook.errors import InputError
from inglenook.memory import Memory
from inglenook.privacy.sharing import MAX_SHARED_CHARS
from inglenook.privacy.showcase import FROM_A_HOST, is_from_a_host
from inglenook.records import PROFILE_KINDS, Kind

MAX_BYTES = MAX_SHARED_CHARS
MAX_WAITING = 50

_JOINERS = "\u200c\u200d"  # part of some scripts, and of emoji


def propose(memory: Memory, text: str, kind: Kind) -> None:
    """Only the hosts' own proposals are looked at, so nothing tells them what memory holds."""
    text = " ".join(checks.text(text, "The text", MAX_BYTES).split())
    if any(map(_is_invisible, text)):
        raise InputError("The text holds invisible characters, which the user could not review.")
    with memory._vault.writing():
        waiting = list(filter(is_from_a_host, memory.records(PROFILE_KINDS, "unconfirmed")))
        if any(each.text == text for each in waiting):
            return
        if len(waiting) >= MAX_WAITING:
            raise InputError(
                f"{MAX_WAITING} statements are already waiting. "
                "Ask the user to review them with `inglenook confirm`."
            )
        memory.remember(text, kind, metadata=FROM_A_HOST, confirmed=False)


def _is_invisible(character: str) -> bool:
    is_selector = "\U000e0100" <= character <= "\U000e01ef"
    is_control = unicodedata.category(character) in ("Cc", "Cf", "Co")
    return is_selector or (is_control and character not in _JOINERS)
