"""Finding records again: vectors, keywords, and their fusion."""

from inglenook.recall.entries import Indexable
from inglenook.recall.index import Index

__all__ = ["Index", "Indexable"]
