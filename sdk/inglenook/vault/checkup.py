"""Looking for damage to the database, and for derived data that is out of step with the records."""

from inglenook.vault import faults
from inglenook.vault.database import Database

_INDEXED = "version_of IS NULL AND status != 'unconfirmed'"
_OUT_OF_STEP = {
    "missing from the keyword index": "seq NOT IN (SELECT rowid FROM keywords)",
    "without a vector": """seq NOT IN (SELECT record FROM vectors)
        AND NOT (origin = 'derived' AND conversation IS NOT NULL)
        AND id NOT IN (SELECT record FROM pending WHERE task = 'embed')""",
    "with a vector of the wrong length": """seq IN (SELECT record FROM vectors
        WHERE length(vector) != (SELECT length(vector) FROM vectors ORDER BY seq LIMIT 1))""",
}
_STRAY_KEYWORDS = "SELECT count(*) FROM keywords WHERE rowid NOT IN (SELECT seq FROM records)"


class Checkup:
    def __init__(self, database: Database) -> None:
        self._db = database

    def verify_pages(self) -> int:
        """Checks the HMAC of every page, and returns how many there are."""
        self._db.truncate_log()  # the check reads the main file only
        with self._db.reading():
            pages = int(self._db.value("PRAGMA page_count"))
            if failures := self._db.run("PRAGMA cipher_integrity_check"):
                raise faults.DamageError(
                    f"{self._db.title} {faults.DAMAGED} on {len(failures):,} of {pages:,} pages."
                )
        return pages

    def inconsistencies(self) -> list[str]:
        """Phrases that hold nothing of the user's."""
        db = self._db
        with db.reading():
            counts = {
                "faults in tables or indexes": len(
                    set(db.column("PRAGMA integrity_check")) - {"ok"}
                ),
                "links to missing records": len(db.run("PRAGMA foreign_key_check")),
                "keywords of missing records": db.value(_STRAY_KEYWORDS),
            }
            for what, clause in _OUT_OF_STEP.items():
                sql = f"SELECT count(*) FROM records WHERE {_INDEXED} AND {clause}"
                counts[f"records {what}"] = db.value(sql)
        return [f"{what}: {count:,}" for what, count in counts.items() if count]

    def clear_derived(self) -> None:
        """Call it inside the transaction that indexes the records' words anew."""
        for table, rowid, *_ in self._db.run("PRAGMA foreign_key_check"):
            if table in ("vectors", "names", "pending"):
                self._db.run(f"DELETE FROM {table} WHERE rowid = ?", rowid)
        for table in ("topics", "mentions", "aliases"):
            self._db.run(f"DELETE FROM {table} WHERE record NOT IN (SELECT seq FROM records)")
        self._db.run("REINDEX")
        self._db.run("INSERT INTO keywords (keywords) VALUES ('rebuild')")  # or it may not empty
        self._db.run("DELETE FROM keywords")
        self._db.run("UPDATE summaries SET is_spoilt = 1 WHERE scope = 'conversation'")
        self._db.run("REPLACE INTO stale_summaries (scope, name) SELECT scope, name FROM summaries")
