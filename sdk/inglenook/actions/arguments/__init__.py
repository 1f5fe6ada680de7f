"""Filling a tool's arguments by choosing among what was said, so that nothing can be invented.

The clerk, a small model, points at words. All else is fixed: what it may read (`recalling`,
`people`), which of its finds are taken (`choosing`), and how words become values (`values`).
"""

from inglenook.actions.arguments.filling import fill, fill_blanks
from inglenook.actions.arguments.validity import blanks_in, lacking

__all__ = ["blanks_in", "fill", "fill_blanks", "lacking"]
