"""Running the name model over the profile, away from the write path."""

from inglenook.detect.names import tagged_names
from inglenook.models import Models
from inglenook.progress import Pace
from inglenook.records import BORROWING_ORIGINS, USER, Record
from inglenook.vault import Vault


def catch_up_on_names(vault: Vault, models: Models, pace: Pace) -> None:
    for job in pace.over("Finding names", vault.pending.jobs("find_names")):
        for record in vault.records.with_ids([job.record_id]):
            names = tagged_names(_own_words(vault, record), models)
            with vault.writing():
                if vault.pending.finish(job):
                    vault.index.add_names(record.id, names)


def _own_words(vault: Vault, record: Record) -> str:
    """A server that could add names could then probe how they are masked."""
    if record.origin not in BORROWING_ORIGINS:
        return record.text
    messages = vault.records.with_ids(record.sources)
    return "\n".join(message.text for message in messages if message.role == USER)
