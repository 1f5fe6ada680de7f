"""The files in a folder or a zip, each as a stream. Nothing is extracted to disk."""

import io
import os
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath
from typing import IO, Any, cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from inglenook.errors import InputError
from inglenook.importers.report import Failure, Skip
from inglenook.progress import Pace
from inglenook.vault.backup import is_part_of_a_store

MAX_FILES = 200_000
MAX_ZIP_NESTING = 4
MAX_RATIO = 500
MAX_UNPACKED_BYTES = 64 * 10**9
_ALWAYS_UNPACKED_BYTES = 32 * 10**6

# How ChatGPT names uploads. One that holds a chat is still not the user's own words.
_UPLOAD = re.compile(r"(?i)file[-_](?:(?=[a-z]*\d)[a-z\d]{6}|[a-z]{20})")
_ZIP_FAULTS = (BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError)


class UnreadableError(InputError):
    """The rest of one file cannot be read. Other files may be."""


@dataclass(frozen=True, slots=True)
class File:
    name: str
    stream: "io.BufferedReader[Any]"
    saved: datetime


@contextmanager
def read_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UnreadableError(f"It cannot be read: {error.strerror}.") from None
    except _ZIP_FAULTS:
        raise UnreadableError("The zip is damaged or cut short.") from None


class Files:
    """A stream is open only until the next is asked for."""

    def __init__(self, path: Path, pace: Pace) -> None:
        if not os.path.lexists(path):
            raise InputError(f"There is no file or folder at {path}.")
        if is_part_of_a_store(path) or is_part_of_a_store(path / "memory.db"):
            raise InputError(f"{path} is a store, or part of one. Import its backup or export.")
        self._path, self._pace, self._count = path, pace, 0
        self._sizes = dict(self._on_disk())
        self.total = sum(self._sizes.values())
        self._behind = self._allowance = 0
        self._current: io.FileIO | None = None

    def position(self) -> int:
        """How many of the `total` bytes have been passed."""
        file = self._current
        return min(self._behind + (file.tell() if file and not file.closed else 0), self.total)

    def __iter__(self) -> Iterator[File | Skip | Failure]:
        for path, size in self._sizes.items():
            name = path.name if path == self._path else path.relative_to(self._path).as_posix()
            self._allowance = min(max(size * MAX_RATIO, _ALWAYS_UNPACKED_BYTES), MAX_UNPACKED_BYTES)
            if path != self._path and _UPLOAD.match(path.name):
                yield Skip("other_file")
            else:
                yield from _or_failure(name, self._from_disk(name, path))
            self._behind += size

    def _on_disk(self) -> Iterator[tuple[Path, int]]:
        def refuse(error: OSError) -> None:
            raise InputError(f"{error.filename} cannot be read: {error.strerror}.")

        try:
            if self._path.is_file():
                yield self._path, self._path.stat().st_size
                return
            for folder, folders, names in os.walk(self._path, onerror=refuse):
                self._pace.step()
                self._count_files(len(folders) + len(names))
                folders[:] = sorted(each for each in folders if not _is_clutter(each))
                for path in (Path(folder, each) for each in sorted(names)):
                    if path.is_file() and not (_is_clutter(path.name) or is_part_of_a_store(path)):
                        yield path, path.stat().st_size
        except OSError as error:
            refuse(error)

    def _from_disk(self, name: str, path: Path) -> Iterator[File | Skip | Failure]:
        with read_errors():
            self._current = _Cancellable(path, self._pace)
            with io.BufferedReader(self._current) as stream:
                saved = min(path.stat().st_mtime, datetime.now(UTC).timestamp())
                file = File(name, stream, datetime.fromtimestamp(saved, UTC).astimezone())
                yield from self._unpacked(file, 0)

    def _unpacked(self, file: File, depth: int) -> Iterator[File | Skip | Failure]:
        if not file.stream.peek(4).startswith((b"PK\3\4", b"PK\5\6")):
            yield file
            return
        if depth == MAX_ZIP_NESTING:
            raise InputError(f"{self._path} nests zips more than {MAX_ZIP_NESTING} deep.")
        with ZipFile(cast(IO[bytes], file.stream)) as archive:
            for member in self._members(archive):
                path = PurePosixPath(member.filename.replace("\\", "/"))
                name = f"{file.name}/{path}"
                if member.filename.endswith(("/", "\\")) or any(map(_is_clutter, path.parts)):
                    continue
                if _UPLOAD.match(path.name):
                    yield Skip("other_file")
                else:
                    found = self._from_zip(archive, member, name, file.saved, depth)
                    yield from _or_failure(name, found)

    def _members(self, archive: ZipFile) -> list[ZipInfo]:
        """In the order of their bytes, since a zip in a zip can seek back only by starting over."""
        members = archive.infolist()
        self._count_files(len(members))
        # No member is read past its declared size, so this bounds overlapping ones too.
        self._allowance -= sum(each.file_size for each in members)
        if self._allowance < 0:
            raise InputError(
                f"{self._path} is over the limit for a zip: it unpacks to more than {MAX_RATIO} "
                f"times its size, or to more than {MAX_UNPACKED_BYTES // 10**9} GB."
            )
        return sorted(members, key=lambda each: each.header_offset)

    def _from_zip(
        self, archive: ZipFile, member: ZipInfo, name: str, saved: datetime, depth: int
    ) -> Iterator[File | Skip | Failure]:
        if member.flag_bits & 1:
            raise UnreadableError("It is encrypted. Unzip it, and import the folder.")
        # The other methods are unpacked with no bound on memory.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise UnreadableError("It is not compressed with Deflate. Unzip it first.")
        with read_errors(), archive.open(member) as stream:
            yield from self._unpacked(File(name, cast(io.BufferedReader, stream), saved), depth + 1)

    def _count_files(self, more: int) -> None:
        self._count += more
        if self._count > MAX_FILES:
            raise InputError(f"{self._path} is over the limit of {MAX_FILES:,} files.")


class _Cancellable(io.FileIO):
    """Notices `cancel` at every read, even deep in a seek through a zip in a zip."""

    def __init__(self, path: Path, pace: Pace) -> None:
        super().__init__(path)
        self._pace = pace

    def readinto(self, buffer: Any, /) -> int:
        self._pace.step()
        return super().readinto(buffer)


def _or_failure(
    name: str, found: Iterator[File | Skip | Failure]
) -> Iterator[File | Skip | Failure]:
    try:
        yield from found
    except UnreadableError as error:
        yield Failure(name, None, str(error))


def _is_clutter(name: str) -> bool:
    return name.upper() == "__MACOSX" or (name.startswith(".") and name != "..")
