"""Acting for the user: tools' arguments, the choice of a tool, and what past tasks taught."""

from inglenook.actions.acting import Acting

__all__ = ["Acting"]
