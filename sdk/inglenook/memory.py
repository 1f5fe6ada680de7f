"""`Memory`: one person's encrypted store."""

import os
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from threading import Event
from typing import Any, get_args

from inglenook import checks
from inglenook.custody import Custody
from inglenook.documents import DocumentReport, Library
from inglenook.foreground import attending
from inglenook.forgetting import Scope, erasure_for
from inglenook.importers import Importer, ImportReport, export
from inglenook.learning.confirming import confirm
from inglenook.learning.lifetimes import description
from inglenook.learning.limits import is_hard_limit
from inglenook.learning.messages import message_records
from inglenook.learning.worker import Worker
from inglenook.progress import OnProgress, unreported
from inglenook.records import (
    PROFILE_KINDS,
    Conversation,
    Hit,
    Kind,
    LearnReport,
    LedgerEntry,
    Receipt,
    Record,
    Status,
    new_id,
)
from inglenook.vault import Secrets

_MAX_RESULTS = 1_000_000
_MAX_DAYS = 36_500
_REMEMBERED_KINDS: tuple[Kind, ...] = ("preference", "fact", "summary", "experience", "document")


class Memory(Custody):
    """What is known of one person. Get one from `create` or `open`; threads may share it."""

    def remember(
        self,
        text: str,
        kind: Kind = "preference",
        at: datetime | str | None = None,
        metadata: Mapping[str, Any] | None = None,
        *,
        hard_limit: bool | None = None,
        private: bool = False,
        expires: datetime | str | None = None,
        confirmed: bool = True,
        progress: OnProgress | None = None,
        cancel: Event | None = None,
    ) -> Record:
        """Stores one record about the user, as given. `hard_limit=None` goes by its wording.

        With `confirmed=False` it counts for nothing until `confirm`.
        """
        checks.optional(hard_limit, bool, "`hard_limit`")
        record = Record(
            text=checks.text(text),
            kind=checks.one_of(kind, _REMEMBERED_KINDS, "The kind"),
            status="current" if checks.flag(confirmed, "`confirmed`") else "unconfirmed",
            at=checks.moment(at),
            hard_limit=is_hard_limit(text) if hard_limit is None else hard_limit,
            private=bool(private),
            expires=None if expires is None else checks.moment(expires, "`expires`"),
            metadata=checks.metadata(metadata),
            **(description(text) if kind in PROFILE_KINDS else {}),
        )
        with self._calls.running(progress, cancel):
            self._scribe.store([record])
        return record

    def confirm(
        self, id: str, *, progress: OnProgress | None = None, cancel: Event | None = None
    ) -> Record:
        """Approves an unconfirmed record, which then counts as any other. `forget` rejects one."""
        with self._calls.running(progress, cancel):
            record = confirm(self._vault, self._index, self._scribe, checks.label(id, "The id"))
        self._upkeep.wake()
        return record

    def observe(
        self,
        messages: Iterable[Mapping[str, Any]],
        conversation: str | None = None,
        at: datetime | str | None = None,
        *,
        user_name: str | None = None,
        progress: OnProgress | None = None,
        cancel: Event | None = None,
    ) -> list[Record]:
        """Stores OpenAI-style messages. One with a `name` other than `user_name` is not theirs."""
        if conversation is None:
            conversation = new_id()
        checks.label(conversation, "The conversation id")
        with self._calls.running(progress, cancel):
            records = message_records(messages, conversation, checks.moment(at), user_name)
            self._scribe.store(records, user_name and checks.label(user_name, "`user_name`"))
        return records

    def import_file(
        self,
        path: str | os.PathLike[str],
        *,
        user_name: str | None = None,
        passphrase: str | None = None,
        key: bytes | None = None,
        progress: OnProgress | None = None,
        cancel: Event | None = None,
    ) -> ImportReport:
        """Adds what is new in another app's export, in ours, or in a backup with that secret."""
        if user_name is not None:
            checks.label(user_name, "`user_name`")
        importer = Importer(self._vault, self._index, self._scribe, self._upkeep.wake)
        source = checks.path(path, "The path")
        with self._calls.running(progress, cancel) as pace, unreported():
            return importer.run(source, Secrets(passphrase, key), user_name, pace)

    def add_documents(
        self,
        paths: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
        *,
        preferences_only: bool = False,
        progress: OnProgress | None = None,
        cancel: Event | None = None,
    ) -> DocumentReport:
        """Indexes text, Markdown, HTML and PDF files, and folders of them, as they now stand.

        `preferences_only` keeps just the passages that bear on a preference.
        """
        library = Library(self._vault, self._index, self._scribe, self._models, self._scrub)
        with self._calls.running(progress, cancel) as pace:
            return library.add(paths, preferences_only, pace)

    def export(
        self,
        path: str | os.PathLike[str],
        *,
        progress: OnProgress | None = None,
        cancel: Event | None = None,
    ) -> int:
        """Writes every record to a new file as JSON, unencrypted, and returns their number."""
        with self._calls.running(progress, cancel) as pace:
            return export(self._vault, checks.path(path, "The path"), pace)

    def learn(
        self, *, progress: OnProgress | None = None, cancel: Event | None = None
    ) -> LearnReport:
        """Learns from all that is new, revises the profile, and brings summaries up to date."""
        with self._calls.running(progress, cancel) as pace:
            return self._upkeep.catch_up(pace)

    def learn_in_background(
        self,
        *,
        progress: OnProgress | None = None,
        on_learned: Callable[[LearnReport], object] | None = None,
        on_error: Callable[[BaseException], object] | None = None,
    ) -> Worker:
        """Starts a thread that learns whatever is stored, until `stop`, `lock` or `close`."""
        with self._calls.running():
            return self._upkeep.start(progress, on_learned, on_error)

    def search(
        self,
        query: str,
        limit: int = 10,
        kinds: Iterable[Kind] | None = None,
        *,
        rerank: bool = False,
        as_of: datetime | str | None = None,
        progress: OnProgress | None = None,
        cancel: Event | None = None,
    ) -> list[Hit]:
        """The records that bear most on `query`, best first: those true now, or `as_of` then."""
        checks.text(query, "The query")
        checks.count(limit, "The limit", _MAX_RESULTS)
        moment = None if as_of is None else checks.moment(as_of, "`as_of`")
        with self._calls.running(progress, cancel), attending():
            return self._index.search(query, limit, _kinds(kinds), rerank=rerank, as_of=moment)

    def context(
        self,
        query: str,
        *,
        budget: int = 400,
        conversation: str | None = None,
        progress: OnProgress | None = None,
        cancel: Event | None = None,
    ) -> str:
        """What an app's own local model should know to answer `query`, in `budget` tokens."""
        checks.text(query, "The query")
        checks.count(budget, "The budget", _MAX_RESULTS)
        if conversation is not None:
            checks.label(conversation, "The conversation id")
        with self._calls.running(progress, cancel), attending():
            return self._digest.context(query, budget, conversation)

    def records(
        self, kinds: Iterable[Kind] | None = None, status: Status | None = "current"
    ) -> list[Record]:
        """Records, oldest first. `status=None` means all."""
        statuses = checks.some_of(status, get_args(Status), "The status")
        return self._vault.records.select(_kinds(kinds), statuses)

    def conversations(self, limit: int | None = None) -> list[Conversation]:
        """The latest first. An `Assistant` resumes one by its `id`."""
        if limit is not None:
            checks.count(limit, "The limit", _MAX_RESULTS)
        return self._vault.conversations.latest(limit)

    def messages(self, conversation: str) -> list[Record]:
        """What the user and the assistant said in it, oldest first."""
        return self._vault.conversations.messages(checks.label(conversation, "The conversation id"))

    def get(self, id: str) -> Record:
        return self._vault.records.get(checks.label(id, "The id"))

    def update(
        self, id: str, text: str, *, progress: OnProgress | None = None, cancel: Event | None = None
    ) -> Record:
        """Rewords a record. It keeps its id, and `history` keeps the old wording."""
        with self._calls.running(progress, cancel):
            return self._scribe.revise(checks.label(id, "The id"), checks.text(text))

    def history(self, id: str) -> list[Record]:
        """Every wording of a record, oldest first."""
        with self._vault.reading():
            return self._vault.revisions.history(checks.label(id, "The id"))

    def forget(
        self,
        id: str | None = None,
        *,
        about: str | None = None,
        conversation: str | None = None,
        document: str | os.PathLike[str] | None = None,
        since: datetime | str | None = None,
        until: datetime | str | None = None,
        everything: bool = False,
        dry_run: bool = False,
        progress: OnProgress | None = None,
        cancel: Event | None = None,
    ) -> Receipt:
        """Erases records, their history, the messages they came from and answers that used them."""
        scope = Scope.checked(id, about, conversation, since, until, everything, document)
        with self._calls.running(progress, cancel) as pace:
            pace.meter("Finding what to forget")(0, 1)
            with self._vault.reading() if dry_run else self._vault.writing():
                erasure, eraser = erasure_for(self._vault, scope), self._vault.eraser
                receipt = eraser.preview(erasure) if dry_run else eraser.delete(erasure)
                pace.meter("Finding what to forget")(1, 1)
            if not dry_run:
                self._scrub()
        return receipt

    def ledger(self, limit: int | None = None) -> list[LedgerEntry]:
        """The requests that have left the device, oldest first; with `limit`, the latest."""
        if limit is not None:
            checks.count(limit, "The limit", _MAX_RESULTS)
        return self._vault.ledger.entries(limit)

    @property
    def ledger_days(self) -> int | None:
        """For how many days the ledger keeps a request. None, the default, is for ever."""
        return self._vault.ledger.retention()

    @ledger_days.setter
    def ledger_days(self, days: int | None) -> None:
        if days is not None:
            checks.count(days, "`ledger_days`", _MAX_DAYS)
        with self._calls.running():
            self._vault.ledger.set_retention(days)
            self._vault.eraser.purge()


def _kinds(kinds: object) -> tuple[Kind, ...]:
    return checks.some_of(kinds, get_args(Kind), "Each kind")
