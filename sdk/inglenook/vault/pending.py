"""The durable queue of work that is still to be done on records."""

from dataclasses import dataclass
from typing import Literal

from inglenook.vault.database import Database

Task = Literal["learn", "revise", "prepare", "embed", "find_names"]


@dataclass(frozen=True, slots=True)
class Job:
    seq: int
    record_id: str


class Pending:
    def __init__(self, database: Database) -> None:
        self._db = database

    def add(self, record_id: str, task: Task) -> None:
        # Replacing renumbers the job, so work begun on an older wording cannot finish it.
        self._db.run("INSERT OR REPLACE INTO pending (record, task) VALUES (?, ?)", record_id, task)

    def jobs(self, task: Task) -> list[Job]:
        rows = self._db.run("SELECT seq, record FROM pending WHERE task = ? ORDER BY seq", task)
        return [Job(*row) for row in rows]

    def count(self) -> int:
        return int(self._db.value("SELECT count(*) FROM pending"))

    def is_waiting(self, job: Job) -> bool:
        return bool(self._db.run("SELECT 1 FROM pending WHERE seq = ?", job.seq))

    def finish(self, job: Job) -> bool:
        """False if someone else finished it, or its record has changed or gone."""
        return bool(self._db.run("DELETE FROM pending WHERE seq = ? RETURNING seq", job.seq))
