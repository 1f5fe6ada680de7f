"""One question on its way to an answer."""

from inglenook.turn.asking import Ask, Settings
from inglenook.turn.routing import Turn

__all__ = ["Ask", "Settings", "Turn"]
