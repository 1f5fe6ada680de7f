"""A programmer's names as the words that the clerk reads."""

import re

_SEAM = re.compile(r"[\W_]+|(?<=[a-z\d])(?=[A-Z])")


def spoken(name: str) -> str:
    """`maxPrice` and `max_price` as "max price"."""
    return _SEAM.sub(" ", name).strip().lower()


def spoken_option(option: str) -> str:
    """Codes stay as they are, since "EUR", "A+" and "2D" would lose their meaning."""
    is_wordy = len(option) > 3 and re.fullmatch(r"[A-Za-z][A-Za-z_ -]*[A-Za-z]", option)
    return spoken(option) if is_wordy else option.replace("_", " ")
