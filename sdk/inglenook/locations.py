"""Where stores are kept unless the app says otherwise."""

import re
import unicodedata
from pathlib import Path

import platformdirs

from inglenook import checks
from inglenook.errors import InputError

_MAX_NAME_BYTES = 100
# What any platform refuses is refused on all, so that an app behaves the same on each.
_UNFIT = re.compile(
    r'[\x00-\x1f\x7f/\\:*?"<>|]|\A[. ]|[. ]\Z|\A(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|\Z)',
    re.IGNORECASE,
)


def default_store(person: str = "me", app: str = "inglenook") -> Path:
    """The path of one person's store, in the platform's data folder. It creates nothing."""
    folder = platformdirs.user_data_path(_file_name(app, "`app`"), appauthor=False)
    return folder / f"{_file_name(person, '`person`')}.nook"


def _file_name(value: object, what: str) -> str:
    name = unicodedata.normalize("NFC", checks.text(value, what, _MAX_NAME_BYTES))
    if _UNFIT.search(name):
        raise InputError(
            f'{what} must be fit for a file name: none of / \\ : * ? " < > |, no dot or space '
            "at either end, and no name that Windows reserves."
        )
    return name
