"""Finding the feedback that a ranker learns from."""

from inglenook.records import Record
from inglenook.vault.record_table import RecordTable

# Feedback is linked to its answer, which spares a scan of every message.
_COMPARING = """id IN (SELECT answer FROM uses) AND +role = 'feedback' AND +status = 'current'
    AND metadata ->> 'preferred' IS NOT NULL ORDER BY seq DESC LIMIT ?"""


def latest_comparisons(records: RecordTable, limit: int) -> list[Record]:
    """Oldest first."""
    return records.where(_COMPARING, limit)[::-1]
