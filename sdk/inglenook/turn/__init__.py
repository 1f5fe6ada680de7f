"""One question on its way to an answer."""

from inglenook.turn.routing import Turn
from inglenook.turn.situation import Settings

__all__ = ["Settings", "Turn"]
