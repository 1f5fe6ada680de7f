"""Hooks for PyInstaller, which finds this folder through an entry point.

A hook can leave out only what its own package imports, so some dependencies have one too. What
they leave out is imported only by helpers that Inglenook never calls, and is still collected for
an app that imports it.
"""

from pathlib import Path


def hook_folders() -> list[str]:
    return [str(Path(__file__).parent)]
