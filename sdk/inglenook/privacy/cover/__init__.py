"""Hiding a preference in a fixed, public group of equally plausible ones."""

from inglenook.privacy.cover.catalogue import GROUP_SIZES
from inglenook.privacy.cover.choosing import Cover, cover_for

__all__ = ["GROUP_SIZES", "Cover", "cover_for"]
