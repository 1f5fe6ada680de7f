"""Statements in languages other than English."""

from inglenook.detect.language import is_english
from inglenook.learning.statement import Statement


def is_foreign(sentence: str) -> bool:
    return not is_english(sentence)


def foreign_statements(message: str) -> list[Statement] | None:
    """None if the message is for the English reader. No other language is known yet."""
    return [] if is_foreign(message) else None
