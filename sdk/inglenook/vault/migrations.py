"""The schema, as numbered steps. A released step never changes: add another."""

from inglenook.errors import StoreError
from inglenook.progress import current_pace
from inglenook.vault import caches, files, index_tables, steps, summary_table, topic_tables, turns
from inglenook.vault.database import Database

_FIRST_SCHEMA = (
    """CREATE TABLE state (
        embedder TEXT,
        removals INTEGER NOT NULL,  -- grows whenever a vector goes, so that indexes reload
        erasures INTEGER NOT NULL,
        purged INTEGER NOT NULL     -- behind `erasures` while a purge is pending
    )""",
    "INSERT INTO state VALUES (NULL, 0, 0, 0)",
    """CREATE TABLE records (
        seq INTEGER PRIMARY KEY AUTOINCREMENT,
        id TEXT NOT NULL UNIQUE,
        version_of TEXT REFERENCES records (id) ON DELETE CASCADE,
        text TEXT NOT NULL,
        gist TEXT,                  -- the same for two tellings of one statement
        kind TEXT NOT NULL,
        subject TEXT NOT NULL,
        status TEXT NOT NULL,
        at TEXT NOT NULL,           -- with its own UTC offset
        timestamp REAL NOT NULL,
        expires TEXT,
        confidence REAL NOT NULL,
        hard_limit INTEGER NOT NULL,
        private INTEGER NOT NULL,
        conversation TEXT,
        role TEXT,
        metadata TEXT NOT NULL
    )""",
    "CREATE INDEX records_by_kind ON records (kind, status, timestamp)",
    "CREATE INDEX records_by_conversation ON records (conversation, seq)",
    "CREATE INDEX records_by_gist ON records (gist) WHERE gist IS NOT NULL",
    "CREATE INDEX records_by_version ON records (version_of) WHERE version_of IS NOT NULL",
    """CREATE TABLE sources (
        record TEXT NOT NULL REFERENCES records (id) ON DELETE CASCADE,
        message TEXT NOT NULL REFERENCES records (id) ON DELETE CASCADE,
        PRIMARY KEY (record, message)
    )""",
    "CREATE INDEX sources_by_message ON sources (message)",
    """CREATE TABLE uses (
        answer TEXT NOT NULL REFERENCES records (id) ON DELETE CASCADE,
        record TEXT NOT NULL REFERENCES records (id) ON DELETE CASCADE,
        PRIMARY KEY (answer, record)
    )""",
    "CREATE INDEX uses_by_record ON uses (record)",
    """CREATE TABLE vectors (
        seq INTEGER PRIMARY KEY AUTOINCREMENT,
        record INTEGER NOT NULL REFERENCES records (seq) ON DELETE CASCADE,
        kind TEXT NOT NULL,
        vector BLOB NOT NULL
    )""",
    "CREATE INDEX vectors_by_record ON vectors (record)",
    "CREATE INDEX vectors_by_kind ON vectors (kind, seq)",
    """CREATE VIRTUAL TABLE keywords USING fts5 (
        terms, kind UNINDEXED, tokenize = 'porter unicode61'
    )""",
    """CREATE TABLE names (
        record TEXT NOT NULL REFERENCES records (id) ON DELETE CASCADE,
        name TEXT NOT NULL,
        category TEXT NOT NULL,
        PRIMARY KEY (record, name)
    )""",
    """CREATE TABLE pending (
        seq INTEGER PRIMARY KEY AUTOINCREMENT,
        record TEXT NOT NULL REFERENCES records (id) ON DELETE CASCADE,
        task TEXT NOT NULL,
        UNIQUE (record, task)
    )""",
    "CREATE INDEX pending_by_task ON pending (task, seq)",
    """CREATE TABLE exchanges (
        seq INTEGER PRIMARY KEY AUTOINCREMENT,
        conversation TEXT NOT NULL,
        question TEXT NOT NULL REFERENCES records (id) ON DELETE CASCADE,
        sent TEXT NOT NULL,
        draft TEXT NOT NULL,
        placeholders TEXT NOT NULL
    )""",
    "CREATE INDEX exchanges_by_conversation ON exchanges (conversation, seq)",
    "CREATE INDEX exchanges_by_question ON exchanges (question)",
    """CREATE TABLE ledger (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        at TEXT NOT NULL,
        destination TEXT NOT NULL,
        mode TEXT NOT NULL,
        body TEXT,
        size INTEGER NOT NULL,
        masked TEXT NOT NULL,
        conversation TEXT NOT NULL,
        question TEXT REFERENCES records (id) ON DELETE SET NULL
    )""",
    "CREATE INDEX ledger_by_conversation ON ledger (conversation, id)",
    "CREATE INDEX ledger_by_question ON ledger (question)",
)

_DISCLOSURES_AND_RETENTION = (
    "ALTER TABLE state ADD COLUMN ledger_days INTEGER",
    "ALTER TABLE ledger ADD COLUMN disclosed TEXT NOT NULL DEFAULT '[]'",
    "CREATE INDEX ledger_by_time ON ledger (julianday(at))",
    "ALTER TABLE exchanges ADD COLUMN disclosed TEXT NOT NULL DEFAULT '[]'",
    "ALTER TABLE exchanges ADD COLUMN shown TEXT NOT NULL DEFAULT '[]'",
    # The id of its first ledger entry, which it may outlive.
    "ALTER TABLE exchanges ADD COLUMN entry INTEGER NOT NULL DEFAULT 0",
    """UPDATE exchanges SET entry = coalesce(
        (SELECT min(id) FROM ledger WHERE question = exchanges.question), 0)""",
)

_LEARNING = (
    "ALTER TABLE records ADD COLUMN origin TEXT NOT NULL DEFAULT 'given'",
    "ALTER TABLE records ADD COLUMN stance TEXT",
    "ALTER TABLE records ADD COLUMN context TEXT",
    "ALTER TABLE records ADD COLUMN sensitive TEXT NOT NULL DEFAULT '[]'",
    "ALTER TABLE records ADD COLUMN since TEXT",
    "ALTER TABLE records ADD COLUMN last_said TEXT",
    "ALTER TABLE records ADD COLUMN until TEXT",
    "ALTER TABLE records ADD COLUMN replaced_by TEXT REFERENCES records (id) ON DELETE SET NULL",
    "CREATE INDEX records_by_successor ON records (replaced_by) WHERE replaced_by IS NOT NULL",
    "UPDATE records SET origin = 'stated' WHERE confidence < 1",
    """UPDATE records SET origin = 'edited'
        WHERE kind != 'message' AND id IN (SELECT version_of FROM records)""",
    """UPDATE records SET until = (
        SELECT at FROM records AS later WHERE later.id = records.version_of
            OR (later.version_of = records.version_of AND later.seq > records.seq)
        ORDER BY later.version_of IS NULL, later.seq LIMIT 1) WHERE version_of IS NOT NULL""",
    """CREATE TABLE conflicts (  -- each pair is here both ways round
        record TEXT NOT NULL REFERENCES records (id) ON DELETE CASCADE,
        other TEXT NOT NULL REFERENCES records (id) ON DELETE CASCADE,
        PRIMARY KEY (record, other)
    )""",
    "CREATE INDEX conflicts_by_other ON conflicts (other)",
    """CREATE TABLE games (
        message TEXT PRIMARY KEY REFERENCES records (id) ON DELETE CASCADE,
        conversation TEXT,
        plays INTEGER NOT NULL
    )""",
    "CREATE INDEX games_by_conversation ON games (conversation)",
    """INSERT INTO pending (record, task) SELECT id, task FROM records,
        (SELECT 'revise' AS task UNION SELECT 'prepare')
        WHERE kind IN ('preference', 'fact') AND status = 'current' ORDER BY seq""",
    *topic_tables.SCHEMA,
    *summary_table.SCHEMA,
)

_FORGETTING = (
    "ALTER TABLE state ADD COLUMN tombstone_key BLOB",
    "UPDATE state SET tombstone_key = randomblob(32)",
    """CREATE TABLE tombstones (
        sort TEXT NOT NULL,
        digest TEXT NOT NULL,
        until REAL NOT NULL,        -- it bars what was said up to then
        PRIMARY KEY (sort, digest)
    ) WITHOUT ROWID""",
    "CREATE TABLE forgotten_spans (since REAL NOT NULL, until REAL NOT NULL)",
    *turns.SCHEMA,
    *steps.SCHEMA,
    *caches.SCHEMA,
    *files.SCHEMA,
)

MIGRATIONS: list[tuple[str, ...]] = [
    _FIRST_SCHEMA,
    _DISCLOSURES_AND_RETENTION,
    _LEARNING,
    _FORGETTING,
    index_tables.SCHEMA,
]


def migrate(database: Database) -> None:
    """Brings the store up to date in one transaction, so a crash leaves the old version whole."""
    if _version(database) == len(MIGRATIONS):
        return
    with database.writing():
        # Asked again under the lock: another process may have migrated meanwhile.
        statements = [each for step in MIGRATIONS[_version(database) :] for each in step]
        measure = current_pace().meter("Upgrading the store")
        for done, statement in enumerate(statements, start=1):
            with database.interruptible():
                database.run(statement)
            measure(done, len(statements))
        database.run(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _version(database: Database) -> int:
    version: int = database.value("PRAGMA user_version")
    if version > len(MIGRATIONS):
        raise StoreError(
            f"{database.folder} was made by a newer version of Inglenook "
            f"(format {version}; this one reads up to {len(MIGRATIONS)}): upgrade it."
        )
    return version
