"""Summaries, and prompt-ready text for an app's own model."""

from inglenook.digest.digest import Digest

__all__ = ["Digest"]
