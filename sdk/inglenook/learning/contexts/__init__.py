"""The setting to which a statement is confined: "at work", "with friends", "when I travel"."""

from inglenook.learning.contexts.comparing import are_apart
from inglenook.learning.contexts.finding import context_in

__all__ = ["are_apart", "context_in"]
