"""Clearing the places, shared by the whole process, where a user's words can linger in RAM."""

import re

from inglenook.detect.identifiers.plain_text import forget_characters
from inglenook.detect.memo import clear_memos
from inglenook.models import wipe_model_state


def clear_residue() -> None:
    wipe_model_state()
    forget_characters()
    clear_memos()
    re.purge()  # some patterns are made from the user's own words
