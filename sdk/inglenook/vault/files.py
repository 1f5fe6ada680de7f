"""The files that documents were read from. A row holds keyed digests, and no path or words.

So it can outlive its passages, as a tombstone does, and keep the forgotten from being read again.
"""

import os
from base64 import b64encode
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from inglenook.records import Record
from inglenook.vault.database import Database
from inglenook.vault.digests import digester
from inglenook.vault.record_table import RecordTable

_FILE = "json_extract(metadata, '$.file')"
_NOTED = "kind = 'document' AND json_extract(metadata, '$.note') IS NOT NULL"
SCHEMA = (
    """CREATE TABLE files (
        key TEXT PRIMARY KEY,
        salt TEXT NOT NULL,         -- of its passages' ids
        stamp TEXT NOT NULL,        -- its size and times
        content TEXT NOT NULL,
        selection TEXT NOT NULL     -- how its passages were chosen
    ) WITHOUT ROWID""",
    "CREATE TABLE forgotten_files (key TEXT PRIMARY KEY) WITHOUT ROWID",
    f"CREATE INDEX records_by_file ON records ({_FILE}) WHERE kind = 'document'",
    f"CREATE INDEX records_with_notes ON records (seq) WHERE {_NOTED}",
)

_DIGEST_BYTES = 9
_PASSAGES = "kind = 'document' AND version_of IS NULL"


class Reading(NamedTuple):
    """`salt` is empty until the file has given a passage."""

    salt: str
    stamp: str
    content: str
    selection: str


class Files:
    def __init__(self, database: Database) -> None:
        self._db = database
        self._records = RecordTable(database)

    def digest(self, data: bytes) -> str:
        """Short, since every file has a row of these, even one of which nothing is kept."""
        return b64encode(bytes.fromhex(digester(self._db, "file")(data))[:_DIGEST_BYTES]).decode()

    def passage_id(self, salt: str, heading: str | None, text: str) -> str:
        """The same words keep their id, so a passage that was forgotten stays out."""
        return digester(self._db, "file")(repr((salt, heading, text)).encode())[:16]

    def reading(self, path: Path) -> Reading | None:
        sql = "SELECT salt, stamp, content, selection FROM files WHERE key = ?"
        return next((Reading(*row) for row in self._db.run(sql, self._key(path))), None)

    def note(self, path: Path, reading: Reading) -> None:
        self._db.run("REPLACE INTO files VALUES (?, ?, ?, ?, ?)", self._key(path), *reading)

    def passages(self, path: Path) -> list[Record]:
        return self._records.where(f"{_PASSAGES} AND {_FILE} = ? ORDER BY seq", name_of(path))

    def within(self, path: Path) -> dict[str, str]:
        """The file of each passage of this file or folder, by the passage's id."""
        folder = name_of(path).rstrip(os.sep)
        rows = self._db.run(
            f"SELECT id, {_FILE} FROM records WHERE {_PASSAGES}"
            f" AND ({_FILE} = ? OR ({_FILE} > ? AND {_FILE} < ?))",
            *(name_of(path), folder + os.sep, folder + chr(ord(os.sep) + 1)),
        )
        return dict(rows)

    def names(self, ending: str = "") -> list[str]:
        """Those of the files that have passages. `ending` is matched in either case."""
        sql = f"SELECT DISTINCT {_FILE} FROM records INDEXED BY records_by_file"
        clause = f"kind = 'document' AND {_FILE} LIKE ?"
        return list(map(str, self._db.column(f"{sql} WHERE {clause}", f"%{ending}")))

    def contents(self) -> set[str]:
        return set(self._db.column("SELECT content FROM files"))

    def move(self, old: Path, new: Path) -> None:
        """It is left due for reading, since its new name may be of another format."""
        sql = "UPDATE files SET key = ?, stamp = '', content = '' WHERE key = ?"
        self._db.run(sql, self._key(new), self._key(old))
        self._db.run(
            "UPDATE records SET metadata = json_set(metadata, '$.file', ?)"
            f" WHERE kind = 'document' AND {_FILE} = ?",
            name_of(new),
            name_of(old),
        )

    def has_documents(self) -> bool:
        sql = "SELECT 1 FROM records WHERE kind = 'document' AND status = 'current' LIMIT 1"
        return bool(self._db.run(sql))

    def noted(self) -> list[int]:
        """The numbers of the passages that were kept for a preference."""
        sql = f"SELECT seq FROM records INDEXED BY records_with_notes WHERE {_NOTED}"
        return self._db.column(sql)

    def forget(self, path: Path) -> None:
        """Call it while the passages are still there."""
        keys = [(self._key(each),) for each in {path, *map(Path, self.within(path).values())}]
        self._db.run_many("DELETE FROM files WHERE key = ?", keys)
        self._db.run("REPLACE INTO forgotten_files VALUES (?)", self._key(path))

    def bar_copies(self, names: Iterable[str]) -> None:
        """So that what is forgotten of these files does not return under another name."""
        self._db.run_many(
            "REPLACE INTO forgotten_files SELECT content || key FROM files"
            " WHERE key = ? AND content != ''",
            [(self._key(Path(name)),) for name in names],
        )

    def is_a_barred_copy(self, path: Path, content: str) -> bool:
        sql = "SELECT key FROM forgotten_files WHERE key > ? AND key < ?"
        originals = self._db.column(sql, content, f"{content}~")
        return bool(originals) and content + self._key(path) not in originals

    def forget_all(self) -> None:
        self._db.run("DELETE FROM files")

    def is_forgotten(self, path: Path) -> bool:
        return bool(self._db.run("SELECT 1 FROM forgotten_files WHERE key = ?", self._key(path)))

    def readmit(self, path: Path) -> None:
        self._db.run("DELETE FROM forgotten_files WHERE key = ?", self._key(path))

    def _key(self, path: Path) -> str:
        return self.digest(name_of(path).encode())


def name_of(path: Path) -> str:
    """As text that can be stored, though a file's name may be any bytes."""
    return os.fsencode(path).decode(errors="backslashreplace")
