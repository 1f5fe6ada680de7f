"""The user's files, as passages that local answers can draw on and cite."""

from inglenook.documents.consulting import passages_for, source_of
from inglenook.documents.library import Library
from inglenook.documents.report import DocumentReport

__all__ = ["DocumentReport", "Library", "passages_for", "source_of"]
