"""Finding the documents among files and folders."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from inglenook.documents.reading import FORMATS
from inglenook.errors import InputError
from inglenook.importers.report import Failure
from inglenook.progress import checked
from inglenook.vault.files import name_of

MAX_ENTRIES = 100_000
MAX_DEPTH = 32


class Walk:
    """In a folder, no link is followed, and whatever is hidden or was forgotten is passed over."""

    def __init__(self, paths: Sequence[Path], is_forgotten: Callable[[Path], bool]) -> None:
        self.files: dict[Path, Path] = {}  # each with the path that it was given by
        self.failed: list[Failure] = []
        self.ignored: list[str] = []
        self._is_forgotten = is_forgotten
        self._entries = 0
        folders = dict.fromkeys(filter(os.path.isdir, paths))
        for folder in folders:
            self._enter(folder, folder)
        self.files |= {path: path for path in paths if path not in folders}

    def fail(self, path: Path, cause: str) -> None:
        self.failed.append(Failure(name_of(path), None, cause))

    def _enter(self, folder: Path, root: Path) -> None:
        if len(folder.parts) - len(root.parts) > MAX_DEPTH:
            return self.fail(folder, f"It is more than {MAX_DEPTH} folders deep.")
        try:
            entries = self._listing(folder)
        except OSError as error:
            return self.fail(folder, f"It cannot be read: {error.strerror}.")
        for path, is_folder in checked(entries):
            is_wanted = is_folder or path.suffix.lower() in FORMATS
            if not is_wanted or self._is_forgotten(path):
                self.ignored.append(name_of(path))
            elif is_folder:
                self._enter(path, root)
            else:
                self.files[path] = root
        return None

    def _listing(self, folder: Path) -> list[tuple[Path, bool]]:
        listing = []
        with os.scandir(folder) as entries:
            for entry in entries:
                self._entries += 1
                if self._entries > MAX_ENTRIES:
                    raise InputError(f"The folders are over the limit of {MAX_ENTRIES:,} entries.")
                if not entry.name.startswith("."):
                    listing.append((Path(entry.path), entry.is_dir(follow_symlinks=False)))
        return sorted(listing)
