"""Filling a tool's arguments by choosing among what was said, so that nothing can be invented."""

from inglenook.actions.arguments.filling import blanks_in, fill, fill_blanks, lacking

__all__ = ["blanks_in", "fill", "fill_blanks", "lacking"]
