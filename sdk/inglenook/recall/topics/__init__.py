"""The parts of everyday life that a question is about, or that a statement bears on."""

from inglenook.recall.topics.model import question_topics, statement_topics
from inglenook.recall.topics.taxonomy import TITLES

__all__ = ["TITLES", "question_topics", "statement_topics"]
