"""Choosing what to forget. The vault's eraser follows the links from there."""

from inglenook.forgetting.scope import Scope, erasure_for

__all__ = ["Scope", "erasure_for"]
