"""What the caller asked to have forgotten, and the records that are plainly meant."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Self

from inglenook import checks
from inglenook.errors import InputError, NotFoundError
from inglenook.forgetting.bystanders import spare_bystanders
from inglenook.forgetting.echoes import find_echoes, find_replaced
from inglenook.forgetting.subjects import find_subject, records_about
from inglenook.vault import Vault
from inglenook.vault.erasure import Erasure


@dataclass(frozen=True, slots=True, kw_only=True)
class Scope:
    id: str | None
    about: str | None
    conversation: str | None
    since: datetime | None
    until: datetime | None
    document: Path | None

    @classmethod
    def checked(
        cls,
        id: object,
        about: object,
        conversation: object,
        since: object,
        until: object,
        everything: object,
        document: object,
    ) -> Self:
        given = [each is not None for each in (id, about, conversation, document)]
        given += [since is not None or until is not None, checks.flag(everything, "`everything`")]
        if sum(given) != 1:
            raise InputError(
                "Say what to forget with just one of: an id, `about`, `conversation`, `document`, "
                "`since` and `until`, or `everything=True`."
            )
        scope = cls(
            id=None if id is None else checks.label(id, "The id"),
            about=None if about is None else checks.label(about, "`about`"),
            conversation=(
                None if conversation is None else checks.label(conversation, "The conversation id")
            ),
            since=None if since is None else checks.moment(since, "`since`"),
            until=None if until is None else checks.moment(until, "`until`"),
            document=None if document is None else checks.path(document, "`document`"),
        )
        if scope.since and scope.until and scope.since > scope.until:
            raise InputError("`since` is later than `until`.")
        return scope


def erasure_for(vault: Vault, scope: Scope) -> Erasure:
    """Call it inside a transaction."""
    if scope.id is not None:
        replaced = find_replaced(vault, vault.records.get(scope.id))
        return Erasure({scope.id, *replaced}, echoes=find_echoes(vault, scope.id))
    if scope.about is not None:
        subject = find_subject(vault, scope.about)
        named, messages = spare_bystanders(vault, subject, records_about(vault, subject))
        return Erasure(
            named,
            echoes=messages,
            mentions=subject.is_named_in,
            terms=subject.terms(),
            spellings=subject.spellings(),
        )
    if scope.conversation is not None:
        ids = vault.records.said_in(scope.conversation)
        ids += vault.records.left_over_from(scope.conversation)
        return Erasure(set(ids), conversation=scope.conversation)
    if scope.document is not None:
        passages = vault.files.within(scope.document)
        if not (passages or vault.files.reading(scope.document)):
            raise NotFoundError("Memory holds nothing from this file or folder.")
        return Erasure(set(passages), document=scope.document)
    if scope.since or scope.until:
        span = (scope.since, scope.until)
        return Erasure(set(vault.records.said_between(*span)), span=span)
    everything = {record.id for record in vault.records.each()}
    return Erasure(everything, mentions=lambda _: True, is_total=True)
