"""Acting for the user: tools' arguments, the choice of a tool, and what past tasks taught."""

from inglenook.actions.acting import Acting
from inglenook.actions.outcomes import Action, Arguments, ToolCall

__all__ = ["Acting", "Action", "Arguments", "ToolCall"]
