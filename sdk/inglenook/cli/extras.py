"""Commands whose libraries are an optional part of the install."""

from collections.abc import Iterator
from contextlib import contextmanager

from inglenook.errors import InglenookError


@contextmanager
def needing_extra(extra: str) -> Iterator[None]:
    """Put a command's imports in it, and a missing library becomes advice on what to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        package = (error.name or "inglenook").partition(".")[0]
        if package in ("inglenook", "inglenook_bridge"):
            raise  # no extra would mend that
        raise InglenookError(
            f"This command needs the `{extra}` extra, and {package} is not installed. "
            f'Run `pip install "inglenook[{extra}]"`, or in a clone `pip install ".[{extra}]"`.'
        ) from None
